"""Keeps what depends on the network alone: in memory for a batch, and on disk for later runs."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import numba
import numpy as np
from llvmlite.binding import get_host_cpu_name
from numpy.typing import NDArray

from hotways.engine import cache
from hotways.engine.data import Names, Network
from hotways.engine.methods.hotnet.beta import balanced_beta
from hotways.engine.methods.hotnet.curves import by_falling_degree
from hotways.engine.methods.hotnet.influence import Influence, influence_among
from hotways.engine.methods.hotnet.shortlists import Shortlists
from hotways.engine.workers import Workers

# A smaller network is solved about as quickly as it is fetched.
_FEWEST_GENES_STORED = 2000
_SOLVERS = "beta.py", "influence.py", "shortlists.py", "walk.py"


class NetworkWork:
    def __init__(self, network: Network) -> None:
        self.network = network.largest_component()
        self.outside: Names = network.genes[self.network.positions(network.genes) < 0]
        # Whether a walk stays in memory for later runs on the same genes, or on some of them.
        self.keeps_walk = False
        self._betas: list[float | None] = []
        self._influence: tuple[float, NDArray[np.intp], Influence] | None = None

    def balanced_beta(self, workers: Workers) -> float | None:
        if not self._betas:
            (beta,) = self._stored(
                "β", lambda: [np.array([balanced_beta(self.network, workers) or 0.0])]
            )
            self._betas = [beta.item() or None]
        return self._betas[0]

    def has_walked(self, beta: float | None, genes: NDArray[np.intp]) -> bool:
        """Whether the cache has the walk among these genes, at this β or else the balanced one."""
        if len(genes) < max(len(self.network.genes), _FEWEST_GENES_STORED):
            return False
        if beta is None and cache.holds(self._key("β")):
            beta = self.balanced_beta(Workers())
        return cache.holds(self._key(f"the walk at β = {beta}"))

    def influence(self, beta: float, genes: NDArray[np.intp], workers: Workers) -> Influence:
        held = self._influence
        if held is None or held[0] != beta or not np.isin(genes, held[1]).all():
            held = self._influence = None  # Free the old matrix before making the new.
            genes = by_falling_degree(self.network, genes)
            held = beta, genes, self._solve(beta, genes, workers)
        self._influence = held if self.keeps_walk else None
        return held[2]

    def _solve(self, beta: float, genes: NDArray[np.intp], workers: Workers) -> Influence:
        """Only the walk among all genes is stored: every exome needs it, and it tells of none."""

        def arrays() -> list[np.ndarray]:
            found = influence_among(self.network, beta, genes, workers)
            return [found.genes, found.matrix, *found.outgoing, *found.incoming]

        whole = len(genes) == len(self.network.genes)
        solved, matrix, *lists = (
            self._stored(f"the walk at β = {beta}", arrays) if whole else arrays()
        )
        return Influence(solved, matrix, Shortlists(*lists[:2]), Shortlists(*lists[2:]))

    def _stored(self, what: str, compute: Callable[[], list[np.ndarray]]) -> list[np.ndarray]:
        if len(self.network.genes) < _FEWEST_GENES_STORED:
            return compute()
        label = f"{self.network.provenance.name}: {what}"
        return cache.remembered(self._key(what), label, compute)

    def _key(self, what: str) -> str:
        return cache.fingerprint(self._origin, what)

    @cached_property
    def _origin(self) -> str:
        """All that the arrays depend on, to the last bit: the edges, the code and the processor."""
        network = self.network
        code = [Path(__file__).with_name(name).read_bytes() for name in _SOLVERS]
        edges = network.tails, network.heads, network.weights, network.directed
        return cache.fingerprint(*edges, code, numba.__version__, get_host_cpu_name())
