"""Tables with a row for each alteration: MAFs and their like, pairs, and long copy number."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from hotways.engine.data import Panel
from hotways.engine.notes import Note, Setting
from hotways.engine.provenance import counted
from hotways.engine.readers.cohorts import values
from hotways.engine.readers.cohorts.alterations import Alterations
from hotways.engine.readers.cohorts.calls import call_columns, somatic_and_passed
from hotways.engine.readers.cohorts.changes import described, detail_columns, with_starts
from hotways.engine.readers.cohorts.classifying import classified, most_severe
from hotways.engine.readers.cohorts.patients import NO_PATIENT, is_placeholder
from hotways.engine.readers.cohorts.variant_classes import is_class
from hotways.engine.readers.tables.cells import as_call, is_missing, is_number, mostly_numbers
from hotways.engine.readers.tables.column_names import (
    GENE_COLUMNS,
    OWNER_COLUMNS,
    SAMPLE_COLUMNS,
)
from hotways.engine.readers.tables.columns import categories, paired, relabel, where
from hotways.engine.readers.tables.table import Table

# Gives the name of the file that each of some lines is from.
FileNames = Callable[[np.ndarray], pd.Categorical]

GENE_AND_SAMPLE = (Setting("gene_column"), " and ", Setting("sample_column"))
_COPY_NUMBER_COLUMNS = ("copynumber", "cna", "cn", "cnv", "gistic")
_VALUE_COLUMNS = ("value", *_COPY_NUMBER_COLUMNS, "alteration")
_CALL_COLUMNS = ("mutated", "altered", "ismutated", "mutationstatus", "mutation", "mut", "status")
_COUNT_COLUMNS = ("n", "freq", "count", "counts", "size", "mutations", "nmutations")
_SEQUENCED = re.compile(r'(?im)^"?#\s*sequenced_samples\s*:(.*)')


def find_gene(table: Table) -> int | None:
    found = (table.known("gene"), table.find_genes(), table.find(*GENE_COLUMNS))
    return next((at for at in found if at is not None), None)


def find_sample(table: Table) -> int | None:
    named = table.find(*SAMPLE_COLUMNS, *OWNER_COLUMNS, "case")
    found = (table.known("sample"), named, table.known("patient"))
    return next((at for at in found if at is not None), None)


def is_long_table(table: Table) -> bool:
    return find_sample(table) is not None and find_gene(table) is not None


def read_long_table(
    table: Table, file_names: FileNames | None = None, samples: Iterable[str] = ()
) -> Alterations:
    """`file_names` name the samples where the table does not. `samples` may have no row."""
    gene, sample = find_gene(table), find_sample(table)
    if gene is None or (sample is None and file_names is None):
        raise table.error(
            "A MAF needs the columns Hugo_Symbol and Tumor_Sample_Barcode, and one is missing.",
            Note("Add it, or choose the ", *GENE_AND_SAMPLE, "."),
        )
    columns = {"gene": table.column("gene", lambda: gene)}
    if sample is not None:
        columns["sample"] = table.column("sample", lambda: sample)
        owner = table.optional("patient", lambda: table.find(*OWNER_COLUMNS))
        if owner is not None and owner != sample:
            columns["patient"] = owner
    classes = table.optional("class", lambda: _find_classes(table))
    if classes is not None:
        columns |= {"class": classes} | detail_columns(table)
        if (region := table.known("region")) is not None:
            columns["region"] = region
    elif (value := table.optional("value", lambda: _find_value(table, columns))) is not None:
        return _read_values(table, columns, value, file_names)
    elif len(table.used) > len(columns):
        table.notes.append("With no Variant_Classification column, every row counts.")
    rows = table.read(columns | call_columns(table), with_starts, whole=["start"])
    rows, patient_of = _with_samples(table, rows, file_names)
    everyone = [*patient_of, *samples, *_sequenced(table)]
    rows = somatic_and_passed(table, rows)
    if classes is None:
        return Alterations.of(table, rows, everyone, "sample and gene pairs", patient_of)
    rows = described(rows)
    by_transcript = table.find("feature", "transcript", "transcriptaffected") is not None
    if table.is_format("ICGC") or (by_transcript and not table.is_format("MAF")):
        rows = most_severe(table, rows)
    rows = classified(table, rows)
    found = Alterations.of(table, rows, everyone, table.format_name("mutations", "MAF"), patient_of)
    return replace(found, is_maf=True)


def ask_if_calls(table: Table, position: int) -> None:
    """Beside a gene and a patient, a 0 may mean no alteration, or describe one."""
    calls = _calls_in(table, position)
    if calls is not None and 0 in calls and calls <= {0, 1}:
        raise table.ask(
            f"It is not clear whether {table.name(position)} says if the gene is altered.",
            Note(
                *("If it does, choose it as the ", Setting("value_column"), ". If every row is "),
                *("an alteration, use ", Setting("value_column", "none"), "."),
            ),
            "value_column",
            [table.name(position), "none"],
        )


def _read_values(
    table: Table, columns: dict[str, int], position: int, file_names: FileNames | None
) -> Alterations:
    """A matrix made long: each row says whether, how often or how the gene is altered."""
    held: set[float] = set()
    ids = [name for name in ("sample", "patient") if name in columns]

    def prepare(rows: pd.DataFrame) -> pd.DataFrame:
        calls = relabel(rows["value"], lambda cells: map(as_call, cells))
        rows["value"] = numbers = table.numbers(pd.Series(calls, rows.index), position)
        values.require_discrete(table, distinct := np.unique(numbers))
        held.update(distinct[~np.isnan(distinct)])
        # Of the many zeros, one stays for each sample, who is in the cohort.
        return rows[(numbers != 0) | ~rows.duplicated(ids).to_numpy()] if ids else rows

    rows = table.read(columns | {"value": position}, prepare)
    rows, patient_of = _with_samples(table, rows, file_names)
    word, named = table.word(position), None
    if word in _COPY_NUMBER_COLUMNS or values.names_amplifications(table.sample(position)):
        named = True
    elif word in (*_CALL_COLUMNS, *_COUNT_COLUMNS):
        named = False
    copy_number = values.is_copy_number(table, held, named)
    # Beside zeros, a missing value is a gene that was not looked at.
    gaps = rows[rows["value"].isna()] if 0 in held else rows[:0]
    missed = gaps["gene"].astype(object).groupby(gaps["sample"], observed=True).agg(frozenset)
    panels = [
        Panel(genes, frozenset(ids), True, copy_number)
        for genes, ids in missed.groupby(missed, sort=False).groups.items()
    ]
    rows = rows[values.is_altered(rows["value"].to_numpy(), copy_number)]
    table.dropped["unaltered rows"] += table.counts["rows"] - len(rows)
    if copy_number:
        values.refuse_copies(table, held, len(rows), table.counts["rows"])
        rows["effect"] = values.copy_number_effects(rows["value"].to_numpy())
    format = "copy number" if copy_number else "sample and gene pairs"
    found = Alterations.of(
        table, rows.drop(columns="value"), patient_of, format, patient_of, panels
    )
    return replace(found, only_altered=0 not in held)


def _with_samples(
    table: Table, rows: pd.DataFrame, file_names: FileNames | None
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The rows with a `sample` that tells one from another, and any patient given for each."""
    if "sample" not in rows:
        rows["sample"] = categories([""])[np.zeros(len(rows), int)]
    nameless = where(rows["sample"], lambda cell: is_placeholder(cell) or cell in NO_PATIENT)
    if "patient" in rows:
        rows["patient"] = relabel(rows["patient"], table.tidy)
    if nameless.any():
        if "patient" in rows or file_names:
            others = rows["patient"] if "patient" in rows else file_names(rows.index.to_numpy())  # type: ignore[misc]
        elif nameless.all():
            raise table.error(
                "Its barcodes are empty, or placeholders such as __UNKNOWN__, so no patient can be "
                "told from another.",
                "Write each sample's name there, or give a folder with a file for each sample.",
            )
        else:
            others = ""
        rows["sample"] = categories(np.where(nameless, others, rows["sample"]))
    if "patient" not in rows:
        return rows, dict.fromkeys(rows["sample"].unique(), "")
    pairs = rows[["sample", "patient"]].drop_duplicates()
    pairs = pairs[~pairs["patient"].isin(NO_PATIENT)]
    if not pairs["sample"].is_unique:  # Each patient has a sample called T1.
        rows["sample"] = paired(rows["patient"], " ", rows["sample"])
        pairs = rows[["sample", "patient"]].drop_duplicates()
    known = dict(zip(pairs["sample"], pairs["patient"], strict=True))
    return rows.drop(columns="patient"), dict.fromkeys(rows["sample"].unique(), "") | known


def _sequenced(table: Table) -> list[str]:
    """cBioPortal lists every sequenced sample in a comment, those without a mutation too."""
    if not table.content.is_text_file or not _SEQUENCED.search(table.content.start):
        return []
    lists = _SEQUENCED.findall(next(table.content.blocks(2**14)))
    samples = [name for line in lists for name in re.split(r'[\s,;"]+', line) if name]
    table.notes.append(f"Its first lines list {counted(len(samples), 'sequenced samples')}.")
    return samples


def _find_classes(table: Table) -> int | None:
    """A column with a MAF's classes, under another name than Variant_Classification."""
    for at in table.used[:100]:
        if 2 * sum(map(is_class, table.sample(at))) > len(table.head):
            return at
    return None


def _find_value(table: Table, taken: dict[str, int]) -> int | None:
    """The column that says whether or how the gene is altered: by its name, or as the last left."""
    for word in (*_VALUE_COLUMNS, *_CALL_COLUMNS, *_COUNT_COLUMNS):
        if (at := table.find(word)) is None or not _holds_calls(table, at):
            continue
        if word == "status" and _may_describe_patients(table, at, taken.get("sample", 0)):
            ask_if_calls(table, at)
        elif word not in _CALL_COLUMNS or (_calls_in(table, at) or set()) & {0, 1}:
            return at
    others = [at for at in table.used if at not in taken.values()]
    if len(others) == 1:
        calls = _calls_in(table, others[0])
        if calls and calls - {0, 1} and not table.is_numeric(others[0]):  # Words, as Amp and Del.
            return others[0]
        ask_if_calls(table, others[0])
    return None


def _may_describe_patients(table: Table, position: int, sample: int) -> bool:
    """Whether a column has numbers that never differ within a sample, as a survival status has."""
    pairs = set(zip(table.sample(sample), table.sample(position), strict=True))
    return table.is_numeric(position) and len(pairs) == len(set(table.sample(sample)))


def _holds_calls(table: Table, position: int) -> bool:
    return mostly_numbers(list(map(as_call, table.sample(position))))


def _calls_in(table: Table, position: int) -> set[float] | None:
    """The column's values as numbers, unless some are other text."""
    cells = {as_call(cell) for cell in table.sample(position) if not is_missing(cell)}
    if not all(map(is_number, cells)):
        return None
    return set(pd.to_numeric([cell.replace(",", ".") for cell in cells], errors="coerce"))
