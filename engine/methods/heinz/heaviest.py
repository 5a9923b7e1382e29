"""The connected subgraph of highest total weight, by integer programming.

Cheap bounds first rule out most nodes. The programme on the others starts without most of what
makes a choice connected, so its optimum is an upper bound. Each round adds separators that cut off
the last optimum, and joins its pieces into a real subgraph. It ends when the two totals meet.
Fractions of nodes are allowed while that still finds separators, since such rounds are quick and
usually leave no gap.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse.csgraph import breadth_first_order, connected_components, dijkstra, maximum_flow

from hotways.engine.methods.heinz.ascent import ceilings_under

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Nodes = NDArray[np.intp]
_TOLERANCE = 1e-6
# Flows are whole numbers, so a node's share is counted in these parts.
_PARTS = 10**5
# A fractional optimum is cut off only where it falls short by this much.
_SHORTFALL = 0.01
_FIRST_NODES = 100


class Heaviest(NamedTuple):
    members: Mask
    total: float
    bound: float  # No connected subgraph is heavier.

    @property
    def is_exact(self) -> bool:
        return self.bound - self.total <= _TOLERANCE * max(self.bound, 1)

    def improved(self, other: "Heaviest | None" = None, bound: float = np.inf) -> "Heaviest":
        """The heavier of the two subgraphs, with the lower of this one's bound and `bound`."""
        best = other if other and other.total > self.total else self
        return best._replace(bound=float(max(best.total, min(self.bound, bound))))


def heaviest(
    edges: sparse.csr_array,
    weights: Floats,
    seconds: float,
    each_round: Callable[[], None] = lambda: None,
) -> Heaviest:
    """`edges` is boolean and symmetric. Without a positive weight, the subgraph is empty."""
    if not (weights > 0).any():
        return Heaviest(np.zeros(len(weights), bool), 0, 0)
    deadline = time.monotonic() + seconds
    node_of, edges, weights = _contracted(edges, weights)
    best = _joined(edges, weights, (weights > 0).astype(float))
    ceilings = _ceilings(edges, weights, best.total, deadline, each_round)
    best = best.improved(bound=ceilings.max())
    # The most promising nodes are tried first. What they give rules out more of the others.
    count = _FIRST_NODES
    while not best.is_exact and (left := deadline - time.monotonic()) > 0:
        least = max(np.sort(ceilings)[-count:][0], best.total)
        tried = ceilings >= least - _TOLERANCE
        elsewhere = ceilings[~tried].max(initial=0)
        seconds = left if elsewhere <= best.total else left / 2
        found = _programmed(edges[tried][:, tried], weights[tried], seconds, each_round)
        members = np.zeros(len(weights), bool)
        members[tried] = found.members
        best = best.improved(found._replace(members=members), max(found.bound, elsewhere))
        count = 4 * int(tried.sum())
    return best._replace(members=best.members[node_of])


def _ceilings(
    edges: sparse.csr_array,
    weights: Floats,
    to_beat: float,
    deadline: float,
    each_round: Callable[[], None],
) -> Floats:
    """No subgraph that needs a node weighs more than its ceiling, or else than `to_beat`."""
    ceilings, positive = np.zeros(len(weights)), weights[weights > 0]
    for root in range(len(positive)):
        each_round()
        if (most := positive[root:].sum()) <= to_beat:
            break
        if time.monotonic() > deadline:
            return np.maximum(ceilings, most)
        ceilings = np.maximum(ceilings, ceilings_under(root, edges, weights))
    return ceilings


def _programmed(
    edges: sparse.csr_array, weights: Floats, seconds: float, each_round: Callable[[], None]
) -> Heaviest:
    deadline, programme = time.monotonic() + seconds, _Programme(edges, weights)
    best, whole = _joined(edges, weights, (weights > 0).astype(float)), False
    while not best.is_exact and (left := deadline - time.monotonic()) > 0:
        each_round()
        shares, roots, bound = programme.solve(left, whole)
        best = best.improved(_joined(edges, weights, shares) if shares.any() else None, bound)
        if shares.any() and not best.is_exact:
            whole = not programme.cut_off(shares, roots)
    return best


def _contracted(edges: sparse.csr_array, weights: Floats) -> tuple[Nodes, sparse.csr_array, Floats]:
    """Positive neighbours are taken together or not at all, so they become one node.

    The nodes are then numbered by falling weight.
    """
    positive = sparse.diags_array((weights > 0).astype(float))
    inner = positive @ edges @ positive
    inner.eliminate_zeros()
    node_of = connected_components(inner, directed=False)[1]
    node_of = np.argsort(np.argsort(-np.bincount(node_of, weights), kind="stable"))[node_of]
    arcs = edges.tocoo()
    tails, heads = node_of[arcs.row], node_of[arcs.col]
    kept, shape = tails != heads, (node_of.max() + 1,) * 2
    edges = sparse.csr_array((kept[kept], (tails[kept], heads[kept])), shape)
    return node_of, edges, np.bincount(node_of, weights).astype(float)


def _joined(edges: sparse.csr_array, weights: Floats, shares: Floats) -> Heaviest:
    """The best part of a tree of cheapest paths, on which a node costs its share less."""
    costs = (1 - shares) * np.maximum(-weights, 0) + _TOLERANCE
    arcs = sparse.csr_array((costs[edges.indices], edges.indices, edges.indptr), edges.shape)
    distances, parents = dijkstra(arcs, indices=shares.argmax(), return_predecessors=True)
    downward = np.argsort(distances)[: np.isfinite(distances).sum()]
    gains = weights.copy()
    for node in downward[:0:-1].tolist():
        gains[parents[node]] += max(gains[node], 0)
    top = downward[gains[downward].argmax()]
    members = np.arange(len(weights)) == top
    for node in downward[1:][gains[downward[1:]] > 0].tolist():
        members[node] |= members[parents[node]]
    return Heaviest(members, float(gains[top]), float(weights[weights > 0].sum()))


class _Programme:
    """Has a variable for each node, and for each positive node i one more: whether the root is
    among the nodes up to i. The root is the first node that is chosen, so the heaviest."""

    def __init__(self, edges: sparse.csr_array, weights: Floats) -> None:
        self.edges, self.weights, self.positives = edges, weights, int((weights > 0).sum())
        self._rows: list[tuple[Nodes, Nodes]] = []  # The first's sum is at most the second's.
        self._require([len(weights)], [0])
        for node in range(self.positives):
            rooted = len(weights) + node
            self._require([node], [rooted])
            if node:
                self._require([rooted - 1], [rooted])
                self._require([rooted], [rooted - 1, node])
                self._separate(node, np.array([node]))

    def solve(self, seconds: float, whole: bool) -> tuple[Floats, Floats, float]:
        """Each node's share of the subgraph, each positive one's of the root, and the bound."""
        nodes = len(self.weights)
        sides = [side for row in self._rows for side in row]
        which = np.repeat(np.arange(len(sides)), [len(side) for side in sides])
        # A negative node that is in no row would never be chosen, so it is left out.
        used, columns = np.unique(np.concatenate(sides), return_inverse=True)
        matrix = sparse.csr_array((1.0 - 2 * (which % 2), (which // 2, columns)))
        found = milp(
            -np.append(self.weights, np.zeros(self.positives))[used],
            integrality=np.full(len(used), int(whole)),
            bounds=Bounds(0, 1),
            constraints=LinearConstraint(matrix, ub=0),
            options={"time_limit": seconds, "mip_rel_gap": _TOLERANCE / 10},
        )
        values, bound = np.zeros(nodes + self.positives), np.inf
        if found.x is not None and (whole or found.success):
            values[used] = found.x.round(6).clip(0, 1)
            bound = -(found.mip_dual_bound if whole else found.fun)
        return values[:nodes], np.diff(values[nodes:], prepend=0), bound

    def cut_off(self, shares: Floats, roots: Floats) -> bool:
        """Add rows that this optimum breaks, and say whether there were any."""
        before = len(self._rows)
        # A negative node is only worth having between two others.
        for node in np.flatnonzero(
            (2 * shares > self.edges @ shares + _SHORTFALL) & (self.weights < 0)
        ):
            self._require([node, node], self.edges[[node]].indices)
        # A node's share must be able to flow to the root. Each node is split into an entrance and
        # an exit, with its share as the room between them.
        nodes = np.flatnonzero(shares)
        count, links = len(nodes), self.edges[nodes][:, nodes] * 2.0
        to_root = np.append(roots, np.zeros(len(shares)))[nodes, None]
        inside = sparse.diags_array(shares[nodes])
        room = sparse.block_array([[None, inside, None], [links, None, to_root]], format="csr")
        room.resize(2 * count + 1, 2 * count + 1)
        room = (room * _PARTS).astype(np.int32)
        for at, node in reversed(list(enumerate(nodes[nodes < self.positives]))):
            # Only this node and those before it can be its root.
            room.data[room.indptr[count + at + 1] :] *= (
                room.indices[room.indptr[count + at + 1] :] < count
            )
            flow = maximum_flow(room, count + at, 2 * count)
            if flow.flow_value < (shares[node] - _SHORTFALL) * _PARTS:
                reached = breadth_first_order(room > flow.flow, count + at, True, False)
                self._separate(node, nodes[reached[reached >= count] - count])
        return len(self._rows) > before

    def _separate(self, node: int, zone: Nodes) -> None:
        """A node is chosen only with one on the rim of a zone around it, or with the root inside.

        The same holds once the zone has taken in the rim's nodes that touch no other positive
        node, and that rules out the many ways of reaching one step out and no further.
        """
        rim = np.setdiff1d(self.edges[zone].indices, zone)
        elsewhere = np.arange(len(self.weights)) < self.positives
        elsewhere[zone] = False
        idle = rim[~(self.edges[rim] @ elsewhere) & ~elsewhere[rim]]
        wider = np.union1d(zone, idle)
        rims = [rim, np.setdiff1d(self.edges[wider].indices, wider)] if len(idle) else [rim]
        roots = zone[zone <= node]
        rooted, earlier = len(self.weights) + roots, len(self.weights) + roots[roots > 0] - 1
        for separator in rims:
            self._require(np.append(earlier, node), np.append(separator, rooted))

    def _require(self, lesser: ArrayLike, greater: ArrayLike) -> None:
        self._rows.append((np.array(lesser), np.array(greater)))
