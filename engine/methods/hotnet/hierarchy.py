"""The exact hierarchy of strongly connected components of S[i, j] = P[i, j] · w[j]."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hotways.engine.methods.hotnet.forest import spanning_rows
from hotways.engine.methods.hotnet.influence import Influence
from hotways.engine.methods.hotnet.walk import HEADROOM
from hotways.engine.methods.hotnet.widest_paths import (
    Arcs,
    Levels,
    Links,
    Scratch,
    split_around_pivots,
)


class Merges(NamedTuple):
    """One row for each merge, highest first. S from `tails` to `heads` is at least the level."""

    tails: NDArray[np.intp]  # positions in the network
    heads: NDArray[np.intp]
    levels: Levels


class Scale(NamedTuple):
    """The kernels work in float32, on weights and levels: scores and δ times a power of two
    that makes the most of its range."""

    exponent: int

    @classmethod
    def of(cls, scores: NDArray[np.float64]) -> "Scale":
        return cls(math.frexp(scores.max())[1])

    def weights(self, scores: NDArray[np.float64]) -> Levels:
        return (np.ldexp(scores, -self.exponent) * HEADROOM).astype(np.float32)

    def deltas(self, levels: Levels) -> NDArray[np.float64]:
        """To nine digits, which tell all levels apart, and which every program reads alike."""
        exact = np.ldexp(levels.astype(float) / HEADROOM**2, self.exponent)
        return np.array([float(f"{delta:.9g}") for delta in exact.tolist()])

    def level(self, delta: float) -> Levels:
        """The lowest level whose δ is at least this, in an array."""
        with np.errstate(over="ignore"):
            level = (np.ldexp([delta], -self.exponent) * HEADROOM**2).astype(np.float32)
        return level if self.deltas(level)[0] >= delta else np.nextafter(level, np.inf)


class PivotRace:
    """Finds the quickest rule for the first pivot. A curve is the same whichever is used.

    A good pivot is early in the large cluster, so it has a high score times `breadth`: how
    strongly it reaches many genes and they reach it, or how strongly it reaches a few. Which of
    these tells best depends on the network, and can halve the time.
    """

    # A rule's time is shared with so many free turns, so that one slow turn does not rule it out.
    _FREE_TURNS = 3

    def __init__(self, influence: Influence) -> None:
        out, into = (
            lists.strengths[:, [-1, lists.strengths.shape[1] // 4, 4]].T.astype(float)
            for lists in (influence.outgoing, influence.incoming)
        )
        self.breadths = np.array([out[0] * into[0], out[1] * np.sqrt(into[1]), out[2]])
        self._seconds, self._turns = np.zeros((2, len(self.breadths)))

    @contextmanager
    def turn(self) -> Iterator[NDArray[np.float64]]:
        rule = (self._seconds / (self._turns + self._FREE_TURNS)).argmin()
        start = time.perf_counter()
        yield self.breadths[rule]
        self._seconds[rule] += time.perf_counter() - start
        self._turns[rule] += 1


class HierarchyBuilder:
    """Builds hierarchies on one influence matrix and reuses its buffers, so one serves a thread.

    Weights come from `Scale.weights`, one for each gene of the influence.
    """

    def __init__(self, influence: Influence, race: PivotRace | None = None) -> None:
        self._influence = influence
        self._ones = np.ones(len(influence.genes), np.float32)
        self._scratch = Scratch.sized(*influence.outgoing.partners.shape)
        self._strongest = [
            lists.strengths[:, 0].copy() for lists in (influence.outgoing, influence.incoming)
        ]
        self._race = race or PivotRace(influence)

    def curve(self, weights: Levels, reach: Levels) -> None:
        """Set `reach[s]`, all zeros, to the highest level with a cluster of more than s genes."""
        with self._race.turn() as breadth:
            self._split(weights, breadth, reach, room=0)

    def merges(self, weights: Levels, reach: Levels) -> Merges:
        """The whole hierarchy. Sets `reach` as `curve` does."""
        genes, breadth = self._influence.genes, self._race.breadths[0]
        links, count = self._split(weights, breadth, reach, room=4 * len(genes))
        if count > len(links.genes):
            links, count = self._split(weights, breadth, reach, room=count)
        heads, tails, levels = links.genes[:count], links.partners[:count], links.levels[:count]
        # The links span every cluster, some twice over, so keep a forest of the highest.
        order = np.argsort(-levels, kind="stable")
        kept = order[spanning_rows(tails[order], heads[order], len(genes))]
        return Merges(genes[tails[kept]], genes[heads[kept]], levels[kept])

    def _split(
        self, weights: Levels, breadth: NDArray[np.float64], reach: Levels, room: int
    ) -> tuple[Links, int]:
        _, matrix, outgoing, incoming = self._influence
        links = Links(
            np.empty(room, np.uint32), np.empty(room, np.uint32), np.empty(room, np.float32)
        )
        scored = np.flatnonzero(weights > 0).astype(np.uint32)
        if len(scored) < 2:
            return links, 0
        pivot = int(scored[(weights[scored] * breadth[scored]).argmax()])
        flat, step = matrix.ravel(), len(matrix)
        forward = Arcs(flat, step, 1, weights, self._ones, incoming, self._strongest[1])
        backward = Arcs(flat, 1, step, self._ones, weights, outgoing, self._strongest[0])
        return links, split_around_pivots(
            forward, backward, scored, pivot, reach, links, self._scratch
        )
