"""What any mutation file gives, by sample, before the cohort is settled."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

import numpy as np
import pandas as pd

from hotways.engine.data import Cohort, Panel
from hotways.engine.data.events import as_events, joined
from hotways.engine.notes import Note, Setting
from hotways.engine.provenance import Provenance, counted
from hotways.engine.readers.cohorts.patients import NO_PATIENT, is_normal, shape_of, to_patients
from hotways.engine.readers.gene_names import spelt_alike, untagged
from hotways.engine.readers.tables.cells import ungrouped_ids
from hotways.engine.readers.tables.columns import categories, labels, relabel
from hotways.engine.readers.tables.table import Table
from hotways.engine.settings.reading import MutationOptions

# ANNOVAR writes a semicolon as \x3b in a VCF, and details in brackets.
_BETWEEN_GENES = re.compile(r"\s*(?:[;,&]|\\x3b|///)\s*")
# Signs that a cell may hold more than one gene's name.
_ODD = re.compile(r"[;,&\\/|(]|\.p1")
_DETAILS = re.compile(r"\((NM_|NR_|ENST|uc\d|dist=)[^)]*\)")


@dataclass(frozen=True)
class Alterations:
    # As a cohort's, with at least `gene`, `sample` and `effect`. Any `patient` is out of date.
    events: pd.DataFrame
    # The patient of every sample that was profiled.
    patient_of: Mapping[str, str]
    # At least one for each sample. Here their `patients` are samples.
    panels: tuple[Panel, ...]
    provenance: Provenance
    is_maf: bool = False
    clinical: pd.DataFrame | None = None
    # Whether the file would leave out a sample that has no alteration.
    only_altered: bool = False

    @classmethod
    def of(
        cls,
        table: Table,
        events: pd.DataFrame,
        samples: Iterable[str],
        format: str,
        patient_of: Mapping[str, str] | None = None,
        panels: Iterable[Panel] = (),
    ) -> Self:
        """Tidy the names, and drop normal samples and rows without a gene or a patient.

        A sample that is in none of the `panels` was profiled for every gene.
        """
        events = events.assign(sample=relabel(events["sample"], table.tidy))
        if "effect" not in events:
            events["effect"] = categories(["other"])[np.zeros(len(events), np.int8)]
        events = table.without_unnamed(_by_gene(table, events))
        _refuse_barcodes_as_genes(table, events)
        events = table.drop(events, events["sample"].isin(NO_PATIENT), "rows without a patient")
        ids = sorted(set(table.tidy(list(samples))).difference(NO_PATIENT))
        if not MutationOptions.pick(table.options).keep_germline:
            events, ids = _of_tumours(table, events, ids)
        patients = dict(zip(ids, to_patients(ids, patient_of), strict=True))
        _refuse_two_spellings(table, events, patients)
        partial = [
            panel._replace(
                genes=frozenset(chain.from_iterable(_genes_in(table, list(panel.genes)))) - {""},
                patients=frozenset(table.tidy(list(panel.patients))),
            )
            for panel in panels
        ]
        whole = frozenset(ids).difference(*(panel.patients for panel in partial))
        rest = Panel(frozenset(), whole, True, format == "copy number")
        return cls(events, patients, (rest, *partial), table.provenance(format))

    @classmethod
    def of_cohort(cls, cohort: Cohort) -> Self:
        patient_of = dict(cohort.patient_of_sample)
        patient_of |= {one: one for one in set(cohort.patients).difference(patient_of.values())}
        panels = tuple(
            panel._replace(patients=_samples_of(panel.patients, patient_of))
            for panel in cohort.panels or [Panel(frozenset(), frozenset(cohort.patients), True)]
        )
        return cls(
            cohort.events, patient_of, panels, cohort.provenance, cohort.is_maf, cohort.clinical
        )

    @property
    def patients(self) -> set[str]:
        return set(self.patient_of.values())

    @property
    def is_copy_number(self) -> bool:
        return all(panel.copy_number for panel in self.panels)

    def noting(self, *notes: str, **more: object) -> Self:
        return replace(self, provenance=self.provenance.adding(*notes, **more))  # type: ignore[arg-type]

    def of_samples(self, patient_of: Mapping[str, str]) -> Self:
        """Just these samples. Those that are new count as profiled in the commonest way."""
        new = frozenset(patient_of).difference(self.patient_of)
        usual = max(self.panels, key=lambda panel: len(panel.patients))
        panels = (*self.panels, usual._replace(patients=new)) if new else self.panels
        kept = self.events["sample"].isin(patient_of)
        events = self.events if kept.all() else self.events[kept]
        return replace(self, events=events, patient_of=patient_of, panels=panels)

    def of_patients(self, patients: Iterable[str]) -> Self:
        kept = set(patients)
        return self.of_samples({s: p for s, p in self.patient_of.items() if p in kept})

    def with_genes(self, rename: Callable[[list[str]], Iterable[str]]) -> Self:
        """With other names for the genes. `rename` is called once."""
        held = self.events["gene"].unique().tolist()
        genes = list(dict.fromkeys(chain(held, *(sorted(panel.genes) for panel in self.panels))))
        new = dict(zip(genes, rename(genes), strict=True)).__getitem__
        return replace(
            self,
            events=self.events.assign(gene=relabel(self.events["gene"], lambda g: map(new, g))),
            panels=tuple(one._replace(genes=frozenset(map(new, one.genes))) for one in self.panels),
        )

    def plus(self, *others: "Alterations") -> Self:
        """With the others' samples and events. The provenance stays."""
        parts: list[Alterations] = [self, *others]
        events = (as_events(part.events.assign(patient=part.events["sample"])) for part in parts)
        return replace(
            self,
            events=joined([part.drop(columns="site") for part in events]),
            patient_of={s: p for part in reversed(parts) for s, p in part.patient_of.items()},
            panels=tuple(panel for part in parts for panel in part.panels),
        )

    def to_cohort(self) -> Cohort:
        patient_of, patients, clinical = self.patient_of, self.patients, self.clinical
        owners = relabel(
            self.events["sample"], lambda samples: map(patient_of.__getitem__, samples)
        )
        panels = tuple(
            panel._replace(patients=frozenset(patient_of[sample] for sample in samples))
            for panel in self.panels
            if (samples := panel.patients.intersection(patient_of))
        )
        return Cohort.from_events(
            self.events.assign(patient=owners),
            patients,
            self.provenance,
            is_maf=self.is_maf,
            patient_of_sample=patient_of,
            panels=panels if any(panel.genes or not panel.all_but for panel in panels) else (),
            clinical=None if clinical is None else clinical[clinical.index.isin(patients)],
        )


def events_of_lists(
    table: Table, firsts: list[str], others: list[str], members: list[np.ndarray], of_genes: bool
) -> tuple[pd.DataFrame, list[str]]:
    """The events and the samples, from each row's name and its positions in `others`."""
    table.counts["rows"] = len(firsts)
    first = categories(firsts).repeat(np.array(list(map(len, members)), int))
    other = categories(others)[np.concatenate([np.zeros(0, int), *members])]
    genes, samples = (first, other) if of_genes else (other, first)
    unaltered = set(genes.categories.tolist()) - {"", *genes.unique().tolist()}
    table.dropped["genes altered in no patient"] += len(unaltered)
    # `Alterations.of` will count each event of a row without a name, but only one row is lost.
    nameless = [len(row) for name, row in zip(firsts, members, strict=True) if not name.strip()]
    why = f"rows without a {'gene' if of_genes else 'patient'}"
    table.dropped[why] += len(nameless) - sum(nameless)
    return pd.DataFrame({"gene": genes, "sample": samples}), samples.categories.tolist()


def _samples_of(patients: frozenset[str], patient_of: Mapping[str, str]) -> frozenset[str]:
    return frozenset(sample for sample, patient in patient_of.items() if patient in patients)


def _genes_in(table: Table, cells: Sequence[str]) -> list[list[str]]:
    """The genes that each cell names: CDKN2A;CDKN2B is two, and AKT2|TEST is AKT2."""
    return [
        [cell]
        if cell.isalnum()
        else list(dict.fromkeys(untagged(gene.partition("|")[0]).strip() for gene in _split(cell)))
        for cell in table.tidy(cells)
    ]


def _split(cell: str) -> list[str]:
    return list(filter(None, _BETWEEN_GENES.split(_DETAILS.sub("", cell)))) or [""]


def _by_gene(table: Table, events: pd.DataFrame) -> pd.DataFrame:
    """A row for each gene that a cell names."""
    events = events.assign(gene=relabel(events["gene"], ungrouped_ids))
    cells = labels(events["gene"]).tolist()
    if not _ODD.search("".join(cells)):
        return events.assign(gene=relabel(events["gene"], table.tidy))
    named = _genes_in(table, cells)
    genes, codes = categories(list(chain.from_iterable(named))), events["gene"].cat.codes.to_numpy()
    if len(genes) == len(named):
        return events.assign(gene=genes[codes])
    sizes = np.array(list(map(len, named)))
    rows = np.repeat(np.arange(len(events)), sizes[codes])
    turn = np.arange(len(rows)) - np.searchsorted(rows, rows)
    table.notes.append(
        f"Each gene counts in {counted((sizes[codes] > 1).sum(), 'rows')} of several."
    )
    return events.iloc[rows].assign(gene=genes[(np.cumsum(sizes) - sizes)[codes[rows]] + turn])


def _refuse_barcodes_as_genes(table: Table, events: pd.DataFrame) -> None:
    if any(gene.startswith("TCGA-") for gene in labels(events["gene"]).tolist()):
        raise table.error(
            "Patients' barcodes stand where genes are expected.",
            "Check the order of the columns, and that no row's cells have slipped.",
        )


def _refuse_two_spellings(table: Table, events: pd.DataFrame, patients: Mapping[str, str]) -> None:
    """pt01 beside PT01 may be a slip or another person, and either guess changes the counts."""
    if not (alike := spelt_alike(patients.values())):
        return
    counts = events["sample"].value_counts()
    samples = [sample for sample, patient in patients.items() if patient in alike[0]]
    rarest = min(samples, key=lambda sample: counts.get(sample, 0))
    # Only a table with a row for each event has them indexed by line.
    lines = [] if "rows" in table.plan else events.index[events["sample"] == rarest]
    raise table.error(
        f"Two patients' ids, like {shape_of(patients[rarest])}, differ only in letter case or a "
        "final full stop.",
        "If they are one patient, spell them alike. If not, rename one.",
        min(lines, default=None),
    )


def _of_tumours(
    table: Table, events: pd.DataFrame, samples: list[str]
) -> tuple[pd.DataFrame, list[str]]:
    normal = set(filter(is_normal, samples))
    if samples and len(normal) == len(samples):
        raise table.error(
            "By their barcodes, all samples are of normal tissue.",
            Note("Give the tumours' calls, or use ", Setting("keep_germline"), "."),
        )
    events = table.drop(events, events["sample"].isin(normal), "rows of normal samples")
    table.dropped["normal samples"] += len(normal)
    return events, [sample for sample in samples if sample not in normal]
