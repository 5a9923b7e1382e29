"""The New run page: a method, its inputs and settings, and what to expect before Run."""

from dataclasses import asdict
from typing import Any, cast

import dash
import dash_mantine_components as dmc
from dash import ALL, Input, Output, State, callback, ctx, dcc, html, no_update, set_props
from dash.development.base_component import Component

from hotways.dashboard import background
from hotways.dashboard.components.file_picker import file_choices, picker_id, upload_zone
from hotways.dashboard.components.settings import options_from
from hotways.dashboard.components.shell import go_to, notify
from hotways.dashboard.pages.new import feedback, views  # noqa: F401 (feedback registers callbacks)
from hotways.dashboard.pages.new.again import form_like
from hotways.dashboard.pages.new.check import check
from hotways.dashboard.pages.new.controls import (
    FILES,
    FILES_FORM,
    OPTIONS,
    PLANS,
    WHOLE_FORM,
    current_form,
    drawn_scopes,
)
from hotways.dashboard.pages.new.form import REMEMBERED, Form
from hotways.dashboard.patients.attached import remember
from hotways.dashboard.wording import for_page
from hotways.dashboard.workspace import Workspace, current_workspace
from hotways.dashboard.workspace.entries import find_listed
from hotways.dashboard.workspace.options import FILE_KINDS
from hotways.dashboard.workspace.pairing import pair_up
from hotways.dashboard.workspace.request import Request
from hotways.engine.errors import InputError
from hotways.engine.provenance import counted, listed

dash.register_page(__name__, path="/new", title="New run")

_COUNTED_AS = {"network": "networks", "scores": "score sets", "mutations": "cohorts"}


def layout(like: str | None = None, file: str | None = None, **_: str) -> Component:
    """Start from the run `like`, or with the data `file` chosen."""
    workspace, form, missing = current_workspace(), Form(), list[str]()
    workspace.runner.warm_up()
    background.warm_up()
    if like:
        form, missing = form_like(find_listed(workspace, like), workspace)
    elif file:
        kind, inputs = workspace.files.get(file).kind, form.declared.inputs
        wanted = next((one for one in inputs if kind in FILE_KINDS[one.kind]), inputs[-1])
        form.chosen[wanted.role] = [file]
    label: dict[str, Any] = {"aria-label": "Name"}
    bar = [
        html.Div(id="new-outlook", role="status"),
        dmc.TextInput(id="new-name", placeholder="Name (optional)", w=260, **label),
        dmc.Button("Run", id="new-run", disabled=True, w=110),
    ]
    sheet = [
        html.H1("New run"),
        html.Div(id="new-missing"),
        views.method_choice(form.method),
        html.Div(views.method_form(form), id="new-form", disable_n_clicks=True),
        html.Div(id="new-unseen", hidden=True),
        dcc.Store("new-start", data=asdict(form)),
        dcc.Store("new-published", data=bool(form.published)),
        dcc.Store("new-needed", data=missing),
    ]
    parts = [html.Div(sheet, className="sheet"), html.Footer(html.Div(bar, className="sheet"))]
    return upload_zone({"new-uploaded": ""}, parts, "/upload/data", className="new")


@callback(
    Output("new-form", "children"),
    Output("new-start", "data"),
    Input("new-method", "value"),
    *WHOLE_FORM,
    prevent_initial_call=True,
)
def _change_method(method: str, *_: Any) -> tuple[Any, ...]:
    form = current_form()
    form.change_method(method, current_workspace())
    return views.method_form(form), asdict(form)


@callback(Input({"new-uploaded": ALL}, "data"), *WHOLE_FORM, prevent_initial_call=True)
def _place_uploads(*_: Any) -> None:
    if not (ctx.triggered_id and (uploaded := ctx.triggered[0]["value"])):
        return
    workspace, form = current_workspace(), current_form()
    before = _card_values(form)
    pair_up(workspace.files, uploaded["ids"], (card.file.id for card in form.cards(workspace)))
    files = list(map(workspace.files.get, uploaded["ids"]))
    rest = form.receive(files, cast(dict[str, str], ctx.triggered_id)["new-uploaded"])
    if unused := [file.name for file in rest if not form.attach(file, workspace)]:
        notify(f"Kept on the Data page, but not used in this run: {listed(unused)}.", seconds=12)
    after = _card_values(form)
    for role, kind, _help in form.declared.inputs:
        ids = form.chosen.get(role, [])
        value = ids if form.declared.batch_at else next(iter(ids), None)
        # A helper is among the choices of every card, and may be what one was waiting for.
        if rest or after[role] != before[role]:
            set_props({"new-cards": role}, {"children": views.file_cards(form, role)})
        picker = {"data": file_choices(FILE_KINDS[kind]), "value": value}
        set_props(picker_id(role, FILES_FORM), picker)


@callback(
    Output({"new-cards": ALL}, "children"),
    Input(FILES, "value"),
    State("new-start", "data"),
    State(OPTIONS, "value"),
    State(PLANS, "data"),
    prevent_initial_call=True,
)
def _show_cards(*_: Any) -> list[Any]:
    """Cards are slow to draw, so an input keeps its own while it has the same files."""
    form, drawn = current_form(), drawn_scopes()
    wanted = _card_values(form)
    return [
        no_update
        if list(wanted[role]) == [scope for scope in drawn if scope.startswith(f"{role}:")]
        else views.file_cards(form, role)
        for role in (output["id"]["new-cards"] for output in ctx.outputs_list)
    ]


@callback(
    Input("new-run", "n_clicks"), State("new-name", "value"), *WHOLE_FORM, prevent_initial_call=True
)
def _run(_clicks: int, name: str | None, *_: Any) -> None:
    workspace, form = current_workspace(), current_form()
    found = check(form, workspace)
    if found.request is None:
        error = found.problem or next(iter(found.problems.values()), "Choose the inputs first.")
        raise InputError(for_page(error, form.method))
    job_id = workspace.submit(found.request, (name or "").strip() or _batch_title(found.request))
    _remember_choices(form, workspace)
    remember(workspace, job_id, form.values_in(views.PATIENTS))
    go_to(f"/?follow={job_id}")


def _card_values(form: Form) -> dict[str, dict[str, dict[str, Any]]]:
    """What each card holds, by role and scope."""
    cards = form.cards(current_workspace())
    return {
        wanted.role: {card.scope: form.values_of(card) for card in cards if card.input == wanted}
        for wanted in form.declared.inputs
    }


def _batch_title(request: Request) -> str:
    """A single run needs none: the engine names it after its files."""
    sides = (
        counted(len(request.inputs[one.role]), _COUNTED_AS[one.kind])
        for one in request.declared.inputs
    )
    return " × ".join(sides) if request.is_batch else ""


def _remember_choices(form: Form, workspace: Workspace) -> None:
    for card in form.cards(workspace):
        chosen = options_from(form.values_of(card), card.groups)
        options = {k: v for k, v in card.file.options.items() if k not in REMEMBERED}
        options |= {k: v for k, v in chosen.items() if k in REMEMBERED}
        if options != card.file.options:
            workspace.files.update(card.file.id, options=options)
