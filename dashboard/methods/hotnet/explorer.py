"""The HotNet explorer's own parts: the dendrogram, the curve, the slider and its tables."""

from typing import Any

import pandas as pd
from dash import Input, Output, callback, dcc, html
from dash.development.base_component import Component

from hotways.dashboard.components.graph import graph
from hotways.dashboard.components.grid import column, number_column, p_column
from hotways.dashboard.explorer.context import shown_in
from hotways.dashboard.explorer.parts import (
    COLOURS,
    KNOWN_COLUMN,
    LABEL_COLUMN,
    STILL,
    Explorer,
    Parts,
    actor,
    colour_styles,
    drawing,
    hand_to_browser,
    linked_grid,
    setter,
)
from hotways.dashboard.methods.hotnet import cards, plot
from hotways.dashboard.methods.hotnet.browser_data import browser_data
from hotways.dashboard.methods.hotnet.scene import (
    all_cuts,
    carrier_elements,
    thinned_from,
)
from hotways.dashboard.methods.hotnet.shown import HotNetShown
from hotways.engine.methods.hotnet.run import HotNetRun

_RATIO_HINT = "Its size over that of the largest cluster expected by chance, where it forms"
_P_HINT = "Adjusted for looking at every cluster of every cut. The smallest are not tested."
_NONE_FOUND = (
    "There is no finding: high scores lie no closer in this network than chance would put them. "
    "These clusters came nearest. The gene ranking stands without them."
)
_BY_LENGTH = (
    "These scores are frequencies, and gene length was not allowed for. Long genes alone can make "
    "a significant cluster, so give gene lengths, or score a MAF by selection."
)
_DELTA: dict[str, Any] = {
    "type": "rightAligned",
    "valueFormatter": {"function": "params.data.delta_text"},
}
_NUMBER = number_column(
    "number",
    "#",
    maxWidth=56,
    minWidth=48,
    cellStyle=colour_styles("params.data.colour", lambda c: {"boxShadow": f"inset 5px 0 {c}"}),
)
_SIZE = number_column("size", "Genes", minWidth=62, maxWidth=76)
_FORMS = column("delta", "Forms at δ", maxWidth=116, minWidth=112, **_DELTA)
_RATIO = number_column(
    "ratio", "× chance", ".1f", maxWidth=88, minWidth=84, headerTooltip=_RATIO_HINT
)
_P = p_column("p", "p", headerTooltip=_P_HINT) | {
    "valueFormatter": {"function": "params.data.p_text"}
}
_NAMES = column("names", "Top genes", flex=4, tooltipField="names", sortable=False)
_LEFT_OUT_COLUMNS = [
    column("gene", "Gene", maxWidth=130),
    number_column("score", "Score", ".4~g", maxWidth=90),
    column("reason", "Why it is in no finding", flex=4, tooltipField="reason"),
]
_ALL_FINDINGS = dict.fromkeys(["delta", "anchor", "cluster_of"])
_GENE_COLUMNS = [
    column("gene", "Gene"),
    number_column("cluster", "Cluster"),
    number_column("score", "Score", ".4~g"),
    number_column("degree", "Degree"),
    column("joins_at", "Joins at δ", **_DELTA),
    KNOWN_COLUMN,
]


def parts(shown: HotNetShown) -> Parts:
    run = shown.run
    plots = [
        graph("hierarchy", config={"doubleClick": False, "showAxisDragHandles": False}),
        html.Div(id="overlay-holder", **STILL),
        setter("Whole tree", {"window": None}, id="whole-tree", hidden=True),
    ]
    jumps = {"Best cut": run.summary.test.delta, "Saved cut": run.settings.delta}
    home = setter(
        "Findings",
        _ALL_FINDINGS,
        title="Draw all the findings, each at its own δ",
        id="to-findings",
    )
    controls = [
        html.Label(["δ", html.Span(id="delta-holder", **STILL)], **STILL),
        actor("◂", "lower", "Next merge (←)"),
        actor("▸", "higher", "Undo a merge (→)"),
        *[home] * shown.opens_on_findings,
        *[
            setter(label, {"delta": delta, "explain": False})
            for label, delta in jumps.items()
            if delta
        ],
        html.Span("Drag to zoom", title="Drag the tree to zoom", className="muted hint"),
    ]
    margins = {"margin": f"0 {plot.RIGHT}px 0 {plot.LEFT}px"}
    side = [
        html.Div(plots, id="hierarchy-box", **STILL),
        html.Div(id="slider-holder", style=margins, **STILL),
        html.Div(controls, className="toolbar", **STILL),
        *map(dcc.Store, ["hierarchy-request", "hierarchy-tree", "carriers-request", "carriers"]),
    ]
    rearrange = actor("Rearrange", "rearrange", "Lay the network out afresh for this δ")
    first = {"delta": None if shown.opens_on_findings else shown.first_delta}
    return Parts(side, _tabs(run), first, COLOURS | browser_data(run), (rearrange,))


def _tabs(run: HotNetRun) -> dict[str, Component]:
    tested, found = bool(run.settings.permutations), run.summary.findings > 0
    figures = [_RATIO] * (tested and not run.judges_clusters) + [_P] * tested
    columns = [_NUMBER, _SIZE, _FORMS, *figures, _NAMES, LABEL_COLUMN]
    of_the_cut = {
        "Clusters": linked_grid("groups", columns, "No genes cluster at this δ"),
        "Genes": linked_grid("genes", _GENE_COLUMNS, "No genes cluster at this δ"),
    }
    if not tested:
        return of_the_cut
    columns = [_NUMBER, _NAMES, _SIZE, _P, _FORMS, *[LABEL_COLUMN] * found]
    best = linked_grid("findings", columns, "No cluster is large enough to test")
    remarks = [_NONE_FOUND] * (not found) + [_BY_LENGTH] * run.summary.ignores_length
    rest = linked_grid("left-out", _LEFT_OUT_COLUMNS, "Every scored gene is in a finding")
    answer = {
        "Findings": html.Div(
            [html.P(" ".join(remarks), className="caption"), html.Div(best)], className="captioned"
        ),
        "Left out" if found else "Gene ranking": rest,
    }
    return answer | of_the_cut if run.answers_with_findings else of_the_cut | answer


def scene_data(shown: HotNetShown) -> dict[str, Any]:
    run, view, scene = shown.run, shown.view, all_cuts(shown)
    arrangement = view.anchor, view.layout, view.only and view.cluster_of
    return drawing(scene, *arrangement) | {"thinned_from": thinned_from(run, scene)}


@callback(
    Output("hierarchy", "figure"),
    Output("hierarchy-tree", "data"),
    Input("hierarchy-request", "data"),
    prevent_initial_call=True,
)
def _draw_hierarchy(request: dict[str, Any]) -> tuple[Any, Any]:
    shown = shown_in(request, HotNetShown)
    return plot.hierarchy_figure(shown.run, shown.view.window, min(int(request["height"]), 5000))


@callback(Output("carriers", "data"), Input("carriers-request", "data"), prevent_initial_call=True)
def _place_carriers(request: dict[str, Any]) -> dict[str, Any]:
    """Among the genes as the browser has them, so that nothing is laid out again."""
    shown = shown_in(request, HotNetShown, annotated=False)
    places = [(gene, *place) for gene, place in shown.view.positions.items()]
    drawn = pd.DataFrame(places, columns=["gene", "x", "y"])
    return drawing(carrier_elements(shown, drawn)) | {"request": request["request"]}


hand_to_browser("hierarchy-tree", "carriers")
EXPLORER = Explorer("hotnet", parts, scene_data, cards.about_gene, cards.group_card)
