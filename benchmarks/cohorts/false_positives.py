"""How often Hierarchical HotNet has a finding in simulated data where there is none to find.

Every setting is the default but the permutations: 199 make p ≤ 0.05 as exact as 1,000 do.
"""

from itertools import chain
from typing import Any

import numpy as np

import hotways
from benchmarks.cohorts.data import driver_free
from benchmarks.cohorts.networks import each_network
from benchmarks.cohorts.tables import markdown, significant
from hotways.engine.data import Scores
from hotways.engine.methods.hotnet.network_work import NetworkWork

PERMUTATIONS = 199
# Patients, and their median number of mutations.
SIZES = ((60, 40), (150, 60), (300, 60), (400, 90), (500, 150))
COHORTS_PER_SIZE = 40
DEGREE_RUNS, DEGREE_SCORED = 200, 1500


def report() -> str:
    cohorts = {
        size: [_scored(1000 * number + k, *size) for k in range(COHORTS_PER_SIZE)]
        for number, size in enumerate(SIZES)
    }
    labels = [f"{patients} patients, median burden {burden}" for patients, burden in SIZES]
    columns = [["Runs with p ≤ 0.05", *labels, "All driver-free cohorts", "Degree times noise"]]
    for name, work in each_network():
        by_size = [[_p(work, *seeded) for seeded in enumerate(own)] for own in cohorts.values()]
        by_degree = [_p(work, seed, _following_degree(work, seed)) for seed in range(DEGREE_RUNS)]
        columns.append([name, *map(significant, [*by_size, [*chain(*by_size)], by_degree])])
    return markdown(list(zip(*columns, strict=True)))


def _scored(seed: int, patients: int, burden: int) -> Scores:
    return hotways.read_scores(driver_free(seed, patients, burden))


def _following_degree(work: NetworkWork, seed: int) -> Scores:
    random, network = np.random.default_rng(seed), work.network
    genes = np.sort(random.choice(len(network.genes), DEGREE_SCORED, replace=False))
    noise = random.lognormal(0, 0.5, len(genes))
    return Scores(network.genes[genes], network.degrees[genes] * noise)


def _p(work: Any, seed: int, scores: Scores) -> float:
    return hotways.hotnet(work, scores, permutations=PERMUTATIONS, seed=seed).summary.p_value or 1
