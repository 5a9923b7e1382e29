"""Seed-and-extend at one setting of t and d."""

from typing import NamedTuple

import numpy as np

from hotways.engine.methods.driveways import kernels
from hotways.engine.methods.driveways.kernels import SCALE, Cohort
from hotways.engine.methods.driveways.scoring import Counts, Modules, ranked_seeds


class Setting(NamedTuple):
    t: float
    d: float
    min_size: int
    total_size: int


def grow_modules(cohort: Cohort, setting: Setting, seeds: Counts | None = None) -> Modules:
    """Grow a module from each seed in turn, and accept those that are large enough and fit.

    The seeds are ranked unless they are given. A module lists its seed first.
    """
    seeds = ranked_seeds(cohort) if seeds is None else seeds
    genes, (sizes, covered, alterations) = grow_flat(cohort, setting, seeds)
    members = [module.tolist() for module in np.split(genes, np.cumsum(sizes))[:-1]]
    return Modules([[seed, *sorted(rest)] for seed, *rest in members], covered, alterations)


def grow_flat(cohort: Cohort, setting: Setting, seeds: Counts) -> tuple[Counts, Counts]:
    """The same, as the modules' genes end to end, and rows of their sizes, U and T."""
    count, words = len(cohort.counts), cohort.bits.shape[1]
    per_gene = np.zeros((6, count), np.int64)
    edges = np.empty((len(cohort.ends) // 2, 2), np.int32)
    of_patients, of_genes = (np.zeros((2, n), np.uint64) for n in (words, kernels.words_for(count)))
    module = kernels.Module._make([*per_gene, edges, *of_patients, *of_genes])
    accepted = kernels.Accepted(
        np.zeros(setting.total_size, np.int64),
        np.zeros((3, len(seeds)), np.int64),
        *np.zeros((2, count), np.int64),
    )
    t, d = round(setting.t * SCALE), max(1, round(setting.d * SCALE))
    found = kernels.seed_and_extend(cohort, module, accepted, seeds, t, d, setting.min_size)
    measures = accepted.measures[:, :found]
    return accepted.genes[: measures[0].sum()], measures
