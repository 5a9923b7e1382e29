"""Reads a clinical table, and joins it to a cohort's patients.

Notes and counts end up in runs and reports, so they never quote an id or a value.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from hotways.engine import limits
from hotways.engine.catalogue.names import file_of
from hotways.engine.data.clinical import Clinical
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.provenance import Provenance, counted
from hotways.engine.readers.cohorts.patients import shape_of, to_patients
from hotways.engine.readers.tables.cells import (
    MISSING,
    BadNumber,
    has_thousands,
    is_number,
    key,
    parse_numbers,
    tidy_names,
)
from hotways.engine.readers.tables.columns import labels
from hotways.engine.readers.tables.table import Table

_OF_PATIENTS = "patient|case|donor|subject|participant|individual"
_ID = re.compile(
    rf"(cases|bcr|icgc|cdr|other)?({_OF_PATIENTS}|(tumou?r)?sample|submitter|model|depmap)"
    r"(submitter)?(s|id|uuid|identifier|name|barcode(min)?)?|barcode|id"
)
_CLINICAL = re.compile(
    r"(cdr|demographic|diagnoses)?(age(at.*)?|sex|gender|os(time|months|status|days|event)?|"
    r"vitalstatus|daysto.+|.*survival.*|.*(stage|grade|subtype|histology|histologicaltype))"
)
# "None" is a level, as of a treatment. TCGA puts its reasons for a gap in square brackets.
_GAPS = MISSING - {"none"} | {"'--", "unknown", "not reported", "not available", "not applicable"}
_TCGA_GAP = re.compile(r"\[(not .*|unknown|discrepancy|pending|completed)\]")
_FEWEST_TO_RUN = 10


def read_clinical(source: Any) -> Clinical:
    """Read a table with a row for each patient or sample, from a file or a DataFrame.

    It may be cBioPortal's, the GDC's, the TCGA CDR's or a plain sheet.
    """
    if isinstance(source, Clinical):
        return source
    return _read(Table.open(file_of(source, "clinical")).with_header())


def is_clinical(table: Table) -> bool:
    """Ids with more than one other column, or with one that is plainly clinical, and no genes."""
    others = [table.word(at) for at in table.used if not _ID.fullmatch(table.word(at))]
    if table.find_genes() is not None or not table.header or len(others) == len(table.used):
        return False
    return len(others) > 1 or any(map(_CLINICAL.fullmatch, others))


def join(clinical: Clinical, patients: Iterable[str], patient_of: Mapping[str, str]) -> Clinical:
    """A row for each of a cohort's patients, in order. `patient_of` gives each sample's patient.

    A patient's several rows give a value only where they agree. Rows that name the very samples
    of the cohort go before those of the patient's other samples.
    """
    index = pd.Index(list(patients), dtype=object, name="patient")
    owners, exact = _owners(clinical, index, patient_of)
    used = owners.notna() & (exact | ~owners.isin(owners[exact]))
    rows = clinical.text[used].groupby(owners[used])
    agreed = rows.nunique() <= 1
    text, numbers, ids = (
        part[used].groupby(owners[used]).first().reindex(index)
        for part in (clinical.text, clinical.numbers, clinical.ids)
    )
    clear = agreed.reindex(index, fill_value=True)
    notes = []
    if unclear := int((~agreed).any(axis="columns").sum()):
        notes.append(
            f"The rows of {counted(unclear, 'patients')} differ in "
            f"{counted(int((~agreed).any().sum()), 'columns')}, which count as missing for them."
        )
    if absent := len(index) - len(agreed):
        notes.append(f"No row joins {absent:,} of the cohort's {len(index):,} patients.")
    provenance = clinical.provenance.adding(
        *notes,
        counts={"patients joined": len(agreed)},
        dropped={"rows of patients outside the cohort": owners.isna().sum()},
    )
    return Clinical(ids, text.where(clear), numbers.where(clear[numbers.columns]), provenance)


def subset_of(
    source: Any, subset: str, patients: Iterable[str], patient_of: Mapping[str, str]
) -> tuple[list[str], Provenance]:
    """The cohort's patients at the level that `subset` names as COLUMN=LEVEL."""
    if source is None:
        raise InputError(Note(Setting("subset"), " needs ", Setting("clinical"), "."))
    name, equals, level = subset.partition("=")
    if not equals:
        raise InputError(
            Note(Setting("subset"), f" cannot be {subset}."),
            "Give a column and one of its levels, as in SEX=Female.",
        )
    joined = join(read_clinical(source), sorted(patients), patient_of)
    column = joined.column(name)
    chosen = joined.text.index[joined.text[column] == joined.level(column, level)]
    return chosen.tolist(), joined.provenance


def levels_of(source: Any, name: str) -> list[str]:
    """A column's levels that have enough rows to be analysed alone."""
    clinical = read_clinical(source)
    levels = clinical.levels(clinical.column(name), _FEWEST_TO_RUN)
    if not levels:
        raise InputError(
            f"No level of {name} has {_FEWEST_TO_RUN} patients.",
            "Choose a column that sorts the patients into a few groups.",
            clinical.provenance.name,
        )
    return levels


def _read(table: Table) -> Clinical:
    if len(table.used) < 2:
        raise table.error("There is only one column.", "Give ids, and clinical values beside them.")
    if table.find_genes() is not None and table.has("variantclassification"):
        raise table.error("This is a MAF, not a clinical table.", "Give a row for each patient.")
    names = _distinct(table.name(at) for at in table.used)
    columns = {str(at): at for at in table.used}
    cells = table.read(columns, strict=True).set_axis(names, axis="columns")
    table.content.refuse_above(limits.ROWS, cells.size, "cells")
    text = pd.DataFrame({name: _tidied(column) for name, column in cells.items()}, dtype=object)
    named = [name for name in text if _ID.fullmatch(key(name))]
    # Where no name says so, the first column in which the values hardly repeat.
    named = named or [max(text, key=lambda name: text[name].nunique() > 0.8 * len(text))]
    ids = text[sorted(named, key=lambda name: not re.search(_OF_PATIENTS, key(name)))]
    text, numbers = text.drop(columns=named), {}
    for name, column in text.items():
        if (values := _as_numbers(table, name, column)) is not None:
            numbers[name] = values
            if words := int((column.notna() & values.isna()).sum()):
                table.notes.append(f"{name} has {counted(words, 'cells')} of text among numbers.")
            if endless := int(np.isinf(values).sum()):
                table.notes.append(f"{name} has {counted(endless, 'infinite values')}.")
    table.counts = {"rows": len(text), "clinical columns": text.shape[1]}
    return Clinical(ids, text, pd.DataFrame(numbers, text.index), table.provenance("clinical"))


def _distinct(names: Iterable[str]) -> list[str]:
    taken: dict[str, None] = {}
    for position, given in enumerate(names, 1):
        name = " ".join(given.split()) or f"column {position}"
        taken[f"{name} ({position})" if name in taken else name] = None
    return list(taken)


def _tidied(column: pd.Series) -> np.ndarray:
    """Levels that differ only in spaces, case or a full stop get their commonest spelling."""
    codes, cells = column.cat.codes.to_numpy(), tidy_names(labels(column).tolist())
    spelling: dict[str, str | None] = {}
    for at in np.argsort(-np.bincount(codes, minlength=len(cells)), kind="stable"):
        word = cells[at].casefold()
        spelling.setdefault(
            word.rstrip(".") or word,
            None if word in _GAPS or _TCGA_GAP.fullmatch(word) else cells[at],
        )
    levels = [spelling[cell.casefold().rstrip(".") or cell] for cell in cells]
    return np.array(levels, object)[codes]


def _as_numbers(table: Table, name: str, column: pd.Series) -> pd.Series | None:
    """The column as numbers, if nine in ten of its values are."""
    cells = [cell for cell in column.dropna().unique() if is_number(cell)]
    if not cells or column.isin(cells).sum() < 0.9 * column.count():
        return None
    plain = cells
    # No option can settle this for a clinical table. But 2.557 beside 365 is hardly a fraction.
    for mark in ",." if table.content.is_text_file else "":
        if has_thousands([cell for cell in cells if "inf" not in cell.lower()], mark):
            table.notes.append(f"In {name}, “{mark}” was read as a thousands separator.")
            plain = [cell.replace(mark, "") for cell in cells]
    try:
        values = parse_numbers(plain, table.layout.separator == ";")
    except BadNumber as bad:
        if bad.ambiguous:
            table.notes.append(
                f"{name} counts as text, as its numbers may have decimal marks or thousands "
                "separators. Save it without thousands separators, and with decimal points."
            )
        return None
    return column.map(dict(zip(cells, values, strict=True))).astype(float)


def _owners(
    clinical: Clinical, patients: pd.Index, patient_of: Mapping[str, str]
) -> tuple[pd.Series, pd.Series]:
    """Each row's patient by the column that joins most, and whether it names a cohort's sample."""
    known = {patient.casefold(): patient for patient in patients} | {p: p for p in patients}
    samples = {
        sample.casefold(): patient for sample, patient in patient_of.items() if patient in known
    }

    def owners_by(column: pd.Series) -> tuple[pd.Series, pd.Series]:
        names = column.dropna().unique().tolist()
        owner = {
            name: known.get(name) or samples.get(name.casefold()) or known.get(patient.casefold())
            for name, patient in zip(names, to_patients(names), strict=True)
        }
        exact = column.isin([name for name in names if name.casefold() in samples])
        return column.map(owner), exact

    def merit(found: tuple[pd.Series, pd.Series]) -> tuple[int, int]:
        return found[0].nunique(), found[1].sum()

    owners, exact = max((owners_by(column) for _, column in clinical.ids.items()), key=merit)
    if not owners.count():
        # The ids may be under a name that gives no sign of it.
        others = [name for name in clinical.text if name not in clinical.numbers]
        found = [owners_by(clinical.text[name]) for name in others]
        owners, exact = max([(owners, exact), *found], key=merit)
    if not owners.count():
        theirs = clinical.ids.iloc[:, 0].dropna()
        raise InputError(
            f"None of its ids joins a patient or sample of the cohort. Those in {theirs.name} look "
            f"like {shape_of(min(theirs, default=''))}, "
            f"and the cohort's like {shape_of(patients[0])}.",
            "Use the same ids in both files, or add a column of the cohort's sample ids.",
            clinical.provenance.name,
        )
    return owners, exact
