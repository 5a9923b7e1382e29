"""ClusterONE, from the user's network to a run."""

import numpy as np
from pydantic import Field

from hotways.engine.analysis import Estimate
from hotways.engine.analysis.sets import WITH_NETWORK, Found, SetsAnalysis, confidences
from hotways.engine.methods.clusterone import METHOD
from hotways.engine.methods.clusterone.groups import (
    cohesiveness,
    grown_groups,
    merged,
    usual_density,
)
from hotways.engine.settings import Options
from hotways.engine.workers import Workers


class ClusterONESettings(Options):
    min_size: int = Field(
        default=3, ge=2, title="Smallest module", description="Drop groups with fewer genes."
    )
    min_density: float | None = Field(
        default=None,
        ge=0,
        le=1,
        title="Least density",
        description="Drop sparser groups. If not given: 0.3 with weights, and else 0.5, or "
        "0.6 if the network's transitivity is below 0.1.",
    )
    penalty: float = Field(
        default=2,
        ge=0,
        title="Penalty",
        description="Extra boundary weight for each gene, which stands for interactions that are "
        "not yet known.",
    )
    max_overlap: float = Field(
        default=0.8,
        gt=0,
        le=1,
        title="Overlap to merge at",
        description="Merge groups whose overlap score is this or more.",
    )


OPTIONS = (ClusterONESettings, *WITH_NETWORK)


class ClusterONEAnalysis(SetsAnalysis):
    """Find dense, overlapping groups of genes in the network alone. There is no test.

    run = hotways.clusterone("network.tsv")
    """

    METHOD = METHOD

    def estimate(self) -> Estimate:
        """Most goes on counting triangles, by way of the paths of two edges."""
        seconds, memory = super().estimate()
        edges = len(self.network.tails)
        paths = edges**2 // len(self.network.genes)
        return Estimate(seconds + 0.1 + 5e-7 * edges + 1e-8 * paths, memory + 6 * paths)

    def find(self, workers: Workers) -> Found:
        settings, weights = ClusterONESettings.pick(self.options), confidences(self.network)
        least = usual_density(weights) if settings.min_density is None else settings.min_density
        workers.report("Growing groups")
        modules = []
        if groups := list(grown_groups(weights, settings.penalty, least, settings.min_size)):
            members = merged(groups, len(self.network.genes), settings.max_overlap)
            quality = cohesiveness(members, weights, settings.penalty).round(9)
            modules = members[np.argsort(-quality, kind="stable")].tolil().rows
        return Found(
            self.named(modules),
            results={"min_density": least},
            description=[
                f"Groups were grown with a penalty of {settings.penalty:g}, kept if they had "
                f"{settings.min_size} or more genes and a density of at least {least:g}, and "
                f"merged at an overlap score of {settings.max_overlap:g}."
            ],
        )
