"""What a cell's text means: a column's name, a gene's name or a number."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

MISSING = frozenset(
    {"", "-", "--", ".", "?", "na", "n/a", "n.a.", "nan", "null", "none", "<na>", "nd"}
    | {"n.a", "n.d.", "n.d", "—", "missing", "\\n", "na_real_", "#nv"}
    | {"#n/a", "#div/0!", "#num!", "#value!", "#ref!", "#name?", "#null!"}
)
# Whether a gene is altered, in words.
_CALLS = dict.fromkeys(("true", "yes", "mut", "mutant", "mutated", "altered"), "1") | dict.fromkeys(
    ("false", "no", "wt", "wildtype", "wild type", "wild-type", "unaltered"), "0"
)
# Copy number in the words of maftools, cBioPortal and GISTIC.
COPY_NUMBER_WORDS = {
    word: call
    for call, words in {
        "2": "amp amplification amplified deepamp highamp",
        "1": "gain shallowamp",
        "0": "neutral diploid",
        "-1": "loss hetloss shallowdel shallowdeletion",
        "-2": "del deletion deleted deepdel deepdeletion homdel",
    }.items()
    for word in words.split()
}
# These marks of a missing value are never a gene. Others, such as NA, are in some networks.
_NO_NAME = re.compile(r"#.*[!?]|#n/a|#nv|<na>|n/a|\\n|[-—.?]*", re.I)
_NUMBER = re.compile(r"[<>]?=?[-+]?(\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?%?|[-+]?inf(inity)?")
_GROUPED = r"[<>]?[-+]?[1-9]\d{{0,2}}({0}\d{{3}})+({1}\d+)?"
_COMMA_GROUPS = re.compile(_GROUPED.format(",", r"\."))
_POINT_GROUPS = re.compile(_GROUPED.format(r"\.", ","))
# Invisible characters go, and full-width ones become ASCII.
_TYPED = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u00ad")) | {
    code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)
}
_SIGNS = str.maketrans("−–≤≥×’", "--<>x'")
_TYPESET = re.compile(r"[ '*x]")
_UNTIDY = re.compile(r"[^!-~]|\.0|\+")
# How a float column holds the ids 7157 and 100000.
_FLOAT_ID = re.compile(r"\d{1,12}\.0+|\d(\.\d+)?[eE]\+0?\d")
_GROUPED_ID = re.compile(r"[1-9]\d{0,2}(?:([,.'’\s])\d{3}(?:\1\d{3})*)?")


class BadNumber(ValueError):
    """The cell at `position` is not a number, or could be either of two."""

    def __init__(self, position: int, ambiguous: bool = False) -> None:
        self.position, self.ambiguous = position, ambiguous


def key(text: str) -> str:
    """A column name or keyword without its letter case, spaces and punctuation."""
    text = text.removeprefix("X.")  # R turns a header's leading # into that.
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKC", text).lower())


def tidy_names(names: Sequence[str]) -> Sequence[str]:
    """Names without stray white space, and numeric ids as whole numbers."""
    if not _UNTIDY.search("/".join(names)):
        return names
    return [_tidy(name) if _UNTIDY.search(name) else name for name in names]


def ungrouped_ids(names: Sequence[str]) -> Sequence[str]:
    """Entrez ids without the thousands separators of a spreadsheet, as in 7,157.

    A spreadsheet formats them all. So if one name is a symbol or a plain 7157, none is changed.
    """
    marks = set()
    for name in names:
        if found := _GROUPED_ID.fullmatch(name.strip()):
            marks.add(found[1])
        elif not is_missing(name):
            return names
    marks.discard(None)
    if len(marks) != 1:
        return names
    mark = marks.pop()
    return [name if is_missing(name) else name.replace(mark, "") for name in names]


def has_thousands(cells: Sequence[str], mark: str) -> bool:
    """Whether these look like whole numbers with this thousands separator, as 365 and 2.557 do."""
    grouped = re.compile(rf"[1-9]\d{{0,2}}({re.escape(mark)}\d{{3}})*|0")
    if not all(grouped.fullmatch(cell) or is_missing(cell) for cell in cells):
        return False
    has_hundreds = any(len(cell) == 3 and cell.isdecimal() for cell in cells)
    return has_hundreds and any(mark in cell and not is_missing(cell) for cell in cells)


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def unnamed(names: Sequence[str], rows: NDArray[np.integer], most: int = 1) -> NDArray[np.bool_]:
    """Which of these distinct names stand for no gene, given the number of `rows` of each.

    R writes NA for every id without a symbol, so such a word on more than `most` rows is no gene.
    """
    found = np.zeros(len(names), bool)
    for at in [at for at, name in enumerate(names) if name.lower() in MISSING]:
        repeated = rows[at] > most and names[at].lower() != "nd"
        found[at] = repeated or bool(_NO_NAME.fullmatch(names[at]))
    return found


def is_number(cell: str) -> bool:
    return (cell.isascii() and cell.isdigit()) or bool(_NUMBER.fullmatch(_plain(cell)))


def as_call(cell: str) -> str:
    """A number for a word such as MUT, WT or Amp. Any other cell stays as it is."""
    word = cell.strip().lower()
    return _CALLS.get(word) or COPY_NUMBER_WORDS.get(re.sub("[ _-]", "", word), cell)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether these are whole numbers, each one more than the last."""
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    return len(numbers) == len(cells) and bool((np.diff(numbers) == 1).all())


def listed_in(cells: list[str]) -> list[str]:
    """The names in these cells. A lone cell may list several, as in "TP53, KRAS"."""
    if len(cells) == 1:
        cells = [name.strip() for name in re.split("[,;]", cells[0])]
    return list(filter(None, cells))


def mostly(cells: Sequence[str], pattern: str) -> bool:
    """Whether more than half of the cells that are not empty fit a pattern."""
    given = list(filter(None, cells))
    return 2 * sum(bool(re.fullmatch(pattern, cell[:200])) for cell in given) > len(given)


def mostly_numbers(cells: Sequence[str]) -> bool:
    given = {cell: count for cell, count in Counter(cells).items() if not is_missing(cell)}
    return 2 * sum(given[cell] for cell in filter(is_number, given)) > sum(given.values())


def parse_numbers(cells: Sequence[str], commas_are_decimal: bool = False) -> NDArray[np.float64]:
    """One column's cells as numbers, NaN where missing. `<1e-15` reads as 1e-15.

    The column as a whole shows whether a comma is the decimal mark or groups thousands.
    """
    return as_numbers(cells, decimal_mark(cells, commas_are_decimal))


def decimal_mark(cells: Sequence[str], commas_are_decimal: bool = False) -> str:
    """A column's decimal mark: point or comma. `commas_are_decimal` settles 1,250."""
    if "," not in "".join(cells):
        return "point"
    plain = [_plain(cell) for cell in cells]
    with_comma = [at for at, cell in enumerate(plain) if "," in cell]
    if all(_COMMA_GROUPS.fullmatch(plain[at]) for at in with_comma):
        if any(("." in cell and cell not in MISSING) or cell.count(",") > 1 for cell in plain):
            return "point"
        if not commas_are_decimal:
            raise BadNumber(with_comma[0], ambiguous=True)
    for at, cell in enumerate(plain):
        if "," not in cell and _POINT_GROUPS.fullmatch(cell):
            raise BadNumber(at, ambiguous=True)
    return "comma"


def as_numbers(cells: Sequence[str], decimal: str) -> NDArray[np.float64]:
    if decimal == "point":
        with suppress(ValueError):
            return np.array(list(map(float, cells)), float)
    groups, mark = (_COMMA_GROUPS, ",") if decimal == "point" else (_POINT_GROUPS, ".")
    plain = ["nan" if cell in MISSING else cell for cell in map(_plain, cells)]
    plain = [cell.replace(mark, "") if groups.fullmatch(cell) else cell for cell in plain]
    if decimal == "comma":
        plain = [cell.replace(",", ".") for cell in plain]
    values = np.full(len(plain), math.nan)
    for position, cell in enumerate(plain):
        try:
            number = float(cell.lstrip("<>=").removesuffix("%"))
        except ValueError:
            raise BadNumber(position) from None
        values[position] = number / 100 if cell.endswith("%") else number
    return values


def _tidy(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).translate(_TYPED).split())
    whole = _FLOAT_ID.fullmatch(name) and float(name).is_integer()
    return str(int(float(name))) if whole else name


def _plain(cell: str) -> str:
    """A number as it was typeset, such as "≤ 1 × 10^−3 **", in a program's spelling."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).translate(_SIGNS)
    cell = cell.strip().lower()
    if _TYPESET.search(cell):
        cell = re.sub(r"(?<=\d)[ '](?=\d{3}\b|%)|(?<=[<>=]) |(?<=\d) ?\*+$", "", cell)
        cell = re.sub(r"(?<=\d) ?[x*] ?10(\^|(?=[-+]))(?=[-+]?\d+$)", "e", cell)
    return cell
