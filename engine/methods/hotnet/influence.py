"""P among the scored genes, with each row's and column's strongest entries listed.

Scores scale whole columns of P, so these lists serve every permutation.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

from hotways.engine.data import Network
from hotways.engine.methods.hotnet.shortlists import Shortlists, list_length
from hotways.engine.methods.hotnet.walk import BLOCK, Known, Walk, transitions
from hotways.engine.workers import Workers

# Mirrored entries pass their errors on, so each column is solved well within the promised 1e-4.
_ERROR = 2e-5
# Beyond this ratio of weighted degrees, one of two mirrored entries may be too faint for float32.
_LEAST_MIRRORED_DEGREE = 1e-9


class Influence(NamedTuple):
    genes: NDArray[np.intp]  # positions in the network
    matrix: NDArray[np.float32]  # [j, i] is HEADROOM × P[i, j], and the diagonal is 0
    outgoing: Shortlists
    incoming: Shortlists


def influence_among(
    network: Network, beta: float, genes: NDArray[np.intp], workers: Workers
) -> Influence:
    """P among these genes, less those that lie on no cycle and so can join no cluster."""
    steps = transitions(network.adjacency)
    if network.directed:
        steps = _within_strong_components(steps)
        genes = genes[np.diff(steps.indptr)[genes] > 0]
    walk = Walk.over(steps, reversible=not network.directed)
    count, listed = len(genes), list_length(network, len(genes))
    matrix = np.empty((count, count), np.float32)
    outgoing, incoming = Shortlists.empty(count, listed), Shortlists.empty(count, listed)

    degrees = network.adjacency.sum(axis=0)[genes]
    degrees /= degrees.max(initial=0)
    # On an undirected network P[i, j] / degree[i] is symmetric, so the columns that are done give
    # those genes' rows of all later ones. With the hubs done first, few arcs are left to sweep.
    mirrors = not network.directed and degrees.min(initial=1) > _LEAST_MIRRORED_DEGREE
    degrees = degrees.astype(np.float32)

    def fill_columns(wave: tuple[int, float], block: range) -> np.ndarray:
        done, openness = wave
        part, known = slice(done + block.start, done + block.stop), None
        if mirrors:
            mass = _mirrored(matrix[:done, part], degrees[:done], degrees[part])
            known = Known(genes[:done], mass, openness)
        columns = walk.columns(beta, genes[part], genes, _ERROR, known)
        np.fill_diagonal(columns[part], 0)
        outgoing.fill(part, columns)
        _transpose(columns, matrix[part])
        return matrix[part]

    def list_rows(_: None, block: range) -> np.ndarray:
        part = slice(block.start, block.stop)
        incoming.fill(part, matrix[:, part].copy())
        return incoming.partners[part]

    workers.report("Walking the network", 0, count)
    quietly = Workers(workers.threads)
    for start, stop in pairwise(_waves(count) if mirrors else (0, count)):
        wave = start, _openness(steps, genes[:start])
        for block, _ in quietly.map("", fill_columns, wave, stop - start, BLOCK):
            workers.report("Walking the network", start + block.stop, count)
    for _ in workers.local().map("Ranking partners", list_rows, None, count, BLOCK):
        pass
    return Influence(genes, matrix, outgoing, incoming)


def _waves(count: int) -> list[int]:
    """Where each wave of columns starts, and the end. A wave's blocks are solved side by side.

    They do not depend on the number of threads, so neither does any result.
    """
    starts = [0]
    while starts[-1] < count:
        blocks = 2 * (1 + starts[-1] // (8 * BLOCK))
        starts.append(min(count, starts[-1] + blocks * BLOCK))
    return starts


def _openness(steps: sparse.csr_array, done: NDArray[np.intp]) -> float:
    is_open = np.ones(steps.shape[0])
    is_open[done] = 0
    return float(is_open @ (steps @ is_open) / is_open.sum())


def _within_strong_components(steps: sparse.csr_array) -> sparse.csr_array:
    """A walk that leaves a strong component never returns, so no cluster needs those arcs."""
    from scipy.sparse.csgraph import connected_components

    _, component = connected_components(steps, connection="strong")
    arcs = steps.tocoo()
    inner = component[arcs.row] == component[arcs.col]
    return sparse.csr_array((arcs.data[inner], (arcs.row[inner], arcs.col[inner])), steps.shape)


def _mirrored(
    entries: NDArray[np.float32], rows: NDArray[np.float32], columns: NDArray[np.float32]
) -> NDArray[np.float32]:
    mirrored = entries * rows[:, None]
    mirrored /= columns
    return mirrored


@njit(cache=True, nogil=True)
def _transpose(tall: NDArray[np.float32], wide: NDArray[np.float32]) -> None:
    """In tiles, which is several times faster than numpy's strided copy."""
    for start in range(0, len(tall), 16):
        for column in range(len(wide)):
            for row in range(start, min(start + 16, len(tall))):
                wide[column, np.uint64(row)] = tall[np.uint64(row), column]
