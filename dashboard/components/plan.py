"""A file's reading plan, to check against its first rows and to change.

The plan that the user has set is the `data` of the store `plan_id`. Whenever that changes, the page
reads the file and puts a `plan_view` in its part "view". assets/shell.js reports the choices.
"""

import json
from collections.abc import Collection, Mapping
from typing import Any

from dash import MATCH, Input, Output, State, callback, dcc, html, no_update
from dash.development.base_component import Component

from hotways.dashboard.components.settings import choices_of, typed
from hotways.dashboard.wording import settings_named
from hotways.dashboard.workspace.plans import ENTRIES, NUMBER_COLUMNS, changed, plan_in
from hotways.dashboard.workspace.reading import Reading
from hotways.engine.settings.reading import NETWORK_PREFIX, TableOptions

_MAY_BE_NONE = ("weight_column", "patient_column", "class_column", "value_column", "set_column")
_ENCODINGS = ("utf-8", "utf-16", "cp1252", "latin-1", "mac-roman", "shift-jis", "gb18030")
# A cell this long may have been cut for showing.
_CUT_AT = 100
_ROWS_OF_DATA, _COLUMNS_SHOWN = 6, 30


def plan_id(form: Any, scope: Any, part: str = "entries") -> dict[str, Any]:
    return {"plan-form": form, "plan": scope, "part": part}


def plan_editor(form: str, scope: str, options: Mapping[str, Any], summary: str) -> Component:
    """Folded away, but for the entries that the user has set or is asked for.

    Without a `summary` to open it by, it only shows the rows.
    """
    marks: dict[str, Any] = {"data-choices": json.dumps(plan_id(form, scope, "choice"))}
    parts = [
        html.Details(html.Summary(summary), hidden=not summary),
        html.Div(id=plan_id(form, scope, "view"), disable_n_clicks=True),
        dcc.Store(plan_id(form, scope), data=plan_in(options)),
        dcc.Store(plan_id(form, scope, "choice")),
        dcc.Store(plan_id(form, scope, "drawn")),
    ]
    return html.Div(parts, className="plan", **marks)


def plan_view(reading: Reading, names: Collection[str], with_rows: bool = False) -> list[Component]:
    """`names` are the settings that this file is read with."""
    own, asked = plan_in(reading.options), settings_named(reading.error)
    asked |= {reading.choice.option} if reading.choice else set()
    mentioned = {name for note in reading.notes for name in settings_named(note)}
    offered = {*reading.plan, *own, *asked, *mentioned}
    if reading.error and reading.first_rows.lines:  # The plan is partial, so anything may help.
        offered |= {name for name in ENTRIES if _is_of_layout(name, reading)}
    controls = [
        _control(name, own.get(name), reading, name in own, name in asked)
        for name in ENTRIES
        if name in names and name in offered
    ]
    parts: list[Component] = [html.Div(controls, className="plan-entries")]
    if reading.first_rows.lines:
        parts.append(_rows(reading, is_folded=not (with_rows or asked & ENTRIES.keys())))
    elif not (controls or reading.error):
        parts.append(
            html.P("This file's format leaves nothing to choose.", className="folded muted")
        )
    return parts


@callback(
    Output(plan_id(MATCH, MATCH), "data"),
    Input(plan_id(MATCH, MATCH, "choice"), "data"),
    State(plan_id(MATCH, MATCH), "data"),
    prevent_initial_call=True,
)
def _choose(choice: dict[str, str] | None, plan: dict[str, Any]) -> Any:
    if not choice or choice["name"] not in ENTRIES:
        return no_update
    return changed(plan, choice["name"], choice["value"])


def _is_of_layout(name: str, reading: Reading) -> bool:
    bare, is_workbook = name.removeprefix(NETWORK_PREFIX), bool(reading.first_rows.sheets)
    if bare in ("sheet", "encoding", "separator"):
        return is_workbook == (bare == "sheet")
    return bare in TableOptions.model_fields or name.endswith("_column")


def _control(name: str, value: Any, reading: Reading, is_set: bool, is_asked: bool) -> Component:
    field = ENTRIES[name]
    title = str(ENTRIES[name.removeprefix(NETWORK_PREFIX)].title)
    choices, value, guess = _choices(name, reading), typed(value), reading.plan.get(name)
    if reading.choice and reading.choice.option == name:
        known = {*choices, *(reading.columns if name.endswith("_column") else ())}
        choices |= {one: one for one in reading.choice.candidates if one not in known}
    if name.endswith("_column") and isinstance(guess, int):
        guess = _column_value(name, guess, reading)
    automatic = "Choose…" if is_asked and not value else "Automatic"
    if guess is not None and not value and not is_asked:
        automatic = f"{choices.get(typed(guess), typed(guess))} (automatic)"
    choices = {"": automatic} | choices | ({value: choices.get(value, value)} if value else {})
    options = [html.Option(text, value=one, selected=one == value) for one, text in choices.items()]
    label: dict[str, Any] = {"aria-label": title}
    select = html.Select(
        options, name=name, title=field.description, disable_n_clicks=True, **label
    )
    look = "asked" if is_asked else "" if is_set else "folded"
    return html.Label([html.Span(title), select], className=look, key=name, disable_n_clicks=True)


def _choices(name: str, reading: Reading) -> dict[str, str]:
    lines = {str(line): f"Line {line}" for line in reading.first_rows.lines}
    match name.removeprefix(NETWORK_PREFIX):
        case "sheet":
            return {one: one for one in reading.first_rows.sheets}
        case "encoding":
            return {one: one for one in _ENCODINGS}
        case "header":
            return {"none": "No header"} | lines
        case "first_row":
            return lines
        case "min_citations":
            return {str(count): str(count) for count in (1, 2, 3, 5, 10, 20, 50)}
        case "keep_filters":
            return {"none": "None of them", "all": "All of them"}
    if not name.endswith("_column"):
        return dict(choices_of(ENTRIES[name]))
    columns = {_column_value(name, at, reading): text for at, text in enumerate(reading.columns, 1)}
    return ({"none": "None"} if name in _MAY_BE_NONE else {}) | columns


def _column_value(name: str, at: int, reading: Reading) -> str:
    """A column is stored by its number, since its header may be a patient's id. Scores and weights
    go by name where that is unambiguous, because a run's methods paragraph cites them."""
    text = "".join(reading.columns[at - 1 : at])
    is_named = name in NUMBER_COLUMNS and reading.columns.count(text) == 1 and len(text) < _CUT_AT
    return text if is_named and not text.isdecimal() and text != "none" else f"column {at}"


def _rows(reading: Reading, is_folded: bool) -> Component:
    lines = reading.first_rows.lines
    roles = {
        at: str(ENTRIES[name].title).removesuffix(" column")
        for name, at in reading.plan.items()
        if name in ENTRIES and name.endswith("_column") and isinstance(at, int)
    }
    width = max(map(len, lines.values()))
    shown = [at for at in range(1, width + 1) if at <= _COLUMNS_SHOWN or at in roles]
    first = reading.line("first_row") or (reading.line("header") or 0) + 1
    data = [line for line in lines if line >= first][:_ROWS_OF_DATA]

    def row(line: int) -> Component:
        cells = dict(enumerate(lines[line], 1))
        look = "header" if line == reading.line("header") else "skipped" if line < first else ""
        held = [html.Td(cells.get(at), className="used" * (at in roles)) for at in shown]
        return html.Tr([html.Th(line, scope="row"), *held], className=look)

    heads = [
        html.Th(html.Span(roles[at], className="tag accent") if at in roles else at) for at in shown
    ]
    table = html.Table(
        [
            html.Thead(html.Tr([html.Th("Line"), *heads])),
            html.Tbody([row(line) for line in lines if line < first or line in data]),
        ]
    )
    label: dict[str, Any] = {"aria-label": "The first rows", "role": "group", "tabIndex": 0}
    return html.Div(table, className="plan-rows" + " folded" * is_folded, **label)
