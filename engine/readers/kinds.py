"""Tells from the head of a file what kind of input it is."""

import re
from collections.abc import Mapping
from typing import Any

from hotways.engine.readers.cohorts.clinical import is_clinical
from hotways.engine.readers.cohorts.lists import listed_names
from hotways.engine.readers.cohorts.long_tables import find_sample, is_long_table
from hotways.engine.readers.cohorts.matrices import holds_classes, is_matrix_of_calls
from hotways.engine.readers.cohorts.patients import is_case_list, patient_likeness
from hotways.engine.readers.cohorts.vcf import is_vcf
from hotways.engine.readers.formats import Kind
from hotways.engine.readers.gene_names import is_name_table
from hotways.engine.readers.networks import edge_tables, graphs
from hotways.engine.readers.tables.archives import is_folder, names_in
from hotways.engine.readers.tables.cells import counts_up, is_number, mostly, tidy_names
from hotways.engine.readers.tables.column_names import GENE_COLUMNS, PATIENT_COLUMNS, SET_COLUMNS
from hotways.engine.readers.tables.content import Content, open_content
from hotways.engine.readers.tables.table import Table

# An option that only one kind of file takes says what the file is.
_KIND_OF_OPTION: dict[str, Kind] = {
    "score_column": "scores",
    **dict.fromkeys(("source_column", "target_column"), "network"),
    **dict.fromkeys(("sample_column", "patient_column", "values", "rows"), "mutations"),
    "set_column": "sets",
}
_DOCUMENTS = {
    "network": "a graph, XML or JSON",
    "ontology": "an ontology, which names no genes",
    "mutations": "a VCF",
    "scores": "HotNet2's heat file",
}
_OF_COHORT = re.compile(r"(?i)\.(maf|vcf)\b|multianno|\b(meta_study|data_mutations|data_cna)")
_BY_EXTENSION: dict[str, Kind] = {
    ".sif": "network",
    ".maf": "mutations",
    ".gmt": "sets",
    ".rnk": "scores",
}
_LENGTH_COLUMNS = ("length", "proteinlength", "proteinsize", "aalength")


def guess_kind(path: Any) -> Kind:
    """What a file most likely is, from its first lines alone. Raises InputError if unreadable."""
    if is_folder(path) and (
        isinstance(path, list | tuple) or any(map(_OF_COHORT.search, names_in(path)))
    ):
        return "mutations"
    content = open_content(path, head_only=True)
    return document_kind(content) or kind_of(Table(content))


def document_kind(content: Content) -> Kind | None:
    """The kind of a file that is not a table."""
    if is_vcf(content):
        return "mutations"
    if content.start.startswith("{") and re.search(r'"heat"\s*:\s*\{', content.start):
        return "scores"
    if graphs.is_graph_document(content):
        return "network"
    return "ontology" if is_obo(content) else None


def table_of(content: Content, wanted: str, options: Mapping[str, Any] | None = None) -> Table:
    """The content as a table. `wanted` names what was asked for, should it be none."""
    if kind := document_kind(content):
        raise content.error(
            f"This is {_DOCUMENTS[kind]}, not a table of {wanted}.",
            "Give a text table or an xlsx workbook.",
        )
    table = Table(content, options)
    if table.format and table.format.refusal:
        raise table.error(*table.format.refusal)
    return table


def kind_of(table: Table) -> Kind:
    return _kind_by_format(table) or _kind_by_header(table) or _kind_by_cells(table)


def is_obo(content: Content) -> bool:
    return content.start.startswith(("format-version:", "[Term]")) or "\n[Term]\n" in content.start


def lists_go_terms(table: Table) -> bool:
    return mostly(listed_names(table), r"GO:\d+") and not mostly(table.sample(0), r"GO:\d+")


def is_gmt(table: Table) -> bool:
    """By its extension, or by a second cell that is a description and not a gene."""
    if table.content.extension == ".gmt":
        return True
    if table.header or table.width < 3:
        return False
    described = r"https?:.*|R-[A-Z]{3}-\d+|GO:\d+|(?i:na|n/a)|.* .*|[a-z]{4,}|"
    descriptions = [
        row[1] if row[1] not in ("", row[0]) else " " for row in table.head if len(row) > 1
    ]
    return mostly(descriptions, described) and not mostly(table.sample(2), described)


def is_rectangular(table: Table) -> bool:
    return sum(len(row) > table.median_width for row in table.head) <= 0.05 * len(table.head)


def _kind_by_format(table: Table) -> Kind | None:
    if given := [kind for name, kind in _KIND_OF_OPTION.items() if name in table.options]:
        return given[0]
    if is_case_list(table.content):
        return "samples"
    if table.format and (table.format.kind != "scores" or not _has_patients(table)):
        return table.format.kind
    if is_name_table(table):
        return "names"
    if lists_go_terms(table):
        return "sets"
    if table.content.extension in _BY_EXTENSION:
        return _BY_EXTENSION[table.content.extension]
    return "mutations" if holds_classes(table) else None


def _kind_by_header(table: Table) -> Kind | None:
    if not table.header:
        return None
    if _has_patients(table):
        return "mutations"
    if edge_tables.named_ends(table):
        return "network"
    if is_matrix_of_calls(table):
        return "mutations"
    if table.find(*GENE_COLUMNS) is None:
        if table.find(*PATIENT_COLUMNS) is None:
            return None
        return "clinical" if is_clinical(table) else "samples"
    if len(table.used) == 2 and table.find(*_LENGTH_COLUMNS) is not None:
        return "lengths"
    return None if table.find(*SET_COLUMNS) is None else "sets"


def _has_patients(table: Table) -> bool:
    return is_long_table(table) and not _are_counts(table, find_sample(table) or 0)


def _kind_by_cells(table: Table) -> Kind:
    """The last resort: by which columns hold numbers, patients' ids or words."""
    used = table.used[:30]
    first = table.sample(used[0])
    if len(used) == 1 or sum(len(row) == 1 for row in table.head) >= 0.9 * len(table.head):
        return "samples" if patient_likeness(first) else "sets"
    numeric = [table.is_numeric(at) for at in used]
    if _is_index(table):
        return "index"
    if edge_tables.is_sif(table):
        return "network"
    likeness = patient_likeness(first), patient_likeness(listed_names(table))
    of_patients = max(likeness) == 2 or not table.header or table.keys[0] in GENE_COLUMNS
    if of_patients and likeness[0] != likeness[1] and not any(numeric[1:]):
        return "mutations"
    if is_gmt(table) or not (table.header or is_rectangular(table) or any(numeric)):
        return "sets"
    if table.find(*GENE_COLUMNS) is not None:
        return "scores" if any(numeric) else "sets"
    if table.has_row_names(used[0]) and any(numeric[1:]):
        return "scores"
    if numeric[0] and numeric[1]:
        return "scores" if any(map(table.has_fractions, used[:2])) else "network"
    if numeric[0] != numeric[1]:
        return "scores"
    if any(numeric) and _describes(table.sample(used[1]), first):
        return "scores"
    if not table.header and len(used) > 2 and not any(numeric):
        kinds = len(set(table.sample(used[2])))
        return "network" if kinds <= min(5, len(table.head) / 2) else "sets"
    return "network"


def _describes(cells: list[str], names: list[str]) -> bool:
    """Words, such as a biotype or a full name, beside names that are not words."""
    return mostly(cells, r".*[a-z]{3}.*") and not mostly(names, r".*[a-z]{3}.*")


def _is_index(table: Table) -> bool:
    """Rows that count up by one, each with a name."""
    words = [tidy_names(" ".join(row).split()) for row in table.head]
    if any(len(row) < 2 for row in words) or not counts_up([row[0] for row in words]):
        return False
    rest = {cell for row in words for cell in row[2:]}
    return len(rest) <= 1 and not any(is_number(row[1]) or "," in row[1][:-1] for row in words)


def _are_counts(table: Table, position: int) -> bool:
    """Whether a column named `sample` counts each gene's samples, as where no gene repeats."""
    gene = table.find(*GENE_COLUMNS) or 0
    if not table.is_numeric(position) or len(set(table.sample(gene))) < len(table.head):
        return False
    if not table.keys[position].endswith(("id", "barcode")):
        return True
    # Counting each gene's barcodes with `groupby` keeps the column's name. A cohort's genes recur.
    return (
        len(table.used) == 2
        and Table(table.content, table.options).read({"gene": gene})["gene"].is_unique
    )
