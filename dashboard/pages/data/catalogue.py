"""The public data that can be downloaded, each entry with its terms."""

import time
from typing import Any

from dash import ALL, MATCH, Input, Output, State, callback, ctx, dcc, html, no_update, set_props
from dash.development.base_component import Component

from hotways.dashboard import background
from hotways.dashboard.background.task import Cancelled
from hotways.dashboard.components.actions import action_button, actions_zone
from hotways.dashboard.components.states import problem
from hotways.dashboard.workspace import current_workspace
from hotways.engine.catalogue import Entry, entries, find_entry
from hotways.engine.errors import InputError


def _part(entry: Any, part: str) -> dict[str, Any]:
    return {"download": entry, "part": part}


def catalogue() -> Component:
    background.warm_up()
    running = [one.name for one in entries() if background.is_running(_work_name(one.name))]
    stored = _stored()
    note = "Each file comes from its publisher, when you ask for it, under the publisher's licence."
    content = [
        html.Div([html.H2("Public data"), html.P(note, className="muted")]),
        html.Ul([_row(entry, stored, entry.name in running) for entry in entries()]),
        dcc.Store("catalogue-action"),
        dcc.Store("catalogue-running", data=running),
    ]
    return actions_zone("catalogue-action", content, className="panel catalogue")


@callback(
    Output(_part(ALL, "wanted"), "data"),
    Input("catalogue-action", "data"),
    State("catalogue-running", "data"),
)
def _act(click: dict[str, str] | None, running: list[str]) -> list[Any]:
    """Start or cancel a download. A page that has just opened attaches to those under way."""
    wanted = [] if click else running
    if click and click["action"] == "cancel":
        background.stop(_work_name(click["id"]))
    elif click:
        wanted = [name := find_entry(click["id"]).name]
        current_workspace().downloads.failures.pop(name, None)
        set_props(_part(name, "problem"), {"children": None})
        set_props(_part(name, "tools"), {"children": _downloading(name)})
    names = [output["id"]["download"] for output in ctx.outputs_list]
    return [name if name in wanted else no_update for name in names]


def _work_name(name: str) -> str:
    return f"download {name}"


def _show_end(outcome: InputError | None) -> Any:
    output: Any = ctx.outputs_list
    entry = find_entry(output["id"]["download"])
    if outcome and not isinstance(outcome, Cancelled):
        current_workspace().downloads.failures[entry.name] = outcome
        set_props(_part(entry.name, "problem"), {"children": problem(outcome)})
    set_props(_part(entry.name, "tools"), {"children": _at_rest(entry, _stored())})
    set_props("data-changed", {"data": time.time()})
    return no_update


@background.background_callback(
    Output(_part(MATCH, "done"), "data"),
    Input(_part(MATCH, "wanted"), "data"),
    then=_show_end,
    failed=_show_end,
    named=_work_name,
    prevent_initial_call=True,
)
def _download(name: str) -> None:
    shown = None

    def show(_stage: str, done: int, total: int) -> None:
        nonlocal shown
        if (share := f"{done / total:.2f}") != shown:
            shown = share
            set_props(_part(name, "bar"), {"value": share})

    current_workspace().downloads.fetch(find_entry(name), show)


def _stored() -> dict[str, str]:
    return {file.name: file.id for file in reversed(current_workspace().files.listing())}


def _row(entry: Entry, stored: dict[str, str], is_running: bool) -> Component:
    tools = _downloading(entry.name) if is_running else _at_rest(entry, stored)
    failure = current_workspace().downloads.failures.get(entry.name)
    terms = f"Version: {entry.version} · Licence: {entry.licence} · Cite: {entry.citation}"
    return html.Li(
        [
            html.Div([html.H3(entry.title), html.P(terms, className="muted")]),
            html.Span(entry.size, className="muted"),
            html.Div(tools, id=_part(entry.name, "tools"), className="actions"),
            html.Div(
                problem(failure) if failure else None,
                id=_part(entry.name, "problem"),
                className="why",
            ),
            dcc.Store(_part(entry.name, "wanted")),
            dcc.Store(_part(entry.name, "done")),
        ],
        id=f"entry-{entry.name}",
    )


def _downloading(name: str) -> list[Component]:
    label: dict[str, Any] = {"aria-label": f"Download of {name}"}
    bar = html.Progress(id=_part(name, "bar"), **label)
    return [bar, action_button("Cancel", "cancel", name)]


def _at_rest(entry: Entry, stored: dict[str, str]) -> list[Component]:
    if all(file.name in stored for file in entry.files):
        return [dcc.Link("In the workspace", f"/data?file={stored[entry.files[0].name]}")]
    is_there = entry.is_downloaded(current_workspace().downloads.folder)
    verb = "Add to the workspace" if is_there else "Download"
    return [action_button(verb, "download", entry.name)]
