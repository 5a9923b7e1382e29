"""HotNet2's two uses of random data: rewired networks choose δ, and shuffled scores test it."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from hotways.engine.data import Network
from hotways.engine.methods.hotnet.curves import by_falling_degree
from hotways.engine.methods.hotnet.hierarchy import HierarchyBuilder
from hotways.engine.methods.hotnet.influence import Influence, influence_among
from hotways.engine.methods.hotnet.rewiring import rewired
from hotways.engine.methods.hotnet.widest_paths import Levels
from hotways.engine.workers import Workers

# Each δ is the least at which a rewired network has no component larger than one of these.
LARGEST = np.array([5, 10, 15, 20])
# Components of at least each of these sizes are counted.
SIZES = np.arange(2, 11)
Counts = NDArray[np.int64]


class Rewirings(NamedTuple):
    network: Network
    beta: float
    weights: Levels  # for every gene of the network
    swap_attempts: int
    seed: int


class Shuffles(NamedTuple):
    influence: Influence
    weights: Levels  # for every gene of the network
    scored: NDArray[np.intp]
    levels: Levels
    seed: int


def rewired_levels(null: Rewirings, rewirings: range) -> Levels:
    """For each network and each of LARGEST, the highest level with a larger component, or 0."""
    genes = by_falling_degree(null.network, np.flatnonzero(null.weights))
    curves = np.zeros((len(rewirings), len(genes) + LARGEST[-1] + 1), np.float32)
    for curve, k in zip(curves, rewirings, strict=True):
        network = rewired(
            null.network, null.swap_attempts, np.random.default_rng([null.seed, 0, k])
        )
        influence = influence_among(network, null.beta, genes, Workers(threads=1))
        HierarchyBuilder(influence).curve(null.weights[influence.genes], curve)
    return curves[:, LARGEST]


def shuffled_counts(null: Shuffles, permutations: range) -> Counts:
    counts, weights = [], null.weights.copy()
    for k in permutations:
        random = np.random.default_rng([null.seed, 1, k])
        weights[null.scored] = random.permutation(null.weights[null.scored])
        counts.append(component_counts(null.influence, weights, null.levels))
    return np.array(counts)


def component_counts(influence: Influence, weights: Levels, levels: Levels) -> Counts:
    """For each level and each of SIZES, the number of components with at least that many genes."""
    weights, count = weights[influence.genes], len(influence.genes)
    # One graph holds a copy of the genes for each level, so one call finds all their components.
    starts, heads = _arcs_at(influence.matrix, *influence.outgoing, weights, levels)
    arcs = sparse.csr_array((np.ones(len(heads)), heads, starts), (len(starts) - 1,) * 2)
    labels = connected_components(arcs, connection="strong")[1]
    sizes = np.bincount(labels)
    level_of = np.empty(len(sizes), np.intp)
    level_of[labels] = np.arange(len(levels)).repeat(count)
    sizes, level_of = sizes[sizes > 1], level_of[sizes > 1]
    return np.array([(sizes[level_of == k, None] >= SIZES).sum(axis=0) for k in range(len(levels))])


def p_values(counts: Counts) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The p of each of the first row's counts, and the same adjusted for having looked at all.

    The adjustment sets it against each row's smallest p (Westfall and Young).
    """
    columns = counts.reshape(len(counts), -1).T
    p = np.array([len(own) - np.searchsorted(np.sort(own), own) for own in columns]) / len(counts)
    adjusted = (p.min(axis=0) <= p[:, :1]).mean(axis=1)
    return p[:, 0].reshape(counts.shape[1:]), adjusted.reshape(counts.shape[1:])


@njit(cache=True, nogil=True)
def _arcs_at(
    matrix: NDArray[np.float32],
    partners: NDArray[np.uint32],
    strengths: NDArray[np.float32],
    weights: Levels,
    levels: Levels,
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The arcs at or above each level. Node n's go to heads[starts[n] : starts[n + 1]]."""
    count = len(weights)
    starts, heads = np.zeros(len(levels) * count + 1, np.int32), []
    for copy, level in enumerate(levels):
        for gene, weight in enumerate(weights):
            # Few arcs are this strong, so nearly always the gene's short list has them all.
            if strengths[gene, -1] * weight >= level:
                for other in range(count):
                    if matrix[gene, other] * weight >= level:
                        heads.append(np.int32(copy * count + other))
            else:
                slot = 0
                while strengths[gene, slot] * weight >= level:
                    heads.append(np.int32(copy * count + partners[gene, slot]))
                    slot += 1
            starts[copy * count + gene + 1] = len(heads)
    return starts, np.array(heads)
