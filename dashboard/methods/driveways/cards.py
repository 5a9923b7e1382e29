"""What the card beside the network says of a gene, a module or a family."""

from typing import Any

from dash import html

from hotways.dashboard.explorer.card_parts import (
    and_more,
    card_heading,
    gene_link,
    section,
    set_actions,
)
from hotways.dashboard.explorer.details import facts
from hotways.dashboard.methods.driveways.shown import DriveWaysShown
from hotways.dashboard.methods.sets.explorer import in_modules, module_card
from hotways.engine.significance import p_text

_MOST_NAMED = 60
_ROLES = {
    "selected": "Kept: strong evidence",
    "connector": "Kept: it connects selected genes",
    "structural": "Kept: amplified, deleted or fused",
    "passenger": "Left out as a likely passenger",
}


def about_gene(shown: DriveWaysShown, gene: str) -> tuple[dict[str, Any], list[Any]]:
    patients, evidence = shown.run.oncoprint([gene]).shape[1], shown.run.evidence
    rows = {"Patients": f"{patients:,} ({patients / shown.run.summary.patients:.1%})"}
    for role in evidence["role"][evidence["gene"] == gene]:
        rows["Selection"] = _ROLES.get(role, role)
    if shown.resampled:
        rows["Stability"] = f"{shown.genes.set_index('gene')['stability'].get(gene, 0):.0%}"
    modules, more = in_modules(shown, gene)
    return rows | modules, more


def group_card(shown: DriveWaysShown) -> list[Any]:
    if number := shown.selected_group:
        (module,) = shown.run.modules.iloc[[number - 1]].to_dict("records")
        heading, *rest = module_card(shown)
        rows = {"Family": module["family"], "Excess": f"{module['excess']:.1f} patients"}
        return [heading, facts(rows | _judged(shown, module)), *rest]
    if not (family := shown.family):
        return []
    core, others = family["core"], family["interchangeable"]
    return [
        card_heading(f"Family {family['family']}", {"family": None}),
        facts({"Modules": f"{len(family['modules']):,}"} | _judged(shown, family)),
        set_actions(core + others),
        *section("Core", _names(core)),
        *section("Interchangeable", _names(others)),
    ]


def _judged(shown: DriveWaysShown, row: dict[Any, Any]) -> dict[str, str]:
    if not shown.tested:
        return {}
    return {
        "Exclusivity": f"p = {p_text(row['exclusivity_p'])}",
        "Network": f"p = {p_text(row['network_p'])}",
    }


def _names(genes: tuple[str, ...]) -> list[Any]:
    names = html.Div([gene_link(gene) for gene in genes[:_MOST_NAMED]], className="names")
    return [names, *and_more(genes, _MOST_NAMED)] if genes else []
