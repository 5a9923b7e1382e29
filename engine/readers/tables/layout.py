"""Guesses a table's header and first row, wherever the user does not give them."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from hotways.engine.readers.tables.body import Body
from hotways.engine.readers.tables.cells import is_missing
from hotways.engine.readers.tables.column_names import is_column_word
from hotways.engine.readers.tables.content import Content
from hotways.engine.readers.tables.first_lines import Rows, top_of
from hotways.engine.readers.tables.remarks import MOST_REMARKS
from hotways.engine.readers.tables.splitting import SPACES, split_rows
from hotways.engine.settings.reading import TableOptions

_UNIT = re.compile(r"\([^()]*\)|\[[^][]*\]|bp|aa|%|units?|text|string|number|integer")


@dataclass(frozen=True)
class Layout:
    separator: str
    header_line: int | None
    # The number of lines above the first row of data.
    skipped: int
    header: list[str] | None
    # The first rows of data, and how many rows above them are neither header nor comment.
    rows: list[list[str]]
    titles: int


def find_layout(content: Content, given: TableOptions) -> Layout:
    """The layout that follows from a separator, a header and a first row, guessed or given."""
    if (asked := (given.separator, given.header, given.first_row)) not in content.layouts:
        content.layouts[asked] = _find_layout(content, given)
    return content.layouts[asked]


def _find_layout(content: Content, given: TableOptions) -> Layout:
    header_line = int(given.header) if given.header and given.header.isdecimal() else None
    lines, separator, rows = top_of(content, given, max(header_line or 0, given.first_row or 0))
    first_row = header_line and _row_after(header_line, rows)
    if content.is_bare and given.header is None:
        header_line, first_row = 1, 2
    elif not first_row:
        header_line, first_row = _guess(lines, rows, separator, content, given.header)
        if header_line and header_line >= (given.first_row or first_row):
            header_line = None
    if header_line and not content.is_bare:
        first_row = _below_second_header(first_row, rows, separator)
    first_row = given.first_row or first_row
    if header_line and header_line >= first_row:
        raise content.error("The first row is not below the header.", "Give a later line.")
    header = rows.get(header_line or 0)
    data = [row for line, row in rows.items() if line >= first_row and row != header]
    if header and data and not content.is_bare:
        header = Body.below([header, *data], separator).aligned(header, [row[0] for row in data])
    elif header_line and not header:
        header = _uncommented(lines[header_line - 1 : header_line], separator, content)
        if not header:
            raise content.error("There is no header here.", "Give another line.", header_line)
    titles = sum(line < first_row and line != header_line for line in rows)
    return Layout(separator, header_line, first_row - 1, header, data, titles)


def _row_after(line: int, rows: Rows) -> int:
    return next((later for later in rows if later > line), line + 1)


def _guess(
    lines: list[str], numbered: Rows, separator: str, content: Content, has_header: str | None
) -> tuple[int | None, int]:
    """The line of any header, and that of the first row. `has_header` may be yes or none."""
    numbers, rows = list(numbered), list(numbered.values())
    body = Body.below(rows, separator)
    titles = _count_titles(rows, numbers, body)
    found = _below_attributes(rows) or _find_header(rows[:MOST_REMARKS], numbers, body)
    # A GMT has no header of its own, but a set may be called Pathway1.
    if content.extension == ".gmt" and not all(map(is_column_word, rows[found or 0][:2])):
        found = None
    if content.extension == ".gmt" and separator == "\t":
        # A line with a name, a description and genes is a set, however short beside the others.
        titles = next((at for at, row in enumerate(rows[:titles]) if any(row[2:])), titles)
    first = numbers[titles if found is None else found]
    if has_header == "none":
        return None, first
    if found is None and (line := _commented_header(lines[: first - 1], separator, body, content)):
        return line, first
    if has_header or found is not None:
        return first, _row_after(first, numbered)
    return None, first


def _below_attributes(rows: list[list[str]]) -> int | None:
    """cBioPortal's header follows rows of types and priorities, whose # may have been moved."""
    bare = [[cell.strip("# ") for cell in row] for row in rows[:5]]
    for at, (types, priorities) in enumerate(pairwise(bare[: len(rows) - 1])):
        if set(types) <= {"STRING", "NUMBER", "BOOLEAN"} and all(map(str.isdecimal, priorities)):
            return at + 2
    return None


def _below_second_header(first_row: int, rows: Rows, separator: str) -> int:
    """The first row, or the next if it has only units, more names or descriptions of columns."""
    row, *below = [cells for line, cells in rows.items() if line >= first_row] or [[]]
    filled = [(at, cell.strip()) for at, cell in enumerate(row) if not is_missing(cell)]
    words = [(at, cell) for at, cell in filled if not _UNIT.fullmatch(cell)]
    if not (filled and below) or len(filled) == len(words) == 1:
        return first_row
    body = Body(below, separator)
    if any(map(_UNIT.fullmatch, below[0][:1])):  # Then the data look like units too.
        return first_row
    described = [at for at, cell in words[:200] if body.is_description(cell, at)]
    others = [(at, cell) for at, cell in words[:200] if at not in described]
    # Beside descriptions, one plain word such as "Identifier" is no name of a gene either.
    only_names = all(
        (is_column_word(cell) and not cell[-1].isdigit() and not body.is_data(cell, at))
        or (len(described) > len(others) and cell.isalpha() and not cell.isupper())
        for at, cell in others
    )
    return _row_after(first_row, rows) if only_names else first_row


def _count_titles(rows: list[list[str]], numbers: list[int], body: Body) -> int:
    """How many rows at the top are prose, or are unlike the data and above an empty line."""
    titles = 0
    for at, row in enumerate(rows[: min(len(rows) - 1, MOST_REMARKS)]):
        set_apart = _is_set_apart(at, numbers)
        if not (body.is_odd(row) or body.is_sentence(row, set_apart)):
            break
        if (set_apart or body.is_prose(row)) and not body.is_gene_set(row):
            titles = at + 1
    return titles


def _is_set_apart(at: int, numbers: list[int]) -> bool:
    """Whether a line without data lies between this row and the next."""
    return at + 1 < len(numbers) and numbers[at + 1] > numbers[at] + 1


def _find_header(rows: list[list[str]], numbers: list[int], body: Body) -> int | None:
    """The best header that has only titles, or rows of group names, above it."""

    def may_lead(row: list[str]) -> bool:
        short = (body.rectangular and len(row) < body.width - 1) or (
            len(row) <= 3 and body.is_prose(row)
        )
        return short or body.is_odd(row) or body.is_header(row)

    def merit(at: int) -> tuple[bool, int, int, int]:
        wide, words, filled = body.likeness(rows[at])
        # On a tie between rows of column words, the upper one is a title. On a tie between rows
        # without any, the lower one holds units.
        return wide, words, filled, at if words else -at

    headers = [at for at, row in enumerate(takewhile(may_lead, rows)) if body.is_header(row)]
    # A sentence with an empty line below it is a title, though it may have a word for each column.
    headers = [
        at
        for at in headers
        if not (_is_set_apart(at, numbers) and body.is_sentence(rows[at], True))
    ]
    return max(headers, key=merit, default=None)


def _commented_header(lines: list[str], separator: str, body: Body, content: Content) -> int | None:
    """The line of a header that has a # before it, as those of STRING, BioGRID and MITAB do."""
    line = max((number for number, text in enumerate(lines, 1) if text.strip()), default=0)
    if not line or not re.match(r'\s*"?#', lines[line - 1]):
        return None
    if not (row := _uncommented([lines[line - 1]], separator, content)):
        return None
    fits = len(row) == body.width or (separator == "\t" and len(row) > 2)
    # "# made from STRING" has as many words as a weighted edge has cells.
    is_remark = separator == SPACES and not is_column_word(row[0])
    return line if (fits or not body.rows) and not is_remark and body.is_header(row) else None


def _uncommented(lines: list[str], separator: str, content: Content) -> list[str] | None:
    bare = [re.sub(r'^\s*("?)#+ *', r"\1", line) for line in lines]
    return next((row for _, row in split_rows(bare, separator, content)), None)
