import math

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from hotways import driveways
from hotways.engine.methods.driveways.analysis import DriveWaysAnalysis
from hotways.engine.methods.driveways.controls import _GeneShuffles
from hotways.engine.shuffles.margins import MarginShuffles
from tests.engine.methods.driveways.naive import Problem, random_problem

PATIENTS = 150
GRAPH = nx.relabel_nodes(nx.barabasi_albert_graph(200, 2, seed=0), "G{:03}".format)
CONNECTED = [*nx.bfs_tree(GRAPH, "G150")][:4]
APART = ["G160", "G170", "G180", "G190"]


def cohort(seed, planted=()):
    """Simulated patients of unequal burdens, with a fifth of them in each planted gene."""
    rng = np.random.default_rng(seed)
    chances = np.outer(rng.uniform(0.005, 0.05, len(GRAPH)), rng.lognormal(0, 0.6, PATIENTS))
    hit = rng.random(chances.shape) < chances
    patients_of = {gene: row.nonzero()[0] for gene, row in zip(GRAPH, hit, strict=True)}
    for k, gene in enumerate(planted):
        patients_of[gene] = range(30 * k, 30 * k + 30)
    return Problem(GRAPH, patients_of, PATIENTS)


def run_on(problem, **options):
    return driveways(problem.network, problem.mutations, **{"permutations": 39} | options)


def naive_best(problem, t, d):
    def excess(module):
        sets = [set(problem.patients_of.get(gene, ())) for gene in module]
        missed = math.prod(1 - len(own) / problem.cohort for own in sets)
        return len(set().union(*sets)) - problem.cohort * (1 - missed)

    return max([0, *map(excess, problem.modules(t, d, 3, 500))])


@pytest.mark.parametrize("seed", range(3))
def test_each_shuffle_gets_the_score_of_the_naive_method(seed):
    problem = random_problem(seed, genes=25)
    run = run_on(problem, t=0.9, d=4, permutations=3, seed=seed)
    assert run.summary.score == pytest.approx(naive_best(problem, 1.03, 3), abs=1e-6)
    genes, altered = run.mutations.genes, run.mutations.altered
    pool, degrees = run.network.positions(genes), np.diff(run.network.neighbours.indptr)
    patients = MarginShuffles.of(sparse.csr_array(altered), seed, like_burden=True)
    places = _GeneShuffles.of(degrees, pool, pool, seed)
    shuffles = [(genes, patients.draw(k)) for k in range(3)]
    for k in range(3):
        moved = places.draw(k)
        assert sorted(moved) == sorted(pool) and (moved != pool).any()
        assert (10 * degrees[moved] <= 11 * degrees[pool]).all()
        shuffles.append((run.network.genes[moved], altered))
    for (names, matrix), saved in zip(shuffles, run.shuffles.itertuples(), strict=True):
        rows = {gene: row.nonzero()[0] for gene, row in zip(names, matrix.toarray(), strict=True)}
        shuffled = Problem(problem.graph, rows, problem.cohort)
        assert saved.score == pytest.approx(naive_best(shuffled, 1.03, 3), abs=1e-6)
        assert saved.score_at_own_setting == pytest.approx(naive_best(shuffled, 0.9, 4), abs=1e-6)


def test_a_planted_module_beats_both_controls_and_others_do_not():
    run = run_on(cohort(0, CONNECTED))
    assert run.summary.exclusivity_p == 1 / 40 and run.summary.network_p <= 0.05
    assert run.summary.verdict.startswith("More exclusive than chance (p = 0.025), and the network")
    beating = run.modules[run.modules["exclusivity_p"] <= 0.05]
    assert 0 < len(beating) < len(run.modules)
    assert all(len({*CONNECTED} & {*genes}) > 1 for genes in beating["genes"])


def test_exclusive_genes_that_are_not_neighbours_do_not_show_that_the_network_matters():
    assert run_on(cohort(0, APART), t=1, d=3).summary.network_p > 0.05


def test_noise_seldom_beats_a_control():
    runs = [run_on(cohort(seed), t=1, d=3, permutations=9, total_size=60) for seed in range(40)]
    for control in ("exclusivity_p", "network_p"):
        p = np.array([getattr(run.summary, control) for run in runs])
        assert (p <= 0.1).sum() <= 8 and 0.4 < p.mean() < 0.7
    assert runs[0].summary.verdict.startswith("Nothing beats chance (exclusivity p = ")
    assert "nothing beat chance" in " ".join(runs[0].paragraph())


def test_independent_drivers_among_passengers_do_not_look_exclusive():
    """Passengers follow a patient's burden and these drivers do not."""
    p = []
    for seed in range(10):
        rng = np.random.default_rng(seed)
        hit = rng.random((len(GRAPH), 600)) < 0.02 * rng.lognormal(0, 0.9, 600)
        patients_of = {gene: row.nonzero()[0] for gene, row in zip(GRAPH, hit, strict=True)}
        patients_of |= {gene: rng.choice(600, 90, replace=False) for gene in CONNECTED}
        run = run_on(Problem(GRAPH, patients_of, 600), t=1.03, d=3, permutations=19, total_size=60)
        p.append(run.summary.exclusivity_p)
    assert np.mean(p) > 0.3
    assert "among patients with like counts" in " ".join(run.paragraph())


def test_trying_other_settings_cannot_improve_a_p():
    run = run_on(cohort(1))
    for t in (0.8, 1.1):
        other = DriveWaysAnalysis.from_run(run, t=t, d=5).run()
        for control in ("exclusivity_p", "network_p"):
            assert getattr(other.summary, control) == getattr(run.summary, control)
            assert other.modules[control].min() >= getattr(run.summary, control)
