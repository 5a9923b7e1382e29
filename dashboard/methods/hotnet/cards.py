"""What the card says of a gene or a cluster of a HotNet run."""

from typing import Any

import numpy as np
import pandas as pd
from dash import html

from hotways.dashboard.explorer.card_parts import (
    and_more,
    card_heading,
    cluster_card,
    gene_link,
    section,
    set_actions,
    text_link,
)
from hotways.dashboard.explorer.details import facts
from hotways.dashboard.explorer.parts import setter
from hotways.dashboard.figures.scene import parts_of
from hotways.dashboard.methods.hotnet.shown import HotNetShown
from hotways.engine.methods.hotnet.cuts import delta_text
from hotways.engine.methods.hotnet.wording import reasons
from hotways.engine.provenance import counted
from hotways.engine.selection import reason_for
from hotways.engine.significance import SIGNIFICANT, p_text

_MOST_LINKS = 30


def about_gene(shown: HotNetShown, gene: str) -> tuple[dict[str, Any], list[Any]]:
    run, scores = shown.run, shown.run.scores.set_index("gene")
    if gene not in scores.index:
        return {}, [html.P("It has no score, so it joins no cluster. Walks do pass through it.")]
    score, joins_at = scores.loc[gene, ["score", "joins_at"]]
    rows: dict[str, Any] = {"Score": f"{score:.4g}"}
    if np.isnan(joins_at):
        why = "no walk from it to another scored gene comes back" if score else "its score is 0"
        return rows, [*_evidence(shown, gene), html.P(f"It never joins a cluster: {why}.")]
    rows["Joins at δ"] = text_link(delta_text(joins_at), {"delta": joins_at}, "Cut here")
    for number, own in run.findings[run.findings["gene"] == gene].set_index("finding").iterrows():
        there = {"delta": own["delta"], "genes": [], "cluster_of": gene, "explain": False}
        rows[f"Finding {number}"] = text_link(f"p = {p_text(own['p_value'])}", there)
    if not shown.on_findings and (group := shown.group_of(gene)):
        label = f"{group} ({len(shown.genes_of(group)):,} genes, {shown.p_of(group)})"
        rows["Cluster"] = text_link(label, {"genes": [], "cluster_of": gene})
    elif not shown.on_findings:
        rows["Cluster"] = "none at this δ"
    why_not = reasons(run.left_out[run.left_out["gene"] == gene]) * bool(run.settings.permutations)
    left_out = [html.P(f"It is in no finding: {reason}.") for reason in why_not]
    partners = [
        html.Div(
            [gene_link(name), html.Span(f"{similarity:.3g}" + " indirect" * (not direct))],
            className="pair",
        )
        for name, similarity, direct in run.partners(gene, 5).itertuples(index=False)
    ]
    return rows, [*_evidence(shown, gene), *left_out, *section("Strongest partners", partners)]


def group_card(shown: HotNetShown) -> list[Any]:
    view, number = shown.view, shown.selected_group
    if not number:
        return cluster_card(shown)
    members, p = shown.genes_of(number), shown.p_values[number - 1]
    rows = {
        "Genes": f"{len(members):,}",
        "Forms at δ": delta_text(shown.run.cuts.tree.deltas[shown.clusters[number - 1]]),
        "p": shown.p_of(number).removeprefix("p = ") + ", not significant" * int(p > SIGNIFICANT),
    }
    alone = {"only": not view.only, "anchor": view.delta}
    return [
        card_heading(shown.name_of(number), {"genes": [], "cluster_of": None}),
        facts(rows),
        set_actions(members, setter("Draw all" if view.only else "Draw alone", alone)),
        *_why_together(shown, members),
    ]


def _evidence(shown: HotNetShown, gene: str) -> list[Any]:
    """Why the gene has its score, if that came from a cohort's evidence of selection."""
    columns = shown.run.tables["score_columns"].set_index("gene")
    if "log10_bayes_factor" not in columns or gene not in columns.index:
        return []
    text = columns.loc[gene].astype(str)  # As a saved run holds them.
    row = dict(pd.to_numeric(text, errors="coerce"))
    return [html.P(reason_for(row | {"driver": str(text.get("driver")).lower() == "true"}))]


def _why_together(shown: HotNetShown, members: tuple[str, ...]) -> list[Any]:
    run, view = shown.run, shown.view
    genes = run.scores["gene"][run.scores["gene"].isin(members)]
    pieces = parts_of(genes, run.network.edges(members))
    if len(pieces) == 1:
        return section("Why are these together?", [html.P("Their own interactions connect them.")])
    links = run.links(shown.delta)
    links = links[links["gene_a"].isin(members)]
    listed = run.links(shown.delta, explain=view.cluster_of) if view.explain else links
    lines = [
        html.P(
            [
                gene_link(link.gene_a),
                " ⋯ ",
                gene_link(link.gene_b),
                " through " + ", ".join(link.carriers) if view.explain else "",
            ]
        )
        for link in listed.head(_MOST_LINKS).itertuples()
    ]
    about = (
        f"They form {len(pieces):,} pieces in the network, tied by "
        f"{counted(len(links), 'links')} of similarity through genes outside the cluster."
    )
    label = "Hide the carrying genes" if view.explain else "Show the carrying genes"
    button = setter(label, {"explain": not view.explain})
    return section(
        "Why are these together?", [html.P(about), button, *lines, *and_more(links, _MOST_LINKS)]
    )
