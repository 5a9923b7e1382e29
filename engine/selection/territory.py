"""How much sequence each gene offers to chance mutations, as far as the file shows it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from hotways.engine.data import Cohort
from hotways.engine.selection.sites import NONCODING, Floats, Integers, Sites, codes

EXOME_GENES = 19_000
# Human proteins: the median length in codons, and the spread of its logarithm.
_MEDIAN_LENGTH, _LENGTH_SPREAD = 430, 0.68
_MEAN_LENGTH = 590
# Positions are taken as even draws along the protein. They are not quite, so only so many count.
_POSITIONS_TRUSTED = 10
_NEIGHBOURHOOD = 1_000_000  # bases on either side
_LARGEST_PANEL = 2_000

# Sizes are logarithms, relative to the mean gene's, on an even grid.
STEP = 0.2
SIZES = np.arange(-20, 24) * STEP


@dataclass(frozen=True)
class Territory:
    """What is known of each gene's size: its length, scaled by its region's mutation rate."""

    # How many genes were sequenced, the unmutated ones too.
    sequenced: int
    is_panel: bool
    # Genes × `SIZES`, and the same for a gene of which nothing is known.
    chances: Floats
    unknown: Floats
    # Each gene's likely length in codons, and whether a length was given.
    codons: Floats
    given: np.ndarray

    @cached_property
    def means(self) -> Floats:
        return self.chances @ np.exp(SIZES)


def territory_of(cohort: Cohort, sites: Sites) -> Territory:
    counts = np.delete(sites.counts(), NONCODING, axis=1).sum(axis=1)
    panel = len(cohort.panel_genes or ()) or _apparent_panel(counts)
    is_panel, sequenced = panel > 0, max(len(sites.genes), panel or EXOME_GENES)

    furthest, given = sites.highest(sites.position), _given_lengths(cohort, sites)
    placed = sites.position > 0
    distinct = pd.unique(sites.gene[placed] << 32 | sites.position[placed]) >> 32
    draws = np.minimum(np.bincount(distinct, minlength=len(furthest)), _POSITIONS_TRUSTED)
    least = np.maximum(furthest, given)
    # A given length is as good as very many positions that reach it.
    draws = np.where(given > 0, 50, draws)
    keys, key_of = np.unique(least * 64 + draws, return_inverse=True)
    lengths = _length_chances(keys // 64, keys % 64)[key_of]

    scale = _share_sequenced(cohort, sites)
    if not is_panel:
        scale = scale * _regional_rates(sites, counts, lengths @ np.exp(SIZES))
    return Territory(
        sequenced,
        is_panel,
        chances=_shifted(lengths, np.log(scale)),
        unknown=_length_chances(np.zeros(1, np.int64), np.zeros(1, np.int64))[0],
        codons=np.where(given > 0, least, _MEAN_LENGTH / (lengths @ np.exp(-SIZES))),
        given=given > 0,
    )


def _apparent_panel(counts: Integers) -> int:
    """How many genes were sequenced, if mutations keep returning to the same few. Otherwise 0.

    This is Chao's estimate of unseen species, with a few doubletons set aside as drivers.
    """
    once, twice = (counts == 1).sum(), (counts == 2).sum()
    genes = len(counts) + round(once**2 / (2 * max(twice - 4, 0.5)))
    return genes if len(counts) - once >= 10 and genes < _LARGEST_PANEL else 0


def _given_lengths(cohort: Cohort, sites: Sites) -> Integers:
    """From the user's table, else from the file, else 0."""
    stated = sites.highest(sites.events["protein_length"].to_numpy())
    if cohort.lengths is None:
        return stated
    table = cohort.lengths
    # A table of the whole exome may be in bases: only its proportions matter.
    if len(table) > _LARGEST_PANEL and table.median() > 2 * _MEDIAN_LENGTH:
        table = table * _MEDIAN_LENGTH / table.median()
    listed = np.ceil(table.reindex(sites.genes).fillna(0).to_numpy(float)).astype(np.int64)
    return np.where(listed > 0, listed, stated)


def _length_chances(least: Integers, draws: Integers) -> Floats:
    """The posterior over `SIZES`, after so many even draws of which the furthest is `least`."""
    prior = student((SIZES - np.log(_MEDIAN_LENGTH / _MEAN_LENGTH)) / _LENGTH_SPREAD, 8)
    floor = np.log(np.maximum(least, 1) / _MEAN_LENGTH).clip(max=SIZES[-1])[:, None]
    # The chance that the length lies in each cell of the grid, which the floor may cut.
    low, high = (np.maximum(SIZES + half - floor, 0) for half in (-STEP / 2, STEP / 2))
    decay = np.maximum(draws, 1e-6)[:, None]
    floor_is_off_grid = low[:, :1]
    chances = prior * np.exp(-decay * (low - floor_is_off_grid)) * -np.expm1(-decay * (high - low))
    return chances / chances.sum(axis=1, keepdims=True)


def _share_sequenced(cohort: Cohort, sites: Sites) -> Floats:
    """Where patients had different panels, the share in which each gene was looked at."""
    if not any(not panel.copy_number for panel in cohort.panels):
        return np.ones(len(sites.genes))
    share = cohort.profiled(sites.genes, mutations_only=True).mean(axis=1)
    return np.where(share > 0, share, 1)


def _regional_rates(sites: Sites, counts: Integers, sizes: Floats) -> Floats:
    """The relative mutation rate of each gene's neighbours on its chromosome, shrunk towards 1.

    Replication time and chromatin set the rate over megabases, so neighbours share much of it.
    """
    start = sites.events["start"].to_numpy().astype(np.int64)
    place = sites.highest(np.where(start > 0, codes(sites.events["chromosome"]) << 32 | start, 0))
    rates, known = np.ones(len(place)), np.flatnonzero(place)
    if not len(known):
        return rates
    known = known[np.argsort(place[known])]
    place, observed = place[known], counts[known]
    # Only genes with a mutation are seen at all.
    expected = sizes[known] * counts.sum() / EXOME_GENES
    expected /= -np.expm1(-expected)
    expected *= observed.sum() / expected.sum()
    # Neither a driver nor one giant gene may speak for the region.
    observed, weight = np.minimum(observed, 4 * expected + 2), 1 / (1 + 0.15 * expected)
    first = np.searchsorted(place, place - _NEIGHBOURHOOD)
    last = np.searchsorted(place, place + _NEIGHBOURHOOD, side="right")

    def of_neighbours(values: Floats) -> Floats:
        running = np.concatenate([[0], np.cumsum(values)])
        return running[last] - running[first] - values + 25

    rates[known] = of_neighbours(observed * weight) / of_neighbours(expected * weight)
    return rates


def _shifted(chances: Floats, by: Floats) -> Floats:
    """Each row moved along `SIZES`. What would leave the grid stays at its end."""
    quarters = np.round(4 * by / STEP)
    moved, cells = chances.copy(), np.arange(len(SIZES))
    for shift in np.unique(quarters[quarters != 0]):
        goal = (cells + shift / 4).clip(0, cells[-1])
        rows = quarters == shift
        moved[rows] = chances[rows] @ np.maximum(1 - np.abs(goal[:, None] - cells), 0)
    return moved


def student(z: Floats, freedom: float) -> Floats:
    """The shape of Student's t density."""
    return (1 + z * z / freedom) ** (-(freedom + 1) / 2)
