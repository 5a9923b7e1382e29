"""A run's seed-and-extend again, to another total size or with its seeds in another order."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from hotways.engine import limits
from hotways.engine.data import GeneSets
from hotways.engine.methods.driveways.growth import Setting, grow_modules
from hotways.engine.methods.driveways.scoring import pack, ranked_seeds, without_rows
from hotways.engine.readers.matching import altered_in
from hotways.engine.runs.run import Resized, leading

if TYPE_CHECKING:
    from hotways.engine.methods.driveways.run import DriveWaysRun


@dataclass(frozen=True)
class Regrowth:
    run: "DriveWaysRun"
    shuffle: int | None  # the seed of a random order

    def with_genes(self, count: int) -> Resized:
        modules = leading(self._without_limit, count)
        return Resized(modules, f"δs = {sum(map(len, modules.members)):,}", modules.genes)

    @cached_property
    def _without_limit(self) -> GeneSets:
        """The whole sweep of δs: the first k of these are the result at their total size."""
        return self.modules(limits.GENES)

    def modules(self, total_size: int) -> GeneSets:
        run = self.run
        assert run.summary.t is not None and run.summary.d is not None
        passengers = run.network.positions(run.passengers["gene"])
        altered = without_rows(altered_in(run.network, run.mutations), passengers)
        cohort = pack(run.network.neighbours, altered)
        seeds = ranked_seeds(cohort)
        if self.shuffle is not None:
            seeds = np.random.default_rng(self.shuffle).permutation(seeds)
        sizes = run.settings.min_size, total_size
        grown = grow_modules(cohort, Setting(run.summary.t, run.summary.d, *sizes), seeds).members
        names = tuple(f"Module {number}" for number in range(1, len(grown) + 1))
        return GeneSets(names, tuple(tuple(run.network.genes[list(genes)]) for genes in grown))
