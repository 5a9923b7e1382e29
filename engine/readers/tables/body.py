"""Tells a title or a header from a row of data, by comparing it with the rows further down."""

import re
from collections import Counter
from itertools import pairwise

from hotways.engine.readers.tables.cells import (
    counts_up,
    is_missing,
    is_number,
    key,
    mostly_numbers,
)
from hotways.engine.readers.tables.column_names import (
    is_column_word,
    is_name_word,
    placeholder_pattern,
)
from hotways.engine.readers.tables.remarks import MOST_REMARKS, is_list_of_genes, is_prose
from hotways.engine.readers.tables.splitting import SPACES


class Body:
    """Rows that are surely data, against which the rows above them are judged."""

    def __init__(self, rows: list[list[str]], separator: str) -> None:
        self.rows, self.separator = rows[:50], separator
        widths = Counter(map(len, self.rows))
        self.width, usual = widths.most_common(1)[0] if widths else (1, 0)
        self.rectangular = usual >= 0.9 * len(self.rows)
        # Whether some first cells hold spaces, as the names of gene sets may.
        self.spaced = any(" " in row[0].strip() for row in self.rows)
        # Names such as "ann" and "bob", with spaces between them, look like prose.
        self.wordy = separator == SPACES and any(is_prose(" ".join(r[:9])) for r in self.rows)
        self.columns = [
            [row[at] for row in self.rows if at < len(row)] for at in range(min(self.width, 30))
        ]
        self.numeric = [mostly_numbers(list(map(_as_number, column))) for column in self.columns]

    @classmethod
    def below(cls, rows: list[list[str]], separator: str) -> "Body":
        """The lower half of these rows, or all that are too far down to be titles."""
        lower = rows[min((len(rows) + 1) // 2, MOST_REMARKS) :]
        # Files that were joined repeat their header.
        return cls([row for row in lower if row != rows[0]] or lower, separator)

    def is_odd(self, row: list[str]) -> bool:
        """Whether a row has another shape than the data, as a title has."""
        filled = [cell.strip() for cell in row if cell.strip()]
        return (
            len(filled) == 1 < self.width
            or filled[0].endswith(":")
            or (
                " " in filled[0] and not self.spaced and len(filled) <= 2 and not is_number(row[-1])
            )
            or (self.rectangular and 2 * len(row) < self.width)
            or (self.rectangular and self.separator == SPACES and len(row) != self.width)
        )

    def is_prose(self, row: list[str]) -> bool:
        text = " ".join(cell.strip() for cell in row).strip()
        return text.endswith(":") or (is_prose(text) and not self.wordy)

    def is_sentence(self, row: list[str], set_apart: bool) -> bool:
        """Where spaces separate the cells, a title has the shape of a row. Its words show it."""
        if self.separator != SPACES or not self.is_prose(row) or any(map(is_number, row[1:])):
            return False
        small = sum(word.isalpha() and word.islower() for word in row)
        reads_so = row[0].isalpha() and row[0].istitle() and 2 * small >= len(row)
        return (set_apart or reads_so) and not any(map(is_column_word, row))

    def is_description(self, cell: str, position: int) -> bool:
        """Whether a cell is a phrase, or in another script, above nothing but single names."""
        below = [row[position].strip() for row in self.rows if position < len(row)]
        if len(below) < 3:
            return False
        if " " in cell:
            return bool(re.search("[a-z]{2}", cell)) and not any(" " in one for one in below)
        return not re.search("[!-~]", cell) and all(map(str.isascii, below))

    def is_gene_set(self, row: list[str]) -> bool:
        """Lines of gene sets differ in length, so a short or long one is not a title."""
        are_edges = self.width == 2 and self.rectangular and len(self.rows) > 2
        return not are_edges and not any(self.numeric) and is_list_of_genes(row)

    def is_header(self, row: list[str]) -> bool:
        """Whether a row has text over numbers, usual names of columns, or an empty corner."""
        if self._is_placeholder(row):
            return True
        if len(row) == 1 and self.width == 2 and self.numeric[1]:
            # R writes one name over its row names and one column of numbers.
            word = row[0].strip()
            is_gene = is_list_of_genes(row) and word not in ("P", "Q", "FDR")
            return bool(re.fullmatch(r"[^\s:]+", word)) and not (is_gene or is_number(word))
        if len(row) == 1 and self.width == 2 and counts_up(self.columns[0]):
            return is_column_word(row[0]) and " " not in row[0]
        if self.rectangular and self.width > 1 and len(row) < max(self.width - 1, 2):
            # A row of edges or scores may have columns that the header leaves unnamed.
            return len(row) > 1 and all(map(is_column_word, row))
        if row[0].strip().endswith(":"):
            return False
        if self.separator == SPACES and len(row) > self.width and self.rectangular:
            return all(map(is_column_word, row))
        over_numbers = [
            not is_number(_as_number(cell))
            for cell, numeric in zip(row, self.numeric, strict=False)
            if numeric and not is_missing(cell)
        ]
        blank_corner = not row[0].strip() and len(row) > 1 and self.rows and all(self.columns[0])
        return bool(
            (any(over_numbers) and 2 * sum(over_numbers) >= len(over_numbers))
            or self._words(row)
            or (blank_corner and not over_numbers and all(row[1:]))
        )

    def likeness(self, row: list[str]) -> tuple[bool, int, int]:
        """Higher for the row of column names than for a row of groups or units beside it."""
        filled = sum(bool(cell.strip()) for cell in row)
        return filled >= self.width - 1 and len(row) > 1, self._words(row), filled

    def aligned(self, header: list[str], firsts: list[str]) -> list[str]:
        """The header with an empty first name, if it is R's, which has none for the row names.

        `firsts` are the first cells of all rows, which as row names would not repeat.
        """
        if self.separator == SPACES and self.rectangular and self.width == 1:
            return [" ".join(header)]
        if self._starts_with_row_numbers(header):
            return ["", *header]
        if not self.rectangular or len(header) != self.width - 1 or not header[0].strip():
            return header
        numbered = all(cell.isdecimal() for cell in self.columns[0])
        if numbered and len(set(firsts)) < len(firsts):
            return header
        if numbered and all(self.numeric):
            shifted = not is_name_word(header[0]) or self._has_rising_row_numbers(header)
            return ["", *header] if shifted else header
        named = not self.numeric[0] and self._fits_beside_row_names(header)
        return ["", *header] if numbered or named else header

    def _starts_with_row_numbers(self, header: list[str]) -> bool:
        """Whether the first column numbers the rows, though the header starts with another's name.

        The widths alone may not show it, as empty cells at the end of a row are cut off.
        """
        firsts = self.columns[0]
        if self.width < 2 or self.numeric[1] or not header[0].strip():
            return False
        if len(set(firsts)) < len(firsts) or not all(f.isdecimal() and len(f) < 10 for f in firsts):
            return False
        counted = len(firsts) > 1 and counts_up(firsts)
        over_symbols = "symbol" in key(header[0])
        return (counted and over_symbols) or max(map(len, self.rows)) == len(header) + 1

    def _has_rising_row_numbers(self, header: list[str]) -> bool:
        """Row numbers rise. In numbered edges with an unnamed weight, the first genes repeat."""
        steps = [float(a) < float(b) for a, b in pairwise(self.columns[0])]
        fits = not is_name_word(header[-1]) or all(map(str.isdecimal, self.columns[-1]))
        return bool(steps) and all(steps) and fits

    def _fits_beside_row_names(self, header: list[str]) -> bool:
        """Whether a header that is one name short suits the columns from the second on.

        limma's does: probes, their symbols, then statistics. That of edges with an unnamed weight
        does not.
        """
        if not is_name_word(header[0]):
            return not (len(header) == 2 and self.numeric[-1] and is_name_word(header[1]))
        first = key(header[0])
        return (
            len(set(self.columns[0])) == len(self.rows)
            and (not self.numeric[1] or "entrez" in first)
            and not re.search(r"^(source|from|bait|regulator)|[1a]$", first)
            and self.numeric[-1]
            and not is_name_word(header[-1])
        )

    def _is_placeholder(self, row: list[str]) -> bool:
        """V1 and V2, or 0 and 1, over names that do not look like them."""
        has_corner = not row[0].strip() and bool(self.rows) and all(self.columns[0])
        names = [cell.strip() for cell in row[has_corner:]]
        if not self.rows or not 0 <= self.width - len(row) <= 1:
            return False
        if (pattern := placeholder_pattern(names)) is None:
            return False
        below = self.columns[self.width - len(names)]
        return has_corner or not any(re.fullmatch(pattern, cell.strip()) for cell in below)

    def _words(self, row: list[str]) -> int:
        """How many cells are column words, in columns that do not hold such words as data."""
        words = [at for at, cell in enumerate(row[:200]) if is_column_word(cell)]
        return sum(not self.is_data(row[at], at) for at in words)

    def is_data(self, word: str, position: int) -> bool:
        """Whether a word that could name a column is like the cells below it, and so is data.

        Examples are gene1 above gene3, and protein in a GAF's column of types.
        """
        below = [row[position] for row in self.rows if position < len(row)]
        if numbered := re.fullmatch(r"(\D+?)[-_ ]?(\d+|[A-Z])", word.strip()):
            alike = [cell.strip().startswith(numbered[1]) for cell in below]
        else:
            alike = [is_column_word(cell) and cell[-1].islower() for cell in below]
        return 3 * sum(alike) > len(below)


def _as_number(cell: str) -> str:
    return "1" if cell.lower() in ("true", "false") else cell
