"""The patient views as paper figures. Lengths are in points."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from hotways.dashboard.export.legend import DASHES
from hotways.dashboard.export.lettering import INK, LARGE, MEDIUM, SMALL, short, width_of, wrapped
from hotways.dashboard.export.paper import Paper, log_ticks
from hotways.dashboard.figures.colours import Key, Legend
from hotways.dashboard.patients import glyphs, lollipops
from hotways.dashboard.patients.curves import Curves
from hotways.dashboard.patients.rows import FEWER, Rows
from hotways.engine.patients.lollipop import Lollipop
from hotways.engine.patients.wording import number_text
from hotways.engine.significance import SIGNIFICANT

_LINE, _HEAD, _EDGE = 10.0, 15.0, 3.0
_STRENGTHS = {0.001: "#8c2d04", 0.01: "#d55e00", SIGNIFICANT: "#fdc98a", 1.0: "#eef0f2"}


def draw_oncoprint(paper: Paper, drawn: glyphs.Glyphs, name: str) -> None:
    paper.notes += drawn.caption
    pitch = 13.0 if drawn.height < 16 else _LINE
    canvas = paper.canvas(_HEAD + pitch * drawn.height + 2, drawn.legends, drawn.caption)
    names = [short(row.name) if row.is_gene else _one_line(row.name, 95) for row in drawn.rows]
    left = _EDGE + _widest(names) + 4
    right = paper.width - _EDGE - _widest([row.value for row in drawn.rows]) - 4
    _title(canvas, f"{name}: {drawn.title}", left, paper.width - left)
    for row, label in zip(drawn.rows, names, strict=True):
        y, style = _HEAD + pitch * row.middle, "italic" if row.is_gene else "normal"
        canvas.text(left - 4, y, label, ha="right", va="center_baseline", style=style)
        canvas.text(right + 4, y, row.value, va="center_baseline")
    step = (right - left) / drawn.patients
    for colour, boxes in drawn.shapes:
        xs, ys = left + step * boxes[:, [0, 1, 1, 0]], _HEAD + pitch * boxes[:, [2, 2, 3, 3]]
        # One path a colour keeps the file small, and leaves no seams between its rectangles.
        path = Path.make_compound_path_from_polys(np.stack([xs, ys], axis=-1))
        canvas.add_collection(PathCollection([path], facecolors=colour, lw=0, snap=False))


def draw_survival(paper: Paper, curves: Curves, title: str) -> None:
    height, left = min(0.6 * paper.width, 220), 46.0
    table = _HEAD + height + 32
    canvas = paper.canvas(
        table + _LINE * (len(curves.groups) + 0.4), [curves.legend], [curves.caption]
    )
    _title(canvas, title, left, paper.width - left)
    axes = _inset(canvas, left, _HEAD, paper.width - left - 10, height)
    for name, curve in curves.groups.items():
        colour, time = glyphs.GROUPS[name], np.append(0, curve.time)
        low, high, survival = (np.append(1, v) for v in (curve.low, curve.high, curve.survival))
        axes.fill_between(time, low, high, step="post", color=colour, alpha=0.17, lw=0)
        axes.step(time, survival, where="post", color=colour)
        marked = curve.censored > 0
        axes.plot(curve.time[marked], curve.survival[marked], "|", color=colour, ms=3, mew=0.4)
    end, ticks = curves.end, curves.ticks(7 if paper.width < 300 else 11)
    axes.set(xlim=(-0.035 * end, 1.02 * end), ylim=(0, 1.02), xticks=ticks)
    axes.set(xlabel=curves.time_title, ylabel=curves.title, yticks=np.linspace(0, 1, 5))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    x, y, across, down = curves.corner
    axes.text(
        x, y, "\n".join(curves.lines), transform=axes.transAxes, ha=across, va=down, linespacing=1.4
    )
    canvas.text(_EDGE, table - 2, "Number at risk", weight="bold")
    places = left + (ticks / end + 0.035) / 1.055 * (paper.width - left - 10)
    for row, (name, curve) in enumerate(curves.groups.items(), 1):
        y = table - 2 + _LINE * row
        canvas.text(_EDGE, y, name, color=glyphs.GROUPS[name])
        for x, count in zip(places, curve.at_risk_at(ticks), strict=True):
            canvas.text(x, y, f"{count:,}", ha="center")


def draw_lollipop(paper: Paper, found: Lollipop, evidence: str) -> None:
    table, caption = found.table, [evidence, *lollipops.caption(found)]
    axes = paper.axes(
        95 + 0.1 * paper.width, [lollipops.legend(found)], list(filter(None, caption))
    )
    tallest = max(5, table["patients"].max())
    ordered = table.sort_values("patients", ascending=False)
    axes.vlines(table["position"], 0, table["patients"], "#b5bac1", lw=0.5)
    colours = [glyphs.CLASSES[name][0] for name in ordered["class"]]
    sizes = 9 + 16 * ordered["patients"] / tallest
    axes.scatter(ordered["position"], ordered["patients"], sizes, colours, ec="w", lw=0.3, zorder=3)
    for row in lollipops.hotspots(found, apart=32 / paper.width).itertuples():
        place = (row.position, row.patients)
        across = {0: "left", 11: "right"}.get(min(11, 12 * row.position // found.end), "center")
        axes.annotate(row.label, place, (0, 4), textcoords="offset points", ha=across)
    axes.barh(-0.045 * tallest, found.end, 0.09 * tallest, color="#babdb6")
    axes.set(xlim=(-0.015 * found.end, 1.015 * found.end), ylim=(-0.12 * tallest, 1.17 * tallest))
    axes.set(xlabel="Amino acid", ylabel="Patients", title=lollipops.title(found))
    ticks = np.array(MaxNLocator(4, integer=True).tick_values(0, tallest))
    axes.set_yticks(ticks[ticks <= 1.1 * tallest])
    axes.spines["left"].set_bounds(0, max(tallest, axes.get_yticks()[-1]))
    axes.spines["bottom"].set_bounds(0, found.end)


def draw_rows(paper: Paper, rows: Rows, title: str = "") -> None:
    marks = [line for line in rows.lines if line.value is not None]
    size = MEDIUM if paper.width > 300 else SMALL
    labels = [_one_line(line.label, 0.24 * paper.width, size) for line in marks]
    headings = [wrapped(heading, 0.13 * paper.width, size, 2, True) for heading in rows.headings]
    widths = [
        max(width_of(heading, size, True), _widest([line.texts[at] for line in marks], size)) + size
        for at, heading in enumerate(headings)
    ]
    top = _HEAD * bool(title) + _LINE + size * ("\n" in "".join(headings))
    height = _LINE * len(rows.lines)
    canvas = paper.canvas(top + height + 24, rows.legends, rows.caption)
    _title(canvas, title, _EDGE, paper.width)
    left, ends = _EDGE + _widest(labels, size) + 8, np.cumsum(widths) - sum(widths) - _EDGE
    axes = _inset(canvas, left, top, paper.width - left - sum(widths) - _EDGE - 4, height)
    for end, heading in zip(paper.width + ends, headings, strict=True):
        canvas.text(end, top - 2, heading, ha="right", va="bottom", weight="bold", size=size)
    text: dict[str, Any] = {"va": "center_baseline", "size": size}
    for at, line in enumerate(rows.lines):
        y = top + _LINE * (at + 0.5)
        if line.value is None:
            room = paper.width - width_of(line.texts[0], size) - 16
            canvas.text(_EDGE, y, _one_line(line.label, room, size, True), weight="bold", **text)
            canvas.text(paper.width - _EDGE, y, line.texts[0], ha="right", **text)
            continue
        canvas.text(left - 4, y, labels.pop(0), ha="right", **text)
        for end, cell in zip(paper.width + ends, line.texts, strict=True):
            canvas.text(end, y, cell, ha="right", **text)
        if rows.kind == "bars":
            axes.barh(at, line.value, 0.7, color=line.colour)
        elif rows.kind == "pairs":
            axes.plot([line.low, line.value], [at, at], color="#b5bac1", lw=0.8)
            axes.plot(line.low, at, "o", ms=4, mfc="w", mec=FEWER, mew=0.9, clip_on=False)
            axes.plot(line.value, at, "o", ms=3.6, color=line.colour, mew=0, clip_on=False)
        else:
            axes.plot([line.low, line.high], [at, at], color=line.colour, lw=0.8)
            axes.plot(line.value, at, "s", ms=3.2, color=line.colour, mew=0)
    axes.set(xscale="log" if rows.kind == "ratios" else "linear", xlim=rows.limits)
    axes.set(ylim=(len(rows.lines) - 0.5, -0.5), yticks=[], xlabel=rows.axis)
    axes.spines["left"].set_visible(False)
    if rows.kind == "ratios":
        axes.axvline(1, color=INK, lw=0.5, ls=DASHES, zorder=0)
        log_ticks(axes.xaxis, most=7 if paper.width > 300 else 3)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(5 if paper.width > 300 else 3, steps=[1, 2, 5]))
        axes.xaxis.set_major_formatter(PercentFormatter(1, 0))


def draw_associations(paper: Paper, table: pd.DataFrame) -> None:
    """Sets down, columns across, and each test's q in its cell."""
    all_q = table.pivot(index="set", columns="column", values="q_value")
    all_q = all_q.loc[table["set"].unique(), table["column"].unique()]
    names = [_one_line(name, 0.25 * paper.width) for name in all_q.index[:40]]
    left = _EDGE + _widest(names) + 4
    clearest = all_q.min().sort_values(kind="stable").index[: int((paper.width - left) // 34)]
    q_values = all_q.iloc[: len(names), all_q.columns.isin(clearest)]
    step = min(70, (paper.width - left - _EDGE) / q_values.shape[1])
    headings = [wrapped(name, step - 3, SMALL, 4) for name in q_values]
    top = 6 + 6 * max(heading.count("\n") + 1 for heading in headings)
    keys = [Key(f"≤ {q:g}" if q < 1 else "higher", c, "square") for q, c in _STRENGTHS.items()]
    caption = [f"q is over {table['p_value'].count():,} tests. A dash means too few patients."]
    if table["adjusted_q_value"].notna().any():
        caption.append("With *, the association holds when mutation burden is allowed for.")
    if q_values.shape != all_q.shape:
        paper.notes.append("{} sets and {} columns are drawn.".format(*q_values.shape))
    canvas = paper.canvas(top + 11 * len(names) + 2, [Legend("q", keys)], caption + paper.notes)
    holds = table.set_index(["set", "column"])["adjusted_q_value"] <= SIGNIFICANT
    for at, heading in enumerate(headings):
        canvas.text(
            left + step * (at + 0.5), top - 3, heading, ha="center", va="bottom", size=SMALL
        )
    for row, (name, values) in enumerate(q_values.iterrows()):
        y = top + 11 * (row + 0.5)
        canvas.text(left - 4, y, names[row], ha="right", va="center_baseline")
        for at, (column, q) in enumerate(values.items()):
            fill = next((colour for most, colour in _STRENGTHS.items() if q <= most), "w")
            canvas.barh(y, step - 1, 10, left + step * at + 0.5, color=fill)
            label = number_text(q) + "*" * bool(q <= SIGNIFICANT and holds[name, column])
            x, ink = left + step * (at + 0.5), "w" if q <= 0.01 else INK
            canvas.text(x, y, label, ha="center", va="center_baseline", color=ink)


def _inset(canvas: Axes, left: float, top: float, width: float, height: float) -> Axes:
    across, down = canvas.get_xlim()[1], canvas.get_ylim()[0]
    bounds = (left / across, 1 - (top + height) / down, width / across, height / down)
    return canvas.inset_axes(bounds, facecolor="none")


def _title(canvas: Axes, text: str, left: float, room: float) -> None:
    canvas.text(left, 9.5, _one_line(text, room - _EDGE, LARGE), size=LARGE)


def _one_line(text: str, room: float, size: float = MEDIUM, bold: bool = False) -> str:
    return wrapped(text, room, size, 1, bold)


def _widest(texts: Sequence[str], size: float = MEDIUM) -> float:
    return max((width_of(text, size) for text in texts if text), default=0)
