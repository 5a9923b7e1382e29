"""Each gene's strongest partners, which spare the hierarchy reading most of the matrix."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from hotways.engine.data import Network

# An entry sorts as one number: its column, then its falling strength, then its partner.
_PARTNER_BITS, _STRENGTH_BITS = 24, 32
_FAINTEST = np.finfo(np.float32).smallest_subnormal


class Shortlists(NamedTuple):
    """Strongest first, padded with zeros. The last entry bounds all that are unlisted."""

    partners: NDArray[np.uint32]
    strengths: NDArray[np.float32]

    @classmethod
    def empty(cls, genes: int, listed: int) -> Self:
        return cls(np.zeros((genes, listed), np.uint32), np.zeros((genes, listed), np.float32))

    def fill(self, genes: slice, columns: NDArray[np.float32]) -> None:
        """List these genes' partners, from a column of strengths for each."""
        listed, width = self.partners.shape[1], columns.shape[1]
        found = np.flatnonzero(columns >= _least_listed(columns, listed))
        partners, column = np.divmod(found, width)
        falling = ~columns.ravel()[found].view(np.uint32)
        entries = np.sort((column << _STRENGTH_BITS | falling) << _PARTNER_BITS | partners)
        counts = np.bincount(column, minlength=width)
        filled = np.arange(listed) < counts[:, None]
        entries = entries[((np.cumsum(counts) - counts)[:, None] + np.arange(listed))[filled]]
        self.partners[genes][filled] = entries & (2**_PARTNER_BITS - 1)
        strengths = ~(entries >> _PARTNER_BITS).astype(np.uint32)
        self.strengths[genes][filled] = strengths.view(np.float32)


def list_length(network: Network, genes: int) -> int:
    """Longer lists take longer to make, and spare reading the matrix. They should reach past a
    usual gene's neighbours. Only the speed depends on this."""
    mean_degree = network.adjacency.nnz / len(network.genes)
    return int(np.clip(max(1.4 * mean_degree, genes / 200), 96, 384))


def _least_listed(columns: NDArray[np.float32], listed: int) -> NDArray[np.float32]:
    """For each column, a strength that enough entries reach, and few more than enough.

    The rows are dealt into groups. If so many groups' largest entries reach it, so many entries do.
    """
    groups = min(4 * listed, len(columns))
    dealt = columns[: len(columns) // groups * groups].reshape(-1, groups, columns.shape[1])
    if groups < listed:
        return np.full(columns.shape[1], _FAINTEST)
    largest = dealt.max(axis=0).T.copy()
    return np.maximum(np.partition(largest, -listed)[:, -listed], _FAINTEST)
