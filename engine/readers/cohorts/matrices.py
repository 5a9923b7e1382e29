"""Matrices of genes and patients, either way round: counts, copy number, or classes."""

from itertools import compress, dropwhile, takewhile
from typing import NamedTuple

import numpy as np
import pandas as pd

from hotways.engine import limits
from hotways.engine.data import Panel
from hotways.engine.provenance import counted, listed
from hotways.engine.readers.cohorts import values
from hotways.engine.readers.cohorts.alterations import Alterations, events_of_lists
from hotways.engine.readers.cohorts.lists import ask_about_rows, rows_are_genes
from hotways.engine.readers.cohorts.patients import patient_likeness
from hotways.engine.readers.cohorts.variant_classes import class_of, effect_of, is_class
from hotways.engine.readers.tables.cells import (
    BadNumber,
    as_call,
    is_missing,
    mostly_numbers,
    parse_numbers,
)
from hotways.engine.readers.tables.column_names import (
    GENE_COLUMNS,
    GENE_DETAILS,
    PATIENT_COLUMNS,
    is_column_word,
)
from hotways.engine.readers.tables.columns import categories
from hotways.engine.readers.tables.remarks import is_total
from hotways.engine.readers.tables.table import Table

# A cell's code is its text's place among the distinct ones, and has to fit a byte.
_MOST_TEXTS = 255


class _Cells(NamedTuple):
    """A matrix as its distinct texts, and a byte for each cell that says which it is."""

    firsts: list[str]
    columns: list[str]
    texts: list[str]
    codes: np.ndarray


def is_matrix(table: Table) -> bool:
    """A header of names over numbers or classes, or a header of patients over anything."""
    if holds_classes(table):
        return True
    if not table.header or table.keys[-1] in ("patients", "samples"):
        return False
    columns = _other_columns(table)[:200]
    numeric = sum(_holds_calls(table, at) and any(table.sample(at)) for at in columns)
    return 2 * numeric > len(columns) or (len(columns) > 1 and has_patient_columns(table) == 2)


def holds_classes(table: Table) -> bool:
    """As maftools' onco_matrix.txt has: a class or nothing in each cell, in several columns."""
    rows = table.head if table.header else list(dropwhile(lambda row: len(row) == 1, table.head))
    header = table.header or (rows[0] if rows else [])
    names = table.find(*GENE_COLUMNS) or 0
    cells = [
        (at, cell)
        for row in rows[not table.header :][:50]
        for at, cell in enumerate(row[:200])
        if at != names
    ]
    filled = [(at, cell) for at, cell in cells if _marks_alteration(cell)]
    columns = {at for at, cell in filled if is_class(cell)}
    if len(columns) < 2:
        return False
    known = sum(bool(class_of(cell[:200])) for _, cell in filled)
    return patient_likeness(header[:200]) == 2 or 10 * known > 7 * len(filled)


def has_patient_columns(table: Table) -> int:
    """How much the columns' names are like patients' ids; see `patient_likeness`."""
    return patient_likeness([table.header[at] for at in _other_columns(table)[:200]])


def is_matrix_of_calls(table: Table) -> bool:
    """A matrix of patients and of a few whole numbers, which no table of scores is."""
    if not is_matrix(table) or len(columns := _other_columns(table)) < 2:
        return False
    names = _name_column(table)
    of_patients = has_patient_columns(table) or patient_likeness(table.sample(names))
    numbers = _head_values(table)
    if not (2 * numbers == (2 * numbers).round()).all():
        return False
    if (abs(numbers) > 2).any():
        return of_patients == 2 and 0 in numbers and abs(numbers).max() < 100
    return bool(of_patients or table.word(names) in PATIENT_COLUMNS or len(columns) > 2)


def read_matrix(table: Table) -> Alterations:
    of_classes = holds_classes(table)
    if of_classes:
        table = _with_header_of_classes(table)
    columns = others = _other_columns(table)
    if of_classes:
        columns = _columns_of_classes(table, others)
    elif 2 * len(calls := [at for at in others if _holds_calls(table, at)]) > len(others):
        columns = calls
    if len(columns) < len(others):
        table.notes.append(f"Left out {counted(len(others) - len(columns), 'columns')} of text.")
    of_genes = rows_are_genes(table, _name_column(table), [table.header[at] for at in columns])
    if of_genes is None and table.find(*GENE_DETAILS) is None and not of_classes:
        raise ask_about_rows(table, "whether the rows are genes or patients")
    of_genes = of_genes is not False
    table.plan["rows"] = "genes" if of_genes else "patients"
    cells = _scan(table, columns, of_classes)
    return (_of_classes if of_classes else _of_numbers)(table, cells, of_genes)


def _with_header_of_classes(table: Table) -> Table:
    """No row of text stands out as the header, so it is the first with several cells."""
    if not table.header and not table.given.header:
        titles = takewhile(lambda row: len(row[1]) == 1, table.rows())
        line = max((line for line, _ in titles), default=0)
        header = next(at for at, _ in table.rows() if at > line)
        table = Table(table.content, table.options | {"header": header}, table.prefix)
    # R leaves out the name of the first column.
    corner, *names = table.header or [""]
    too_short = table.width > len(table.header)
    is_label = not too_short and _is_unnumbered(corner, names)
    if corner and not (is_label or is_column_word(corner) or table.find(*GENE_COLUMNS) is not None):
        table.name_columns(["", *table.header])
    if any(map(is_class, table.sample(_name_column(table)))):
        raise table.error(
            "The first column holds classes of mutation, and not the rows' names.",
            "Move the genes to the first column, or name their column gene.",
        )
    return table


def _columns_of_classes(table: Table, columns: list[int]) -> list[int]:
    """Without columns of remarks or totals, which have neither a class nor a patient's name."""
    names = [table.header[at] for at in columns[:200]]

    def is_remark(at: int) -> bool:
        cells = list(filter(_marks_alteration, table.sample(at)))
        return bool(cells) and not any(class_of(cell[:200]) for cell in cells)

    kept = [at for at in columns if not (_is_unnumbered(table.header[at], names) and is_remark(at))]
    for at in kept[:200]:
        words = [cell for cell in table.sample(at) if cell.islower() and _marks_alteration(cell)]
        if len(words) == len(table.head) > 2 and is_remark(at):
            raise table.error(
                f"Column {at + 1} is named as a patient, but holds words and no class of mutation.",
                "Check that each name in the header stands above its own column, or remove it.",
            )
    return kept


def _marks_alteration(cell: str) -> bool:
    return not is_missing(cell) and as_call(cell) != "0"


def _is_unnumbered(name: str, names: list[str]) -> bool:
    """Whether it is a plain word among numbered patients."""
    return not any(map(str.isdigit, name)) and patient_likeness(names) > 0


def _of_classes(table: Table, cells: _Cells, of_genes: bool) -> Alterations:
    altered = np.array(list(map(_marks_alteration, cells.texts)))
    events, samples, codes = _events(table, cells, altered, of_genes)
    kinds = [class_of(text) or text.strip() for text in cells.texts]
    if unfamiliar := sorted({kinds[at] for at in np.unique(codes) if not class_of(kinds[at])}):
        table.notes.append(f"Kept cells of unfamiliar classes: {listed(unfamiliar, 10)}.")
    events["variant_class"] = categories(kinds)[codes]
    events["effect"] = categories(list(map(effect_of, kinds)))[codes]
    return Alterations.of(table, events, samples, "matrix of classes")


def _of_numbers(table: Table, cells: _Cells, of_genes: bool) -> Alterations:
    numbers = np.array(list(map(_value, cells.texts)), float)
    held = set(numbers[~np.isnan(numbers)])
    in_words = values.names_amplifications(cells.texts)
    copy_number = values.is_copy_number(table, held, True if in_words else None)
    events, samples, codes = _events(
        table, cells, values.is_altered(numbers, copy_number), of_genes
    )
    if copy_number:
        values.refuse_copies(table, held, len(events), cells.codes.size)
        events["effect"] = values.copy_number_effects(numbers)[codes]
    # Beside zeros, a missing value is a gene that was not looked at. Without them it is a zero.
    gaps = np.isnan(numbers) & (0 in held)
    panels = _panels(cells, gaps, of_genes, copy_number) if gaps.any() else []
    format = "copy number" if copy_number else "0/1 matrix" if held <= {0, 1} else "count matrix"
    return Alterations.of(table, events, samples, format, panels=panels)


def _events(
    table: Table, cells: _Cells, altered: np.ndarray, of_genes: bool
) -> tuple[pd.DataFrame, list[str], np.ndarray]:
    """The events, the samples, and each event's code."""
    members = [np.flatnonzero(altered[row]) for row in cells.codes]
    table.content.refuse_above(limits.ROWS, sum(map(len, members)), "alterations")
    codes = [row[found] for row, found in zip(cells.codes, members, strict=True)]
    events, samples = events_of_lists(table, cells.firsts, cells.columns, members, of_genes)
    return events, samples, np.concatenate([np.zeros(0, np.uint8), *codes])


def _panels(cells: _Cells, gaps: np.ndarray, of_genes: bool, copy_number: bool) -> list[Panel]:
    """One for each pattern of missing cells that samples have."""
    codes, genes, samples = cells.codes.T, cells.firsts, cells.columns
    if not of_genes:
        codes, genes, samples = cells.codes, samples, genes
    alike: dict[bytes, list[int]] = {}
    for at, column in enumerate(codes):
        alike.setdefault(np.packbits(gaps[column]).tobytes(), []).append(at)
    return [
        Panel(
            frozenset(compress(genes, gaps[codes[group[0]]])),
            frozenset(samples[at] for at in group),
            True,
            copy_number,
        )
        for group in alike.values()
    ]


def _name_column(table: Table) -> int:
    """The column that names the rows: by its header, or the first, or the last if only it can."""
    if (named := table.known("gene")) is not None:
        return named
    named = table.find(*GENE_COLUMNS, *PATIENT_COLUMNS)
    if named is None and len(table.used) > 2 and not table.is_numeric(table.used[-1]):
        return table.used[-1] if table.is_numeric(table.used[0]) else table.used[0]
    return table.used[0] if named is None else named


def _other_columns(table: Table) -> list[int]:
    """The named columns that are not the rows' names, details of the genes, or totals."""
    names, details = _name_column(table), {*GENE_DETAILS, *GENE_COLUMNS, "altered"}
    return [
        at
        for at, word in enumerate(table.keys[table.used[0] :], table.used[0])
        if at != names and table.header[at] and word not in details and not is_total(word)
    ]


def _holds_calls(table: Table, position: int) -> bool:
    return mostly_numbers([*map(as_call, set(table.sample(position))), "0"])


def _head_values(table: Table) -> np.ndarray:
    names, columns = _name_column(table), _other_columns(table)[:200]
    rows = (row for row in table.head if not any(map(is_total, row[names : names + 1])))
    found = [_value(cell) for cell in {row[at] for row in rows for at in columns if at < len(row)}]
    return np.array([value for value in found if value is not None and np.isfinite(value)])


def _value(cell: str) -> float | None:
    try:
        return parse_numbers([as_call(cell.strip())], True)[0]
    except BadNumber:
        return None


def _scan(table: Table, columns: list[int], of_classes: bool) -> _Cells:
    wanted, names = np.isin(np.arange(table.width), columns).tolist(), _name_column(table)
    code: dict[str, int] = {}
    firsts, codes = [], bytearray()
    for line, row in table.rows():
        if len(row) > max(len(table.header), names + 1):
            raise table.error("This row has more cells than the header.", "Correct it.", line)
        name = row[names] if names < len(row) else ""
        if is_total(name):
            continue
        cells = list(compress(row, wanted))
        cells += [""] * (len(columns) - len(cells))
        for cell in sorted(set(cells) - code.keys()):
            if not of_classes:
                _require_call(table, cell, line)
            code[cell] = len(code)
        table.content.refuse_above(_MOST_TEXTS, len(code), "different values in a matrix")
        firsts.append(name)
        codes.extend(map(code.__getitem__, cells))
        table.content.refuse_above(limits.COLUMNS, len(firsts), "rows in a matrix")
        table.content.refuse_above(limits.CELLS, len(codes), "cells in a matrix")
    matrix = np.frombuffer(codes, np.uint8).reshape(len(firsts), len(columns))
    return _Cells(firsts, [table.header[at] for at in columns], list(code), matrix)


def _require_call(table: Table, cell: str, line: int) -> None:
    if (value := _value(cell)) is None:
        raise table.error(
            f"“{cell[:40]}” is not a number.", "Write 1 if altered and 0 if not.", line
        )
    values.require_discrete(table, np.array([value]), line)
