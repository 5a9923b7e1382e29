from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hotways
from hotways.engine.methods.heinz.heaviest import _contracted, _programmed, heaviest
from hotways.engine.methods.heinz.mixture import Mixture
from hotways.engine.notes import of_kind
from tests.engine.methods.rivals.inputs import network_of, p_table, seeds


@settings(max_examples=60)
@given(seeds, st.integers(8, 16), st.booleans())
def test_the_subgraph_is_as_heavy_as_brute_force_finds(seed, edges, tied):
    network, random = network_of(seed, 11, edges), np.random.default_rng(seed)
    weights = random.normal(-1, 3, len(network.genes)).round(0 if tied else 9)
    graph = nx.from_scipy_sparse_array(network.adjacency)
    subsets = [list(own) for size in range(len(graph)) for own in combinations(graph, size + 1)]
    subsets.sort(key=lambda own: -weights[own].sum())
    best = next(own for own in subsets if nx.is_connected(graph.subgraph(own)))
    found = heaviest(network.neighbours, weights, 60)
    members = np.flatnonzero(found.members)
    assert found.is_exact
    assert found.total == pytest.approx(max(weights[best].sum(), 0), abs=1e-6)
    assert weights[members].sum() == pytest.approx(found.total)
    assert not len(members) or nx.is_connected(graph.subgraph(members))


@pytest.mark.parametrize("seed", range(12))
def test_ruling_nodes_out_loses_nothing(seed, monkeypatch):
    monkeypatch.setattr("hotways.engine.methods.heinz.heaviest._FIRST_NODES", 3)
    network = network_of(seed, 60, 90)
    weights = np.random.default_rng(seed).normal(-2.5, 3, len(network.genes))
    whole = _programmed(*_contracted(network.neighbours, weights)[1:], 60, lambda: None)
    found = heaviest(network.neighbours, weights, 60)
    assert whole.is_exact and found.is_exact and found.total == pytest.approx(whole.total)


def test_the_mixture_is_recovered_and_its_threshold_has_the_fdr():
    random = np.random.default_rng(0)
    p = np.append(random.random(14_000), random.beta(0.2, 1, 6_000))
    mixture = Mixture.fitted(np.log(p))
    assert mixture == pytest.approx((0.7, 0.2), abs=0.02)
    noise, shape = mixture
    tau = np.exp(mixture.log_threshold(0.01))
    nulls = (noise + (1 - noise) * shape) * tau
    assert nulls / (noise * tau + (1 - noise) * tau**shape) == pytest.approx(0.01)
    assert ((mixture.scores(np.log(p), 0.01) > 0) == (p < tau)).all()


def test_a_few_strong_genes_are_not_lost_among_many_p_values_of_one():
    log_p = np.concatenate([np.full(20, -30), -np.linspace(0, 3, 500), np.zeros(7500)])
    assert (Mixture.fitted(log_p).scores(log_p, 0.001) > 0).sum() == 20


def test_a_search_that_is_stopped_says_how_far_it_may_be_from_the_best():
    network, random = network_of(0, 60, 100), np.random.default_rng(0)
    count = len(network.genes)
    table = p_table(network, random.random(count) ** random.choice([1, 12], count, p=[0.8, 0.2]))
    exact = hotways.heinz(network, table).summary
    stopped = hotways.heinz(network, table, time_limit=1e-9).summary
    assert exact.results["gap"] == 0 < stopped.results["gap"]
    assert stopped.results["total"] <= exact.results["total"] + 1e-9 <= stopped.results["bound"]
    assert of_kind(stopped.notes, "gap")
    assert not of_kind(exact.notes, "gap")


def test_uniform_p_values_give_no_subnetwork():
    network = network_of(0, 300, 900)
    p = np.random.default_rng(0).random(len(network.genes))
    assert hotways.heinz(network, p_table(network, p)).summary.modules == 0
