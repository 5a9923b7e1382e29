"""ClusterONE and MEMCover, against versions that recompute everything at every step."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hotways
from hotways.engine.analysis.sets import confidences
from hotways.engine.methods.clusterone.groups import usual_density
from hotways.engine.methods.memcover.cover import greedy_cover, merged, overlapped
from hotways.engine.methods.memcover.exclusivity import exclusivity_p
from hotways.engine.readers.matching import altered_in
from hotways.engine.shuffles.margins import MarginShuffles
from hotways.engine.workers import Workers
from tests.engine.methods.rivals.inputs import as_sets, carriers_of, cohort_of, network_of, seeds


def naive_clusterone(weights, least_density):
    def inner(group):
        return weights[np.ix_(list(group), list(group))].sum() / 2

    def cohesiveness(group):
        touching = weights[list(group)].sum() - inner(group)
        return round(inner(group) / (touching + 2 * len(group)), 10) if group else 0

    def is_dense(group):
        return inner(group) >= least_density * len(group) * (len(group) - 1) / 2

    groups = []
    for seed in np.argsort(-weights.sum(axis=0), kind="stable"):
        if not any(seed in group for group in groups):
            group = {seed}
            while True:
                steps = (group ^ {gene} for gene in range(len(weights)))
                allowed = (one for one in steps if len(one) <= max(4, len(group)) or is_dense(one))
                step = max(allowed, key=cohesiveness)
                if cohesiveness(step) <= cohesiveness(group):
                    break
                group = step
            groups += [frozenset(group)] * bool(len(group) > 2 and is_dense(group))
    alike = nx.Graph(
        (a, b) for a in groups for b in groups if len(a & b) ** 2 / (len(a) * len(b)) >= 0.6
    )
    return [frozenset().union(*chain) for chain in nx.connected_components(alike)]


@settings(max_examples=20)
@given(seeds, st.booleans())
def test_clusterone_is_the_naive_one(seed, weighted):
    network = network_of(seed, weighted=weighted)
    run = hotways.clusterone(network, min_density=0.21, max_overlap=0.6)
    expected = naive_clusterone(network.adjacency.toarray(), 0.21)
    assert as_sets(run.gene_sets.members) == as_sets(network.genes[list(g)] for g in expected)


@pytest.mark.parametrize("edges", [40, 55, 70, 120])
def test_clusterone_chooses_the_least_density_by_transitivity(edges):
    network = network_of(3, 40, edges)
    sparse = nx.transitivity(nx.from_scipy_sparse_array(network.adjacency)) < 0.1
    assert usual_density(confidences(network)) == (0.6 if sparse else 0.5)
    assert usual_density(confidences(network_of(3, 40, edges, weighted=True))) == 0.3


def naive_memcover(weights, carriers, threshold, times):
    def cost(module):
        scores = [[weights[a, b] - threshold for b in module if b != a] for a in module]
        return len(module) - sum(np.mean(own) for own in scores if own)

    def rise(gene, module):
        return round(max(cost([*module, gene]) - cost(module), 0.01), 9)

    modules, order = [], []
    while True:
        wanted = {p for p in set().union(*carriers) if sum(p in carriers[g] for g in order) < times}
        steps = [
            (round(len(carriers[gene] & wanted) / rise(gene, module), 9), -gene, not module, -k)
            for gene in set(range(len(carriers))) - set(order)
            for k, module in enumerate([*modules, []])
            if not module or weights[gene, module].any()
        ]
        gain, gene, is_new, k = max(steps, default=(0,) * 4)
        if not gain:
            break
        modules += [[]] * is_new
        modules[-k] = [*modules[-k], -gene]
        order.append(-gene)
    covering = [list(module) for module in modules]
    while True:
        pairs = [(a, b) for a, b in combinations(modules, 2) if weights[np.ix_(a, b)].any()]
        savings = [round(cost(a) + cost(b) - cost(a + b), 9) for a, b in pairs]
        if max(savings, default=0) <= 0:
            break
        a, b = pairs[np.argmax(savings)]
        modules = [a + b if module is a else module for module in modules if module is not b]
    grown = [list(module) for module in modules]
    for gene in order:
        savings = [
            cost(own) / len(own) - cost([*own, gene]) / (len(own) + 1)
            if gene not in own and len(own) > 1 and weights[gene, own].any()
            else 0
            for own in modules
        ]
        if max(savings) > 1e-9:
            grown[np.argmax(savings)].append(gene)
    return covering, order, modules, grown


@settings(max_examples=12)
@given(seeds, st.sampled_from([0.05, 0.2, 0.5]), st.integers(1, 3))
def test_memcover_is_the_naive_one(seed, threshold, times):
    network = network_of(seed, 20, 60, weighted=True)
    cohort, weights = cohort_of(seed, network), network.adjacency
    expected = naive_memcover(weights.toarray(), carriers_of(network, cohort), threshold, times)
    modules, order = greedy_cover(weights, altered_in(network, cohort), threshold, times)
    assert (modules, order) == expected[:2]
    assert (modules := merged(modules, weights, threshold)) == expected[2]
    assert as_sets(overlapped(modules, weights, threshold)) == as_sets(expected[3])


def test_memcover_counts_the_shuffles_that_cover_as_many_patients():
    network = network_of(0)
    altered = altered_in(network, cohort_of(0, network, 150))
    shuffles = MarginShuffles.of(altered, 4)
    cohorts = [own.toarray() for own in (altered, *map(shuffles.draw, range(30)))]
    covered = np.array([(own[network.tails] | own[network.heads]).sum(axis=1) for own in cohorts])
    found = exclusivity_p(network, altered, 30, 4, Workers(2))
    assert found == pytest.approx((covered >= covered[0]).mean(axis=0))
