"""A table's columns, as far as its header and its first rows show them."""

import re
from collections.abc import Sequence
from functools import cached_property

from hotways.engine.provenance import listed
from hotways.engine.readers.tables.cells import (
    BadNumber,
    counts_up,
    is_missing,
    is_number,
    key,
    mostly,
    mostly_numbers,
    parse_numbers,
    tidy_names,
)
from hotways.engine.readers.tables.column_names import (
    GENE_COLUMNS,
    ROW_NUMBERS,
    is_gene_word,
    is_name_word,
    placeholder_pattern,
)
from hotways.engine.readers.tables.content import Content
from hotways.engine.readers.tables.layout import Layout

# Words that sort genes into kinds, as `key` spells them.
_LABEL = (
    "true|false|yes|no|ns|(up|down)(regulated)?|(not|non)?sig(nificant)?|stable|unchanged"
    r"|proteincoding|lncrna|(chr)?(\d\d?|x|y)[pq]\d+|chr(\d\d?|x|y|mt?)"
)
_REMARK = re.compile(r"[A-Z]?[a-z]{3,}( .*)?")


class TableHead:
    """Finds columns by name, and says what they seem to hold. Positions count from 0."""

    def __init__(self, content: Content, layout: Layout) -> None:
        self.content, self.layout, self.error = content, layout, content.error
        # The first rows of data.
        self.head = [[cell.strip() for cell in row] for row in layout.rows]
        self.name_columns(layout.header or [])

    def name_columns(self, header: list[str]) -> None:
        self.header = [cell.strip() for cell in header]
        self.keys = [key(name) for name in self.header]
        self._positions = {word: at for at, word in reversed(list(enumerate(self.keys)))}
        self.width = max([len(self.header), *map(len, self.head)])
        vars(self).pop("used", None)  # It depends on the header.

    def find(self, *keys: str) -> int | None:
        """The position of the first of these columns that the header has."""
        return next((self._positions[word] for word in keys if word in self._positions), None)

    def find_genes(self) -> int | None:
        """The column named as genes, passing over empty ones and those of full names."""
        for at in (self.keys.index(word) for word in GENE_COLUMNS if word in self.keys):
            cells = [cell for cell in self.sample(at) if not is_missing(cell)]
            if 2 * sum(" " in cell for cell in cells) < len(cells):
                return at
        return None

    def has(self, *keys: str) -> bool:
        """Whether the header has all of these columns."""
        return set(keys) <= self._positions.keys()

    def name(self, position: int) -> str:
        named = position < len(self.header) and self.header[position]
        return named or f"column {position + 1}"

    def word(self, position: int) -> str:
        """A column's name as `find` spells it; empty where it has none."""
        return self.keys[position] if position < len(self.keys) else ""

    def choose(self, name: str) -> int:
        """The column that the user names: as written, or else in any spelling, or by number."""
        names = [self.name(at) for at in range(self.width)]
        for same in (
            [at for at in range(self.width) if f"column {at + 1}" == name],
            [at for at, other in enumerate(names) if other == name],
            [at for at, other in enumerate(names) if key(other) == key(name)],
            [at for at in range(self.width) if str(at + 1) == name],
        ):
            if len(same) == 1:
                return same[0]
        shown = self.numbered(range(self.width))
        raise self.error(f"No single column is named {name}.", f"The columns are {shown}.")

    def numbered(self, positions: Sequence[int]) -> str:
        """Columns by name, with their numbers where the names are too long or alike."""
        names = [self.name(at) for at in positions]
        if len(set(names)) == len(names) and all(len(name) <= 40 for name in names):
            return listed(names)
        return listed([f"{at + 1}: {self.name(at)}" for at in positions])

    def sample(self, position: int) -> list[str]:
        """A column's cells in the head of the file."""
        return [row[position] if position < len(row) else "" for row in self.head]

    def is_numeric(self, position: int) -> bool:
        return mostly_numbers(self.sample(position))

    def holds_labels(self, position: int) -> bool:
        """Whether a column describes the genes or sorts them into kinds, and names none."""
        cells = self.sample(position)
        few = 4 * len(set(cells)) < len(cells)
        return few or mostly(cells, ".* .*") or mostly(list(map(key, cells)), _LABEL)

    def remark_columns(self, positions: Sequence[int]) -> list[int]:
        """Those of these columns that have a plain word in most rows, where others have symbols."""
        wordy = [at for at in positions if self._holds_words(at)]
        others = [cell for at in positions if at not in wordy for cell in self.sample(at)]
        return wordy if mostly(others, r"[^a-z]*[A-Z][^a-z]*") else []

    def refuse_remarks(self, positions: Sequence[int], fix: str) -> None:
        """Where every cell of a row counts as a name, a column of remarks would count too."""
        for at in self.remark_columns(positions):
            cause = f"Each cell would be read as a name, but {self.name(at)} holds words."
            raise self.error(cause, fix)

    def has_row_names(self, position: int) -> bool:
        """Whether a column is the whole numbers that pandas or R wrote before the rows."""
        unnamed = position < len(self.header) and ROW_NUMBERS.fullmatch(self.header[position])
        return bool(unnamed) and all(map(str.isdigit, self.sample(position)))

    def largest_id(self, position: int) -> float:
        """A column's largest whole number, which tells Entrez ids from row numbers and counts."""
        return max(map(float, filter(str.isdecimal, tidy_names(self.sample(position)))), default=0)

    def has_fractions(self, position: int) -> bool:
        """Whether a column holds measurements, which ids and counts are not."""
        cells = [cell for cell in self.sample(position) if is_number(cell)]
        try:
            values = parse_numbers(cells, commas_are_decimal=True)
        except BadNumber:
            return self.is_numeric(position)
        return self.is_numeric(position) and bool(((values != values.round()) | (values < 0)).any())

    @cached_property
    def used(self) -> list[int]:
        """The columns that hold data: not empty ones, nor the row numbers of pandas and R."""
        filled = {at for row in self.head for at, cell in enumerate(row) if cell}
        filled |= {at for at, name in enumerate(self.header) if name}
        used = sorted(at for at in filled if not self.header or at < self._usual_width)
        while self._are_row_numbers(used[0], used[1:]):
            del used[0]
        return used

    @cached_property
    def median_width(self) -> int:
        return sorted(map(len, self.head))[len(self.head) // 2]

    def _holds_words(self, position: int) -> bool:
        """Whether most rows have a plain word or a phrase there, and none has anything else."""
        cells = list(filter(None, self.sample(position)))
        return 2 * len(cells) > max(len(self.head), 2) and all(map(_REMARK.fullmatch, cells))

    def _are_row_numbers(self, position: int, others: list[int]) -> bool:
        """Row names that are numbers are Entrez ids, where no other column could name the genes."""
        if not others or not self.has_row_names(position):
            return False
        counted = len(self.head) > 1 and counts_up(self.sample(position))
        unnamed = len(others) > 1 and placeholder_pattern(list(map(self.name, others)))
        # Genes may be numbered too, so numbers that count up stay beside what can only be scores.
        scores = self.has_fractions(others[0]) or (len(others) == 1 and self.is_numeric(others[0]))
        only_text = len(others) > 1 and not any(map(self.is_numeric, others[:30]))
        if only_text or ((counted or unnamed) and not scores):
            return True
        return any(map(self._may_name_rows, others[:30]))

    def _may_name_rows(self, position: int) -> bool:
        if self.is_numeric(position):
            return is_gene_word(self.name(position))
        named = is_name_word(self.name(position)) and self.word(position) != "description"
        return named or not self.holds_labels(position)

    @cached_property
    def _usual_width(self) -> int:
        """How many cells a row may have: as many as most do, even if the header names fewer.

        In a CSV, a number past the header is rather the rest of a decimal comma, as in 0,5.
        """
        if self.layout.separator == "," and self.is_numeric(len(self.header)):
            return len(self.header)
        return max(len(self.header), self.median_width)
