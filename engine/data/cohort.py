"""Patients, and every event that a mutation file records for them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from hotways.engine.data.checks import UNKNOWN_ORIGIN
from hotways.engine.data.events import (
    COPY_NUMBER,
    HARMLESS,
    as_events,
    has_effect,
    without_repeats,
)
from hotways.engine.data.mutations import Mutations
from hotways.engine.notes import Note, Setting
from hotways.engine.provenance import Provenance, listed


class Panel(NamedTuple):
    """The genes that were looked at in some patients: these, or with `all_but` all others."""

    genes: frozenset[str]
    patients: frozenset[str]
    all_but: bool = False
    # Whether it measured copy number, and not mutations.
    copy_number: bool = False


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Cohort(Mutations):
    """Mutations with the events that they come from, the silent ones too. See `from_events`.

    `events` has the categories `gene`, `sample`, `patient`, `effect` (one of `EFFECTS`),
    `variant_class` (the MAF's), `protein_change`, `chromosome` and `change` (as in C>T), which are
    empty where unknown. It has the numbers `position` (the codon), `protein_length` and `start`,
    0 where unknown, and `site`, which is the same for the same genomic change, or else -1.
    The codes of `patient` are positions in `patients`. `genes` are those that some event alters.
    """

    events: pd.DataFrame
    # Whether the file gave each mutation's class, as a MAF does.
    is_maf: bool = False
    # It has the samples without an event too.
    patient_of_sample: Mapping[str, str] = field(default_factory=dict)
    # Either none, or at least one for each patient.
    panels: tuple[Panel, ...] = ()
    # A study's clinical data as text, indexed by patient.
    clinical: pd.DataFrame | None = None
    # Proteins' lengths by gene, where the user gave them.
    lengths: pd.Series | None = None

    @classmethod
    def from_events(
        cls,
        events: pd.DataFrame | Mapping[str, Any],
        patients: Iterable[str] = (),
        provenance: Provenance = UNKNOWN_ORIGIN,
        **rest: Any,
    ) -> Self:
        """Events need only `gene` and `patient`. `patients` adds those with no event."""
        rest.setdefault("is_maf", "effect" in events)
        table = as_events(events)
        everyone = sorted({*table["patient"].unique(), *patients})
        table["patient"] = table["patient"].cat.set_categories(pd.Index(everyone, dtype=object))
        named = pd.Index(sorted(table["gene"].unique().tolist()), dtype=object)
        table["gene"] = table["gene"].cat.set_categories(named)
        altering = ~has_effect(table, HARMLESS)
        rows, columns = (
            table[name].cat.codes.to_numpy()[altering].astype(np.int32)
            for name in ("gene", "patient")
        )
        altered = sparse.csr_array(
            (np.ones(len(rows), bool), (rows, columns)), shape=(len(named), len(everyone))
        )
        held = np.flatnonzero(np.diff(altered.indptr))
        if "patient_of_sample" not in rest:
            pairs = table[["sample", "patient"]].drop_duplicates()
            rest["patient_of_sample"] = dict(zip(pairs["sample"], pairs["patient"], strict=True))
        return cls(
            np.asarray(named, object)[held],
            np.array(everyone, object),
            altered[held],
            provenance.adding(counts={"genes": len(held), "patients": len(everyone)}),
            events=table,
            **rest,
        )

    def of_patients(self, ids: Iterable[str]) -> Self:
        """Only those of its patients that are among `ids`."""
        kept = set(ids).intersection(self.patients)
        clinical = self.clinical
        return self._with(
            self.events[self.events["patient"].isin(kept)],
            kept,
            self.provenance,
            patient_of_sample={s: p for s, p in self.patient_of_sample.items() if p in kept},
            panels=tuple(
                panel._replace(patients=panel.patients & kept)
                for panel in self.panels
                if panel.patients & kept
            ),
            clinical=None if clinical is None else clinical[clinical.index.isin(kept)],
        )

    def without_genes(self, genes: Iterable[str], what: str) -> Self:
        """Without any event of these genes. The provenance names them as `what`."""
        unwanted = set(genes)
        provenance = self.provenance
        if lost := sorted(unwanted.intersection(self.genes)):
            note = Note(
                *(f"Left out {what} (", Setting("exclude_genes", "none"), " keeps them): "),
                f"{listed(lost, 50)}.",
                kind="excluded_genes",
                genes=len(lost),
            )
            provenance = provenance.adding(note, dropped={what: len(lost)})
        events = self.events[~self.events["gene"].isin(unwanted)]
        return self._with(events, self.patients, provenance)

    def noting(self, provenance: Provenance) -> Self:
        return replace(self, provenance=provenance)

    @cached_property
    def distinct_events(self) -> pd.DataFrame:
        """The events, with a mutation that several samples of a patient share listed once."""
        return without_repeats(self.events)

    @cached_property
    def burden(self) -> NDArray[np.int64]:
        """Each patient's number of distinct mutations that are not silent or noncoding."""
        events = self.distinct_events
        counted = ~has_effect(events, (*HARMLESS, *COPY_NUMBER))
        return np.bincount(events["patient"].cat.codes[counted], minlength=len(self.patients))

    @cached_property
    def panel_genes(self) -> frozenset[str] | None:
        """The genes of any panel that was sequenced. None for exomes, or where nothing says."""
        panels = [panel for panel in self.panels if not panel.copy_number]
        if not panels or any(panel.all_but for panel in panels):
            return None
        return frozenset().union(*(panel.genes for panel in panels))

    def profiled(self, genes: Iterable[str], mutations_only: bool = False) -> NDArray[np.bool_]:
        """Genes × patients: whether the gene was looked at, for mutations or for copy number."""
        names, patients = pd.Index(list(genes), dtype=object), pd.Index(self.patients, dtype=object)
        panels = [panel for panel in self.panels if not (mutations_only and panel.copy_number)]
        seen = np.full((len(names), len(patients)), not panels)
        if not panels:
            return seen
        for panel in panels:
            seen[
                np.ix_(names.isin(panel.genes) != panel.all_but, patients.isin(panel.patients))
            ] = 1
        # A call just outside a panel shows that the gene was looked at after all.
        rows = pd.Index(self.genes, dtype=object).get_indexer(names)
        if not mutations_only:
            seen[rows >= 0] |= self.altered[rows[rows >= 0]].toarray()
        return seen

    def _with(
        self, events: pd.DataFrame, patients: Iterable[str], provenance: Provenance, **changes: Any
    ) -> Self:
        kept = ("is_maf", "patient_of_sample", "panels", "clinical", "lengths")
        rest = {name: getattr(self, name) for name in kept} | changes
        return self.from_events(events, patients, provenance, **rest)

    def __repr__(self) -> str:
        size = f"{len(self.genes):,} genes, {len(self.patients):,} patients"
        return f"<Cohort {self.provenance.name}: {size}, {len(self.events):,} events>"
