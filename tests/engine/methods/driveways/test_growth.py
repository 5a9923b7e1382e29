from collections import Counter

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from hotways.engine import limits
from hotways.engine.methods.driveways.growth import Setting, grow_modules
from hotways.engine.methods.driveways.scoring import by_falling_ms, pack, ranked_seeds
from tests.engine.methods.driveways.naive import Problem, random_problem


def test_agrees_with_the_naive_version():
    events = Counter()
    for seed in range(250):
        problem, random = random_problem(seed), np.random.default_rng(seed)
        setting = Setting(
            t=random.choice([0.1, 0.5, 0.8, 0.9, 1.0, 1.05, 1.2]).item(),
            d=random.choice([0.5, 1, 1.5, 2, 3, 4.25]).item(),
            min_size=int(random.integers(1, 4)),
            total_size=int(random.integers(4, 60)),
        )
        cohort, expected = problem.packed(), problem.modules(*setting)
        modules = grow_modules(cohort, setting)
        assert problem.network.genes[ranked_seeds(cohort)].tolist() == problem.seeds(), seed
        assert problem.named(modules) == expected, seed
        assert modules.covered.tolist() == list(map(problem.covered, expected)), seed
        assert modules.alterations.tolist() == list(map(problem.alterations, expected)), seed
        events += problem.events
    assert events["removals"] > 20
    assert events["ties"] > 20


def test_agrees_on_more_genes_than_one_word_holds():
    problem, setting = random_problem(3, genes=150, edges=400), Setting(0.9, 2, 3, 120)
    assert problem.named(grow_modules(problem.packed(), setting)) == problem.modules(*setting)


@pytest.mark.parametrize(("t", "size"), [(1.15, 1), (1.149999999, 2)])
def test_t_is_compared_as_a_decimal(t, size):
    assert 1.15 * 100 < 115  # As floats, the gene would be let in.
    problem = Problem(nx.Graph([("A", "B")]), {"A": range(100), "B": range(100, 115)}, 200)
    assert len(grow_modules(problem.packed(), Setting(t, 3, 1, 2)).members[0]) == size


def test_a_removal_may_not_split_the_module():
    patients_of = {"A": range(10), "B": range(7, 22), "C": range(12, 42), "D": range(42, 72)}
    for extra, expected in [([], ["A", "B", "C", "D"]), ([("A", "D")], ["A", "C", "D"])]:
        graph = nx.Graph([("A", "B"), ("B", "C"), ("C", "D"), *extra])
        problem = Problem(graph, patients_of, 100)
        modules = grow_modules(problem.packed(), Setting(0.5, 3, 3, 4), np.array([0]))
        assert problem.named(modules) == [expected]


def test_the_largest_cohort_does_not_overflow():
    assert 101 * limits.PATIENTS**3 < 2**63
    small, copies = random_problem(11, genes=20, edges=50), 1000
    small = Problem(
        small.graph,
        {g: np.random.default_rng(k).choice(200, 10 + 4 * k) for k, g in enumerate(small.graph)},
        200,
    )
    # Copying every patient changes no ratio.
    altered = sparse.kron(small.mutations.altered, np.ones((1, copies), bool), "csr")
    assert altered.shape[1] == limits.PATIENTS
    cohort = pack(small.network.neighbours, altered)
    for setting in [Setting(0.123456789, 999.999999999, 2, 60), Setting(0.9, 3, 2, 60)]:
        assert small.named(grow_modules(cohort, setting)) == small.modules(*setting) != []
    assert grow_modules(cohort, Setting(100, 3, 2, 60)).members == []


def test_seeds_are_ranked_exactly_where_floats_tie():
    (u, t), (higher_u, its_t) = (200_000, 400_001), (199_999, 399_997)
    assert u**2 / t == higher_u**2 / its_t
    assert u**2 * its_t < higher_u**2 * t
    assert by_falling_ms(np.array([u, higher_u, u]), np.array([t, its_t, t])).tolist() == [1, 0, 2]


def test_agrees_where_a_small_cohort_makes_many_removals():
    events = Counter()
    for seed in range(40):
        random = np.random.default_rng(seed)
        graph = nx.relabel_nodes(nx.barabasi_albert_graph(50, 2, seed), "G{}".format)
        patients_of = {gene: random.choice(40, random.integers(1, 9), False) for gene in graph}
        problem, setting = Problem(graph, patients_of, 40), Setting(0.7, 1.5, 3, 70)
        assert problem.named(grow_modules(problem.packed(), setting)) == problem.modules(*setting)
        events += problem.events
    assert events["removals"] > 50


def test_a_module_that_outgrows_its_room_and_shrinks_back_is_kept():
    """D is reached only by way of C, and then makes B needless."""
    graph = nx.Graph([("A", "B"), ("A", "C"), ("C", "D")])
    patients_of = {"A": [0], "B": range(1, 4), "C": range(4, 6), "D": [1, 2, 3, *range(6, 40)]}
    problem = Problem(graph, patients_of, 100)
    modules = grow_modules(problem.packed(), Setting(0.5, 3, 3, 3), np.array([0]))
    assert problem.named(modules) == problem.modules(0.5, 3, 3, 3, ["A"]) == [["A", "C", "D"]]
    assert problem.events["removals"] == 1
