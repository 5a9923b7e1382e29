"""Where a mutation is: its site in the genome, and its change to the protein."""

import re

import numpy as np
import pandas as pd

from hotways.engine.readers.tables.cells import tidy_names
from hotways.engine.readers.tables.columns import categories, interned_categories, labels, paired
from hotways.engine.readers.tables.table import Table

_COLUMNS = {
    "protein_change": (
        *("hgvspshort", "proteinchange", "aminoacidchange", "aachange", "hgvsp", "aamutation"),
        *("aminoacidchangewu", "aachangerefgene", "aachangerefgenewithver", "aachangeensgene"),
        "aachangeknowngene",
    ),
    "protein_position": ("proteinposition",),
    "chromosome": ("chromosome", "chrom", "chr"),
    "start": ("startposition", "chromosomestart", "start", "pos", "position"),
    "reference": ("referenceallele", "mutatedfromallele", "ref"),
    "allele": ("tumorseqallele2", "mutatedtoallele", "alt", "mut"),
}
_NO_CHANGE = {".", "NA", "NULL", "-", "UNKNOWN"}
# The first of a cell's changes: ANNOVAR lists one for each transcript.
_AMONG_OTHERS = re.compile(r"(?<=:)p\.[^,;]*")
# These two match a whole line each time, so that one call goes through a column's cells.
_CODON = re.compile(r"(?:(?:p\.)?+\(?+[A-Za-z*?-]{0,3}+(\d{1,6}+)(?!\d)|).*\n")  # p.R175H
_CODON_AND_LENGTH = re.compile(r"(\d{1,6})?[^/\n]*(?:/(\d{1,6}))?.*\n")  # 175/393
# As a spreadsheet shows a large number.
_GROUPED = re.compile(r"\d{1,3}([,.'\s]\d{3})+")


def detail_columns(table: Table) -> dict[str, int]:
    """Of columns with one meaning, the first that is not empty."""
    found = {}
    for role, words in _COLUMNS.items():
        named = [at for word in words if (at := table.find(word)) is not None]
        if named:
            found[role] = next((at for at in named if any(table.sample(at))), named[0])
    return found


def with_starts(rows: pd.DataFrame) -> pd.DataFrame:
    """Nearly every `start` is distinct, so each chunk's become numbers before they are kept."""
    if "start" not in rows:
        return rows
    if rows["start"].dtype == np.int64:
        return rows.assign(start=_in_range(rows["start"].to_numpy()))
    starts = np.fromiter(map(_as_start, labels(rows["start"])), float)
    return rows.assign(start=_in_range(starts)[rows["start"].cat.codes.to_numpy()])


def _as_start(cell: str) -> float:
    try:
        return float(re.sub(r"\D", "", cell) if _GROUPED.fullmatch(cell) else cell)
    except ValueError:
        return 0


def _in_range(starts: np.ndarray) -> np.ndarray:
    return np.where((starts > 0) & (starts < 2**31), starts, 0).astype(np.int32)


def described(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with a cohort's `position`, `protein_length` and `change`."""
    position = np.zeros(len(rows), np.int32)
    if "protein_change" in rows:
        rows["protein_change"] = _tidied(rows["protein_change"])
        position = _numbers(_CODON, rows["protein_change"])[0]
    if "protein_position" in rows:
        codon, rows["protein_length"] = _numbers(_CODON_AND_LENGTH, rows.pop("protein_position"))
        position = np.where(position > 0, position, codon)
    rows["position"] = position
    if "reference" in rows and "allele" in rows:
        rows["change"] = paired(rows["reference"], ">", rows["allele"])
    if "chromosome" in rows:
        names = (
            name.removeprefix("chr") for name in tidy_names(labels(rows["chromosome"]).tolist())
        )
        rows["chromosome"] = categories(list(names))[rows["chromosome"].cat.codes.to_numpy()]
    return rows.drop(columns=["reference", "allele"], errors="ignore")


def _tidied(column: pd.Series) -> pd.Categorical:
    """One change in each cell, or nothing."""
    cells = column.cat.categories
    if ":" in "".join(cells.tolist()):
        cells = pd.Index(list(map(_first_change, cells)), dtype=object)
    elif not any(word in cells for word in _NO_CHANGE):
        return column.array
    return interned_categories(np.where(cells.isin(_NO_CHANGE), "", cells))[column.array.codes]


def _first_change(cell: str) -> str:
    if ":" not in cell:
        return cell
    return found[0] if (found := _AMONG_OTHERS.search(cell)) else ""


def _numbers(pattern: re.Pattern[str], column: pd.Series) -> list[np.ndarray]:
    """For each of the pattern's groups, each row's number or 0."""
    cells = labels(column).tolist()
    lines = "\n".join(cells)
    if lines.count("\n") >= len(cells):
        lines = "\n".join(cell.replace("\n", " ") for cell in cells)
    found = np.array(pattern.findall(lines + "\n"), object).reshape(-1, pattern.groups)
    found[found == ""] = 0
    codes = column.cat.codes.to_numpy()
    return [group[codes] for group in found.astype(np.int32).T]
