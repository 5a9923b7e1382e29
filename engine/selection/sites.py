"""A cohort's point mutations, gathered by gene and by the exact change."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotways.engine.data import Cohort, Names
from hotways.engine.data.events import COPY_NUMBER, EFFECTS, TRUNCATING, has_effect

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

# The classes that are counted. Missense takes every change that leaves a protein whole.
CLASSES = ("silent", "noncoding", "missense", "truncating")
SILENT, NONCODING, MISSENSE, TRUNCATED = range(len(CLASSES))
_CLASS = {"silent": SILENT, "noncoding": NONCODING} | dict.fromkeys(TRUNCATING, TRUNCATED)
CLASS_OF_EFFECT = np.array([_CLASS.get(effect, MISSENSE) for effect in EFFECTS])


@dataclass(frozen=True)
class Sites:
    """Distinct changes, and the patients who carry each. Arrays hold codes, not names."""

    genes: Names
    patients: int
    # For each site: the row of `events` that stands for it, and what that says.
    events: pd.DataFrame
    gene: Integers
    effect: Integers
    position: Integers
    carriers: Integers
    # For each mutation.
    site_of: Integers
    patient_of: Integers

    @cached_property
    def kind(self) -> Integers:
        """Each site's place in `CLASSES`."""
        return CLASS_OF_EFFECT[self.effect]

    def counts(self, weights: Integers | None = None) -> Integers:
        """Genes × classes: the number of sites, or the sum of their weights."""
        cells = len(self.genes) * len(CLASSES)
        totals = np.bincount(self.gene * len(CLASSES) + self.kind, weights, cells)
        return totals.astype(np.int64).reshape(-1, len(CLASSES))

    def having(self, *effects: str) -> NDArray[np.bool_]:
        return np.isin(EFFECTS, effects)[self.effect]

    def highest(self, values: NDArray[np.integer]) -> Integers:
        """Each gene's highest value among its sites, or 0."""
        highest = np.zeros(len(self.genes), np.int64)
        np.maximum.at(highest, self.gene, values.astype(np.int64))
        return highest


def sites_of(cohort: Cohort) -> Sites:
    """The sites of every gene that has a coding mutation."""
    events = cohort.distinct_events
    names = np.asarray(events["gene"].cat.categories, object)
    gene, effect, patient = (codes(events[name]) for name in ("gene", "effect", "patient"))
    point = ~has_effect(events, COPY_NUMBER)
    coding = np.bincount(gene[point & (CLASS_OF_EFFECT[effect] != NONCODING)], minlength=len(names))
    rows = np.flatnonzero(point & (coding[gene] > 0))

    site = pd.factorize((_changes(events) * len(names) + gene) * len(EFFECTS) + effect)[0]
    group = gene * len(CLASSES) + CLASS_OF_EFFECT[effect]
    position = np.where(CLASS_OF_EFFECT[effect] == NONCODING, 0, events["position"].to_numpy())
    # Of a patient's mutations in a gene, the most recurrent is kept first. The rest of the
    # order only makes the choice the same however the file was sorted.
    order = (events["start"].to_numpy(), effect, position, -np.bincount(site)[site])
    rows = rows[_independent(group[rows], patient[rows], [key[rows] for key in order])]

    site_of = pd.factorize(site[rows])[0]
    carriers = np.bincount(site_of)
    example = np.empty(len(carriers), np.int64)
    example[site_of] = rows
    return Sites(
        genes=names[coding > 0],
        patients=len(cohort.patients),
        events=events.take(example),
        gene=(np.cumsum(coding > 0) - 1)[gene[example]],
        effect=effect[example],
        position=position[example].astype(np.int64),
        carriers=carriers,
        site_of=site_of,
        patient_of=patient[rows],
    )


def codes(column: pd.Series) -> Integers:
    return column.cat.codes.to_numpy().astype(np.int64)


def _changes(events: pd.DataFrame) -> Integers:
    """A code for each change: in the genome if known, else in the protein, else its own."""
    genomic = events["site"].to_numpy().astype(np.int64)
    in_protein = np.where(
        events["position"].to_numpy() > 0,
        3 * codes(events["protein_change"]) + 1,
        3 * np.arange(len(events)) + 2,
    )
    # A table may give the codon alone, and then equal codons are taken for different changes.
    unnamed = (events["protein_change"] == "").to_numpy()
    in_protein[unnamed] = 3 * np.flatnonzero(unnamed) + 2
    return np.where(genomic >= 0, 3 * genomic, in_protein)


def _independent(
    group: Integers, patient: Integers, order: list[NDArray[np.integer]]
) -> NDArray[np.bool_]:
    """Which mutations count: one for each patient, gene and class, unless chance explains more.

    Several in one gene are often one event, or one misaligned read. But in a giant gene of a
    heavily mutated patient they are expected, and dropping them would make the gene's mutations
    look spread evenly over the patients, as a driver's are.
    """
    burden = np.bincount(patient)
    pair = pd.factorize(group * len(burden) + patient)[0]
    size = np.bincount(pair)[pair]
    shared = np.flatnonzero(size > 1)
    shared = shared[np.lexsort([key[shared] for key in (*order, pair)])]
    turn = np.arange(len(shared)) - np.searchsorted(pair[shared], pair[shared])
    # A few carriers say nothing of a gene's size, least of all in a small cohort.
    carriers = np.maximum(np.bincount(group, 1 / size).round()[group[shared]] - 3, 0)
    kept = size == 1
    kept[shared] = turn <= 4 * carriers * burden[patient[shared]] / max(len(patient), 1)
    return kept
