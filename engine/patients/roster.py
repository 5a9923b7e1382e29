"""A cohort's patients, with their alterations and their clinical values."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from hotways.engine.data import Cohort, Mutations
from hotways.engine.data.clinical import FEWEST, Clinical
from hotways.engine.data.events import COPY_NUMBER, has_effect
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.readers import join_clinical, read_clinical
from hotways.engine.selection import can_weigh, evidence_of
from hotways.engine.settings.reading import MutationOptions

Mask = NDArray[np.bool_]


class Carriers(NamedTuple):
    """Who has any of some genes altered, among the patients in whom all of them were looked at."""

    altered: Mask
    profiled: Mask


class CarriersOfSets(NamedTuple):
    """`Carriers` for many sets of genes. Few patterns of profiled patients serve them all."""

    altered: sparse.csr_array  # sets × patients
    patterns: Mask  # patterns × patients
    pattern_of: NDArray[np.intp]  # for each set

    def among(self, patients: Mask) -> "CarriersOfSets":
        return self._replace(altered=self.altered[:, patients], patterns=self.patterns[:, patients])

    def counts(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each set's altered patients, and its profiled ones."""
        return self.altered.sum(axis=1), self.patterns.sum(axis=1)[self.pattern_of]


@dataclass(frozen=True, eq=False)
class Roster:
    """Arrays over patients are in the order of `cohort.patients`, as the clinical rows are."""

    cohort: Cohort
    clinical: Clinical | None = None

    @classmethod
    def of(cls, mutations: Mutations, clinical: Any = None) -> Self:
        """Without a table of the user's, a study's own serves."""
        cohort = as_cohort(mutations)
        source = cohort.clinical if clinical is None else clinical
        if source is None:
            return cls(cohort)
        table = read_clinical(source)
        return cls(cohort, join_clinical(table, cohort.patients, cohort.patient_of_sample))

    def __len__(self) -> int:
        return len(self.cohort.patients)

    def clinical_for(self, purpose: str | Setting) -> Clinical:
        if self.clinical is None:
            cause = Note(purpose, " needs a clinical table.", kind="no_clinical")
            raise InputError(cause, Note("Give one as ", Setting("clinical"), "."))
        return self.clinical

    def spelt(self, genes: Sequence[str]) -> list[str]:
        """As the cohort spells them, where only their letter case differs."""
        return [g if g in self._rows else self._by_case.get(g.casefold(), g) for g in genes]

    def rows_of(self, genes: Sequence[str]) -> list[int]:
        """The rows of `cohort.altered` for those of the genes that anyone has altered."""
        return [self._rows[gene] for gene in dict.fromkeys(self.spelt(genes)) if gene in self._rows]

    def carriers(self, genes: Sequence[str]) -> Carriers:
        """Genes that were looked at in nobody are passed over.

        A patient whose panel lacks one of the others is left out, even if altered. To count them
        only when altered would tie the groups to the panels.
        """
        altered, profiled = np.zeros(len(self), bool), self._profiled(genes)
        altered[self.cohort.altered[self.rows_of(genes)].indices] = True
        return Carriers(altered & profiled, profiled)

    def carriers_of_sets(self, sets: Sequence[Sequence[str]]) -> CarriersOfSets:
        patterns, pattern_of = {np.ones(len(self), bool).tobytes(): 0}, np.zeros(len(sets), np.intp)
        rows = [self.rows_of(genes) for genes in sets]
        members = np.fromiter(chain.from_iterable(rows), np.intp)
        entries = np.ones(len(members), bool), members, np.cumsum([0, *map(len, rows)])
        altered = (
            sparse.csr_array(entries, (len(sets), len(self.cohort.genes))) @ self.cohort.altered
        )
        for k, genes in enumerate(sets if self.cohort.panels else ()):
            profiled, own = self._profiled(genes), slice(*altered.indptr[k : k + 2])
            pattern_of[k] = patterns.setdefault(profiled.tobytes(), len(patterns))
            altered.data[own] = profiled[altered.indices[own]]
        masks = np.array([np.frombuffer(pattern, bool) for pattern in patterns])
        return CarriersOfSets(altered, masks, pattern_of)

    def shared_with(self, other: "Roster") -> set[str]:
        return set(self.cohort.patients).intersection(other.cohort.patients)

    @cached_property
    def burdens(self) -> NDArray[np.int64]:
        """Patients × 2: their numbers of mutations, and of genes with a changed copy number."""
        events = self.cohort.distinct_events
        patients = events["patient"].cat.codes[has_effect(events, COPY_NUMBER)]
        return np.column_stack([self.cohort.burden, np.bincount(patients, minlength=len(self))])

    @cached_property
    def evidence(self) -> pd.DataFrame | None:
        """Each gene's evidence of selection, without the hypermutated, as a run would weigh it."""
        cohort = self.cohort
        if not can_weigh(cohort):
            return None
        usual = cohort.burden <= MutationOptions().max_mutations
        if cohort.is_maf and usual.any() and not usual.all():
            cohort = cohort.of_patients(cohort.patients[usual])
        return evidence_of(cohort)

    @cached_property
    def first_samples(self) -> Mask:
        """False for a further sample of one patient, where only the clinical table tells so."""
        if self.clinical is None:
            return np.ones(len(self), bool)
        person = self.clinical.ids.iloc[:, 0]
        return (person.isna() | ~person.duplicated()).to_numpy()

    def _profiled(self, genes: Sequence[str]) -> Mask:
        if not self.cohort.panels:
            return np.ones(len(self), bool)
        seen = self.cohort.profiled(self.spelt(genes))
        seen = seen[seen.any(axis=1)]
        return np.logical_and(seen.all(axis=0), len(seen) > 0)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {gene: row for row, gene in enumerate(self.cohort.genes)}

    @cached_property
    def _by_case(self) -> dict[str, str]:
        spellings = Counter(gene.casefold() for gene in self._rows)
        return {gene.casefold(): gene for gene in self._rows if spellings[gene.casefold()] == 1}


@lru_cache(maxsize=1)
def apart_from(roster: Roster, other: Roster) -> Roster | None:
    """Without the other's patients; None if too few are left."""
    if not (shared := roster.shared_with(other)):
        return roster
    if len(roster) - len(shared) < FEWEST:
        return None
    return Roster(roster.cohort.of_patients(set(roster.cohort.patients) - shared))


def as_cohort(mutations: Mutations) -> Cohort:
    """Bare alterations, such as a run keeps, are events of no known class."""
    if isinstance(mutations, Cohort):
        return mutations
    genes, patients = mutations.altered.nonzero()
    events = {
        "gene": pd.Categorical.from_codes(genes, pd.Index(mutations.genes, dtype=object)),
        "patient": pd.Categorical.from_codes(patients, pd.Index(mutations.patients, dtype=object)),
    }
    return Cohort.from_events(events, mutations.patients, mutations.provenance)
