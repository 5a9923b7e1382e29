"""Shows the check of the New run form after each change: what was read, and what Run will cost.

Dash redraws a component for each output that it is given, so those that stay get `no_update`.
"""

from typing import Any

from dash import ALL, Input, Output, State, callback, ctx, no_update, set_props
from dash.development.base_component import Component

from hotways.dashboard.components.plan import plan_id, plan_view
from hotways.dashboard.components.settings import is_set, placeholder, typed
from hotways.dashboard.components.states import problem
from hotways.dashboard.pages.new import views
from hotways.dashboard.pages.new.check import Check, check
from hotways.dashboard.pages.new.controls import FILES, OPTIONS, OPTIONS_FORM, PLANS, current_form
from hotways.dashboard.pages.new.form import REMEMBERED, Form
from hotways.dashboard.wording import settings_named
from hotways.dashboard.workspace import current_workspace
from hotways.dashboard.workspace.options import FILE_OPTIONS, batch_groups
from hotways.dashboard.workspace.plans import plan_in
from hotways.engine.settings import fields_of

_VIEWS, _DRAWN = (plan_id(OPTIONS_FORM, ALL, part) for part in ("view", "drawn"))


@callback(
    output={
        "reports": Output({"new-report": ALL}, "children"),
        "folds": Output({"new-option": ALL}, "className"),
        "hidden": Output({"new-setting": ALL}, "hidden"),
        "plans": Output(_VIEWS, "children"),
        "drawn": Output(_DRAWN, "data"),
        "published": Output("new-published", "data"),
        "missing": Output("new-missing", "children"),
        "changed": Output("new-changed", "children"),
        "outlook": Output("new-outlook", "children"),
        "unseen": Output("new-unseen", "children"),
        "blocked": Output("new-run", "disabled"),
    },
    inputs={
        "_controls": (Input(OPTIONS, "value"), Input(FILES, "value"), Input(PLANS, "data")),
        "_start": State("new-start", "data"),
        "needed": State("new-needed", "data"),
        "folds": State({"new-option": ALL}, "className"),
        "hidden": State({"new-setting": ALL}, "hidden"),
        "drawn": State(_DRAWN, "data"),
        "published": State("new-published", "data"),
        "unseen": State("new-unseen", "children"),
    },
)
def _show_check(
    needed: list[str],
    folds: list[str],
    hidden: list[bool],
    drawn: list[str | None],
    published: bool,
    unseen: list[Any] | None,
    **_: Any,
) -> dict[str, Any]:
    form = current_form()
    _forget_answers_about_an_old_index(form)
    found = check(form, current_workspace())
    reports = {card.scope: views.file_report(card, found) for card in found.cards}
    wanted, for_batches = _wanted_options(form, found), fields_of(*batch_groups(form.declared))
    to_hide = [name in for_batches and not form.is_batch for name in _keys("hidden", "new-setting")]
    plans, now_drawn = _plan_views(found, _keys("plans", "plan"), drawn)
    return {
        "reports": [reports.get(scope) for scope in _keys("reports", "new-report")],
        "folds": [
            "" if fold and key in wanted else no_update
            for key, fold in zip(_keys("folds", "new-option"), folds, strict=True)
        ],
        "hidden": list(map(_if_new, to_hide, hidden)),
        "plans": plans,
        "drawn": list(map(_if_new, now_drawn, drawn)),
        "published": _if_new(bool(form.published), published),
        "missing": None if found.request else _missing(needed),
        "changed": _changed_settings(form),
        "outlook": views.outlook(form, found),
        "unseen": views.unseen_views() if found.request and not unseen else no_update,
        "blocked": found.request is None,
    }


@callback(
    Output(OPTIONS, "placeholder"),
    Input("new-published", "data"),
    State("new-start", "data"),
    State(OPTIONS, "value"),
    prevent_initial_call=True,
)
def _show_defaults(*_: Any) -> list[Any]:
    """What an empty control shows in grey follows "As published"."""
    form = current_form()
    groups, published = form.declared.options, form.published
    texts = {
        name: placeholder(name, field, published.get(name, field.default))
        for name, field in fields_of(*groups).items()
        if name not in FILE_OPTIONS and any(name in group.PUBLISHED for group in groups)
    }
    names = (output["id"]["field"].partition("/")[2] for output in ctx.outputs_list)
    return [texts.get(name, no_update) for name in names]


def _keys(output: str, key: str) -> list[str]:
    """This part of the id of each component that an output stands for."""
    outputs: Any = ctx.outputs_grouping
    return [one["id"][key] for one in outputs[output]]


def _if_new(value: Any, shown: Any) -> Any:
    return no_update if value == shown else value


def _forget_answers_about_an_old_index(form: Form) -> None:
    """When the user chooses another index, ask again whether the edges may use only part of it.

    A user's choice changes one control, whereas a newly drawn card reports all of its own.
    """
    changed: list[Any] = list(ctx.triggered_prop_ids.values())
    scope, _, name = changed[0].get("field", "").partition("/") if len(changed) == 1 else [""] * 3
    if name == "index" and form.values.get(f"{scope}/partial_index"):
        form.values[f"{scope}/partial_index"] = None
        set_props(plan_id(OPTIONS_FORM, scope), {"data": plan_in(form.values_in(scope))})


def _plan_views(found: Check, scopes: list[str], drawn: list[str | None]) -> tuple[list[Any], ...]:
    """Hundreds of cells are slow to draw, so each view waits until its file is read anew."""
    cards, now = {card.scope: card for card in found.cards}, []
    contents: list[Any] = [no_update] * len(scopes)
    for at, scope in enumerate(scopes):
        reading = found.readings.get(scope)
        now.append(reading and f"{sorted(reading.options.items())} {reading.error}")
        if reading and now[at] != drawn[at]:
            contents[at] = plan_view(reading, fields_of(*cards[scope].groups))
    return contents, now


def _missing(needed: list[str]) -> Component | None:
    files = current_workspace().files
    absent = sorted(map(files.name_of, set(needed) - {file.id for file in files.listing()}))
    if not absent:
        return None
    fix = "Drop what this run was made from on this page. Its options are kept."
    return problem(f"The workspace does not have {', '.join(absent)}. {fix}")


def _wanted_options(form: Form, found: Check) -> set[str]:
    """The reading options to unfold: those in use, and those that a message or note asks for."""
    wanted = set()
    for card in found.cards:
        fields, read = fields_of(*card.groups), found.read.get(card.scope)
        named = settings_named(found.problems.get(card.scope))
        for note in read.notes if read else ():
            named |= settings_named(note) & FILE_OPTIONS & set(REMEMBERED)
        named |= {"clinical"}  # It opens the patient views, which few would look for here.
        values = form.values_of(card)
        used = {name for name, field in fields.items() if _differs(values.get(name), field.default)}
        wanted |= {f"{card.scope}/{name}" for name in named | used}
    return wanted


def _changed_settings(form: Form) -> str:
    values = form.values_in(form.method)
    return ", ".join(
        str(field.title) if name in FILE_OPTIONS else f"{field.title}: {values[name]}"
        for name, field in fields_of(*form.groups).items()
        if _differs(values.get(name), field.default)
    )


def _differs(value: Any, default: Any) -> bool:
    return is_set(value) and typed(value) != typed(default)
