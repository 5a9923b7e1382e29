"""How mutually exclusive the two genes of each edge are, against shuffles of the cohort."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from hotways.engine.data import Network
from hotways.engine.methods.driveways import kernels
from hotways.engine.methods.driveways.scoring import bits_of, measure_sets, pack
from hotways.engine.shuffles.margins import MarginShuffles
from hotways.engine.workers import Workers

Counts = NDArray[np.int64]


class _Test(NamedTuple):
    cohort: kernels.Cohort
    pairs: NDArray[np.int32]  # the two genes of each edge, one edge after another
    observed: Counts
    shuffles: MarginShuffles


def exclusivity_p(
    network: Network, altered: sparse.csr_array, permutations: int, seed: int, workers: Workers
) -> NDArray[np.float64]:
    """For each edge, the chance that its genes cover as many patients as they do."""
    pairs = np.stack([network.tails, network.heads], axis=1)
    # A pair with an unaltered gene covers the same in every shuffle.
    varies = (np.diff(altered.indptr)[pairs] > 0).all(axis=1)
    pairs, cohort = pairs[varies].ravel(), pack(network.neighbours, altered)
    test = _Test(cohort, pairs, _covered(cohort, pairs), MarginShuffles.of(altered, seed))
    chunks = workers.map("Permutations", _as_exclusive, test, permutations, 20)
    p = np.ones(len(varies))
    p[varies] = (1 + sum(counts for _, counts in chunks)) / (1 + permutations)
    return p


def _as_exclusive(test: _Test, permutations: range) -> Counts:
    times = np.zeros_like(test.observed)
    for k in permutations:
        shuffled = test.cohort._replace(bits=bits_of(test.shuffles.draw(k)))
        times += _covered(shuffled, test.pairs) >= test.observed
    return times


def _covered(cohort: kernels.Cohort, pairs: NDArray[np.int32]) -> Counts:
    return measure_sets(cohort, np.arange(0, len(pairs) + 1, 2), pairs)[0]
