"""The plots of a DriveWays run, each with the table that it draws."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from hotways.dashboard.figures.colours import FAINT
from hotways.dashboard.figures.theme import (
    ACCENT,
    LEGEND,
    MUTED,
    Figure,
    as_text,
    figure,
    shortened,
)
from hotways.dashboard.methods.driveways.shown import DriveWaysShown
from hotways.engine.methods.driveways.run import DriveWaysRun
from hotways.engine.methods.driveways.settings import D_STEP, T_STEP, TESTED_D, TESTED_T
from hotways.engine.provenance import counted
from hotways.engine.significance import p_text

REAL = "#d55e00"
SCORE_TITLE = "Patients covered beyond those of independent genes"
_MOST_ROWS, _MOST_COLUMNS = 30, 40
_ROW_PIXELS, _AXIS_PIXELS = 14, 76
_NAMES = {"showgrid": False, "showline": False, "fixedrange": True, "ticklabeloverflow": "allow"}


class Histogram(NamedTuple):
    """A control's row, drawn up from `floor`. Each has its own scale, as one may be a spike."""

    lines: tuple[str, str]
    floor: int
    counts: np.ndarray

    @property
    def heights(self) -> np.ndarray:
        return 0.85 * self.counts / self.counts.max()


def shuffle_histograms(run: DriveWaysRun) -> tuple[np.ndarray, list[Histogram]]:
    """The bins' edges, and a row for each control."""
    summary, scores = run.summary, run.shuffles.groupby("control")["score"]
    edges = np.linspace(0, 1.04 * max(scores.max().max(), summary.score or 0, 1), 61)

    def row(control: str, title: str, floor: int) -> Histogram:
        lines = title, f"{control} p = {p_text(getattr(summary, f'{control}_p'))}"
        return Histogram(lines, floor, np.histogram(scores.get_group(control), edges)[0])

    return edges, [row("exclusivity", "Patients shuffled", 1), row("network", "Genes shuffled", 0)]


def controls_caption(run: DriveWaysRun) -> str:
    shuffles = counted(run.settings.permutations, "shuffles")
    return (
        f"The best module of the real cohort, and of {shuffles} of each kind, all at "
        f"t = {TESTED_T:g} and d = {TESTED_D:g}."
    )


def controls_figure(run: DriveWaysRun) -> Figure:
    edges, rows = shuffle_histograms(run)
    bars = {
        "type": "bar",
        "x": ((edges[1:] + edges[:-1]) / 2).tolist(),
        "name": "shuffles",
        "marker": {"color": ACCENT, "line": {"width": 0}},
        "hovertemplate": "%{customdata:,} near %{x:.1f}<extra></extra>",
    }
    traces = [
        bars
        | {"y": row.heights.tolist(), "base": row.floor, "customdata": row.counts.tolist()}
        | {"showlegend": bool(row.floor)}
        for row in rows
    ]
    real = {"x": [run.summary.score] * 2, "y": [0, 2], "mode": "lines", "hoverinfo": "skip"}
    line = {"name": f"real: {run.summary.score:.1f}", "line": {"color": REAL, "width": 3}}
    names = {
        "tickvals": [row.floor + 0.4 for row in rows],
        "ticktext": ["<br>".join(row.lines) for row in rows],
    }
    scale = {"range": [-edges[1] / 2, edges[-1]], "fixedrange": True, "showgrid": False}
    return figure(
        [*traces, real | line],
        barmode="overlay",
        bargap=0,
        legend=LEGEND,
        shapes=[
            {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": 1, "y1": 1}
            | {"line": {"color": MUTED, "width": 0.5}}
        ],
        xaxis=scale | {"title": {"text": SCORE_TITLE}},
        yaxis=_NAMES | names | {"range": [0, 2], "ticklabelstandoff": 6},
    )


def overlap_table(shown: DriveWaysShown) -> pd.DataFrame:
    """Whether each drawn module (a row) holds each gene, from the most shared gene."""
    members = shown.run.members[shown.run.members["module"].isin(shown.drawn_modules[:_MOST_ROWS])]
    holds = pd.crosstab(members["module"], members["gene"])[members["gene"].unique()] > 0
    return holds[holds.sum().sort_values(ascending=False, kind="stable").index[:_MOST_COLUMNS]]


def overlap_caption(shown: DriveWaysShown) -> str:
    modules, genes = overlap_table(shown).shape
    ticked = len(shown.drawn_modules), _drawn_members(shown)["gene"].nunique()
    return (
        f"{_share(modules, ticked[0], 'ticked modules')} and "
        f"{_share(genes, ticked[1], 'genes')}, the most shared first"
    )


def overlap_figure(shown: DriveWaysShown) -> Figure:
    holds = overlap_table(shown)
    rows, columns = np.nonzero(holds.to_numpy())
    modules = [f"Module {k}" for k in holds.index]
    colours = holds.index.map(shown.module_colours)
    dots = {
        "mode": "markers",
        "x": columns.tolist(),
        "y": rows.tolist(),
        "customdata": [[gene] for gene in holds.columns[columns]],
        "marker": {"size": 10, "color": colours[rows].tolist()},
        "hovertext": [
            f"{as_text(holds.columns[column])} in {modules[row]}"
            for row, column in zip(rows, columns, strict=True)
        ],
        "hoverinfo": "text",
    }
    return figure(
        [dots],
        # On top, where the names are seen without scrolling down.
        xaxis=_columns(holds.columns) | {"showgrid": True, "side": "top"},
        yaxis=_rows(modules) | {"showgrid": True},
    )


def search_table(run: DriveWaysRun) -> pd.DataFrame:
    """ODMSS with a row for each d and a column for each t."""
    return run.search.pivot_table(index="d", columns="t", values="odmss")


def search_figure(run: DriveWaysRun) -> Figure:
    table = search_table(run)
    heat = {
        "type": "heatmap",
        # By their steps, since Plotly would make a lone row or column a whole unit wide.
        "x0": table.columns[0],
        "dx": T_STEP,
        "y0": table.index[0],
        "dy": D_STEP,
        "z": table.to_numpy().tolist(),
        "colorscale": "Viridis",
        "colorbar": {"title": {"text": "ODMSS"}, "thickness": 10, "outlinewidth": 0},
        "hovertemplate": "t = %{x}, d = %{y}: ODMSS %{z:.2f}<br>Click to run it<extra></extra>",
    }
    marker = {"symbol": "circle-open", "size": 11, "color": REAL, "line": {"width": 2.5}}
    chosen = {"x": [run.summary.t], "y": [run.summary.d], "mode": "markers", "marker": marker}
    return figure(
        [heat, chosen | {"name": "this run", "hoverinfo": "skip"}],
        xaxis=_setting_axis("Coverage gain t", table.columns.tolist(), T_STEP),
        yaxis=_setting_axis("Overlap d", table.index.tolist(), D_STEP),
        legend=LEGEND,
        showlegend=run.summary.t is not None,
    )


def stability_table(shown: DriveWaysShown) -> pd.DataFrame:
    """The drawn modules' genes, from the most stable."""
    genes = shown.run.genes[shown.run.genes["gene"].isin(_drawn_members(shown)["gene"])]
    return genes.sort_values("stability", ascending=False, kind="stable").head(_MOST_COLUMNS)


def stability_caption(shown: DriveWaysShown) -> str:
    counts = len(stability_table(shown)), _drawn_members(shown)["gene"].nunique()
    selected = ". Those not selected are grey" * bool(shown.view.genes)
    return f"{_share(*counts, 'genes')} of the ticked modules, the most stable first{selected}"


def stability_figure(shown: DriveWaysShown) -> Figure:
    genes = stability_table(shown)
    bars = {
        "type": "bar",
        "x": list(range(len(genes))),
        "hovertext": [as_text(gene) for gene in genes["gene"]],
        "y": genes["stability"].tolist(),
        "customdata": [[gene] for gene in genes["gene"]],
        "marker": {
            "color": [
                ACCENT if gene in shown.view.genes or not shown.view.genes else FAINT
                for gene in genes["gene"]
            ]
        },
        "hovertemplate": "%{hovertext}: %{y:.0%}<extra></extra>",
    }
    share = {"range": [0, 1], "tickformat": ".0%", "fixedrange": True}
    return figure(
        [bars],
        xaxis=_columns(genes["gene"]),
        yaxis=share | {"title": {"text": "Resamples"}},
    )


def least_height(plot: Figure) -> int:
    """The pixels that a plot needs for each of its rows to have a name."""
    return _AXIS_PIXELS + _ROW_PIXELS * len(plot["layout"]["yaxis"].get("tickvals", ()))


def _setting_axis(title: str, values: list[float], step: float) -> dict[str, Any]:
    ends = [values[0] - step / 2, values[-1] + step / 2]
    axis = {"title": {"text": title}, "range": ends, "fixedrange": True, "showgrid": False}
    return axis | ({"tickvals": values} if len(values) < 4 else {})


def _drawn_members(shown: DriveWaysShown) -> pd.DataFrame:
    return shown.run.members[shown.run.members["module"].isin(shown.drawn_modules)]


def _share(drawn: int, total: int, nouns: str) -> str:
    return f"{drawn:,} of " * (drawn < total) + counted(total, nouns)


def _rows(names: Sequence[str]) -> dict[str, Any]:
    """The first row on top, with room for four at least, so that one or two are not huge."""
    ends = [max(len(names), 4) - 0.5, -0.5]
    return _named(names) | {"range": ends, "tickfont": {"size": 11}, "ticklabelstandoff": 4}


def _columns(genes: Sequence[str]) -> dict[str, Any]:
    slanted = {"tickangle": -60, "tickfont": {"size": 10}}
    return _named(map(shortened, genes)) | slanted | {"range": [-0.6, max(len(genes), 8) - 0.4]}


def _named(names: Iterable[str]) -> dict[str, Any]:
    """By position, since two names may be shortened alike."""
    texts = [as_text(name) for name in names]
    return _NAMES | {"tickvals": list(range(len(texts))), "ticktext": texts}
