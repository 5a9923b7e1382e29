"""The colours and the look that all figures share. They serve the light and the dark theme."""

import html
from typing import Any

Figure = dict[str, Any]

ACCENT = "#3f7fd4"
MUTED = "#8a929d"
# Okabe and Ito's colours and then Paul Tol's, which colour-blind readers can tell apart.
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9"),
    *("#d55e00", "#999933", "#aa4499", "#44aa99", "#882255"),
)
FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif'
LONGEST_GENE = 19

# A small legend above the plot, whose keys are not buttons.
LEGEND = {
    "orientation": "h",
    "x": 0,
    "y": 1,
    "yanchor": "bottom",
    "font": {"size": 11},
    "bgcolor": "rgba(0,0,0,0)",
    "itemclick": False,
    "itemdoubleclick": False,
}

_AXIS = {
    "automargin": True,
    "zeroline": False,
    "showline": True,
    "title": {"standoff": 6, "font": {"size": 12}},
}
_LOOK = {
    "paper_bgcolor": "rgba(0,0,0,0)",
    "plot_bgcolor": "rgba(0,0,0,0)",
    "font": {"family": FONT, "size": 12},
    "colorway": PALETTE,
    "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
    "hoverlabel": {"font": {"family": FONT, "size": 12}},
    "xaxis": _AXIS,
    "yaxis": _AXIS,
}


def figure(traces: list[dict[str, Any]], **layout: Any) -> Figure:
    """A Plotly figure as plain data, which is many times quicker to build than its objects."""
    return {"data": traces, "layout": {"template": {"layout": _LOOK}} | layout}


def shortened(name: str, most: int = LONGEST_GENE) -> str:
    """On one line. The middle goes, since identifiers such as Ensembl's differ only at the end."""
    name, head = " ".join(name.split()), (most - 1) // 2
    return name if len(name) <= most else f"{name[:head]}…{name[head + 1 - most :]}"


def heading_of(column: str) -> str:
    """A table's column as a reader sees it."""
    return {"p_value": "p", "q_value": "q"}.get(column, column.replace("_", " ").capitalize())


def as_text(name: str) -> str:
    """A user's text as Plotly must get it, since Plotly reads tags and entities in labels."""
    return html.escape(name, quote=False)
