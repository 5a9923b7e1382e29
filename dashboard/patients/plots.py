"""The OncoPrint, the lollipop and the survival curves as Plotly figures."""

from typing import Any

import numpy as np

from hotways.dashboard.figures.colours import FAINT
from hotways.dashboard.figures.theme import Figure, as_text, figure, shortened
from hotways.dashboard.patients import glyphs, lollipops
from hotways.dashboard.patients.curves import Curves
from hotways.engine.data import Names
from hotways.engine.patients.lollipop import Lollipop
from hotways.engine.patients.oncoprint import OncoPrint

_BARE = {"showgrid": False, "showline": False, "fixedrange": True, "ticklabeloverflow": "allow"}
_MOST_DESCRIBED, _MOST_TICKS = 2000, 300
# So that a black mark shows on the dark theme too.
_RIM = {"color": "#d3d3d3", "width": 1}


def oncoprint_plot(found: OncoPrint, drawn: glyphs.Glyphs, ids: Names | None) -> Figure:
    """One path for each colour, since a mark for each cell would be far too many."""
    shapes = [
        {"type": "path", "fillcolor": colour, "line": {"width": 0}, "path": _path(boxes)}
        for colour, boxes in drawn.shapes
    ]
    described = np.flatnonzero(found.altered.any(axis=0))[:_MOST_DESCRIBED]
    lines: list[list[str]] = [[] if ids is None else [ids[found.order[at]]] for at in described]
    for name, cells in found.classes.items():
        for row, at in zip(*np.nonzero(cells[:, described]), strict=True):
            lines[at].append(f"{found.genes[row]}: {name.lower()}")
    hover = {"mode": "lines", "line": {"width": 0}, "hovertemplate": "%{text}<extra></extra>"}
    hover |= {"x": (described + 0.5).tolist(), "y": [drawn.height / 2] * len(described)}
    hover["text"] = ["<br>".join(map(as_text, own[:12])) for own in lines]
    rows = _BARE | {"range": [drawn.height, 0], "tickvals": [row.middle for row in drawn.rows]}
    names = [as_text(shortened(row.name, 24)) for row in drawn.rows]
    return figure(
        [hover, {"yaxis": "y2", "x": [], "y": []}],
        shapes=shapes,
        showlegend=False,
        hovermode="x",
        hoverdistance=3,
        hoverlabel={"bgcolor": "#fff", "font": {"color": "#1d232b"}},
        margin={"t": 2, "b": 2},
        xaxis={"range": [0, drawn.patients], "visible": False, "minallowed": 0}
        | {"maxallowed": drawn.patients},
        yaxis=rows | {"ticktext": names, "ticklabelstandoff": 4},
        yaxis2=rows
        | {"ticktext": [as_text(row.value) for row in drawn.rows], "ticklabelstandoff": 4}
        | {"overlaying": "y", "side": "right", "tickmode": "array"},
    )


def _path(boxes: np.ndarray) -> str:
    return "".join(f"M{a},{c}H{b}V{d}H{a}Z" for a, b, c, d in boxes.round(2).tolist())


def lollipop_plot(found: Lollipop) -> Figure:
    table = found.table
    tallest = max(5, int(table["patients"].max()))
    stems = "".join(
        f"M{x},0V{y}" for x, y in zip(table["position"], table["patients"], strict=True)
    )
    traces = [
        {"x": own["position"].tolist(), "y": own["patients"].tolist(), "mode": "markers"}
        | {"marker": {"color": glyphs.CLASSES[str(name)][0], "size": 8, "line": _RIM}}
        | {"text": [as_text(shortened(text, 60)) for text in own["changes"]], "name": name}
        | {"hovertemplate": "%{text}<br>%{y} patients"}
        for name, own in table.groupby("class")
    ]
    labels = [
        {"x": row.position, "y": row.patients, "text": as_text(row.label), "showarrow": False}
        | {"yshift": 12, "font": {"size": 11}}
        for row in lollipops.hotspots(found, apart=0.12).itertuples()
    ]
    protein = {"type": "rect", "x0": 0, "x1": found.end, "y0": -0.09 * tallest, "y1": 0}
    return figure(
        traces,
        shapes=[
            {"type": "path", "path": stems, "line": {"color": FAINT, "width": 1}, "layer": "below"},
            protein | {"fillcolor": FAINT, "line": {"width": 0}, "layer": "below"},
        ],
        annotations=labels,
        showlegend=False,
        xaxis={"title": {"text": "Amino acid"}, "showgrid": False}
        | {"range": [-0.02 * found.end, 1.03 * found.end]},
        yaxis={"title": {"text": "Patients"}, "range": [-0.1 * tallest, 1.18 * tallest]}
        | {"showgrid": False, "fixedrange": True, "tickformat": ",d", "nticks": 6},
    )


def survival_plot(curves: Curves) -> Figure:
    """The numbers at risk stand in a strip beneath the curves, on the same axis of time."""
    traces: list[dict[str, Any]] = []
    ticks, names = curves.ticks(9), list(curves.groups)
    for row, (name, curve) in enumerate(curves.groups.items()):
        colour, time = glyphs.GROUPS[name], [0, *curve.time.tolist()]
        low, high, survival = (
            [1, *v.round(4).tolist()] for v in (curve.low, curve.high, curve.survival)
        )
        edge = {
            "x": time,
            "mode": "lines",
            "line": {"shape": "hv", "width": 0},
            "hoverinfo": "skip",
        }
        red, green, blue = bytes.fromhex(colour[1:])
        marked = np.flatnonzero(curve.censored)
        marked = marked[:: len(marked) // _MOST_TICKS + 1]
        traces += [
            edge | {"y": low},
            edge | {"y": high, "fill": "tonexty", "fillcolor": f"rgba({red},{green},{blue},0.17)"},
            {"x": time, "y": survival, "mode": "lines", "name": name}
            | {"line": {"shape": "hv", "color": colour}, "hovertemplate": "%{y:.0%} at %{x:,}"},
            {"x": curve.time[marked].tolist(), "y": curve.survival[marked].round(4).tolist()}
            | {"mode": "markers", "hoverinfo": "skip"}
            | {"marker": {"symbol": "line-ns-open", "color": colour, "size": 5}},
            {"x": ticks.tolist(), "y": [row] * len(ticks), "yaxis": "y2", "mode": "text"}
            | {"text": [f"{count:,}" for count in curve.at_risk_at(ticks)], "hoverinfo": "skip"}
            | {"textfont": {"size": 11}, "cliponaxis": False},
        ]
    return figure(
        traces,
        showlegend=False,
        xaxis={"title": {"text": as_text(curves.time_title)}, "anchor": "y2", "tickformat": ",~g"}
        | {"range": [-0.03 * curves.end, 1.02 * curves.end], "tickvals": ticks.tolist()}
        | {"showgrid": False, "fixedrange": True},
        yaxis={"title": {"text": curves.title}, "range": [0, 1.02], "domain": [0.2, 1]}
        | {"dtick": 0.25, "tickformat": ".0%", "fixedrange": True},
        yaxis2=_BARE
        | {"domain": [0, 0.16], "range": [1.6, -0.5], "tickvals": list(range(len(names)))}
        | {"ticktext": [f"{name} at risk" for name in names], "tickfont": {"size": 11}},
    )
