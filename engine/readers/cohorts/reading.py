"""Reads which genes are altered in which patients, and settles the cohort."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from hotways.engine.catalogue.names import file_of
from hotways.engine.data import Cohort, Mutations
from hotways.engine.data.events import COPY_NUMBER, HARMLESS, has_effect
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting, of_kind
from hotways.engine.provenance import counted
from hotways.engine.readers.cohorts.alterations import Alterations
from hotways.engine.readers.cohorts.clinical import subset_of
from hotways.engine.readers.cohorts.files import read_file
from hotways.engine.readers.cohorts.folders import read_folder
from hotways.engine.readers.cohorts.merging import is_none, with_copy_number, within_list
from hotways.engine.readers.cohorts.patients import patient_likeness, read_samples
from hotways.engine.readers.gene_names import in_one_spelling, to_symbols
from hotways.engine.readers.lengths import with_lengths
from hotways.engine.readers.matching import match_names
from hotways.engine.readers.rereading import changed_options, checked, read_already, remembering
from hotways.engine.readers.sets.reading import read_gene_sets
from hotways.engine.readers.tables.archives import is_folder
from hotways.engine.readers.tables.content import open_content
from hotways.engine.readers.tables.objects import holds_collections, pairs_of
from hotways.engine.settings import takes
from hotways.engine.settings.gene_scores import GeneLengthOptions
from hotways.engine.settings.reading import MutationOptions, TableOptions

GROUPS = (MutationOptions, GeneLengthOptions)
# What can still be done to a cohort that has been read.
_APPLIED_LATER = (
    *("names", "samples", "copy_number", "clinical", "subset", "max_mutations", "exclude_genes"),
    "gene_lengths",
)
_SOURCE = (
    "A file: a MAF, an annotated VCF, ANNOVAR's or ICGC's table, pairs of sample and gene, genes "
    "followed by their patients, a matrix, or discrete copy number. A cBioPortal study, or a file "
    "for each sample, as a folder, an archive or a list of paths. A DataFrame in any of those "
    "layouts, or a dict of each gene's patients. Or a cohort, to narrow it."
)


@takes(*GROUPS, explain={"source": _SOURCE})
def read_mutations(source: Any, **options: Any) -> Cohort:
    """Read a cohort: its patients, and which genes are altered in each.

    Germline and failed calls, normal samples and a MAF's hypermutated patients are left out.
    The result's `events` has a row for each mutation, the silent ones too, and `altered` is the
    matrix of `genes` and `patients`. `provenance.report()` says what was read and dropped, and
    `provenance.plan` how, as keywords of this function. A file that could mean two things raises
    an InputError that names the keyword to settle it.

    >>> cohort = hotways.read_mutations("cohort.maf", samples=["P1", "P2", "P3"])
    """
    return read_cohort(file_of(source, "mutations"), checked(options, *GROUPS))[0]


def read_cohort(source: Any, options: Mapping[str, Any]) -> tuple[Cohort, dict[str, int]]:
    """The cohort, and its counts before any patient or gene is left out as a passenger."""
    if isinstance(source, Mutations):
        return _narrowed(source, options), {}
    cohort, counts = _settled(_read(source, options), MutationOptions.pick(options))
    return remembering(with_lengths(cohort, options), options, *GROUPS), counts


def _read(source: Any, options: Mapping[str, Any]) -> Alterations:
    if isinstance(source, Alterations):
        return source
    if is_folder(source):
        return read_folder(source, options)
    if isinstance(source, Mapping) or holds_collections(source):
        source = pd.DataFrame(pairs_of(source), columns=["gene", "patient"])
        if patient_likeness(source["gene"]) > patient_likeness(source["patient"]):
            source.columns = ["patient", "gene"]
    return read_file(open_content(source, TableOptions.pick(options)), options)


def _settled(found: Alterations, given: MutationOptions) -> tuple[Cohort, dict[str, int]]:
    """Apply the options that choose the patients and genes, and those that add to them."""
    found = _renamed(found, given.names)
    if given.samples is not None:
        found = within_list(
            found, *read_samples(given.samples, {*found.patient_of, *found.patients})
        )
    if given.subset:
        clinical = found.clinical if given.clinical is None else given.clinical
        patients, listing = subset_of(clinical, given.subset, found.patients, found.patient_of)
        outside = {"patients outside the subset": len(found.patients) - len(patients)}
        found = found.of_patients(patients).noting(dropped=outside, companions=[listing])
    if given.copy_number is not None and not is_none(given.copy_number):
        found = with_copy_number(found, _renamed(_read_copy_number(given), given.names))
    samples, people = len(found.patient_of), len(found.patients)
    if people < samples and not of_kind(found.provenance.notes, "samples"):
        note = f"{samples:,} samples are of {counted(people, 'patients')}."
        found = found.noting(Note(note, kind="samples"))
    altering = ~has_effect(found.events, HARMLESS)
    counts = {"genes": found.events["gene"][altering].nunique(), "patients": people}
    if found.is_maf and given.max_mutations:
        found = _without_hypermutated(found, given.max_mutations)
    cohort = found.to_cohort()
    if given.exclude_genes is not None and not is_none(given.exclude_genes):
        unwanted = read_gene_sets(given.exclude_genes, names=given.names)
        genes = np.asarray(cohort.events["gene"].cat.categories, object)
        cohort = cohort.noting(cohort.provenance.adding(companions=[unwanted.provenance]))
        cohort = cohort.without_genes(
            genes[match_names(genes, unwanted.genes) >= 0], f"genes of {unwanted.provenance.name}"
        )
    return cohort, counts


def _narrowed(mutations: Mutations, options: Mapping[str, Any]) -> Cohort:
    """A cohort that was read before, with the options that it was not read with."""
    if isinstance(mutations, Cohort):
        cohort = mutations
    else:
        rows, columns = mutations.altered.nonzero()
        pairs = {"gene": mutations.genes[rows], "patient": mutations.patients[columns]}
        cohort = Cohort.from_events(pairs, mutations.patients, mutations.provenance)
    changed = changed_options(cohort, options, GROUPS, _APPLIED_LATER)
    if not changed:
        return cohort
    # What was left out cannot be brought back.
    notes, most = cohort.provenance.notes, MutationOptions.pick(changed).max_mutations
    limits = [note.values["most"] for note in of_kind(notes, "hypermutated")]
    if "max_mutations" in changed and limits and not 0 < most <= min(limits):
        raise read_already(cohort, "max_mutations")
    if is_none(changed.get("exclude_genes")) and of_kind(notes, "excluded_genes"):
        raise read_already(cohort, "exclude_genes")
    if is_none(changed.get("copy_number")) and has_effect(cohort.events, COPY_NUMBER).any():
        raise read_already(cohort, "copy_number")
    kept = {"max_mutations": 0, "clinical": options.get("clinical")}
    narrowed = _settled(Alterations.of_cohort(cohort), MutationOptions.pick(kept | changed))[0]
    narrowed = with_lengths(replace(narrowed, lengths=cohort.lengths), changed)
    return remembering(narrowed, changed, *GROUPS)


def _renamed(found: Alterations, tables: list[Any]) -> Alterations:
    provenance = found.provenance

    def rename(genes: list[str]) -> Any:
        nonlocal provenance
        symbols, provenance = in_one_spelling(genes, provenance)
        symbols, provenance = to_symbols(symbols, tables, provenance)
        return symbols

    renamed = found.with_genes(rename)
    return replace(renamed, provenance=provenance)


def _read_copy_number(given: MutationOptions) -> Alterations:
    if isinstance(given.copy_number, Cohort):
        copies = Alterations.of_cohort(given.copy_number)
    else:
        declared = {"values": "copy-number", "keep_germline": given.keep_germline}
        copies = _read(given.copy_number, declared)
    if copies.provenance.format != "copy number":
        raise InputError(
            "This is not discrete copy number.",
            "Give a matrix of genes and samples, or a table of gene, sample and value, "
            "with calls from −2 to 2.",
            copies.provenance.name,
        )
    return copies


def _without_hypermutated(found: Alterations, most: int) -> Alterations:
    # Only a patient with too many rows can have too many distinct mutations.
    samples = found.events["sample"][~has_effect(found.events, (*HARMLESS, *COPY_NUMBER))]
    rows = samples.value_counts().groupby(found.patient_of.get, observed=True).sum()
    if not (rows > most).any():
        return found
    suspects = found.of_patients(rows.index[rows > most]).to_cohort()
    hypermutated = suspects.patients[suspects.burden > most]
    if not (count := len(hypermutated)):
        return found
    if count == len(found.patients):
        raise InputError(
            f"Every patient has more than {most:,} mutations.",
            Note("Raise ", Setting("max_mutations"), ", or set it to 0 to keep everyone."),
            found.provenance.name,
        )
    note = Note(
        f"Left out {counted(count, 'patients')} with more than {most:,} mutations (",
        *(Setting("max_mutations", 0), " keeps them)."),
        kind="hypermutated",
        patients=count,
        most=most,
    )
    kept = found.of_patients(found.patients.difference(hypermutated))
    return kept.noting(note, dropped={"hypermutated patients": count})
