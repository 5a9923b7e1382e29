"""How mutually exclusive the two genes of each edge are, against shuffles of the cohort."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

from hotways.engine.data import Network
from hotways.engine.methods.driveways.kernels import Bits, popcount
from hotways.engine.methods.driveways.scoring import bits_of
from hotways.engine.shuffles.margins import MarginShuffles
from hotways.engine.workers import Workers

Counts = NDArray[np.int64]


class _Test(NamedTuple):
    pairs: NDArray[np.int32]  # a row for each edge
    observed: Counts  # the patients that have both of its genes altered
    shuffles: MarginShuffles


def exclusivity_p(
    network: Network, altered: sparse.csr_array, permutations: int, seed: int, workers: Workers
) -> NDArray[np.float64]:
    """For each edge, the chance that its genes share as few patients as they do."""
    pairs = np.stack([network.tails, network.heads], axis=1)
    # A pair with an unaltered gene shares none in any shuffle.
    varies = (np.diff(altered.indptr)[pairs] > 0).all(axis=1)
    observed = _shared(bits_of(altered.tocsc()), pairs[varies])
    test = _Test(pairs[varies], observed, MarginShuffles.of(altered, seed))
    chunks = workers.map("Permutations", _as_exclusive, test, permutations, 20)
    p = np.ones(len(varies))
    p[varies] = (1 + sum(counts for _, counts in chunks)) / (1 + permutations)
    return p


def _as_exclusive(test: _Test, permutations: range) -> Counts:
    times = np.zeros_like(test.observed)
    for k in permutations:
        times += _shared(bits_of(test.shuffles.draw(k)), test.pairs) <= test.observed
    return times


@njit(cache=True, nogil=True)
def _shared(bits: Bits, pairs: NDArray[np.int32]) -> Counts:
    shared = np.empty(len(pairs), np.int64)
    for k in range(len(pairs)):
        one, other, count = pairs[k, 0], pairs[k, 1], 0
        for word in range(bits.shape[1]):
            count += popcount(bits[one, word] & bits[other, word])
        shared[k] = count
    return shared
