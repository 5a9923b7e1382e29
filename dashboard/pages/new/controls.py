"""The ids of the New run form's controls, and the form that their values make."""

from typing import Any

from dash import ALL, State, ctx

from hotways.dashboard.components.file_picker import picker_id
from hotways.dashboard.components.plan import plan_id
from hotways.dashboard.pages.new.form import Form

FILES_FORM, OPTIONS_FORM = "new-files", "new-options"
FILES, OPTIONS = picker_id(ALL, FILES_FORM), picker_id(ALL, OPTIONS_FORM)
PLANS = plan_id(OPTIONS_FORM, ALL)
# All that `current_form` reads, for a callback that none of it triggers.
WHOLE_FORM = (
    State("new-start", "data"),
    State(FILES, "value"),
    State(OPTIONS, "value"),
    State(PLANS, "data"),
)


def current_form() -> Form:
    """From inside a callback: the form as it began, with what the controls hold now."""
    form = Form(**ctx.states["new-start.data"])
    for control in _matched():
        own_id, value = control["id"], control.get("value")
        if own_id.get("form") == FILES_FORM:
            form.chosen[own_id["field"]] = [value] if isinstance(value, str) else value or []
        elif own_id.get("form") == OPTIONS_FORM:
            form.values[own_id["field"]] = value
        elif own_id.get("part") == "entries":
            form.set_plan(own_id["plan"], value or {})
    return form


def drawn_scopes() -> list[str]:
    """From inside a callback: those of the file cards that are on the page."""
    return [one["id"]["plan"] for one in _matched() if one["id"].get("part") == "entries"]


def _matched() -> list[dict[str, Any]]:
    """The callback's inputs and states that an `ALL` stands for."""
    groups = (*ctx.inputs_list, *ctx.states_list)
    return [control for group in groups if isinstance(group, list) for control in group]
