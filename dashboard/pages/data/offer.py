"""The one click from a cohort to a full analysis, with the terms of what it will download."""

from typing import Any

from dash import (
    MATCH,
    Input,
    Output,
    State,
    callback,
    clientside_callback,
    ctx,
    dcc,
    html,
    no_update,
    set_props,
)
from dash.development.base_component import Component

from hotways.dashboard import background
from hotways.dashboard.background.task import Cancelled
from hotways.dashboard.components.actions import action_button, actions_zone
from hotways.dashboard.components.states import problem
from hotways.dashboard.workspace import current_workspace
from hotways.dashboard.workspace.full_analysis import (
    EXAMPLE,
    entries_for,
    is_offered,
    submit_full_analysis,
)
from hotways.dashboard.workspace.options import main_methods
from hotways.dashboard.workspace.reading import read_file
from hotways.engine.catalogue import Entry
from hotways.engine.errors import InputError


def _part(cohort_id: Any, part: str) -> dict[str, Any]:
    return {"offer": cohort_id, "part": part}


def offer(cohort_id: str) -> list[Component]:
    """For a cohort's file, or for `EXAMPLE`."""
    if not is_offered(cohort_id):
        return []
    background.warm_up()
    current_workspace().runner.warm_up()
    methods = " and ".join(method.label for method in main_methods())
    heading = [
        html.H3("A full analysis"),
        html.P(f"{methods}, with labelled findings and the patient views.", className="muted"),
        html.Div(_button(cohort_id), id=_part(cohort_id, "tools"), className="actions"),
    ]
    parts = [
        html.Div(heading, className="offer-heading"),
        html.Ul([_terms(entry, cohort_id == EXAMPLE) for entry in entries_for(cohort_id)]),
        html.Div(id=_part(cohort_id, "problem")),
        *(dcc.Store(_part(cohort_id, part)) for part in ("click", "wanted", "job")),
    ]
    return [actions_zone(_part(cohort_id, "click"), parts, className="offer")]


@callback(
    Output(_part(MATCH, "wanted"), "data"),
    Input(_part(MATCH, "click"), "data"),
    State(_part(MATCH, "click"), "id"),
)
def _act(click: dict[str, str] | None, own: dict[str, str]) -> Any:
    """Start or cancel. A page that has just opened attaches to the downloads under way."""
    cohort_id = own["offer"]
    if click and click["action"] == "cancel":
        background.stop(_work_name(cohort_id))
        return no_update
    if not (click or background.is_running(_work_name(cohort_id))):
        return no_update
    if cohort_id != EXAMPLE:  # Nothing is downloaded for a file that gives no scores yet.
        read_file(current_workspace().files, cohort_id, "scores")
    label: dict[str, Any] = {"aria-label": "Download"}
    bar = html.Progress(id=_part(cohort_id, "bar"), **label)
    stage = html.Span("Preparing…", id=_part(cohort_id, "stage"), className="muted")
    set_props(_part(cohort_id, "problem"), {"children": None})
    set_props(
        _part(cohort_id, "tools"), {"children": [stage, bar, action_button("Cancel", "cancel")]}
    )
    return cohort_id


def _work_name(cohort_id: str) -> str:
    return f"full analysis {cohort_id}"


def _show_failure(error: InputError) -> Any:
    output: Any = ctx.outputs_list
    cohort_id, downloads = output["id"]["offer"], current_workspace().downloads
    set_props(_part(cohort_id, "tools"), {"children": _button(cohort_id)})
    if not isinstance(error, Cancelled):
        lacking = [file for entry in entries_for(cohort_id) for file in downloads.lacking(entry)]
        links = [
            html.Li(html.A(one.url, href=one.url, target="_blank", rel="noreferrer"))
            for one in lacking
        ]
        advice = f"Fetch these by hand. Save them in {downloads.folder}, or drop them here."
        by_hand = [html.P(advice), html.Ul(links, className="notes")] if links else []
        set_props(_part(cohort_id, "problem"), {"children": [problem(error), *by_hand]})
    return no_update


@background.background_callback(
    Output(_part(MATCH, "job"), "data"),
    Input(_part(MATCH, "wanted"), "data"),
    failed=_show_failure,
    named=_work_name,
    prevent_initial_call=True,
)
def _prepare(cohort_id: str) -> str:
    shown = None

    def show(stage: str, done: int, total: int) -> None:
        nonlocal shown
        if (now := (stage, f"{done / total:.2f}")) != shown:
            shown = now
            set_props(_part(cohort_id, "stage"), {"children": stage})
            set_props(_part(cohort_id, "bar"), {"value": now[1]})

    return submit_full_analysis(current_workspace(), cohort_id, show)


clientside_callback(
    "(job) => { if (job) hotways.goTo(`/?follow=${job}`); }",
    Input(_part(MATCH, "job"), "data"),
    prevent_initial_call=True,
)


def _button(cohort_id: str) -> list[Component]:
    lacking = any(map(current_workspace().downloads.lacking, entries_for(cohort_id)))
    label = "Download and analyse" if lacking else "Analyse"
    return [action_button(label, "start", className="link-button primary")]


def _terms(entry: Entry, with_credit: bool) -> Component:
    size = entry.size if current_workspace().downloads.lacking(entry) else "here already"
    terms = f"{size} · Licence: {entry.licence}" + f" · Cite: {entry.citation}" * with_credit
    return html.Li([html.Span(entry.title), html.Span(terms, className="muted")])
