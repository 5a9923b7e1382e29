"""The card beside the network, about the selected gene, genes, cluster or module."""

from typing import Any

from dash import Input, Output, callback

from hotways.dashboard.explorer.card_parts import list_card
from hotways.dashboard.explorer.context import shown_in
from hotways.dashboard.explorer.gene_card import gene_card
from hotways.dashboard.explorer.parts import explorer_of
from hotways.engine.provenance import counted


@callback(Output("card", "children"), Input("card-request", "data"), prevent_initial_call=True)
def _card(state: dict[str, Any]) -> list[Any] | None:
    genes = state["genes"]
    if len(genes) == 1:
        return gene_card(state["run"], shown_in(state | {"sets": None}), genes[0])
    if genes:
        return list_card(counted(len(genes), "genes"), genes, {"genes": []})
    shown = shown_in(state, annotated=False)
    return explorer_of(shown.run).group_card(shown) or None
