"""The DriveWays explorer's own parts: its families, its controls, and the modules' plots."""

from typing import Any

from dash import Input, Output, State, callback, html, no_update
from dash.development.base_component import Component

from hotways.dashboard.components.graph import BLANK, graph
from hotways.dashboard.components.grid import number_column, p_column
from hotways.dashboard.components.shell import go_to, notify
from hotways.dashboard.components.states import empty_state
from hotways.dashboard.explorer.context import shown_in
from hotways.dashboard.explorer.parts import (
    STILL,
    Explorer,
    Parts,
    linked_grid,
    records,
    setter,
    tab_state,
)
from hotways.dashboard.figures.theme import Figure
from hotways.dashboard.methods.driveways import cards, plots
from hotways.dashboard.methods.driveways.settings_tried import run_at
from hotways.dashboard.methods.driveways.shown import DriveWaysShown
from hotways.dashboard.methods.sets.explorer import (
    FIRST_COLUMNS,
    module_parts,
    names_column,
    scene_data,
)
from hotways.dashboard.workspace import current_workspace
from hotways.engine.methods.driveways.run import DriveWaysRun
from hotways.engine.methods.driveways.summary import DriveWaysSummary
from hotways.engine.significance import SIGNIFICANT

_PLOTS = {
    "overlap": (plots.overlap_figure, plots.overlap_caption),
    "stability": (plots.stability_figure, plots.stability_caption),
}
_NARROW: dict[str, Any] = {"minWidth": 52, "maxWidth": 58}
_MODULE_COLUMNS = [
    names_column("Genes, seed first"),
    number_column("cov", "COV", ".2f", headerTooltip="Share of patients altered", **_NARROW),
    number_column("mex", "MEX", ".2f", headerTooltip="Mutual exclusivity", **_NARROW),
    number_column("ms", "MS", ".3f", headerTooltip="COV × MEX", minWidth=56, maxWidth=60),
]
_FAMILY_COLUMNS = [
    *FIRST_COLUMNS,
    names_column("Core")
    | {"field": "core", "tooltipField": "core", "cellClass": "two-lines core"}
    | {"flex": 2.5, "minWidth": 110},
    names_column("Interchangeable"),
    number_column("count", "Modules", minWidth=74, maxWidth=78),
]
_P_COLUMNS = [
    p_column(field, title, headerTooltip=f"Adjusted p against {shuffled}")
    | {"minWidth": 64, "maxWidth": 68}
    | {"cellClassRules": {"significant": f"params.value <= {SIGNIFICANT}"}}
    for field, title, shuffled in (
        ("exclusivity_p", "Excl. p", "shuffled patients: is it more exclusive than chance?"),
        ("network_p", "Net. p", "shuffled genes: does the network matter?"),
    )
]


def parts(shown: DriveWaysShown) -> Parts:
    gene_columns = [
        number_column("patients", "Patients"),
        number_column("modules", "Modules"),
        *[number_column("stability", "Stability", ".0%")] * shown.resampled,
    ]
    p_columns, summary = _P_COLUMNS * shown.tested, shown.run.summary
    own = module_parts(shown, _MODULE_COLUMNS + p_columns, gene_columns, _tabs(shown))
    overview = {"family": None, "module": None, "genes": [], **own.defaults}
    toolbar = [
        html.H2("Families"),
        html.Span("Click one for its modules", className="muted hint"),
        setter("Overview", overview, title="Draw the best module of each family"),
    ]
    tag, tone = _tag(summary)
    judgement = summary.judgement if summary.modules else summary.found
    above = [
        html.P(
            judgement.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}"),
            id="judgement",
            className=tone,
        ),
        html.Div(toolbar, className="toolbar", **STILL),
        html.Div(
            linked_grid(
                "families", _FAMILY_COLUMNS + p_columns, "No module was found", rowHeight=34
            ),
            className="families",
            style={"--rows": max(len(shown.run.families), 1)},
            **STILL,
        ),
    ]
    families = records(shown.run.families.rename(columns={"family": "id"}))
    data = {"families": families, "headline": summary.found.removesuffix("."), "tag": [tag, tone]}
    defaults = own.defaults | {"tab": "controls" if shown.tested else "patients"}
    return own._replace(side=above + own.side, defaults=defaults, data=own.data | data)


def _tag(summary: DriveWaysSummary) -> tuple[str, str]:
    """The controls in a few words, and their colour."""
    if summary.exclusivity_p is None or summary.network_p is None:
        return "Not tested", ""
    if not summary.significant:
        return "Nothing beats chance", "warning"
    both = max(summary.exclusivity_p, summary.network_p) <= SIGNIFICANT
    return ("Beats both controls", "good") if both else ("Beats one control", "")


def _tabs(shown: DriveWaysShown) -> dict[str, Component]:
    run = shown.run
    no_search = "The run did not search", "t and d were given."
    no_resamples = (
        "Stability was not measured",
        "Run again with Resamples, under Advanced settings.",
    )
    tabs = {
        "Overlap": _plot("overlap"),
        "t × d search": _search_plot(run) if shown.searched else empty_state(*no_search),
        "Stability": _plot("stability") if shown.resampled else empty_state(*no_resamples),
    }
    return {"Controls": _controls(shown)} | tabs


def _controls(shown: DriveWaysShown) -> Component:
    run = shown.run
    if shown.tested:
        return _plot("controls", plots.controls_caption(run), plots.controls_figure(run))
    why = "Run again with Permutations, under Advanced settings."
    if run.settings.exact:
        why = "The controls grow their modules, so they cannot judge an exact solution."
    return empty_state("Not tested against chance", why)


def _search_plot(run: DriveWaysRun) -> Component:
    exact = "These are greedy results; this run's is exact. " * (run.summary.t is None)
    return _plot(
        "search",
        f"{exact}ODMSS is the sum of the modules' MS. Click a setting to run it.",
        plots.search_figure(run),
    )


def _plot(name: str, caption: str | None = None, content: Figure | None = None) -> Component:
    above = html.P(caption, id=f"{name}-caption", className="caption muted")
    plot = html.Div(graph(name, content), id=f"{name}-room", disable_n_clicks=True)
    return html.Div([above, plot], className="captioned", tabIndex=0, disable_n_clicks=True)


def _register_plot(name: str) -> None:
    @callback(
        Output(name, "figure"),
        Output(f"{name}-caption", "children"),
        Output(f"{name}-room", "style"),
        Input(tab_state(name), "data"),
        prevent_initial_call=True,
    )
    def draw(state: dict[str, Any]) -> tuple[Any, ...]:
        shown = shown_in(state, DriveWaysShown, annotated=False)
        if not len(shown.groups):
            return BLANK, "No module was found.", None
        if not shown.drawn_modules:
            return BLANK, "No module is ticked.", None
        plot, caption = _PLOTS[name]
        content = plot(shown)
        return content, caption(shown), {"minHeight": plots.least_height(content)}

    @callback(
        Output("plot-click", "data", allow_duplicate=True),
        Input(name, "clickData"),
        prevent_initial_call=True,
    )
    def pick(click: dict[str, Any]) -> Any:
        return click["points"][0].get("customdata", [no_update])[0]


for _name in _PLOTS:
    _register_plot(_name)


@callback(
    Input("search", "clickData"), State(tab_state("search"), "data"), prevent_initial_call=True
)
def _run_setting(click: dict[str, Any], state: dict[str, Any]) -> None:
    t, d = (round(click["points"][0][axis], 9) for axis in "xy")
    workspace, run = current_workspace(), shown_in(state, DriveWaysShown, annotated=False).run
    if (t, d) == (run.summary.t, run.summary.d):
        notify("This run has that setting.")
    elif made := run_at(workspace, run, t, d):
        go_to(f"/runs/{made}")
    else:
        go_to(f"/?follow={workspace.submit_again(state['run'], t=t, d=d)}")


EXPLORER = Explorer("driveways", parts, scene_data, cards.about_gene, cards.group_card)
