"""One data file: how it is read, what that gives, and its first rows."""

from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Input, Output, State, callback, ctx, dcc, html, no_update, set_props
from dash.development.base_component import Component
from pydantic.fields import FieldInfo

from hotways.dashboard.components.actions import action_button
from hotways.dashboard.components.file_picker import picker_id
from hotways.dashboard.components.graph import graph
from hotways.dashboard.components.grid import column, grid
from hotways.dashboard.components.plan import plan_editor, plan_id, plan_view
from hotways.dashboard.components.provenance import provenance_view
from hotways.dashboard.components.settings import control, options_from
from hotways.dashboard.components.shell import go_to
from hotways.dashboard.components.states import loading_state, problem
from hotways.dashboard.figures.inputs import figures_of
from hotways.dashboard.pages.data.evidence import evidence_view, has_evidence
from hotways.dashboard.pages.data.offer import offer
from hotways.dashboard.wording import moment, size
from hotways.dashboard.workspace import current_workspace
from hotways.dashboard.workspace.files import KINDS, DataFile
from hotways.dashboard.workspace.options import FILE_KINDS, groups_reading
from hotways.dashboard.workspace.plans import ENTRIES, changed, plan_in
from hotways.dashboard.workspace.reading import Reading, reading_of
from hotways.dashboard.workspace.request import ChosenFile
from hotways.engine.errors import InputError
from hotways.engine.settings import fields_of

_FORM = "data-options"


def details(file: DataFile) -> list[Component]:
    about = f"{size(file.size)} · {moment(file.added)}"
    heading: list[Component] = [html.H2([file.name, html.Small(about, className="muted")])]
    if file.kind in FILE_KINDS:
        heading.append(action_button("Use in a new run", "use", file.id))
    heading.append(action_button("Delete", "delete", file.id, "trash"))
    kind = dmc.Select(
        id="data-kind",
        label="Read as",
        data=[{"value": value, "label": label} for value, label in KINDS.items()],
        value=file.kind,
        allowDeselect=False,
        size="xs",
    )
    controls = [
        control(_FORM, name, name, field, file.options.get(name), lazy=True)
        for name, field in sorted(_fields(file).items(), key=lambda item: item[0] == "names")
        if name not in ENTRIES
    ]
    hint = [html.P("New runs start from these choices.", className="muted")] if controls else []
    main = [
        *(offer(file.id) if file.kind == "mutations" else []),
        html.Div(loading_state("Reading…"), id="data-report"),
        plan_editor(_FORM, "file", file.options, "Change how it is read" * bool(controls)),
        html.Div(id="data-plots"),
    ]
    return [
        html.Div(heading, className="title-row"),
        html.Div(main, id="data-findings"),
        html.Aside([html.Div([kind, *controls], className="controls"), *hint]),
        dcc.Store("data-file", data=file.id),
    ]


@callback(Input("data-kind", "value"), State("data-file", "data"), prevent_initial_call=True)
def _read_as(kind: str, file_id: str) -> None:
    files = current_workspace().files
    if kind in KINDS and kind != files.get(file_id).kind:
        files.update(file_id, kind=kind, options={})
        go_to(f"/data?file={file_id}", replace=True)


@callback(
    Output("data-report", "children"),
    Output(plan_id(_FORM, "file", "view"), "children"),
    Output("data-plots", "children"),
    Input("data-file", "data"),
    Input(picker_id(ALL, _FORM), "value"),
    Input(plan_id(_FORM, "file"), "data"),
)
def _show_findings(file_id: str, values: list[Any], plan: dict[str, Any]) -> tuple[Any, ...]:
    files = current_workspace().files
    file = files.get(file_id)
    given = dict(zip((one["id"]["field"] for one in ctx.inputs_list[1]), values, strict=True))
    kept = plan_in(changed(file.options | plan, "index", given.get("index")))
    if plan.keys() - kept.keys():
        set_props(
            plan_id(_FORM, "file"), {"data": (plan := {k: plan[k] for k in plan if k in kept})}
        )
    try:
        options = options_from(given | plan, groups_reading(file.kind))
    except InputError as error:
        return problem(error), no_update, None
    if options != file.options:
        files.update(file_id, options=options)
    reading = reading_of(files, ChosenFile(file=file_id, options=options), file.kind)
    return _report(reading), plan_view(reading, _fields(file), with_rows=True), _plots(reading)


def _fields(file: DataFile) -> dict[str, FieldInfo]:
    return fields_of(*groups_reading(file.kind))


def _report(reading: Reading) -> list[Component]:
    parts: list[Component] = []
    if found := reading.found:
        parts.append(html.H3(f"Recognised as {found.provenance.format or KINDS[found.kind]}"))
        parts += [provenance_view(found.provenance), *evidence_view(reading)]
    return [*parts, problem(reading.error)] if reading.error else parts


def _plots(reading: Reading) -> list[Component]:
    if not (found := reading.found) or found.data is None:
        return []
    figures = figures_of(found.data)
    if has_evidence(reading):  # A ranking by frequency would mostly show which genes are long.
        del figures["Most altered genes"]
    plots = [
        html.Div([html.H3(title), graph({"data-plot": title}, content)])
        for title, content in figures.items()
    ]
    parts: list[Component] = [html.Div(plots, className="data-plots")]
    if found.preview and not reading.first_rows.lines:  # A graph has edges, but no rows.
        columns = [column(str(at), name, sortable=False) for at, name in enumerate(found.columns)]
        rows = [{str(at): cell for at, cell in enumerate(row)} for row in found.preview]
        parts.append(grid("data-preview", columns, rows, {"domLayout": "autoHeight"}))
    return parts
