"""The parts of the New run form."""

from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html
from dash.development.base_component import Component

from hotways.dashboard.components.file_picker import file_picker
from hotways.dashboard.components.graph import graph
from hotways.dashboard.components.grid import grid
from hotways.dashboard.components.plan import plan_editor
from hotways.dashboard.components.provenance import provenance_view
from hotways.dashboard.components.settings import control
from hotways.dashboard.components.states import problem
from hotways.dashboard.pages.new.check import Check
from hotways.dashboard.pages.new.controls import FILES_FORM, OPTIONS_FORM
from hotways.dashboard.pages.new.form import Card, Form
from hotways.dashboard.wording import duration, for_page, size
from hotways.dashboard.workspace import current_workspace
from hotways.dashboard.workspace.files import KINDS
from hotways.dashboard.workspace.options import (
    FILE_KINDS,
    batch_groups,
    main_methods,
    methods_on_files,
)
from hotways.dashboard.workspace.plans import ENTRIES
from hotways.engine.errors import InputError
from hotways.engine.registry import Input, Method
from hotways.engine.settings import Compute, Published, Seeded, fields_of

PATIENTS = "patient-views"

# The switch for all the others comes first, and what is about computing last.
_PLACES = dict.fromkeys(fields_of(Published), -1) | dict.fromkeys(fields_of(Seeded, Compute), 1)
_HINTS = {
    "network": "Which genes interact.",
    "scores": "Gene scores or p-values, or a MAF to take them from.",
    "mutations": "A MAF, or a table of which genes are altered in which patients.",
}


def method_choice(chosen: str) -> Component:
    def cards(offered: list[Method]) -> Component:
        return html.Div([_method_card(method) for method in offered], className="pair")

    choices = [cards(main_methods())]
    if others := [method for method in methods_on_files() if method not in main_methods()]:
        is_open = any(method.name == chosen for method in others)
        folded = [html.Summary("Other methods"), cards(others)]
        choices.append(html.Details(folded, open=is_open, className="other-methods"))
    label: dict[str, Any] = {"aria-label": "Method"}
    return dmc.RadioGroup(choices, id="new-method", value=chosen, **label)


def method_form(form: Form) -> list[Component]:
    """The pickers, with room for their files' cards, and the method's settings."""
    values = form.values_in(form.method)
    fields, for_batches = fields_of(*form.groups), fields_of(*batch_groups(form.declared))
    controls = [
        html.Div(
            control(
                OPTIONS_FORM,
                f"{form.method}/{name}",
                name,
                field,
                values.get(name),
                published=form.published,
            ),
            id={"new-setting": name},
            hidden=name in for_batches and not form.is_batch,
            disable_n_clicks=True,
        )
        for name, field in sorted(fields.items(), key=lambda item: _PLACES.get(item[0], 0))
    ]
    return [
        html.Div([_input(form, wanted) for wanted in form.declared.inputs], className="pair"),
        *_patients(form),
        html.Details(
            [
                html.Summary(["Advanced settings", html.Span(id="new-changed", className="muted")]),
                html.Div(controls, className="controls"),
            ],
            className="panel advanced",
        ),
    ]


def file_cards(form: Form, role: str) -> list[Component]:
    cards = form.cards(current_workspace())
    return [file_card(form, card) for card in cards if card.input.role == role]


def file_card(form: Form, card: Card) -> Component:
    """Its options stay folded away, but for those that are in use or that a message asks for."""
    values = form.values_of(card)
    controls = [
        html.Div(
            control(
                OPTIONS_FORM,
                f"{card.scope}/{name}",
                name,
                field,
                values.get(name),
                lazy=True,
                published=form.published,
            ),
            id={"new-option": f"{card.scope}/{name}"},
            className="folded",
            disable_n_clicks=True,
        )
        for name, field in fields_of(*card.groups).items()
        if name not in ENTRIES
    ]
    return html.Section(
        [
            html.Div(html.P("Reading…", className="muted"), id={"new-report": card.scope}),
            plan_editor(OPTIONS_FORM, card.scope, values, "Layout and columns"),
            html.Details(html.Summary("Reading options")),
            html.Div(controls, className="controls"),
        ],
        className="file-card",
        key=card.scope,
    )


def file_report(card: Card, found: Check) -> list[Component]:
    read, error = found.read.get(card.scope), found.problems.get(card.scope)
    heading = html.H3([card.file.name, html.Span(read.format if read else "", className="muted")])
    parts: list[Component] = [heading, provenance_view(read)] if read else [heading]
    if card.file.kind not in (*FILE_KINDS[card.input.kind], "other"):
        parts.append(
            html.P(
                f"Is this the right file? It looks like: {KINDS[card.file.kind]}.",
                className="doubt",
            )
        )
    if error:
        if error.file == card.file.name:  # The heading has said so.
            error = InputError(error.cause, error.fix, f"Line {error.line}" if error.line else None)
        parts.append(problem(error))
    return parts


def outlook(form: Form, found: Check) -> Component:
    """What stands in the way of Run, or else what it will cost."""
    if found.problem:
        return problem(for_page(found.problem, form.method))
    if found.problems:
        return html.P("A file needs your attention, above.", className="muted")
    if not (found.request and found.estimate):
        if len(found.cards) == 1 and (file := found.cards[0].file).kind == "mutations":
            offer = dcc.Link("use the recommended one", f"/data?file={file.id}")
            return html.P(["Choose a network, or ", offer, "."], className="muted")
        needed = " and ".join(f"the {_label(one).lower()}" for one in form.declared.inputs)
        return html.P(f"Choose {needed}, to see what is read and matched.", className="muted")
    seconds, memory = found.estimate
    runs = found.request.run_count
    what = f"A batch of {runs} runs and their consensus" if runs > 1 else "Ready"
    return html.P([html.Strong(what), f": about {duration(seconds)} and {size(memory)} of memory."])


def unseen_views() -> list[Component]:
    """Their scripts take a second to load. Drawn out of sight while the user reads the check, they
    spare the result that wait."""
    return [graph("new-unseen-graph"), grid("new-unseen-grid", [])]


def _patients(form: Form) -> list[Component]:
    """A table of scores names no patients, so their views need the cohort from elsewhere."""
    if not any(wanted.kind == "scores" for wanted in form.declared.inputs):
        return []
    pickers = [
        file_picker(
            f"{PATIENTS}/{kind}",
            [kind],
            label,
            form.values_in(PATIENTS).get(kind),
            form=OPTIONS_FORM,
            size="xs",
        )
        for kind, label in (("mutations", "Cohort"), ("clinical", "The cohort's clinical table"))
    ]
    about = html.Span("To see who has each finding, when the scores are a table", className="muted")
    parts = [html.Summary(["Patients", about]), html.Div(pickers, className="controls")]
    return [html.Details(parts, className="panel advanced")]


def _method_card(method: Method) -> Component:
    about = html.Div([html.Strong(method.title), html.P(method.purpose)])
    return dmc.RadioCard(
        [dmc.RadioIndicator(size="xs"), about], value=method.name, className="method"
    )


def _input(form: Form, wanted: Input) -> Component:
    chosen, several = form.chosen.get(wanted.role, []), bool(form.declared.batch_at)
    hint: list[Any] = [_HINTS[wanted.kind], " Several run as a batch." * several]
    if wanted.kind == "network":
        hint += [" No network yet? Get a ", dcc.Link("public one", "/data?view=catalogue"), "."]
    picker = file_picker(
        wanted.role,
        FILE_KINDS[wanted.kind],
        _label(wanted),
        chosen if several else next(iter(chosen), None),
        several,
        form=FILES_FORM,
        uploads_to={"new-uploaded": wanted.role},
        description=html.Span(hint),
    )
    cards = file_cards(form, wanted.role)
    room = html.Div(cards, id={"new-cards": wanted.role}, disable_n_clicks=True)
    return html.Div([picker, room], className="panel input")


def _label(wanted: Input) -> str:
    return wanted.role.replace("_", " ").capitalize()
