"""The explorer of modules: a table whose ticks choose what the network shows."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import pandas as pd
from dash import html
from dash.development.base_component import Component

from hotways.dashboard.components.grid import column, number_column, p_column
from hotways.dashboard.explorer.card_parts import gene_link, list_card, section
from hotways.dashboard.explorer.parts import (
    COLOURS,
    KNOWN_COLUMN,
    LABEL_COLUMN,
    Explorer,
    Parts,
    actor,
    colour_styles,
    drawing,
    linked_grid,
    records,
    setter,
)
from hotways.dashboard.figures.shown import AnyShown
from hotways.dashboard.methods.sets.shown import ModulesShown, SetsShown
from hotways.dashboard.wording import for_page
from hotways.engine.provenance import counted
from hotways.engine.significance import p_text

_P_VALUES = ("p_value", "q_value")
FIRST_COLUMNS = [
    column(
        "drawn",
        "",
        minWidth=32,
        maxWidth=32,
        sortable=False,
        headerName="✓",
        headerTooltip="Drawn in the network",
        valueFormatter={"function": "params.value ? '■' : '□'"},
        cellClass="tick",
        cellStyle=colour_styles(
            "params.value", lambda own: {"color": own}, defaultStyle={"color": "var(--text-muted)"}
        ),
    ),
    number_column("id", "#", minWidth=40, maxWidth=44),
]


def names_column(title: str) -> dict[str, Any]:
    wrapped: dict[str, Any] = {"cellClass": "two-lines", "tooltipField": "names"}
    return column("names", title, flex=3, minWidth=110, sortable=False, **wrapped)


def module_parts(
    shown: ModulesShown[Any, Any],
    module_columns: Sequence[dict[str, Any]],
    gene_columns: Sequence[dict[str, Any]],
    tabs: dict[str, Component] | None = None,
) -> Parts:
    """The columns show fields of the `group_table` and of the `genes`."""
    summary = shown.run.summary
    toolbar = [
        html.H2("Modules", id="modules-title", disable_n_clicks=True),
        html.Span("Tick to draw, click to inspect", className="muted hint"),
        actor("Top 10", "top", "Draw the first ten modules, as the table is sorted"),
        setter("Clear", {"modules": [], "module": None}),
    ]
    # The script shows it once some module has a label.
    label = LABEL_COLUMN | {"cellClass": "two-lines", "initialHide": True}
    columns = [*FIRST_COLUMNS, *module_columns, label]
    side = [
        html.Div(toolbar, className="toolbar", disable_n_clicks=True),
        linked_grid("groups", columns, "No module was found", rowHeight=34),
    ]
    genes = linked_grid(
        "genes", [column("gene", "Gene"), *gene_columns, KNOWN_COLUMN], "No module was found"
    )
    modules = shown.group_table().rename(columns={shown.noun: "id"})
    data = COLOURS | {
        "modules": records(modules.assign(genes=pd.Series(shown.groups.members, dtype=object))),
        "genes": records(shown.genes),
        "notes": [for_page(note, summary.method) for note in summary.notes],
    }
    first = [number for number in shown.modules_at_first() if number <= len(shown.groups)]
    return Parts(side, (tabs or {}) | {"Genes": genes}, {"modules": first}, data)


def scene_data(shown: ModulesShown[Any, Any]) -> dict[str, Any]:
    return drawing(shown.scene, shown.view.modules, shown.view.layout)


def module_card(shown: AnyShown) -> list[Any]:
    number = shown.selected_group
    return list_card(f"Module {number}", shown.genes_of(number), {"module": None}) if number else []


def in_modules(shown: ModulesShown[Any, Any], gene: str) -> tuple[dict[str, Any], list[Any]]:
    """What a gene's card says of its modules."""
    if not (homes := shown.modules_of(gene)):
        return {}, [html.P("It is in no module.")]
    label = "Draw its modules" if len(homes) <= 10 else "Draw its first 10 modules"
    partners = Counter(other for k in homes for other in shown.genes_of(k) if other != gene)
    listed = [
        html.Div([gene_link(name), html.Span(counted(count, "modules"))], className="pair")
        for name, count in partners.most_common(5)
    ]
    draw = actor(label, "draw", "In place of the ticked modules", value=str(homes[:10]))
    return {"Modules": f"{len(homes):,}"}, [draw, *section("Most often with", listed)]


def _parts(shown: SetsShown) -> Parts:
    size = number_column("size", "Size", minWidth=56, maxWidth=64)
    scores = [number_column("score", shown.score_label, ".4~g")] if shown.score_label else []
    counts = [number_column(name, name.capitalize()) for name in ("degree", "modules", "rank")]
    own_columns = [
        p_column(name, label) if name in _P_VALUES else number_column(name, label, ".4~g")
        for name, label in shown.own_columns.items()
    ]
    parts = module_parts(shown, [size, names_column("Genes")], scores + own_columns + counts)
    method = shown.run.method
    about = html.P([html.Strong(f"{method.title}. "), method.purpose], id="about-method")
    return parts._replace(side=[about, *parts.side])


def _about_gene(shown: SetsShown, gene: str) -> tuple[dict[str, Any], list[Any]]:
    rows = {}
    labels = ({"score": shown.score_label} if shown.score_label else {}) | shown.own_columns
    for own in shown.run.genes[shown.run.genes["gene"] == gene].to_dict("records"):
        for name, label in labels.items():
            if pd.notna(value := own[name]):
                rows[label] = p_text(value) if name in _P_VALUES else f"{value:.4g}"
        if own["rank"]:
            rows["Rank"] = f"{own['rank']:,}"
    modules, more = in_modules(shown, gene)
    return rows | modules, more


EXPLORER = Explorer("sets", _parts, scene_data, _about_gene, module_card)
