"""Each gene's neighbourhood, against random ones whose genes have like degrees."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse, special

from hotways.engine.data import Network
from hotways.engine.shuffles.bins import sized_bins

# A gene's draws stop once this many were as strong as its own neighbourhood, and its p is this
# over their number. That is a valid p (Besag and Clifford, 1991), and most genes need few draws.
ENOUGH = 20
# Sums of the same values in another order must count as ties.
_NEARLY_ONE = 1 - 1e-9
_STEP, _HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)


class Neighbourhoods(NamedTuple):
    """`pool` has the tested genes' scores, bin by bin, and neighbours are places in it."""

    pool: NDArray[np.float64]
    bin_starts: NDArray[np.intp]  # for each place
    bin_sizes: NDArray[np.intp]
    places: NDArray[np.intp]  # for each gene of the network, or -1
    starts: NDArray[np.intp]
    neighbours: NDArray[np.intp]
    most_draws: int
    states: NDArray[np.uint64]  # each gene's own stream of random numbers

    @classmethod
    def of(
        cls, network: Network, scores: NDArray[np.float64], bin_size: int, draws: int, seed: int
    ) -> "Neighbourhoods":
        """`scores` are −log10 p, so their sum ranks as Fisher's statistic does; NaN is untested."""
        tested = np.flatnonzero(~np.isnan(scores))
        bins = sized_bins(network.degrees[tested], bin_size)
        order = np.argsort(bins, kind="stable")
        tested, bins = tested[order], bins[order]
        places = np.full(len(scores), -1)
        places[tested] = np.arange(len(tested))
        around = sparse.csr_array(network.neighbours[:, tested])
        return cls(
            scores[tested],
            np.searchsorted(bins, bins),
            np.bincount(bins)[bins],
            places,
            around.indptr.astype(np.intp),
            around.indices.astype(np.intp),
            draws,
            np.random.default_rng(seed).bit_generator.random_raw(len(scores)),
        )

    def likely_draws(self) -> float:
        """About how many neighbours the test will draw, which depends on how small the p's are.

        Each p is guessed from a gamma distribution with the sum's mean, variance and skew.
        """
        entries = np.ones(len(self.neighbours)), self.neighbours, self.starts
        around = sparse.csr_array(entries, (len(self.places), len(self.pool)))

        def mean_of_bin(values: NDArray[np.float64]) -> NDArray[np.float64]:
            return np.bincount(self.bin_starts, values)[self.bin_starts] / self.bin_sizes

        centred = self.pool - mean_of_bin(self.pool)
        variance, third = (np.maximum(around @ mean_of_bin(centred**k), 1e-9) for k in (2, 3))
        scale = third / (2 * variance)
        shape = variance / scale**2
        p = special.gammaincc(shape, np.maximum(shape + around @ centred / scale, 0))
        draws = ENOUGH / np.maximum(p, ENOUGH / self.most_draws)
        return float(draws @ np.diff(self.starts))


def p_values(data: Neighbourhoods, genes: range) -> NDArray[np.float64]:
    return _p_values(data, genes.start, genes.stop)


@njit(cache=True, nogil=True)
def _p_values(data: Neighbourhoods, first: int, last: int) -> NDArray[np.float64]:
    found, pool = np.ones(last - first), data.pool
    for gene in range(first, last):
        around = data.neighbours[data.starts[gene] : data.starts[gene + 1]]
        observed, own, state = pool[around].sum(), data.places[gene], data.states[gene]
        lows, sizes = data.bin_starts[around], data.bin_sizes[around]
        # The gene's own score is in no neighbourhood, so draws from its bin step over it.
        shares_bin = (lows <= own) & (own < lows + sizes)
        skips = np.where(shares_bin, own, len(pool))
        choices = (sizes - shares_bin).astype(np.uint64)
        draws = as_strong = 0
        while draws < data.most_draws and as_strong < ENOUGH:
            total = 0.0
            for k in range(len(around)):
                state += _STEP
                place = lows[k] + np.int64(((_mixed(state) >> _HALF) * choices[k]) >> _HALF)
                total += pool[np.uint64(place + (place >= skips[k]))]
            draws += 1
            as_strong += total >= observed * _NEARLY_ONE
        stopped_early = as_strong == ENOUGH
        found[gene - first] = ENOUGH / draws if stopped_early else (as_strong + 1) / (draws + 1)
    return found


@njit(inline="always")
def _mixed(state: np.uint64) -> np.uint64:
    """SplitMix64, which is several times quicker here than a call to numpy's generator."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    return (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
