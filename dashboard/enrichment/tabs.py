"""The Enrichment tab, and the labels and marks that the user's gene sets give the other views."""

from contextlib import suppress
from typing import Any

from dash import Input, Output, callback, dcc, html, no_update
from dash.development.base_component import Component

from hotways.dashboard.components.file_picker import file_picker
from hotways.dashboard.components.gene_set_files import likely_files, likely_name_table
from hotways.dashboard.components.graph import graph
from hotways.dashboard.components.grid import column, grid, number_column, p_column
from hotways.dashboard.components.states import problem
from hotways.dashboard.enrichment.plot import dot_plot
from hotways.dashboard.explorer.context import shown_in
from hotways.dashboard.explorer.parts import Panel, records, tab_state
from hotways.dashboard.figures.annotations import is_listed, readable
from hotways.dashboard.figures.shown import AnyShown
from hotways.engine.errors import InputError
from hotways.engine.provenance import counted

_MOST_ROWS = 500
_PICKERS = {
    "sets": ("sets", "Gene sets"),
    "known": ("sets", "Known cancer genes"),
    "names": ("names", "Gene name table"),
}


class EnrichmentPanel(Panel):
    FIELDS = PINNED = tuple(_PICKERS)

    def defaults(self, run_id: str, shown: AnyShown) -> dict[str, str]:
        return likely_files(shown.run) | {"names": likely_name_table()}

    def tabs(self, shown: AnyShown, defaults: dict[str, str]) -> dict[str, Component]:
        return {"Enrichment": _tab(defaults)}


PANEL = EnrichmentPanel()


def _tab(files: dict[str, str]) -> Component:
    pickers = [
        file_picker(name, [kind], label, files[name] or None, form="explorer", size="xs")
        for name, (kind, label) in _PICKERS.items()
    ]
    wrapped: dict[str, Any] = {"cellClass": "two-lines"}
    columns = [
        column("gene_set", "Gene set", flex=4, minWidth=130, tooltipField="gene_set", **wrapped),
        p_column("q_value", "q", headerTooltip="p, adjusted for testing every set"),
        number_column("overlap", "Genes", minWidth=60, headerTooltip="Genes shared with the set"),
        number_column(
            "set_size",
            "Of",
            minWidth=56,
            headerTooltip="Genes of the set that the run could have found",
        ),
        number_column(
            "fold",
            "Fold",
            ".2~r",
            minWidth=50,
            headerTooltip="Shared genes over those expected by chance",
        ),
        column("genes", "Shared", flex=3, minWidth=70, tooltipField="genes", **wrapped),
    ]
    results = [
        grid("enrichment", columns, None, {"rowHeight": 34}, "No gene set shares a gene"),
        graph("dot-plot"),
    ]
    return html.Div(
        [
            html.Div([*pickers, html.Div(id="enrichment-about", className="muted")]),
            html.Div(results, id="enrichment-results", hidden=True),
        ],
        className="enrichment",
    )


@callback(
    Output("enrichment-about", "children"),
    Output("enrichment-results", "hidden"),
    Output("enrichment", "rowData"),
    Output("dot-plot", "figure"),
    Input(tab_state("enrichment"), "data"),
    prevent_initial_call=True,
)
def _enrich(state: dict[str, Any]) -> tuple[Any, ...]:
    try:
        shown = shown_in(state)
        subject, annotations = shown.subject, shown.annotations
        problems = [problem(error) for error in annotations.problems[:1]]
        matches = [f" {note}" for note in annotations.matches]
        if annotations.gene_sets is None:
            link = dcc.Link("the catalogue", "/data?view=catalogue")
            hint: list[Any] = ["Choose or upload a GMT file, or add Reactome from ", link, "."]
            return problems or [html.P([*hint, *matches])], True, [], no_update
        if not len(subject):
            return "There is no cluster or selection to test.", True, [], no_update
        if len(subject.genes) == 1:
            alone = f"{subject.genes[0]} is in no {shown.noun}, and one gene cannot be enriched."
            return f"{alone} Shift-click to select more.", True, [], no_update
        table = shown.enrichment(subject).head(_MOST_ROWS)
    except InputError as error:
        return problem(error), True, [], no_update
    table["gene_set"] = readable(table["gene_set"], annotations.gene_sets)
    background = shown.result.background
    tested = len(set(subject.genes).intersection(background))
    left_out = len(subject.genes) - tested
    about = [
        html.Strong(f"{subject.names[0]}, {counted(tested, 'genes')}"),
        f", against the {len(background):,} that the run could have found.",
        f" It could not have found {left_out:,} more that you selected." * bool(left_out),
        *matches,
        *problems,
    ]
    rows = records(table.assign(shared=table["genes"], genes=table["genes"].map(", ".join)))
    return about, False, rows, dot_plot(table)


@callback(
    Output("cluster-notes", "data"), Input("notes-request", "data"), prevent_initial_call=True
)
def _annotate(state: dict[str, Any]) -> dict[str, Any]:
    notes: dict[str, Any] = {"state": state, "labels": {}, "known": []}
    with suppress(InputError):  # The network says what is wrong with the address.
        shown = shown_in(state)
        genes, known = shown.run.network.genes, shown.annotations.known
        if known is not None:
            notes["known"] = genes[is_listed(genes, known)].tolist()
        notes["labels"] = {name.split()[-1]: label for name, label in shown.labels.items()}
    return notes
