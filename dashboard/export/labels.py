"""Finds room for genes' names around their nodes. Lengths are in points, and y runs down."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Beneath the node as on screen, and then above, beside, and off to one side.
_SIDES = np.array(
    [(0, 1), (0, -1), (1, 0), (-1, 0)]
    + [(x, y) for shift in (0.4, 0.75, 1) for y in (1, -1) for x in (shift, -shift)]
)
_SIDE_COSTS = np.array([0, 0.2, 0.3, 0.35, *np.repeat([0.5, 0.9, 1.5], 4)])
_TOWARD = np.where(np.abs(_SIDES) == 1, _SIDES, 0)
_TOWARD = _TOWARD / np.hypot(*_TOWARD.T)[:, None]
_LEADER_LENGTHS = (3, 6, 10, 16)
_DISTANCES = np.array([0, *_LEADER_LENGTHS])[:, None, None]
_LEADER_ROOM = 0.75 * np.array([-1, -1, 1, 1])
_GAP = 0.5
# A name near another node could be taken for that node's: the least distance, and a safe one.
_APART, _SAFE = 1.5, 5
# The cost of covering one point's length of edge. Each point of clearance below _SAFE costs 1.
_COVERING = 0.2
# So many of the first genes are named even if that covers later nodes.
_ALWAYS_NAMED = 20


class Labels(NamedTuple):
    """A row for each node, NaN where it has no label or no leader."""

    # The left, top, right and bottom of the text.
    boxes: Floats
    # Where the line ends that ties a distant label to its node.
    leaders: Floats

    @property
    def named(self) -> NDArray[np.bool_]:
        return np.isfinite(self.boxes[:, 0])


def place_labels(
    points: Floats,
    radii: Floats,
    sizes: Floats,
    edges: np.ndarray,
    area: tuple[float, float],
    leaders: bool,
) -> Labels:
    """Labels of these sizes, clear of each other and of the nodes. Earlier nodes choose first."""
    board = _Board(points, radii, sizes, edges, area)
    for node in range(len(points)):
        if board.place_beside(node) or board.make_way(node) or not leaders:
            continue
        if not board.place_apart(node) and node < _ALWAYS_NAMED:
            board.place_apart(node, avoiding=_ALWAYS_NAMED)
    return Labels(board.boxes, board.leaders)


class _Surroundings(NamedTuple):
    """What stays the same around a node, wherever the other labels go."""

    # The other nodes that its label could come near, and how far that is.
    near: NDArray[np.intp]
    reach: float
    # A box for each of the _DISTANCES and _SIDES, and how far each is from the nearest of `near`.
    spots: Floats
    clearance: Floats


class _Board:
    """The labels placed so far. Each way of placing one says whether it found room."""

    def __init__(
        self,
        points: Floats,
        radii: Floats,
        sizes: Floats,
        edges: np.ndarray,
        area: tuple[float, float],
    ):
        self.points, self.radii, self.sizes, self.area = points, radii, sizes, np.array(area)
        self.boxes, self.leaders = np.full((len(points), 4), np.nan), np.full(points.shape, np.nan)
        # Small boxes along the leaders, which labels and other leaders must keep off.
        self.lines = np.empty((0, 4))
        self.ink = _summed_ink(points[edges], self.area)
        self._surroundings = cache(self._survey)

    def place_beside(self, node: int) -> bool:
        around = self._surroundings(node)
        spots, clearance = around.spots[0], around.clearance[0]
        if not (free := clearance > _APART).any():
            return False
        free &= self._vacant(spots)
        merit = np.minimum(clearance, _SAFE) - _SIDE_COSTS - _COVERING * self._covered(spots)
        return self._take(node, spots, np.where(free, merit, -np.inf))

    def make_way(self, node: int) -> bool:
        """Move the one label that is in the way to another side of its own node."""
        around = self._surroundings(node)
        spots = around.spots[0][around.clearance[0] > _APART]
        spots = spots[self._allowed(spots)]
        for spot, blocking in zip(spots, _overlap(spots, self.boxes), strict=True):
            other = int(blocking.argmax())
            if blocking.sum() == 1 and np.isnan(self.leaders[other, 0]):
                was = self.boxes[other].copy()
                self.boxes[node], self.boxes[other] = spot, np.nan
                if self.place_beside(other):
                    return True
                self.boxes[node], self.boxes[other] = np.nan, was
        return False

    def place_apart(self, node: int, avoiding: int | None = None) -> bool:
        """On the shortest leader that crosses no other, and clear of the first `avoiding` nodes."""
        near, reach, spots, clearance = self._surroundings(node)
        near = near[near < avoiding] if avoiding else near
        free = (self._clearance(spots, near, reach) if avoiding else clearance) > _APART
        free[free] = self._vacant(spots[free])
        for at, length in enumerate(_LEADER_LENGTHS, 1):
            sides = np.argsort(-clearance[at], kind="stable")
            for side in sides[free[at, sides]]:
                steps = self.radii[node] + np.arange(1, length + 0.1)[:, None]
                line = np.tile(self.points[node] + steps * _TOWARD[side], 2)
                if self._clearance(line, near, reach).min() > 0 and self._vacant(line).all():
                    self.boxes[node], self.leaders[node] = spots[at, side], line[-1, :2]
                    self.lines = np.concatenate([self.lines, line + _LEADER_ROOM])
                    return True
        return False

    def _take(self, node: int, spots: Floats, merit: Floats) -> bool:
        if np.isfinite(merit.max()):
            self.boxes[node] = spots[merit.argmax()]
        return bool(np.isfinite(merit.max()))

    def _survey(self, node: int) -> _Surroundings:
        reach = self.sizes[node, 0] + _LEADER_LENGTHS[-1] + 2 * self.radii.max() + _SAFE + _GAP
        across, down = np.abs(self.points - self.points[node]).T
        near = np.flatnonzero((across < reach) & (down < reach))
        near = near[near != node]
        half, distances = self.sizes[node] / 2, self.radii[node] + _GAP + _DISTANCES
        centres = self.points[node] + _TOWARD * distances + _SIDES * half
        spots = np.concatenate([centres - half, centres + half], axis=-1)
        return _Surroundings(near, reach, spots, self._clearance(spots, near, reach))

    def _clearance(self, spots: Floats, nodes: NDArray[np.intp], most: float) -> Floats:
        """How far each spot is from the nearest of these nodes."""
        left, top, right, bottom = (spots[..., side, None] for side in range(4))
        x, y = self.points[nodes].T
        across = x - np.minimum(np.maximum(x, left), right)
        down = y - np.minimum(np.maximum(y, top), bottom)
        return (np.hypot(across, down) - self.radii[nodes]).min(axis=-1, initial=most)

    def _covered(self, spots: Floats) -> Floats:
        """The length of edges under each spot."""
        left, top, right, bottom = np.clip(spots, 0, np.tile(self.area, 2)).astype(int).T
        ink = self.ink
        return ink[right, bottom] - ink[left, bottom] - ink[right, top] + ink[left, top]

    def _allowed(self, spots: Floats) -> NDArray[np.bool_]:
        inside = ((spots[:, :2] >= 0) & (spots[:, 2:] <= self.area)).all(axis=1)
        return np.logical_and(inside, ~_overlap(spots, self.lines).any(axis=1))

    def _vacant(self, spots: Floats) -> NDArray[np.bool_]:
        return self._allowed(spots) & ~_overlap(spots, self.boxes).any(axis=1)


def _overlap(spots: Floats, boxes: Floats) -> NDArray[np.bool_]:
    left, top, right, bottom = spots.T[:, :, None]
    across = (left < boxes[:, 2]) & (right > boxes[:, 0])
    return across & (top < boxes[:, 3]) & (bottom > boxes[:, 1])


def _summed_ink(segments: Floats, area: Floats) -> Floats:
    """At [x, y], the length of the segments that lies above and left of that point."""
    starts, spans = segments[:, 0], segments[:, 1] - segments[:, 0]
    steps = np.linspace(0, 1, 64)[:, None, None]
    cells = np.rint(starts + steps * spans).astype(int).reshape(-1, 2)
    ink = np.zeros(area.astype(int) + 2)
    np.add.at(ink, tuple(cells.T), np.tile(np.hypot(*spans.T) / len(steps), len(steps)))
    return ink.cumsum(axis=0).cumsum(axis=1)
