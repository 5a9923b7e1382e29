"""Shuffles a cohort's alterations, keeping each gene's and each patient's count.

Pairs of patients trade the genes that they do not share (curveball; Strona and others, 2014).
Every shuffle starts from one hub, which is itself a shuffle of the cohort. Trades are reversible,
so the cohort and its shuffles are exchangeable, and a p-value from them is exact however few the
trades (Besag and Clifford, 1989).
"""

import math
from typing import NamedTuple, Self

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

from hotways.engine.shuffles.bins import sized_bins

# In a round every patient trades once. Too few rounds would cost power, but never validity.
# Between equal partners a round halves what is left of any exclusivity, and the way from the
# cohort through the hub to a shuffle has twice these rounds. Unequal partners mix more slowly.
_ROUNDS, _ROUNDS_AMONG_EQUALS = 12, 3


class MarginShuffles(NamedTuple):
    """Shuffle k has its own generator, so no result depends on the number of workers."""

    hub: sparse.csc_array
    groups: NDArray[np.int16]  # Patients trade only within their group.
    rounds: int
    seed: int

    @classmethod
    def of(cls, altered: sparse.csr_array, seed: int, like_burden: bool = False) -> Self:
        """`altered` is boolean, genes × patients.

        Free trades send every gene to the patients with most alterations. That is true of
        passengers, but a driver need not follow that burden, and independent drivers then look
        exclusive. With `like_burden`, patients trade in groups of at least √n with like counts, so
        each gene keeps its own relation to burden. No trade changes a group: the p stays exact.
        """
        cohort = altered.tocsc()
        burdens = np.diff(cohort.indptr).astype(np.int64)
        groups, traders = np.zeros(len(burdens), np.int16), np.flatnonzero(burdens)
        if like_burden and len(traders):
            groups[traders] = sized_bins(burdens[traders], max(2, math.isqrt(len(traders))))
        unshuffled = cls(cohort, groups, _ROUNDS_AMONG_EQUALS if like_burden else _ROUNDS, seed)
        return unshuffled._replace(hub=unshuffled._traded(np.random.default_rng([seed, 1, 0])))

    def draw(self, k: int) -> sparse.csc_array:
        return self._traded(np.random.default_rng([self.seed, 2, k]))

    def _traded(self, rng: np.random.Generator) -> sparse.csc_array:
        hub = self.hub
        # Unsigned indices spare numba's check for negative ones.
        genes, starts = hub.indices.astype(np.uint32), hub.indptr.astype(np.uint32)
        # A patient with no alteration has nothing to trade, and would waste a partner's turn.
        traders = np.flatnonzero(np.diff(starts)).astype(np.uint32)
        holder, pool = np.empty(hub.shape[0], np.uint32), np.empty(2 * hub.shape[0], np.uint32)
        chances = np.empty(len(genes) // 2)
        # In a group of an odd size, the last patient sits out the round.
        sizes = np.bincount(self.groups[traders])
        paired = np.ones(len(traders), bool)
        paired[np.cumsum(sizes)[sizes % 2 == 1] - 1] = False
        for _ in range(self.rounds):
            holder.fill(hub.shape[1])
            rng.random(out=chances)
            order = rng.permutation(traders)
            if len(sizes) > 1:
                order = order[np.argsort(self.groups[order], kind="stable")][paired]
            _trade_in_pairs(starts, genes, order, chances, holder, pool)
        return sparse.csc_array((hub.data, genes.view(np.int32), starts.view(np.int32)), hub.shape)


@njit(nogil=True, cache=True, error_model="numpy")
def _trade_in_pairs(
    starts: NDArray[np.uint32],
    genes: NDArray[np.uint32],
    patients: NDArray[np.uint32],
    chances: NDArray[np.float64],
    holder: NDArray[np.uint32],
    pool: NDArray[np.uint32],
) -> None:
    """Deal each pair's unshared genes again. Patient p's are genes[starts[p] : starts[p + 1]]."""
    used = np.uint64(0)
    for pair in range(len(patients) // 2):
        fewer, more = patients[2 * pair], patients[2 * pair + 1]
        if starts[fewer + 1] - starts[fewer] > starts[more + 1] - starts[more]:
            fewer, more = more, fewer
        for place in range(starts[more], starts[more + 1]):
            holder[genes[place]] = more
        # The pool lists the places of the unshared genes, and those of `fewer` come first.
        pooled = np.uint64(0)
        for place in range(starts[fewer], starts[fewer + 1]):
            pool[pooled] = place
            pooled += np.uint64(holder[genes[place]] != more)
            holder[genes[place]] = fewer
        dealt = pooled
        for place in range(starts[more], starts[more + 1]):
            pool[pooled] = place
            pooled += np.uint64(holder[genes[place]] == more)
        for k in range(dealt):
            ahead = np.int64(chances[used + k] * np.int64(pooled - k))
            one, other = pool[k], pool[k + np.uint64(ahead)]
            genes[one], genes[other] = genes[other], genes[one]
        used += dealt
