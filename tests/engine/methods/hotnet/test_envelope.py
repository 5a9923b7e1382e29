import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hotways
from hotways.engine.data import Network
from hotways.engine.methods.hotnet import analysis
from hotways.engine.methods.hotnet.dendrogram import Dendrogram
from hotways.engine.methods.hotnet.envelope import envelope_of
from hotways.engine.significance import p_text
from tests.engine.methods.hotnet import naive
from tests.engine.methods.hotnet.networks import heavy_tailed, random_network


def falling(steps):
    return -np.sort(-np.asarray(steps, np.float32), axis=1)


@pytest.mark.parametrize("seed", range(12))
def test_agrees_with_the_definition(seed):
    rng = np.random.default_rng(seed)
    curves = falling(rng.lognormal(0, 3, (rng.integers(20, 60), rng.integers(9, 150))))
    min_size = int(rng.integers(1, 9))
    found = envelope_of(curves, min_size)
    np.testing.assert_allclose(found.peaks, naive.envelope_peaks(curves, min_size), rtol=1e-9)


@pytest.mark.parametrize(("beating", "jitter"), [(2, 0), (14, 0), (14, 0.01)])
def test_a_size_at_which_curves_tie_does_not_drown_the_others(beating, jitter):
    rng = np.random.default_rng(0)
    curves = falling(rng.lognormal(0, 1, (200, 12)))
    curves[:, :3] = 1000 * rng.lognormal(0, jitter, (200, 1))  # Three hubs keep their scores,
    curves[1 : 1 + beating, :3] = 3000  # and a few shuffles beat them.
    curves[0, 3:6] = 900
    assert envelope_of(curves, 3).peaks.argmax() == 0


def test_a_size_that_few_curves_reach_stands_out_and_stays_finite():
    curves = falling(np.random.default_rng(0).lognormal(0, 0.1, (100, 8)))
    curves[1:, 4:] = curves[50:, 2:] = curves[:, 7] = 0
    found = envelope_of(curves, 3)
    assert found.sizes.tolist() == [3, 4, 5, 6, 7]
    assert np.isfinite([*found.medians, *found.spreads, *found.peaks[:50]]).all()
    assert np.isnan(found.peaks[50:]).all()


@given(st.lists(st.integers(0, 4), min_size=1, max_size=14))
def test_the_tree_has_each_cluster_of_each_cut_once(gaps):
    gaps = np.array(gaps, float)
    tree = Dendrogram(np.arange(len(gaps) + 1), gaps).tree()
    seen = set()
    for delta in range(1, 5):
        graph = nx.Graph((gap, gap + 1) for gap in np.flatnonzero(gaps >= delta))
        expected = {(min(own), max(own) + 1) for own in nx.connected_components(graph)}
        assert {(tree.starts[k], tree.stops[k]) for k in tree.at(delta)} == expected
        seen |= expected
    assert len(tree.deltas) == len(seen)
    np.testing.assert_array_equal(np.append(tree.deltas, 0)[tree.of_gap], gaps)


def signal(seed, shape):
    """Scores with a ring of genes of growing strength, so that some runs are significant."""
    network = heavy_tailed(150, 400, seed) if shape == "hubs" else random_network(shape, 90, seed)
    rng = np.random.default_rng(seed)
    scores = rng.lognormal(0, 0.5, len(network.genes)) * (rng.random(len(network.genes)) < 0.7)
    rings = nx.cycle_graph(network.genes[rng.choice(len(scores), 6, replace=False)], nx.DiGraph)
    scores[network.positions(rings)] += 8 * (seed % 3)
    ends = np.vstack([network.edges()[["gene_a", "gene_b"]], list(rings.edges)]).astype(object).T
    network = Network.from_edges(*ends, directed=network.directed)
    return network, pd.Series(scores, network.genes)


@pytest.mark.parametrize("test", ["envelope", "ratio"])
@pytest.mark.parametrize("shape", ["hubs", "directed"])
def test_a_cluster_has_one_p_and_the_band_is_the_test(shape, test, monkeypatch):
    envelopes, verdicts = [], set()
    monkeypatch.setattr(
        analysis,
        "envelope_of",
        lambda *given: envelopes.append(envelope_of(*given)) or envelopes[-1],
    )
    for seed in range(9):
        options = {"permutations": 59, "beta": 0.4, "test": test, "min_size": 3, "null": "scores"}
        run, p_of = hotways.hotnet(*signal(seed, shape), **options), {}
        for delta in run.sizes["delta"][:: len(run.sizes) // 12]:
            clusters = run.clusters(delta)
            for _, rows in clusters.dropna().groupby("cluster"):
                p = rows["cluster_p"].iloc[0]
                assert p_of.setdefault(frozenset(rows["gene"]), p) == p >= run.summary.p_value
            stored = run.sizes.set_index("delta")["p_value"][delta]
            np.testing.assert_equal(
                [run.cut(delta).p_value or np.nan, stored], [clusters["cluster_p"].min()] * 2
            )
        for _, rows in run.findings.groupby("finding"):
            there = run.clusters(rows["delta"].iloc[0]).set_index("gene").loc[rows["gene"]]
            assert there["cluster_p"].tolist() == rows["p_value"].tolist()
        if envelopes:
            peaks = envelopes[-1].peaks
            assert run.summary.p_value == np.mean(peaks >= peaks[0] - 1e-4)
        significant = run.summary.p_value <= 0.05
        band = run.cuts.judge.least_significant_size(run.sizes["delta"].to_numpy())
        assert (run.sizes["observed"] >= band).any() == significant == (len(run.findings) > 0)
        assert (run.cut(run.summary.delta).p_value <= 0.05) == significant
        verdicts.add(significant)
    assert verdicts == {True, False}


def test_the_chosen_cut_is_the_most_enlarged_that_holds_a_significant_cluster():
    run = hotways.hotnet(*signal(2, "hubs"), permutations=99, null="scores")
    cuts = [run.cut(delta) for delta in run.hierarchy["delta"]]
    best = max((cut for cut in cuts if (cut.p_value or 1) <= 0.05), key=lambda cut: cut.ratio)
    assert (run.summary.delta, run.summary.ratio) == (best.delta, best.ratio)


def test_a_printed_p_is_on_the_right_side_of_the_level():
    assert [p_text(k / 1001) for k in (1, 50, 51)] == ["0.001", "0.05", "0.051"]
    assert p_text(0.0503) == "0.0503"


def test_a_cluster_of_most_genes_is_never_a_finding():
    network = heavy_tailed(300, 800, 3)
    run = hotways.hotnet(network, pd.Series(1000.0 / network.degrees, network.genes), null="scores")
    tree = run.cuts.tree
    assert set(run.cuts.p_values[tree.largest_parts >= 150]) == {1}
