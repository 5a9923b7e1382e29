"""The Patients tab of every explorer. assets/explorer/patients.mjs says when to draw it."""

from contextlib import suppress
from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, callback, dcc, html, no_update
from dash.development.base_component import Component

from hotways.dashboard.components.file_picker import file_picker, picker_id
from hotways.dashboard.components.graph import graph
from hotways.dashboard.components.states import empty_state, problem
from hotways.dashboard.explorer.context import shown_in
from hotways.dashboard.explorer.parts import STILL, Panel, hand_to_browser, setter
from hotways.dashboard.figures.shown import AnyShown
from hotways.dashboard.patients import attached
from hotways.dashboard.patients.selection import Patients
from hotways.dashboard.patients.sources import has_cohort, rosters_of, study_of_selection
from hotways.dashboard.patients.views import VIEWS, Picture
from hotways.dashboard.workspace import current_workspace
from hotways.engine.data.clinical import Clinical
from hotways.engine.errors import InputError
from hotways.engine.notes import as_note
from hotways.engine.patients.associations import testable
from hotways.engine.patients.endpoints import recognised
from hotways.engine.patients.study import Study
from hotways.engine.settings import fields_of

_LABELS = {name: field.title or name for name, field in fields_of(*Patients.OPTIONS).items()}
_LABELS["level"] = "Level"
# The selects whose choices come from the clinical table.
_OF_CLINICAL = ("track", "covariate", "group", "level", *attached.COLUMNS)
_LISTS = ("track", "covariate")
# What a view says while it waits for a file or a choice, by the kind of the error.
_WAITING = {
    "no_cohort": (
        "Who has these genes altered?",
        "Choose or upload the cohort's mutations. For a public cohort, add it from the catalogue "
        "on the Data page.",
    ),
    "no_clinical": (
        "This view needs a clinical table",
        "Choose or upload one with a row for each patient.",
    ),
    "no_groups": ("Choose two groups", "Choose a clinical column, or a second cohort."),
    "no_second": ("Does it hold in other patients?", "Choose or upload a second cohort."),
}


class PatientsPanel(Panel):
    FIELDS = ("patient_view", "gene", "burden", *attached.FILES, *_OF_CLINICAL)
    PINNED = ("clinical", "against", *attached.COLUMNS)
    SCRIPT = "patients"

    def defaults(self, run_id: str, shown: AnyShown) -> dict[str, Any]:
        first: dict[str, Any] = {"patient_view": "oncoprint", "burden": "yes"}
        first |= {name: [] for name in _LISTS}
        return first | attached.attached(current_workspace(), run_id, shown.run)

    def tabs(self, shown: AnyShown, defaults: dict[str, Any]) -> dict[str, Component]:
        return {"Patients": _tab(defaults)}

    def options(self, state: dict[str, Any]) -> dict[str, Any]:
        """A file that is gone is passed over, so that the run can still be explored."""
        workspace, options = current_workspace(), {}
        for name in attached.FILES:
            if file := state.get(name) and attached.file_of(workspace, state[name]):
                options[name] = file.path
        if "mutations" not in options:
            return {}
        run = workspace.open_run(str(state.get("run")))
        options |= attached.read_with(workspace, run, state["mutations"])
        options |= {name: state[name] for name in ("gene", *_OF_CLINICAL) if state.get(name)}
        if "clinical" not in options:
            options = {name: value for name, value in options.items() if name not in _OF_CLINICAL}
        if "group" not in options:
            options.pop("level", None)
        return options | {"no_burden": state.get("burden") == "no"}


PANEL = PatientsPanel()


def _id(field: str) -> dict[str, Any]:
    return picker_id(field, "explorer")


def _tab(values: dict[str, Any]) -> Component:
    def for_views(views: str, *controls: Component) -> Component:
        marks: dict[str, Any] = {"data-views": views}
        return html.Div(list(controls), **STILL | marks)

    def file(name: str, kind: str) -> Component:
        return file_picker(
            name, [kind], _LABELS[name], values[name] or None, form="explorer", size="xs"
        )

    def select(name: str, placeholder: str) -> Component:
        own: dict[str, Any] = {"id": _id(name), "label": _LABELS[name], "size": "xs"}
        own |= {"placeholder": placeholder, "searchable": True, "nothingFoundMessage": "None"}
        own["comboboxProps"] = {"width": 300, "position": "bottom-start"}
        if name in _LISTS:
            return dmc.MultiSelect(value=[], data=[], hidePickedOptions=True, **own)
        own["clearButtonProps"] = {"aria-label": f"Clear {_LABELS[name]}"}
        return dmc.Select(value=values[name] or None, data=[], clearable=True, **own)

    burden = dmc.Select(
        id=_id("burden"),
        label="Adjust for mutation burden",
        data=[{"value": "yes", "label": "Yes"}, {"value": "no", "label": "No"}],
        value="yes",
        allowDeselect=False,
        size="xs",
    )
    columns = [select(name, "By its standard name") for name in ("time", "event", "event_value")]
    controls = [
        file("mutations", "mutations"),
        for_views("oncoprint survival associations groups", file("clinical", "clinical")),
        for_views("oncoprint", select("track", "Add a clinical column")),
        for_views("mutations", select("gene", "The most altered")),
        for_views(
            "survival", select("endpoint", "Overall survival"), select("covariate", "Add a column")
        ),
        for_views("groups", select("group", "A clinical column"), select("level", "Each in turn")),
        for_views("groups validation", file("against", "mutations")),
        for_views("survival associations groups", burden),
        for_views(
            "survival", html.Details([html.Summary("Columns"), *columns], id="patients-columns")
        ),
        html.Details([html.Summary("What was read"), html.Div(id="patients-notes")]),
    ]
    views = dmc.SegmentedControl(
        id=_id("patient_view"),
        data=[{"value": name, "label": label} for name, (label, _) in VIEWS.items()],
        value="oncoprint",
        size="xs",
        transitionDuration=0,
        **{"aria-label": "Patient view"},
    )
    paint = setter("Colour the network", {"colour": "groups"}, id="patients-paint", hidden=True)
    shown = [
        html.P(id="patients-caption", role="status"),
        html.Div(graph("patients-plot"), id="patients-room", hidden=True, **STILL),
        html.Div(id="patients-below", **STILL),
    ]
    parts = [
        html.Div(controls, className="choices", **STILL),
        html.Div([views, paint], className="toolbar", **STILL),
        html.Div(shown, className="picture", tabIndex=0, **STILL),
        *map(dcc.Store, ["patients-request", "patients-files", "patients-answer"]),
    ]
    return html.Div(parts, id="patients", **STILL)


@callback(
    Output("patients-caption", "children"),
    Output("patients-plot", "figure"),
    Output("patients-room", "hidden"),
    Output("patients-room", "style"),
    Output("patients-below", "children"),
    Output("patients-notes", "children"),
    Output(_id("gene"), "data"),
    Output("patients-answer", "data"),
    Input("patients-request", "data"),
    prevent_initial_call=True,
)
def _draw(state: dict[str, Any]) -> tuple[Any, ...]:
    view = state["patient_view"] if state.get("patient_view") in VIEWS else "oncoprint"
    notes: list[str] = []
    genes: Any = no_update
    answer = {"request": state.get("request"), "view": view, "drawn": False}
    try:
        shown = shown_in(state, annotated=False)
        attached.remember(current_workspace(), state["run"], state)
        study = study_of_selection(shown, or_held=view == "oncoprint")
        notes = _notes(study)
        if view == "mutations":
            genes = sorted({*study.sets.genes, state.get("gene") or study.sets.genes[0]})
        picture = VIEWS[view][1](study, shown)
        answer["drawn"] = True
    except InputError as error:
        kind = as_note(error.cause).kind
        waiting = empty_state(*_WAITING[kind]) if kind in _WAITING else problem(_worded(error.note))
        picture = Picture([], None, [waiting])
        answer["columns"] = bool(error.note.settings.intersection(attached.COLUMNS))
    return (
        picture.caption,
        picture.plot or no_update,
        picture.plot is None,
        picture.style,
        list(picture.below),
        [html.P(_worded(note)) for note in notes] or "Nothing yet.",
        genes,
        answer,
    )


def _notes(study: Study) -> list[str]:
    with suppress(InputError):  # The Survival view says what is wrong with the endpoint.
        return study.notes
    return list(study.read)


def _worded(message: str) -> str:
    return as_note(message).worded(lambda setting: f"“{_LABELS.get(setting.name, setting.name)}”")


@callback(
    *(Output(_id(name), "data") for name in _OF_CLINICAL),
    Input("patients-files", "data"),
    prevent_initial_call=True,
)
def _offer_columns(state: dict[str, Any]) -> list[Any]:
    """A select drops a value that is no longer among its choices."""
    choices: dict[str, Any] = {}
    with suppress(InputError):  # The view says what is wrong.
        shown = shown_in(state, annotated=False)
        if has_cohort(shown) and (clinical := rosters_of(shown)[0].clinical) is not None:
            choices = _choices(clinical, state)
    return [choices.get(name, []) for name in _OF_CLINICAL]


def _choices(clinical: Clinical, state: dict[str, Any]) -> dict[str, Any]:
    endpoints, usable = recognised(clinical), testable(clinical)
    endpoint = endpoints.get(state.get("endpoint", "")) or next(iter(endpoints.values()), None)
    event = state.get("event") or (endpoint.event if endpoint else "")
    group = state.get("group", "")
    return {
        "track": [n for n in clinical.text if n in clinical.categories or n in clinical.measures],
        "covariate": usable,
        "group": [name for name in usable if name in clinical.categories],
        "level": clinical.levels(group) if group in clinical.text else [],
        "endpoint": [{"value": code, "label": own.title} for code, own in endpoints.items()],
        "time": list(clinical.numbers),
        "event": clinical.categories,
        "event_value": clinical.levels(event, 1)[:30] if event in clinical.text else [],
    }


hand_to_browser("patients-answer")
