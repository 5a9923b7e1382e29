"""The curves of the largest cluster's size: the observed one, and those of the permutations."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hotways.engine.data import Network
from hotways.engine.methods.hotnet import nulls
from hotways.engine.methods.hotnet.hierarchy import HierarchyBuilder, Merges, PivotRace, Scale
from hotways.engine.methods.hotnet.influence import Influence
from hotways.engine.methods.hotnet.rewiring import attempts_needed
from hotways.engine.methods.hotnet.settings import HotNetSettings
from hotways.engine.methods.hotnet.widest_paths import Levels
from hotways.engine.shuffles.bins import Bins, narrow_bins, sized_bins
from hotways.engine.workers import Workers

_SHUFFLES_PER_CHUNK = 20


class ScoredGenes(NamedTuple):
    """The genes that take part, by falling degree, which is the best order for a cache."""

    positions: NDArray[np.intp]  # in the network
    scale: Scale
    gene_weights: Levels  # for every gene of the network

    @classmethod
    def of(
        cls, network: Network, positions: NDArray[np.intp], scores: NDArray[np.float64]
    ) -> "ScoredGenes":
        scale = Scale.of(scores)
        weights = np.zeros(len(network.genes), np.float32)
        weights[positions] = scale.weights(scores)
        return cls(by_falling_degree(network, positions), scale, weights)

    @property
    def positive(self) -> NDArray[np.intp]:
        return self.positions[self.gene_weights[self.positions] > 0]

    def needing_columns(self, settings: HotNetSettings) -> NDArray[np.intp]:
        """A gene with score 0 needs its column of P only if a shuffle can hand it another."""
        scores_move = settings.permutations and settings.null != "network"
        return self.positions if scores_move else self.positive


def by_falling_degree(network: Network, genes: NDArray[np.intp]) -> NDArray[np.intp]:
    return genes[np.lexsort((genes, -network.degrees[genes]))]


def observed_hierarchy(influence: Influence, scored: ScoredGenes) -> tuple[Merges, Levels]:
    """The merges, and the curve of the largest cluster's size."""
    curve = np.zeros(len(scored.positive), np.float32)
    merges = HierarchyBuilder(influence).merges(scored.gene_weights[influence.genes], curve)
    return merges, curve


def degree_bins(network: Network, scored: ScoredGenes, settings: HotNetSettings) -> Bins:
    degrees = network.degrees[scored.positions]
    if settings.null != "degree":
        return np.zeros(len(degrees), np.intp)
    return sized_bins(degrees, settings.bin_size) if settings.bin_size else narrow_bins(degrees)


def permuted_curves(
    network: Network,
    beta: float,
    influence: Influence,
    scored: ScoredGenes,
    bins: Bins,
    settings: HotNetSettings,
    workers: Workers,
) -> Iterator[Levels]:
    """A curve for each permutation, in blocks of rows. Scores move within `bins`."""
    if not settings.permutations:
        return
    task: Callable[[Any, range], Levels]
    null: Any
    if settings.null == "network":
        task, chunk_size = nulls.edge_shuffle_curves, 1
        attempts = attempts_needed(network)
        null = nulls.EdgeShuffle(
            network, beta, scored.positive, scored.gene_weights, attempts, settings.seed
        )
    else:
        task, chunk_size = nulls.score_shuffle_curves, _SHUFFLES_PER_CHUNK
        order = np.argsort(-bins, kind="stable")
        rising, positions = -bins[order], scored.positions[order]
        places = np.full(len(network.genes), -1)
        places[positions] = np.arange(len(positions))
        null = nulls.ScoreShuffle(
            influence,
            PivotRace(influence),
            scored.gene_weights[positions],
            np.searchsorted(rising, rising),
            places[influence.genes],
            settings.seed,
        )
    for _, curves in workers.map("Permutations", task, null, settings.permutations, chunk_size):
        yield curves
