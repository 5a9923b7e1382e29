import numpy as np
import pandas as pd
import pytest

import hotways
from hotways.engine.methods.hotnet.hierarchy import HierarchyBuilder, Scale
from hotways.engine.methods.hotnet.influence import influence_among
from hotways.engine.methods.hotnet.shortlists import Shortlists
from hotways.engine.workers import Workers
from tests.engine.methods.hotnet import naive
from tests.engine.methods.hotnet.networks import SHAPES, heavy_tailed, random_network, random_scores

KINDS = ["spread", "equal", "tied", "sparse"]


def all_meeting_heights(run, genes):
    pairs = np.repeat(genes, len(genes)), np.tile(genes, len(genes))
    return run.cuts.dendrogram.meets_at(*pairs).reshape(len(genes), -1)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", KINDS)
def test_agrees_with_thresholds_and_components(shape, kind):
    seed = SHAPES.index(shape) * 10 + KINDS.index(kind)
    rng = np.random.default_rng(seed)
    network = random_network(shape, int(rng.integers(6, 20)), seed)
    scored = np.flatnonzero(
        (rng.random(len(network.genes)) < 0.8) | (np.arange(len(network.genes)) < 3)
    )
    scores, beta = random_scores(kind, len(scored), seed), rng.choice([0.01, 0.1, 0.5, 0.8])
    genes = network.genes[scored]

    run = hotways.hotnet(network, pd.Series(scores, genes), beta=beta, permutations=0)

    similarity = naive.walk(network, beta)[np.ix_(scored, scored)] * scores
    if network.directed:
        similarity[similarity < 1e-13] = 0  # the inverse's rounding, where no path leads
    expected = naive.meeting_heights(similarity)
    np.testing.assert_allclose(all_meeting_heights(run, genes), expected, rtol=1e-4, atol=1e-12)
    # Each row is a real link: similarity flows from its first gene to its second.
    tails, heads = (pd.Index(genes).get_indexer(run.hierarchy[end]) for end in ("gene_a", "gene_b"))
    assert (similarity[heads, tails] >= run.hierarchy["delta"] * (1 - 1e-4) - 1e-12).all()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", KINDS)
def test_is_exact_beyond_the_shortlists(shape, kind):
    """With more genes than are listed, whole hierarchies and pruned curves match to the bit."""
    seed = SHAPES.index(shape) * 10 + KINDS.index(kind)
    network = random_network(shape, 260, seed)
    influence = influence_among(network, 0.3, np.arange(len(network.genes)), Workers(1))
    scores = random_scores(kind, len(influence.genes), seed)
    weights = Scale.of(scores).weights(scores)
    heights = naive.meeting_heights_by_closure(influence.matrix.T * weights)
    expected = naive.largest_cluster_curve(heights)[1:]
    builder = HierarchyBuilder(influence)

    whole, *pruned = np.zeros((4, len(weights)), np.float32)
    merges = builder.merges(weights, whole)
    for curve in pruned:  # Each tries another rule for the pivot.
        builder.curve(weights, curve)
        np.testing.assert_array_equal(curve[1:], expected)

    np.testing.assert_array_equal(whole[1:], expected)
    tails, heads = np.searchsorted(influence.genes, [merges.tails, merges.heads])
    np.testing.assert_array_equal(merges.levels, heights[tails, heads])
    for level in np.unique(heights)[1:]:
        clusters = len(np.unique(((heights >= level) | np.eye(len(heights), dtype=bool)).argmax(0)))
        assert len(heights) - (merges.levels >= level).sum() == clusters


@pytest.mark.parametrize("factor", [1e-250, 1e-30, 1e30, 1e250])
def test_scores_of_any_magnitude_only_scale_the_heights(factor):
    network = random_network("hubs", 40, 0)
    scores = pd.Series(random_scores("spread", 40, 0), network.genes)
    options = {"beta": 0.4, "permutations": 0, "transform": "none"}
    plain, scaled = (hotways.hotnet(network, s, **options) for s in (scores, scores * factor))
    np.testing.assert_allclose(scaled.hierarchy["delta"], plain.hierarchy["delta"] * factor, 1e-6)


def test_a_network_without_cycles_has_no_clusters():
    edges = pd.DataFrame({"source": ["A", "B"], "target": ["B", "C"]})
    run = hotways.hotnet(edges, {"A": 1, "B": 2, "C": 3}, directed=True, permutations=5)
    assert run.hierarchy.empty
    assert run.clusters(1e-9).empty
    assert run.summary.p_value == 1


@pytest.mark.parametrize("shape", [*SHAPES, "dense"])
def test_is_exact_with_loud_sources_and_short_lists(shape):
    """Large enough for every shortcut, and with lists so short that most arcs are unlisted."""
    size = 1100
    network = heavy_tailed(size, 9000, 1) if shape == "dense" else random_network(shape, size, 1)
    influence = influence_among(network, 0.2, np.arange(len(network.genes)), Workers(1))
    outgoing, incoming = (Shortlists(*(a[:, :16].copy() for a in lists)) for lists in influence[2:])
    builder = HierarchyBuilder(influence._replace(outgoing=outgoing, incoming=incoming))
    scores = random_scores("spread", len(influence.genes), 1)
    weights, curve = Scale.of(scores).weights(scores), np.zeros(len(scores), np.float32)
    builder.curve(weights, curve)

    similarity = influence.matrix.T * weights
    for size in np.geomspace(2, np.count_nonzero(curve), 8).astype(int):
        level = curve[size - 1]
        assert naive.largest_component(similarity >= level) >= size
        assert naive.largest_component(similarity > level) < size
