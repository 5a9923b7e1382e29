"""MEXCOwalk, from the user's files to a run."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import Field
from scipy import sparse

from hotways.engine.analysis import Estimate
from hotways.engine.analysis.sets import WITH_MUTATIONS, Found, SetsAnalysis
from hotways.engine.data import Network
from hotways.engine.errors import InputError
from hotways.engine.methods.hotnet.cost import walk_seconds
from hotways.engine.methods.hotnet.curves import by_falling_degree
from hotways.engine.methods.hotnet.hierarchy import Scale
from hotways.engine.methods.hotnet.influence import Influence, influence_among
from hotways.engine.methods.hotnet2.components import Components, hierarchy_of
from hotways.engine.methods.mexcowalk import METHOD
from hotways.engine.methods.mexcowalk.run import KEPT_GENES, modules_at
from hotways.engine.notes import Note, Setting
from hotways.engine.settings import Options
from hotways.engine.workers import Workers


class MEXCOwalkSettings(Options):
    total_size: int = Field(
        default=500, ge=1, title="Total size", description="How many genes the modules hold."
    )
    min_size: int = Field(
        default=3, ge=2, title="Smallest module", description="Drop components with fewer genes."
    )
    min_exclusivity: float = Field(
        default=0.7,
        ge=0,
        le=1,
        title="Least exclusivity θ",
        description="Drop an edge if the mean MEX of its genes' neighbourhoods is lower.",
    )
    beta: float = Field(
        default=0.4,
        ge=0.01,
        le=0.99,
        title="Restart probability β",
        description="The walk's restart probability. Higher keeps a gene's coverage nearer to it.",
    )


OPTIONS = (MEXCOwalkSettings, *WITH_MUTATIONS)


class MEXCOwalkAnalysis(SetsAnalysis):
    """Find modules by a walk on edges weighted by coverage and exclusivity. There is no test.

    run = hotways.mexcowalk("network.tsv", "mutations.maf", total_size=100)
    """

    METHOD = METHOD

    def __init__(self, network: Any, mutations: Any, **options: Any) -> None:
        super().__init__(network, mutations, **options)
        self.settings = MEXCOwalkSettings.pick(self.options)
        self._weighted = weighted(self.network, self.altered, self.settings.min_exclusivity)

    def estimate(self) -> Estimate:
        seconds, memory = super().estimate()
        genes = len(self._weighted.genes)
        walk = walk_seconds(self._weighted, self.settings.beta, genes)
        threads = Workers(self.compute.threads).thread_count
        return Estimate(seconds + 0.5 + walk / threads, memory + int(4.6 * genes**2))

    def find(self, workers: Workers) -> Found:
        settings, network = self.settings, self._weighted
        coverage = self.gene_scores[self.network.positions(network.genes)]
        genes = by_falling_degree(network, np.arange(len(network.genes)))
        influence = influence_among(network, settings.beta, genes, workers)
        workers.report("Cutting and splitting")
        hierarchy = hierarchy_of(network, influence, coverage)
        components = Components(hierarchy, settings.min_size)
        lowest = components.delta_for(max(KEPT_GENES, settings.total_size))
        arcs = _arcs_within(components.at(lowest), lowest, network, influence, coverage)
        delta = components.delta_for(settings.total_size)
        return Found(
            modules_at(components, arcs, delta),
            components.joins_at.index.tolist(),
            results={"delta": delta},
            description=[
                "Edges were weighted by coverage and exclusivity, and dropped below an "
                f"exclusivity of {settings.min_exclusivity:g}. The walk's restart probability was "
                f"{settings.beta:g}. Components of {settings.min_size} or more genes were taken "
                f"up to a total of {settings.total_size:,}, and the large ones split."
            ],
            tables={"hierarchy": hierarchy, "arcs": arcs},
        )


def weighted(network: Network, altered: sparse.csr_array, least: float) -> Network:
    """An edge weighs its genes' coverages times the mean MEX of their closed neighbourhoods."""
    counts = np.diff(altered.indptr)
    closed = network.neighbours + sparse.eye_array(len(counts), dtype=bool, format="csr")
    # In blocks, since a hub's neighbourhood covers nearly every patient.
    blocks = (closed[start : start + 500] @ altered for start in range(0, len(counts), 500))
    covered = np.concatenate([np.diff(block.indptr) for block in blocks])
    mex = covered / np.maximum(closed @ counts, 1)
    tails, heads, coverage = network.tails, network.heads, counts / altered.shape[1]
    mean = (mex[tails] + mex[heads]) / 2
    weights = np.where(mean.round(12) >= least, mean, 0) * coverage[tails] * coverage[heads]
    if not weights.any():
        raise InputError(
            "No edge joins two altered genes whose neighbourhoods are exclusive enough.",
            Note("Lower ", Setting("min_exclusivity"), "."),
        )
    return Network.from_codes(network.genes, tails, heads, weights)


def _arcs_within(
    components: list[list[str]],
    delta: float,
    network: Network,
    influence: Influence,
    coverage: NDArray[np.float64],
) -> pd.DataFrame:
    """The arcs of similarity δ or more, rounded exactly as the hierarchy's merges are."""
    scale = Scale.of(coverage)
    inside = network.positions(gene for genes in components for gene in genes)
    rows = np.flatnonzero(np.isin(influence.genes, inside))
    genes = influence.genes[rows]
    levels = influence.matrix[np.ix_(rows, rows)] * scale.weights(coverage[genes])[:, None]
    tails, heads = np.nonzero(levels >= scale.level(delta))
    names = network.genes[genes]
    deltas = scale.deltas(levels[tails, heads])
    return pd.DataFrame({"gene_a": names[tails], "gene_b": names[heads], "delta": deltas})
