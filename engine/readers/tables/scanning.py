"""Goes through a table's rows block by block, leaving out what is not data."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain

import numpy as np
import pandas as pd

from hotways.engine import limits
from hotways.engine.readers.tables.cells import is_missing
from hotways.engine.readers.tables.columns import labels, where
from hotways.engine.readers.tables.content import Content
from hotways.engine.readers.tables.layout import Layout
from hotways.engine.readers.tables.remarks import TOTAL, is_total, split_footnotes
from hotways.engine.readers.tables.splitting import (
    gather,
    lines_of,
    split_ahead,
    split_block,
    split_rows,
)

NumberedRows = Iterator[tuple[int, list[str]]]


@dataclass(frozen=True)
class Scanner:
    content: Content
    layout: Layout
    # The table's own record, to which this adds.
    dropped: Counter[str]

    def rows(self) -> NumberedRows:
        """Each row's line number and cells, without the header where files were joined."""
        header = self.layout.header
        if grid := self.content.grid:
            marks = self.content.comment_marks
            rows: NumberedRows = (
                row for row in grid.rows(self.layout.skipped) if not row[1][0].startswith(marks)
            )
        else:
            rows = self._split(self._blocks(), self.layout.skipped)
        return (row for row in rows if row[1] != header) if header else rows

    def chunks(
        self,
        columns: Mapping[str, int],
        first: int,
        widest: int | None,
        whole: Collection[str] = (),
    ) -> Iterator[pd.DataFrame]:
        """These columns as categories, indexed by line.

        Column `first` shows which rows are not data. A row of more than `widest` cells is refused.
        """
        positions = sorted({first, *columns.values(), *([] if widest is None else [widest])})
        others = {first, widest, *(at for name, at in columns.items() if name not in whole)}
        ordinary: set[str] = set()
        for cells in self._cells(positions, set(positions) - others):
            cells = self._only_data(cells, first, ordinary)
            if widest is not None and (extra := where(cells[widest], str.strip)).any():
                raise self.content.error(
                    "This row has more cells than the header.",
                    "Put quotation marks round any cell that holds the separator, "
                    "or a # before a remark.",
                    cells.index[extra.argmax()],
                )
            yield cells[list(columns.values())].set_axis(list(columns), axis="columns")

    def _blocks(self) -> Iterator[str]:
        """The text between the header and any footnotes."""
        skip, notes, begun = self.layout.skipped, "", False
        for block in self.content.blocks():
            if skip:
                *above, block = block.split("\n", skip)
                skip -= len(above)
            # They are footnotes only if no block follows.
            block, notes = split_footnotes(notes + block, begun)
            if block:
                begun = True
                yield block
        written = [line for line in notes.splitlines() if any(map(str.isalnum, line))]
        self.dropped["lines of notes below the table"] = len(written)

    def _split(self, blocks: Iterable[str], skipped: int) -> NumberedRows:
        def lines() -> Iterator[str]:
            count = 0
            for block in blocks:
                count += block.count("\n")
                self.content.refuse_above(limits.ROWS, count, "rows")
                yield from lines_of(block)

        return split_rows(lines(), self.layout.separator, self.content, skipped)

    def _cells(self, positions: list[int], whole: set[int]) -> Iterator[pd.DataFrame]:
        """pandas splits the blocks while each line is one row; `split_rows` takes over if not."""
        if self.content.grid:
            yield self.content.grid.columns(positions, self.layout.skipped)
            return
        split = partial(
            split_block, separator=self.layout.separator, positions=positions, whole=whole
        )
        blocks, done = split_ahead(self._blocks(), split), self.layout.skipped
        for block, cells in blocks:
            if cells is None:
                rest = chain([block], (later for later, _ in blocks))
                yield from gather(self._split(rest, done), positions)
                return
            cells.index = pd.RangeIndex(done + 1, done + 1 + len(cells))
            done += len(cells)
            yield cells

    def _only_data(self, cells: pd.DataFrame, first: int, ordinary: set[str]) -> pd.DataFrame:
        """Drop empty rows, comments, totals, and the header where files were joined.

        `ordinary` remembers first cells that are none of those, so that later chunks skip them.
        """
        if self.content.is_bare:
            return cells
        header = dict(enumerate(name.strip() for name in self.layout.header or []))
        title, marks = re.escape(header.get(first, "")), self.content.comment_marks
        odd = re.compile(rf"\s*({title})?\s*|{TOTAL}|({'|'.join(marks)}).*", re.DOTALL)
        new = set(labels(cells[first])) - ordinary
        if not any(map(odd.fullmatch, new)):
            if len(ordinary) < limits.GENES:
                ordinary |= new
            return cells
        empty, repeated = np.ones((2, len(cells)), bool)
        for at in cells.select_dtypes("category"):
            empty &= ~where(cells[at], str.strip)
            repeated &= _equals(cells[at], header.get(at, ""))
        comments = where(cells[first], lambda cell: cell.startswith(marks) and not is_missing(cell))
        totals = where(cells[first], is_total)
        self.dropped["rows of totals"] += int(totals.sum())
        return cells[~(empty | repeated | comments | totals)]


def _equals(column: pd.Series, text: str) -> np.ndarray:
    return where(column, lambda cell: cell.strip() == text)
