"""Lines of a gene followed by its patients, or of a patient followed by genes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np
import pandas as pd

from hotways.engine import limits
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.readers.cohorts.alterations import Alterations, events_of_lists
from hotways.engine.readers.cohorts.long_tables import GENE_AND_SAMPLE, ask_if_calls
from hotways.engine.readers.cohorts.patients import is_barcode, patient_likeness
from hotways.engine.readers.cohorts.variant_classes import is_class
from hotways.engine.readers.tables.cells import as_call, listed_in, mostly, ungrouped_ids
from hotways.engine.readers.tables.column_names import GENE_COLUMNS, PATIENT_COLUMNS
from hotways.engine.readers.tables.columns import relabel
from hotways.engine.readers.tables.table import Table
from hotways.engine.settings.reading import MutationOptions

# HotNet2 writes copy number as MYC(A) and PTEN(D).
_COPY_NUMBER = re.compile(r"(.+?) ?[(\uff08]([AaDd])[)\uff09]")
_EFFECTS = {"A": "amplification", "D": "deletion", "": "other"}


def read_lists(table: Table) -> Alterations:
    others = listed_names(table)
    if "rows" not in table.options:
        _refuse_other_layouts(table, others)
    of_genes = rows_are_genes(table, table.used[0], others)
    if of_genes is None:
        if len(table.used) == 2 and len(set(table.sample(table.used[0]))) < len(table.head):
            raise ask_about_rows(table, "which column holds the genes and which the patients")
        of_genes = True
    table.plan["rows"] = "genes" if of_genes else "patients"
    if not of_genes:
        _refuse_title(table)
    firsts, members, total, has_grouped_ids = [], [], 0, _has_grouped_ids(table)
    position: dict[str, int] = defaultdict(count().__next__)
    for _, cells in table.rows():
        first, *rest = cells[table.used[0] :] or [""]
        names = list(filter(None, rest)) if has_grouped_ids else listed_in(rest)
        firsts.append(first)
        members.append(np.fromiter(map(position.__getitem__, names), np.int32, len(names)))
        total += len(names)
        table.content.refuse_above(limits.ROWS, total, "alterations")
        table.content.refuse_above(10 * limits.GENES, len(firsts), "rows without a header")
        table.refuse_too_many(**{"patients" if of_genes else "genes": len(position)})
    format = "gene followed by patients" if of_genes else "patient followed by genes"
    format = "sample and gene pairs" if total == len(firsts) > len(set(firsts)) else format
    events, samples = events_of_lists(table, firsts, list(position), members, of_genes)
    if _split_copy_number(events):
        format = "copy number"
    return replace(Alterations.of(table, events, samples, format), only_altered=True)


def has_lists_in_cells(table: Table) -> bool:
    """Two columns, as in a gene and then "P1, P2". A patient may be called "Smith, J"."""
    if len(table.used) != 2 or "sample_column" in table.options or _has_grouped_ids(table):
        return False
    lists = [names for cell in table.sample(table.used[1]) if len(names := listed_in([cell])) > 1]
    of_genes = table.find(*GENE_COLUMNS) == table.used[1]
    return any(of_genes or all(re.search(r"\d", name) for name in names) for names in lists)


def listed_names(table: Table) -> list[str]:
    """Some of the names that follow the first on a row."""
    return [name for row in table.head for name in listed_in(row[table.used[0] + 1 : 20])]


def rows_are_genes(table: Table, position: int, others: Sequence[str]) -> bool | None:
    """Whether the column that names the rows holds genes; None where nothing shows it."""
    if given := MutationOptions.pick(table.options).rows:
        return given == "genes"
    corner = table.word(position)
    if corner in PATIENT_COLUMNS or corner in GENE_COLUMNS or "gene_column" in table.options:
        return corner not in PATIENT_COLUMNS
    if len(table.header) == 2 and table.find(*GENE_COLUMNS) is not None:
        return False
    if mostly(others, _COPY_NUMBER.pattern):
        return False
    first, other = patient_likeness(table.sample(position)), patient_likeness(others)
    return None if first == other else first < other


def ask_about_rows(table: Table, unclear: str) -> Exception:
    return table.ask(
        f"It is not clear {unclear}.",
        Note(
            *("Say what the first column holds, with ", Setting("rows", "genes"), " or "),
            *(Setting("rows", "patients"), "."),
        ),
        "rows",
        ["genes", "patients"],
    )


def _split_copy_number(events: pd.DataFrame) -> bool:
    """Turn each MYC(A) into a gene and an effect, in place. Say whether all genes had a mark."""
    genes = events["gene"]
    marked = {gene: _COPY_NUMBER.fullmatch(gene.strip()) for gene in genes.unique().tolist()}
    if not any(marked.values()):
        return False
    parts = {gene: found.groups() if found else (gene, "") for gene, found in marked.items()}
    events["effect"] = relabel(genes, lambda names: [_EFFECTS[parts[n][1].upper()] for n in names])
    events["gene"] = relabel(genes, lambda names: [parts[name][0] for name in names])
    return all(marked.values())


def _has_grouped_ids(table: Table) -> bool:
    """Whether a cell such as 7,157 is one Entrez id, and not a list of two."""
    cells = [cell for row in table.head for cell in row[table.used[0] + 1 : 20]]
    return ungrouped_ids(cells) != cells


def _refuse_title(table: Table) -> None:
    """A word alone on the first line may be a title, or a patient with no alteration."""
    first, *ids = table.sample(table.used[0])
    alone = len(table.head[0]) == 1 and not re.search(r"\d", first)
    if alone and not table.given.first_row and ids and all(re.search(r"\d", one) for one in ids):
        line = table.layout.skipped + 1
        raise table.error(
            "This word is unlike the ids below it, so it may be a title and not a patient.",
            Note(
                *("Skip it with ", Setting("first_row", line + 1), ", or keep it with "),
                *(Setting("first_row", line), "."),
            ),
            line,
        )


def _has_unlike_columns(table: Table) -> bool:
    """Whether one column after the first is all barcodes, and another has none, as no list has."""
    columns = [list(filter(None, table.sample(at))) for at in table.used[1:20]]
    shares = {sum(map(is_barcode, cells)) / len(cells) for cells in columns if len(cells) > 1}
    return {0, 1} <= shares and len(shares) == 2


def _refuse_other_layouts(table: Table, others: list[str]) -> None:
    has_columns = sum(map(bool, table.header)) > 2 or any(map(is_class, set(others)))
    if has_columns or _has_unlike_columns(table):
        raise table.error(
            "It is not clear which columns hold the genes and the patients.",
            Note("Choose the ", *GENE_AND_SAMPLE, ", or name them gene and sample in a header."),
        )
    table.refuse_remarks(
        table.used[1:20], Note("Remove that column, or choose the ", *GENE_AND_SAMPLE, ".")
    )
    if table.median_width > 3 and set(map(as_call, others)) <= {"0", "1"}:
        raise table.error(
            "This looks like a 0/1 matrix with no header.", "Add a line that names the columns."
        )
    if len(table.used) in (3, 4) and not table.is_numeric(table.used[-2]):
        try:
            ask_if_calls(table, table.used[-1])
        except InputError as unclear:
            fix = Note("Choose the ", Setting("value_column"), ", ", *GENE_AND_SAMPLE, ".")
            raise table.error(unclear.cause, fix) from None
