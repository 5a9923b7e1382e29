"""Grows cohesive groups from seeds, and merges those that nearly repeat one another."""

from collections.abc import Iterator

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

Floats = NDArray[np.float64]
Genes = NDArray[np.intp]
# A step must gain more than rounding could, or two steps might undo one another for ever.
_GAIN = 1 + 1e-10
# A group of fewer genes grows whatever its density.
_FREE = 4


def grown_groups(
    weights: sparse.csr_array, penalty: float, min_density: float, min_size: int
) -> Iterator[Genes]:
    """Those that are large and dense enough. A seed is the gene of most weight in none so far."""
    strengths = weights.sum(axis=1)
    count = len(strengths)
    used, state = np.zeros(count, bool), np.zeros(count, np.int8)
    links, seen = np.zeros(count), np.zeros(count, np.intp)
    edges = weights.indptr.astype(np.intp), weights.indices.astype(np.intp), weights.data
    for seed in np.argsort(-strengths.round(9), kind="stable"):
        if not used[seed]:
            group, inner = _grow(*edges, strengths, penalty, min_density, seed, state, links, seen)
            pairs = len(group) * (len(group) - 1) / 2
            if len(group) >= min_size and inner * _GAIN >= min_density * pairs:
                used[group] = True
                yield group


def merged(groups: list[Genes], genes: int, least_overlap: float) -> sparse.csr_array:
    """A row for each chain of groups whose overlap scores reach `least_overlap`: their union."""
    sizes = np.array([len(group) for group in groups])
    entries = np.ones(sizes.sum()), np.concatenate(groups), np.append(0, sizes.cumsum())
    members = sparse.csr_array(entries, (len(groups), genes))
    shared = (members @ members.T).tocoo()
    alike = shared.data**2 / (sizes[shared.row] * sizes[shared.col]) >= least_overlap
    pairs = sparse.coo_array((alike[alike], (shared.row[alike], shared.col[alike])), shared.shape)
    chain = connected_components(pairs, directed=False)[1]
    in_chain = sparse.csr_array((np.ones(len(chain)), (chain, np.arange(len(chain)))))
    return (in_chain @ members).astype(bool).sorted_indices()


def cohesiveness(members: sparse.csr_array, weights: sparse.csr_array, penalty: float) -> Floats:
    """Each group's inner weight, over that plus its boundary's weight and a penalty per gene."""
    inner = (members @ weights).multiply(members).sum(axis=1) / 2
    return inner / (members @ (weights.sum(axis=1) + penalty) - inner)


def usual_density(weights: sparse.csr_array) -> float:
    """The least density that ClusterONE's program chooses for a network."""
    if (weights.data != 1).any():
        return 0.3
    degrees = weights.sum(axis=1)
    # Each triangle once, from its gene of least degree, so that a hub's pairs are never listed.
    order = np.argsort(degrees, kind="stable")
    upward = sparse.triu(weights[order][:, order], format="csr")
    triangles = (upward @ upward).multiply(upward).sum()
    return 0.6 if 3 * triangles < 0.1 * (degrees * (degrees - 1) / 2).sum() else 0.5


_UNSEEN, _OUTSIDE, _INSIDE = 0, 1, 2


@njit(cache=True, nogil=True)
def _grow(
    starts: Genes,
    ends: Genes,
    weights: Floats,
    strengths: Floats,
    penalty: float,
    min_density: float,
    seed: int,
    state: NDArray[np.int8],
    links: Floats,
    seen: Genes,
) -> tuple[Genes, float]:
    """Make the best addition or removal, the first by name on ties, while cohesiveness rises.
    Once it has _FREE genes, none is added that would leave it less dense than `min_density`.
    Returns the group and its inner weight.

    `links` has each gene's weight into the group. It and `state` are left as they came: zero.
    """
    seen[0], state[seed], count = seed, _OUTSIDE, 1
    size, inner, total, gene = 0, 0.0, 0.0, seed  # Cohesiveness is inner / total.
    while gene >= 0:
        sign = 1 if state[gene] == _OUTSIDE else -1
        state[gene] += sign
        size += sign
        inner += sign * links[gene]
        total += sign * (strengths[gene] - links[gene] + penalty)
        for arc in range(starts[gene], starts[gene + 1]):
            other = ends[arc]
            links[other] += sign * weights[arc]
            if state[other] == _UNSEEN:
                seen[count], state[other] = other, _OUTSIDE
                count += 1
        best, gene = inner / total, -1
        least_links = (size >= _FREE) * min_density * size * (size + 1) / 2 / _GAIN - inner
        for other in seen[:count]:
            sign = 1 if state[other] == _OUTSIDE else -1
            if links[other] >= least_links if sign > 0 else size > 1:
                change = strengths[other] - links[other] + penalty
                after = (inner + sign * links[other]) / (total + sign * change)
                if after > best * _GAIN or (other < gene and after * _GAIN >= best):
                    best, gene = after, other
    touched = seen[:count]
    group = np.sort(touched[state[touched] == _INSIDE])
    state[touched], links[touched] = _UNSEEN, 0
    return group, inner
