"""The Compare page: runs and other tools' results, beside references and ranked lists."""

import re
from typing import Any

import dash
import dash_mantine_components as dmc
from dash import (
    ALL,
    ClientsideFunction,
    Input,
    Output,
    State,
    callback,
    clientside_callback,
    ctx,
    dcc,
    html,
    no_update,
)
from dash.development.base_component import Component
from flask import Response

from hotways.dashboard import background
from hotways.dashboard.components.actions import actions_zone
from hotways.dashboard.components.export_menu import download_menu
from hotways.dashboard.components.file_picker import picker_id
from hotways.dashboard.components.gene_set_files import likely_files
from hotways.dashboard.components.states import empty_state, link_button
from hotways.dashboard.export.comparison import comparison_file, figures_of, tables_of
from hotways.dashboard.figures.comparison_plots import PLOTS
from hotways.dashboard.pages.compare import rivals_panel, work
from hotways.dashboard.pages.compare.choices import (
    FORM,
    choices_in,
    comparison_of,
    in_page_words,
    kept,
    key_of,
    unfinished,
)
from hotways.dashboard.pages.compare.form import form
from hotways.dashboard.pages.compare.measures import verdict_list
from hotways.dashboard.pages.compare.views import (
    PLOTS_OF_TAB,
    TABS,
    lacks_sweep,
    listing_view,
    tab_view,
)
from hotways.dashboard.server.downloads import attachment, downloads, posted_order
from hotways.dashboard.workspace import current_workspace
from hotways.engine.errors import InputError

dash.register_page(__name__, path="/compare", title="Compare")

_PATHWAYS_NAME = re.compile(r"(?i)pathway|kegg|reactom|biocarta|hallmark|^h\.all")


def layout(**query: str) -> Component:
    background.warm_up()
    choices = choices_in(query)
    if set(query) == {"runs"}:  # Only a link from the Runs page names nothing else.
        choices |= _likely_references(choices["runs"])
    tabs = dmc.SegmentedControl(
        data=[{"value": name, "label": label} for name, label in TABS.items()],
        size="xs",
        **{"aria-label": "View"},
        id=picker_id("tab", FORM),
        value=choices["tab"] if choices.get("tab") in TABS else "measures",
    )
    bar = html.Div([html.H1("Compare"), tabs, html.Div(id="compare-export")], className="bar")
    panel = [
        bar,
        html.Div(id="compare-verdicts", disable_n_clicks=True),
        html.Div(id="compare-view", tabIndex=0, disable_n_clicks=True),
        *work.parts(),
    ]
    page = [
        form(choices),
        html.Section(panel, className="panel results", disable_n_clicks=True),
        html.Div(id="compare-listing", disable_n_clicks=True),
        dcc.Store("compare-query"),
        dcc.Store("compare-action"),
        dcc.Interval("compare-tick", 700, disabled=True),
    ]
    return actions_zone("compare-action", page, id="compare", disable_n_clicks=True)


clientside_callback(
    ClientsideFunction("compare", "keepInAddress"),
    Output("compare-query", "data"),
    Input(picker_id(ALL, FORM), "value"),
    State(picker_id(ALL, FORM), "id"),
    State("compare-query", "data"),
)


@callback(
    Output("compare-view", "children"),
    Output("compare-verdicts", "children"),
    Output("compare-export", "children"),
    Output("compare-listing", "children"),
    Output("compare-waiting", "className"),
    Input("compare-query", "data"),
    Input("compare-ended", "data"),
    Input("compare-again", "data"),
    Input("compare-tick", "n_intervals"),
    State("compare-wanted", "data"),
    State("compare-working", "data"),
)
def _show(
    query: str | None,
    ended: dict[str, Any] | None,
    _again: Any,
    _tick: Any,
    wanted: Any,
    working: bool,
) -> tuple[Any, ...]:
    """Draws the comparison if the server has it, and otherwise has it made in the background."""
    choices = choices_in(query or "")
    jobs = unfinished(choices)
    active = [job for job in jobs if job.active]
    dash.set_props("compare-tick", {"disabled": not active})
    if active:
        return rivals_panel.waiting_view(active), None, None, None, "waiting"
    if not choices["runs"] and not choices["files"]:
        return _nothing_chosen(), None, None, None, "waiting"
    try:
        key, tab = key_of(choices), choices.get("tab", "")
        comparison = kept(key)
        if comparison is None or lacks_sweep(comparison, tab):
            is_wanted = bool(wanted) and wanted["key"] == key
            if is_wanted and ended and ended["failure"] and ctx.triggered_id == "compare-ended":
                return work.failure_view(*ended["failure"]), None, None, None, "waiting"
            if not (is_wanted and working):
                work.start(key, query or "")
            return no_update, no_update, no_update, no_update, "waiting working"
        view = tab_view(comparison, tab)
    except InputError as error:
        return work.failure_view(*work.worded(error)), None, None, None, "waiting"
    menu = download_menu("/export/comparison", FORM, figures_of(comparison), tables_of(comparison))
    shown = html.Div(view, key=query, disable_n_clicks=True)
    said = [rivals_panel.left_out(job) for job in jobs]
    # Many verdicts would leave the plots little room, and the first plot of Genes has them too.
    if not comparison.is_crowded or tab not in PLOTS_OF_TAB:
        said.append(verdict_list(comparison))
    return shown, said or None, menu, None, "waiting"


@callback(
    Output("compare-listing", "children", allow_duplicate=True),
    Input({"compare-plot": ALL}, "clickData"),
    Input("compare-action", "data"),
    State("compare-query", "data"),
    prevent_initial_call=True,
)
def _list_genes(_clicks: Any, _action: Any, query: str) -> Any:
    # A click may arrive together with the clearing of the last one.
    if not (trigger := next((one for one in ctx.triggered if one["value"]), None)):
        return no_update
    click = trigger["value"]
    if click.get("action") == "close":
        return None
    comparison = comparison_of(choices_in(query))
    if "action" in click:
        return listing_view(comparison.listing(click["id"]))
    plot: Any = ctx.triggered_prop_ids[trigger["prop_id"]]
    # Or a second click on the same point would change nothing, and so go unheard.
    dash.set_props(dict(plot), {"clickData": None})
    point, series = click["points"][0], PLOTS[plot["compare-plot"]].chart(comparison).series
    try:
        listing = series[point["curveNumber"]].listing
        return listing_view(listing(point["pointNumber"])) if listing else no_update
    except IndexError:  # The choices changed while the old plot was still shown.
        return no_update


@downloads.post("/comparison")
def export_comparison() -> Response:
    order, state = posted_order()
    try:
        file = comparison_file(comparison_of(choices_in(str(state.get("query")))), order)
    except InputError as error:
        raise InputError(in_page_words(error)) from error
    return attachment(file, "comparison", order)


def _likely_references(runs: list[str]) -> dict[str, str]:
    """The files that the first run's explorer starts with."""
    workspace = current_workspace()
    try:
        files = likely_files(workspace.open_run(runs[0])) if runs else {}
    except InputError:  # The form and the comparison say what is wrong with the run.
        return {}
    # Other sets may well be another tool's modules, which are no reference.
    if files.get("sets") and _PATHWAYS_NAME.search(workspace.files.get(files["sets"]).name):
        files["pathways"] = files["sets"]
    return {role: files[role] for role in ("known", "pathways") if files.get(role)}


def _nothing_chosen() -> Component:
    has_runs = current_workspace().finished_runs()
    return empty_state(
        "Choose what to compare",
        "Add runs, or upload another tool's modules or ranked genes. With known cancer genes and "
        "pathways, you then see which result finds more, and if a plain ranked list does as well.",
        *([] if has_runs else [link_button("Start a run", "/new")]),
    )
