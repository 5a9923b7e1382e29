"""The page's dendrogram above its size curve, on one logarithmic δ axis."""

from typing import Any

import numpy as np

from hotways.dashboard.figures.theme import (
    ACCENT,
    LEGEND,
    MUTED,
    Figure,
    as_text,
    figure,
    shortened,
)
from hotways.dashboard.methods.hotnet.hierarchy import (
    BAND_LABEL,
    branches,
    curve_points,
    delta_range,
    labelled_leaves,
    significant_stretches,
)
from hotways.engine.methods.hotnet.run import HotNetRun
from hotways.engine.significance import SIGNIFICANT

# The slider beneath the figure has the same margins, in pixels.
LEFT, RIGHT = 54, 84
_SIGNIFICANT_SHADE = "rgba(0, 158, 115, 0.13)"
_NULL_SHADE = "rgba(138, 146, 157, 0.28)"
_DENDROGRAM_SHARE = 0.6
_LABEL_PIXELS, _LEAF_PIXELS = 13, 3


def hierarchy_figure(
    run: HotNetRun, window: tuple[float, float], height: int
) -> tuple[Figure, dict[str, Any]]:
    """For a plot area so many pixels high. The browser lays the cut and its colours over it,
    for which it gets the lines, the leaves and the named leaves."""
    pixels = max(60, height * _DENDROGRAM_SHARE)
    tree = branches(run, window, int(pixels / _LEAF_PIXELS))
    span = window[1] - window[0]
    inside = tree.leaves[tree.leaves["y"].between(*window)]
    named = labelled_leaves(run, inside, span * _LABEL_PIXELS / pixels)
    path = {
        axis: [
            end
            for ends in tree.lines[[f"{axis}0", f"{axis}1"]].to_numpy().tolist()
            for end in (*ends, None)
        ]
        for axis in "xy"
    }
    quiet = {"mode": "lines", "hoverinfo": "skip", "showlegend": False}
    traces = [
        {**path, **quiet, "yaxis": "y2", "line": {"color": MUTED, "width": 0.7}, "opacity": 0.6}
    ]
    shades = [
        {"type": "rect", "x0": low, "x1": high, "yref": "paper", "y0": 0, "y1": 1}
        | {"fillcolor": _SIGNIFICANT_SHADE, "line": {"width": 0}, "layer": "below"}
        for low, high in significant_stretches(run)
    ]
    fixed_log = {
        "type": "log",
        "fixedrange": True,
        "automargin": False,
        "dtick": 1,
        "tickfont": {"size": 10},
    }
    layout: dict[str, Any] = {
        "xaxis": fixed_log
        | {
            "range": np.log10(delta_range(run)).tolist(),
            "exponentformat": "power",
            "minexponent": 3,
        },
        "yaxis": fixed_log
        | {"domain": [0, 0.97 - _DENDROGRAM_SHARE], "title": {"text": "Largest cluster"}},
        "yaxis2": {
            "domain": [1 - _DENDROGRAM_SHARE, 1],
            "range": [window[1], window[0]],
            "side": "right",
            "tickvals": named["y"].tolist(),
            "ticktext": [as_text(shortened(gene, 10)) for gene in named["gene"]],
            "tickfont": {"size": 10},
            "ticklabelstandoff": 4,
            "ticklabeloverflow": "allow",
            **dict.fromkeys(["showgrid", "showline", "automargin"], False),
        },
        "margin": {"l": LEFT, "r": RIGHT, "t": 10, "b": 22},
        "legend": LEGEND | {"x": 0, "y": 0, "yanchor": "bottom", "orientation": "v"},
        "shapes": shades,
        "showlegend": True,
        "hovermode": "x unified",
    }
    if (decades := np.ptp(layout["xaxis"]["range"])) < 2.2:
        ticks = {"dtick": "D2"} if decades > 1 else {"dtick": None, "nticks": 5}
        layout["xaxis"] |= ticks | {"minorloglabels": "complete"}
    drawn = {
        "lines": tree.lines,
        "leaves": tree.leaves[["leaf", "y"]],
        "named": named[["leaf", "y"]],
    }
    rows = {name: table.to_numpy().tolist() for name, table in drawn.items()}
    return figure(traces + _curves(run, bool(shades)), **layout), rows


def _curves(run: HotNetRun, significant: bool) -> list[dict[str, Any]]:
    points = curve_points(run)

    def steps(column: str, name: str, line: dict[str, Any], **more: Any) -> dict[str, Any]:
        hover = {"hovertemplate": "%{y:,.1~f}"} if line.get("width") else {"hoverinfo": "skip"}
        xy = {"x": points["delta"].tolist(), "y": points[column].tolist(), "xhoverformat": ".3g"}
        return {
            **xy,
            **hover,
            "mode": "lines",
            "name": name,
            "line": {"shape": "hv", **line},
            **more,
        }

    traces = [steps("observed", "observed", {"color": ACCENT, "width": 2})]
    if run.settings.permutations:
        traces[:0] = [
            steps("band", BAND_LABEL, {"width": 0}, fill="tozeroy", fillcolor=_NULL_SHADE),
            steps("expected", "expected", {"color": MUTED, "width": 1.5}),
        ]
    if significant:
        marker = {"symbol": "square", "size": 12, "color": "rgba(0, 158, 115, 0.3)"}
        key = {"name": f"p ≤ {SIGNIFICANT}", "mode": "markers", "marker": marker}
        traces.insert(0, {"x": [None], "y": [None], **key})
    return traces
