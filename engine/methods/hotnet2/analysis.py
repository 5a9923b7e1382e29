"""HotNet2, from the user's files to a run."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from pydantic import Field

from hotways.engine import limits
from hotways.engine.analysis import Estimate
from hotways.engine.analysis.sets import WITH_SCORES, Found, SetsAnalysis
from hotways.engine.errors import InputError
from hotways.engine.methods.hotnet.cost import walk_seconds
from hotways.engine.methods.hotnet.curves import by_falling_degree
from hotways.engine.methods.hotnet.hierarchy import Scale
from hotways.engine.methods.hotnet.influence import Influence, influence_among
from hotways.engine.methods.hotnet.rewiring import attempts_needed
from hotways.engine.methods.hotnet.widest_paths import GROUND, Levels
from hotways.engine.methods.hotnet2 import METHOD, nulls
from hotways.engine.methods.hotnet2.components import Components, hierarchy_of
from hotways.engine.notes import Note, Setting
from hotways.engine.settings import Published, Seeded
from hotways.engine.significance import SIGNIFICANT
from hotways.engine.workers import Workers

# Each rewired network in hand holds a whole walk, so no more than these are solved at once.
_MOST_WALKS = 2
_LAX_TEST = (
    "HotNet2's test shuffles scores among all genes, so scores that merely follow degree or "
    "gene length can pass it."
)


class HotNet2Settings(Seeded):
    PUBLISHED: ClassVar[Mapping[str, Any]] = {"rewirings": 100}

    beta: float = Field(
        default=0.4,
        ge=0.01,
        le=0.99,
        title="Restart probability β",
        description="The walk's restart probability. Higher keeps a score nearer its gene.",
    )
    rewirings: int = Field(
        default=20,
        ge=1,
        le=limits.PERMUTATIONS,
        title="Rewired networks",
        description="How many rewired networks choose the thresholds. The paper has 100.",
    )
    permutations: int = Field(
        default=1000,
        ge=0,
        le=limits.PERMUTATIONS,
        title="Permutations",
        description="Shuffles of the scores. More allow a smaller p, and 0 makes no test.",
    )
    min_size: int = Field(
        default=3, ge=2, title="Smallest module", description="Drop components with fewer genes."
    )
    total_size: int | None = Field(
        default=None,
        ge=1,
        title="Total size",
        description="Cut where the modules hold this many genes, with no rewiring and no test.",
    )


OPTIONS = (HotNet2Settings, Published, *WITH_SCORES)


class HotNet2Analysis(SetsAnalysis):
    """Find components of high-scoring, closely connected genes, and test their number.

    run = hotways.hotnet2("network.tsv", "scores.tsv")
    run.summary.p_value, run.modules
    """

    METHOD = METHOD

    def __init__(self, network: Any, scores: Any, **options: Any) -> None:
        super().__init__(network, scores, **options)
        settings = self.settings = HotNet2Settings.pick(self.options)
        self._values = np.nan_to_num(self.gene_scores)
        self._rewirings = 0 if settings.total_size else settings.rewirings
        self._permutations = 0 if settings.total_size else settings.permutations
        # A gene with score 0 needs its column of P only if a shuffle can hand it another.
        needed = self.gene_scores >= 0 if self._permutations else self._values > 0
        self._genes = by_falling_degree(self.network, np.flatnonzero(needed))

    def estimate(self) -> Estimate:
        seconds, memory = super().estimate()
        threads = Workers(self.compute.threads).thread_count
        at_once = min(threads, _MOST_WALKS)
        positive, edges = int(np.count_nonzero(self._values)), len(self.network.tails)
        walk = partial(walk_seconds, self.network, self.settings.beta)
        seconds += (walk(len(self._genes)) + 1e-7 * self._permutations * len(self._genes)) / threads
        seconds += self._rewirings * (walk(positive) + 2e-6 * edges) / at_once
        cells = max(len(self._genes) ** 2, at_once * positive**2 * bool(self._rewirings))
        return Estimate(seconds + 0.4, memory + int(4.6 * cells))

    def find(self, workers: Workers) -> Found:
        settings, scale = self.settings, Scale.of(self._values)
        levels = self._levels(scale, workers)
        influence = influence_among(self.network, settings.beta, self._genes, workers)
        tables = {"hierarchy": hierarchy_of(self.network, influence, self._values)}
        components = Components(tables["hierarchy"], settings.min_size)
        p_value, tested, notes = None, [], []
        if settings.total_size:
            delta = components.delta_for(settings.total_size)
            chosen = f"where they held {settings.total_size:,} genes, or all that they could"
        else:
            delta = float(scale.deltas(levels)[-1])
            chosen = (
                f"the median over {settings.rewirings:,} rewired networks of the least δ that "
                "left no component above a set size"
            )
        if self._permutations:
            tests = self._tests(influence, scale, levels, workers)
            # As in the paper: the least δ of those with most significant sizes.
            significant = (tests["p_value"] < SIGNIFICANT).groupby(tests["delta"]).sum()
            delta = float(significant.idxmax())
            p_value = float(tests.loc[tests["delta"] == delta, "adjusted_p"].min())
            notes = [Note(_LAX_TEST, kind="lax test")]
            tested = [
                "The numbers of components with at least 2 to 10 genes were compared with those "
                f"of {self._permutations:,} shuffles of the scores, and p was adjusted for all "
                "sizes and all four δ."
            ]
        return Found(
            components.at(delta),
            components.joins_at.index.tolist(),
            p_value,
            {"delta": delta},
            [
                f"The walk's restart probability was {settings.beta:g}. Components of "
                f"{settings.min_size} or more genes were taken at δ = {delta:.3g}, {chosen}.",
                *tested,
            ],
            notes,
            tables=tables,
        )

    def _levels(self, scale: Scale, workers: Workers) -> Levels:
        if not self._rewirings:
            return np.zeros(0, np.float32)
        try:
            attempts = attempts_needed(self.network)
        except InputError as error:
            fix = Note("Give ", Setting("total_size"), " to cut without rewiring.")
            raise InputError(error.cause, fix, error.file) from None
        weights, settings = scale.weights(self._values), self.settings
        null = nulls.Rewirings(self.network, settings.beta, weights, attempts, settings.seed)
        few = replace(workers, threads=min(workers.thread_count, _MOST_WALKS))
        chunks = few.map("Rewired networks", nulls.rewired_levels, null, self._rewirings, 1)
        too_low = np.median(np.concatenate([found for _, found in chunks]), axis=0)
        return np.maximum(np.nextafter(too_low, np.float32(np.inf)), GROUND)

    def _tests(
        self, influence: Influence, scale: Scale, levels: Levels, workers: Workers
    ) -> pd.DataFrame:
        weights, levels = scale.weights(self._values), np.unique(levels)
        null = nulls.Shuffles(influence, weights, self._genes, levels, self.settings.seed)
        chunks = workers.map("Permutations", nulls.shuffled_counts, null, self._permutations, 50)
        observed = nulls.component_counts(influence, weights, levels)
        p, adjusted = nulls.p_values(np.concatenate([[observed], *(own for _, own in chunks)]))
        deltas = np.repeat(scale.deltas(levels), len(nulls.SIZES))
        return pd.DataFrame({"delta": deltas, "p_value": p.ravel(), "adjusted_p": adjusted.ravel()})
