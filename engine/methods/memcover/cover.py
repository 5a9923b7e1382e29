"""The greedy module cover, and the merging and overlapping that follow it.

Each pair of a module's genes scores its edge's weight less the threshold θ, so a pair with no
edge scores −θ. A module costs its size, less the sum of each gene's mean score with the others.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Floats = NDArray[np.float64]
# An edge far above θ would make a gene cost nothing or less, and its gain per cost meaningless.
LEAST_COST = 0.01
_DIGITS = 9  # Costs are compared to this many, so that rounding breaks no tie.


class Cover(NamedTuple):
    modules: list[list[int]]
    order: list[int]  # in which the genes were chosen


def cost(size: ArrayLike, inner: ArrayLike, threshold: float) -> Floats:
    """Of modules with these sizes, and these sums of their edges' weights."""
    size = np.asarray(size)
    return size - (2 * np.asarray(inner) / np.maximum(size - 1, 1) - threshold * size) * (size > 1)


def greedy_cover(
    weights: sparse.csr_array, altered: sparse.csr_array, threshold: float, times: int
) -> Cover:
    """Add the gene with most gain per cost until each patient is covered `times`, or cannot be."""
    by_patient = altered.T.tocsr()
    gains, wanted = np.diff(altered.indptr).astype(float), np.full(altered.shape[1], times)
    # Each gene's cost in the modules that it has an edge to, where that is below a new module's.
    offers: dict[int, dict[int, float]] = defaultdict(dict)
    costs, found = np.ones(len(gains)), Cover([], [])
    while gains[gene := int((gains / costs).round(_DIGITS).argmax())] > 0:
        own = offers[gene]
        number = min(own, key=lambda k: (own[k], k), default=len(found.modules))
        if not own:
            found.modules.append([])
        module = found.modules[number]
        module.append(gene)
        found.order.append(gene)
        patients = altered.indices[altered.indptr[gene] : altered.indptr[gene + 1]]
        wanted[patients] -= 1
        gains -= _sum_of_rows(by_patient, patients[wanted[patients] == 0].tolist())
        gains[gene] = -np.inf
        links = _sum_of_rows(weights, module)
        inner, near = links[module].sum() / 2, np.flatnonzero(links * (gains > 0))
        rises = cost(len(module) + 1, inner + links[near], threshold)
        rises = np.maximum(rises - cost(len(module), inner, threshold), LEAST_COST).round(_DIGITS)
        for other, rise in zip(near.tolist(), rises.tolist(), strict=True):
            if rise < 1:
                offers[other][number] = rise
            elif offers[other].pop(number, None) is None:
                continue
            costs[other] = min(offers[other].values(), default=1)
    return found


def merged(
    modules: list[list[int]], weights: sparse.csr_array, threshold: float
) -> list[list[int]]:
    """Merge the two modules that save most cost, while any do."""
    members = _membership(modules, weights.shape[0])
    links = (members @ weights @ members.T).tocoo()
    owners, modules = np.arange(len(modules)), [list(module) for module in modules]
    sizes, inner = np.diff(members.indptr), links.diagonal() / 2
    while True:
        first, second = owners[links.row], owners[links.col]
        apart = first < second
        pairs, which = np.unique((first * len(owners) + second)[apart], return_inverse=True)
        first, second = np.divmod(pairs, len(owners))
        together = inner[first] + inner[second] + np.bincount(which, links.data[apart])
        costs = cost(sizes, inner, threshold)
        savings = (
            costs[first] + costs[second] - cost(sizes[first] + sizes[second], together, threshold)
        )
        if not ((savings := savings.round(_DIGITS)) > 0).any():
            return [module for module in modules if module]
        best = savings.argmax()
        kept, gone = first[best], second[best]
        modules[kept], modules[gone] = modules[kept] + modules[gone], []
        sizes[kept], inner[kept], owners[owners == gone] = len(modules[kept]), together[best], kept


def overlapped(
    modules: list[list[int]], weights: sparse.csr_array, threshold: float
) -> list[list[int]]:
    """Each gene also joins one other module: the one whose cost per gene it lowers most.

    A module of one gene takes none, since any edge above θ would do.
    """
    members = _membership(modules, weights.shape[0])
    links = members @ weights
    sizes, inner = np.diff(members.indptr), links.multiply(members).sum(axis=1) / 2
    offers = (links - links.multiply(members)).tocoo()
    numbers, genes = offers.coords
    size, before = sizes[numbers], (cost(sizes, inner, threshold) / sizes)[numbers]
    after = cost(size + 1, inner[numbers] + offers.data, threshold) / (size + 1)
    savings = (before - after).round(_DIGITS)
    free, grown = members.sum(axis=0) > 0, [list(module) for module in modules]
    for k in np.lexsort((genes, numbers, -savings)):
        if savings[k] > 0 and size[k] > 1 and free[genes[k]]:
            grown[numbers[k]].append(int(genes[k]))
            free[genes[k]] = False
    return grown


def _sum_of_rows(matrix: sparse.csr_array, rows: list[int]) -> Floats:
    """As `matrix[rows].sum(axis=0)`, whose checks take ten times as long as the sum."""
    total = np.zeros(matrix.shape[1])
    for row in rows:
        own = slice(matrix.indptr[row], matrix.indptr[row + 1])
        total[matrix.indices[own]] += matrix.data[own]
    return total


def _membership(modules: list[list[int]], genes: int) -> sparse.csr_array:
    starts = np.cumsum([0, *map(len, modules)])
    entries = np.ones(starts[-1]), np.concatenate(modules), starts
    return sparse.csr_array(entries, (len(modules), genes))
