"""Bounds that rule most nodes out of the heaviest subgraph, by dual ascent (Wong, 1984).

The nodes are numbered by falling weight, and a subgraph's root is its first. Every other positive
node is either left out, and its weight lost, or joined to the root through the rim of any zone
around it. So it may spend its weight on such rims, as far as their nodes' costs go, and all that
is spent is surely lost. A negative node's slack is the part of its cost that nobody has paid.
"""

import heapq

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

Floats = NDArray[np.float64]


def ceilings_under(root: int, edges: sparse.csr_array, weights: Floats) -> Floats:
    """For each node, the most that a subgraph with this root can weigh if it needs that node."""
    slack, budgets = np.maximum(-weights, 0), weights[weights > 0]
    slack[:root], budgets[: root + 1] = np.inf, 0
    most = weights[root] + budgets.sum()
    most -= _spend(edges, root, budgets, slack)
    # A node that is needed lies on a path from the root to a positive one, and its slack is lost.
    arcs = sparse.csr_array((slack[edges.indices], edges.indices, edges.indptr), edges.shape)
    from_root = dijkstra(arcs, indices=root)
    from_positive = dijkstra(arcs, indices=np.arange(root, len(budgets)), min_only=True)
    slack[:root] = 0
    return most - from_root - from_positive + slack  # Both halves have counted the node's own.


def _spend(edges: sparse.csr_array, root: int, budgets: Floats, slack: Floats) -> float:
    """Lower `slack` and `budgets`, and return what was spent.

    A zone is a connected set of nodes with no slack, and pools their budgets. The zone with the
    shortest rim spends next, since that uses up least of the others' room.
    """
    queue, spent = [(0, node) for node in range(root + 1, len(budgets))], 0.0
    # Each zone's nodes and rim, as they were when it last spent.
    reached = {node: (np.array([node]), np.array([node])) for _, node in queue}
    while queue:
        _, payer = heapq.heappop(queue)
        zone_and_rim, rim = reached.pop(payer)
        if not budgets[payer]:
            continue
        seen = np.zeros(len(slack), bool)
        seen[zone_and_rim] = True
        while not seen[root] and len(paid := rim[slack[rim] == 0]):
            pooled = paid[(paid < len(budgets)) & (paid != payer)]
            budgets[payer] += budgets[pooled].sum()
            budgets[pooled] = 0
            beyond = np.concatenate([edges.indices[slice(*edges.indptr[n : n + 2])] for n in paid])
            beyond = np.unique(beyond[~seen[beyond]])
            seen[beyond] = True
            rim = np.append(rim[slack[rim] > 0], beyond)
        if seen[root]:
            continue
        if not queue or len(rim) <= 2 * queue[0][0]:
            step = slack[rim].min(initial=budgets[payer])
            slack[rim] -= step
            budgets[payer] -= step
            spent += step
        reached[payer] = np.flatnonzero(seen), rim
        heapq.heappush(queue, (len(rim), payer))
    return spent
