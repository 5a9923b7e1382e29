"""MEMCover, from the user's files to a run."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from pydantic import Field
from scipy import sparse

from hotways.engine import limits
from hotways.engine.analysis import Estimate
from hotways.engine.analysis.sets import WITH_MUTATIONS, Found, SetsAnalysis, confidences
from hotways.engine.methods.memcover import METHOD
from hotways.engine.methods.memcover.cover import greedy_cover, merged, overlapped
from hotways.engine.methods.memcover.exclusivity import exclusivity_p
from hotways.engine.settings import Published, Seeded
from hotways.engine.workers import Workers

# The paper's θ leaves this share of the edges above it.
_TOP_SHARE = 0.4


class MEMCoverSettings(Seeded):
    PUBLISHED: ClassVar[Mapping[str, Any]] = {"permutations": 10_000}

    cover: int = Field(
        default=15,
        ge=1,
        le=limits.GENES,
        title="Cover k",
        description="Add genes until each patient has this many altered, or all that they have.",
    )
    edge_threshold: float | None = Field(
        default=None,
        ge=0,
        le=1,
        title="Edge threshold θ",
        description="The weight above which an edge makes a module cheaper. Lower gives larger "
        "modules. If not given, 40% of the edges are above it.",
    )
    permutations: int = Field(
        default=200,
        ge=1,
        le=limits.PERMUTATIONS,
        title="Permutations",
        description="Shuffles of the cohort, which weigh each edge. The paper has 10,000.",
    )
    min_size: int = Field(
        default=1, ge=1, title="Smallest module", description="Drop modules with fewer genes."
    )


OPTIONS = (MEMCoverSettings, Published, *WITH_MUTATIONS)


class MEMCoverAnalysis(SetsAnalysis):
    """Cover every patient many times with modules of mutually exclusive genes. There is no test.

    run = hotways.memcover("network.tsv", "mutations.maf", cover=5)
    """

    METHOD = METHOD

    def estimate(self) -> Estimate:
        seconds, memory = super().estimate()
        alterations, edges = self.mutations.altered.nnz, len(self.network.tails)
        words = len(self.mutations.patients) // 64 + 1
        each = 3e-8 * alterations + 2.5e-10 * (words + 10) * edges
        shuffles = each * MEMCoverSettings.pick(self.options).permutations
        threads = Workers(self.compute.threads).thread_count
        each_thread = 8 * words * len(self.network.genes) + 15 * alterations + 20 * edges
        memory += 100 * alterations + threads * each_thread
        return Estimate(seconds + 0.4 + shuffles / threads, memory)

    def find(self, workers: Workers) -> Found:
        settings, altered = MEMCoverSettings.pick(self.options), self.altered
        weights = self.edge_weights(settings, workers)
        threshold = settings.edge_threshold
        if threshold is None:
            threshold = float(np.quantile(weights.data, 1 - _TOP_SHARE))
        workers.report("Covering the patients")
        modules, order = greedy_cover(weights, altered, threshold, settings.cover)
        modules = overlapped(merged(modules, weights, threshold), weights, threshold)
        modules = [module for module in modules if len(module) >= settings.min_size]
        kept = {gene for module in modules for gene in module}
        return Found(
            self.named(modules),
            self.named([filter(kept.__contains__, order)])[0],
            results={"edge_threshold": threshold},
            description=[
                "Each edge weighed the mean of its confidence and its genes' exclusivity in "
                f"{settings.permutations:,} shuffles of the cohort. Modules were built at an edge "
                f"threshold of {threshold:.3g} to cover each patient {settings.cover} times, and "
                "were then merged and let overlap."
            ],
        )

    def edge_weights(self, settings: MEMCoverSettings, workers: Workers) -> sparse.csr_array:
        """The mean of the confidence and of −log p, as a share of the most that it could be."""
        network, permutations = self.network, settings.permutations
        p = exclusivity_p(network, self.altered, permutations, settings.seed, workers)
        pairs, shape = (network.tails, network.heads), network.adjacency.shape
        exclusivity = sparse.csr_array((-np.log(p) / np.log(1 + permutations), pairs), shape)
        return (confidences(network) + exclusivity.maximum(exclusivity.T)) / 2
