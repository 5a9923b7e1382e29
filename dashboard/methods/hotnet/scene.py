"""The clusters of a HotNet run as a network, laid out once for all δ."""

from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from hotways.dashboard.figures.colours import MISSING, Key, Legend, colour_by
from hotways.dashboard.figures.layout import Floor
from hotways.dashboard.figures.scene import MOST_EDGES, MOST_GENES, Scene, among
from hotways.engine.methods.hotnet.run import HotNetRun

if TYPE_CHECKING:
    from hotways.dashboard.methods.hotnet.shown import HotNetShown

SIMILARITY_KEY = Key("similar, with no direct interaction", mark="dashed line")
CARRIER_KEY = Key("carries similarity", MISSING, "square")
COLUMN = "column:"


def hotnet_scene(shown: "HotNetShown") -> Scene:
    """The findings, or the view's cut. assets/explorer/hotnet cuts `all_cuts` in the same way."""
    run, view, whole = shown.run, shown.view, all_cuts(shown)
    clusters = shown.gene_table()
    if view.only and view.cluster_of:
        clusters = clusters[clusters["cluster"] == shown.selected_group]
    by_cluster = view.colour == "cluster"
    key = shown.group_legend(clusters["cluster"], "fill" if by_cluster else "outline")
    clusters = clusters.drop_duplicates("gene", keep="last")  # A core's genes show as the core's.
    own = clusters[["gene", "cluster", "cluster_p"]]
    nodes = whole.nodes.drop(columns="shown_from").merge(own, on="gene")
    outlines = pd.Series(map(shown.outline_of, nodes["cluster"]), dtype=str)
    nodes = nodes.assign(outline=outlines, colour=outlines if by_cluster else nodes["colour"])
    nodes["muted"] = shown.muted[nodes["cluster"] - 1]
    edges = among(shown.within_groups(whole.edges), nodes["gene"]).drop(columns="until")
    legends = [*whole.legends, key]
    if view.delta == view.anchor and not view.only:
        # The colour scale spans the anchor's genes, so no gene that is drawn lies past its ends.
        legends = [replace(one, ends=tuple(e.lstrip("≤≥ ") for e in one.ends)) for one in legends]
    legends += [Legend("", [SIMILARITY_KEY])] * bool((edges["kind"] == "similarity").any())
    scene = Scene.styled(nodes, edges, legends, whole.directed)
    inner = among(shown.within_groups(run.edge_heights.assign(until=0.0)), clusters["gene"])
    scene = scene.noting(len(clusters), len(inner))
    if view.explain and view.cluster_of:
        scene = _with_carriers(scene, shown)
    return scene.selecting(shown.selected_genes)


def all_cuts(shown: "HotNetShown") -> Scene:
    """Everything that the slider can bring into view. A node shows at δ up to its `shown_from`,
    and an edge at δ above its `until` and up to its `delta`."""
    run, view = shown.run, shown.view
    anchored = shown.viewing(delta=view.anchor)
    first = anchored.gene_table().sort_values("cluster_size", ascending=False, kind="stable")
    first = first.drop_duplicates("gene")  # A core is laid out within its finding.
    groups = tuple(first.groupby("cluster")["gene"].agg(tuple))
    genes, dendrogram = run.scores.dropna(subset="joins_at"), run.cuts.dendrogram
    if view.only and view.cluster_of:
        meets = dendrogram.meets_at(genes["gene"], [view.cluster_of] * len(genes))
        genes = genes.assign(
            shown_from=np.where(genes["gene"] == view.cluster_of, meets.max(), meets)
        )
        groups = tuple(group for group in groups if view.cluster_of in group)
    else:
        genes = genes.assign(shown_from=genes["joins_at"])
    # Of too many genes, the findings come first, and then the anchor's tested clusters.
    tested = first["gene"][first["cluster_size"] >= run.settings.least_tested]
    claims = 2 * genes["gene"].isin(run.findings["gene"]) + genes["gene"].isin(tested)
    ranked = genes.assign(first=claims)[genes["shown_from"] > 0]
    ranked = ranked.sort_values(["first", "shown_from", "score"], ascending=False, kind="stable")
    nodes = ranked.head(MOST_GENES).drop(columns="first")

    direct = among(run.edge_heights, nodes["gene"]).assign(kind="interaction", until=0.0)
    links = among(run.link_spans, nodes["gene"]).assign(kind="similarity")
    backbone = among(run.hierarchy, nodes["gene"])
    inner = direct.index.isin(anchored.within_groups(direct).index)
    edges = pd.concat([_strongest(direct, backbone, run, inner), links], ignore_index=True)
    nodes["colour"], legends = _colours(shown, nodes, nodes["gene"].isin(chain(*groups)))
    scene = Scene.styled(nodes, edges, legends, run.network.directed)
    guides = pd.concat([anchored.within_groups(edges), backbone])
    scene = scene.placed(groups, guides, view).marked(shown.annotations)
    by_score = scene.nodes.sort_values("score", ascending=False, kind="stable", ignore_index=True)
    return replace(scene, nodes=by_score)


def thinned_from(run: HotNetRun, whole: Scene) -> float:
    """The highest δ at which `all_cuts` lacks an interaction between its genes, or else 0."""
    inner = among(run.edge_heights, whole.nodes["gene"])["delta"].value_counts()
    drawn = whole.edges.query("kind == 'interaction'")["delta"].value_counts()
    return float(max(inner.index[inner > drawn.reindex(inner.index, fill_value=0)], default=0))


def carrier_elements(shown: "HotNetShown", drawn: pd.DataFrame) -> Scene:
    """The genes that carry the selected cluster's links, fitted in among the drawn ones."""
    run, view = shown.run, shown.view
    links = among(run.links(shown.delta, explain=view.cluster_of), drawn["gene"])
    points, floor = dict(zip(drawn["gene"], drawn[["x", "y"]].to_numpy(), strict=True)), Floor()
    for point in points.values():
        floor.occupy(point)
    added, pairs = [], []
    for tail, head, _, carriers in links.itertuples(index=False):
        for gene in carriers:
            if gene not in points:
                wish = (points[tail] + points[head]) / 2
                points[gene] = np.array(view.positions.get(gene, floor.place(wish))).round(1)
                added.append((gene, *points[gene]))
        near = run.network.edges([tail, head, *carriers])[["gene_a", "gene_b"]]
        pairs += list(near.itertuples(index=False))
    nodes = pd.DataFrame(added, columns=["gene", "x", "y"])
    edges = pd.DataFrame(pairs, columns=["gene_a", "gene_b"]).drop_duplicates()
    cluster = shown.genes_of(shown.selected_group) if shown.selected_group else ()
    edges = edges[~edges.isin(cluster).all(axis=1)].assign(kind="carrier")
    nodes = nodes.assign(colour=MISSING, shape="square", size=0.7)
    return Scene.styled(nodes, edges, [Legend("", [CARRIER_KEY])] * bool(added))


def _with_carriers(scene: Scene, shown: "HotNetShown") -> Scene:
    extra = carrier_elements(shown, scene.nodes)
    whole_numbers = dict.fromkeys(scene.nodes.select_dtypes(int), "Int64")
    return replace(
        scene,
        nodes=pd.concat([scene.nodes.astype(whole_numbers), extra.nodes], ignore_index=True),
        edges=pd.concat([scene.edges, extra.edges], ignore_index=True),
        legends=scene.legends + extra.legends,
    )


def _strongest(
    edges: pd.DataFrame, backbone: pd.DataFrame, run: HotNetRun, inner: np.ndarray
) -> pd.DataFrame:
    """In a dense network, the edges behind merges, then those of the anchor's clusters, and then
    those between the least linked."""
    if len(edges) <= MOST_EDGES:
        return edges
    network, ends = run.network, ["gene_a", "gene_b"]
    merges = set(map(frozenset, backbone[ends].to_numpy()))
    crowding = np.prod([network.degrees[network.positions(edges[end])] for end in ends], axis=0)
    optional = np.array([frozenset(pair) not in merges for pair in edges[ends].to_numpy()])
    order = np.lexsort([crowding / edges.get("weight", 1), ~inner, optional])
    return edges.iloc[order[:MOST_EDGES]]


def _colours(
    shown: "HotNetShown", nodes: pd.DataFrame, anchored: pd.Series
) -> tuple[list[str], list[Legend]]:
    run, choices = shown.run, shown.colour_choices
    choice = shown.view.colour if shown.view.colour in choices else "score"
    if choice == "cluster" or nodes.empty:
        return [MISSING] * len(nodes), []
    if choice.startswith(COLUMN):
        values = (
            run.tables["score_columns"].set_index("gene")[choices[choice]].reindex(nodes["gene"])
        )
    else:
        values = nodes[choice]
    colours, legend = colour_by(choices[choice], values, anchored.to_numpy())
    return colours, [legend]
