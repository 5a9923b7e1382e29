"""The top of a file, which is all that its layout is judged by, and the separator in it."""

import re
from itertools import islice

from hotways.engine import limits
from hotways.engine.readers.tables.content import Content
from hotways.engine.readers.tables.remarks import MOST_REMARKS, split_footnotes
from hotways.engine.readers.tables.splitting import SPACES, lines_of, split_line, split_rows
from hotways.engine.settings.reading import SEPARATORS, TableOptions

# Each row's cells, by the number of its line.
Rows = dict[int, list[str]]

_MOST_ROWS, _MOST_CHARACTERS = 200, 2**21
# As a spreadsheet may write above a CSV.
_DECLARED = re.compile(r'"?sep=([\t -!#-~])"?\s*')


def top_of(content: Content, given: TableOptions, beyond: int) -> tuple[list[str], str, Rows]:
    """The first lines, their separator, and the rows in them. They reach past the line `beyond`."""
    lines = _first_lines(content, beyond)
    separator = _separator(lines, content, given)
    if lines and _DECLARED.fullmatch(lines[0]):
        lines[0] = "\n"
    if content.grid:
        numbered = islice(content.grid.rows(), _MOST_ROWS + beyond)
        rows = {at: row for at, row in numbered if not row[0].startswith(content.comment_marks)}
    else:
        rows = dict(split_rows(lines, separator, content))
    if not rows:
        raise content.error("It is empty.", "Check that it was saved or downloaded whole.")
    content.refuse_above(limits.COLUMNS, max(map(len, rows.values())), "columns")
    return lines, separator, rows


def raw_rows(content: Content, given: TableOptions, count: int) -> Rows:
    """The first lines as cells, to show them: with the titles, and the last comments above."""
    if content.grid:
        return dict(islice(content.grid.rows(), count))
    lines, marks = _first_lines(content, 0), content.comment_marks
    separator = _separator(lines, content, given)
    start = next((at for at, line in enumerate(lines) if not line.startswith(marks)), 0)
    shown = islice(enumerate(lines, 1), max(start - 5, 0), start + count)
    return {number: split_line(line, separator) for number, line in shown}


def _first_lines(content: Content, beyond: int) -> list[str]:
    if content.grid:
        return []
    lines: list[str] = []
    rows, characters, marks = 0, 0, content.comment_marks
    for block in content.blocks(2**13):
        new = lines_of(block)
        counted = new[max(beyond - 1 - len(lines), 0) :]
        lines += new
        rows += sum(not line.startswith(marks) and len(line) > 1 for line in counted)
        characters += sum(map(len, counted))
        # A wide matrix's header alone can be that long, and a row must follow it.
        long_enough = characters > _MOST_CHARACTERS and (rows != 1 or len(lines) > _MOST_ROWS)
        if rows > _MOST_ROWS or long_enough:
            break
    lines = lines[: len(lines) - max(rows - _MOST_ROWS, 0)]
    return lines_of(split_footnotes("".join(lines))[0])


def _separator(lines: list[str], content: Content, given: TableOptions) -> str:
    if not content.is_text_file:
        return "\t"
    if given.separator:
        return SEPARATORS.get(given.separator, given.separator)
    declared = _DECLARED.fullmatch(lines[0]) if lines else None
    return declared[1] if declared else _find_separator(lines, content)


def _find_separator(lines: list[str], content: Content) -> str:
    """The first of tab, semicolon, comma and space that most rows have, outside quotation marks."""
    rows = [line for line in lines if line.strip() and not line.startswith(content.comment_marks)]
    bare = [re.sub(r'"[^"]*"', "x", line[:2000]).strip(" \n") for line in rows]
    bare = bare[min(len(bare) // 3, MOST_REMARKS) :]  # The first may be titles.
    counts = {
        "\t": sum("\t" in line.rstrip() for line in bare),
        ";": sum(";" in line for line in bare),
        # In "TP53 0,5" the comma is a decimal mark.
        ",": sum("," in re.sub(r"(?<=[^,\s]\s)\s*-?\d+,\d\S*", "", line) for line in bare),
        SPACES: sum(" " in line for line in bare),
    }
    # Semicolons may list things within the cells of a CSV. Then every row has equally many commas,
    # and more of them than decimal commas between semicolons could be.
    commas = {line.count(",") for line in bare}
    if len(commas) == 1 and all(line.count(";") < min(commas) for line in bare) and min(commas) > 2:
        counts[";"] = 0
    for separator, count in counts.items():
        if 2 * count > len(bare):
            return separator
    commonest = max(counts, key=counts.__getitem__)
    return commonest if counts[commonest] else SPACES
