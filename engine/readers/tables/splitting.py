"""Splits lines into cells: any lines with `csv`, and regular ones faster with pandas."""

import csv
import io
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice

import pandas as pd

from hotways.engine.readers.tables.columns import categories, interned_categories
from hotways.engine.readers.tables.content import Content

# A run of spaces and tabs is one separator.
SPACES = " "


def split_rows(
    lines: Iterable[str], separator: str, content: Content, skipped: int = 0
) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and cells, without comments, empty rows or trailing empty cells."""
    marks = content.comment_marks
    lines = ("\n" if line.startswith(marks) else line for line in lines)
    if separator == SPACES:
        lines = (line.replace("\t", " ").replace("\u00a0", " ") for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            first, done = done + 1, reader.line_num
            if done > first and any(_swallowed_rows(cell, separator, len(cells)) for cell in cells):
                done = first - 1
                raise csv.Error
            while cells and not cells[-1].strip():
                cells.pop()
            if cells and not cells[0].startswith(marks):
                yield skipped + first, cells
    except csv.Error:
        raise content.error(
            "A quotation mark opens here and is not closed, or a cell is far too long.",
            "Remove or close the quotation mark.",
            skipped + done + 1,
        ) from None


def split_line(line: str, separator: str) -> list[str]:
    """One line's cells, only to show them."""
    line = " ".join(line.split()) if separator == SPACES else line.rstrip("\n")
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator), [])


def split_block(
    block: str, separator: str, positions: list[int], whole: Collection[int] = ()
) -> pd.DataFrame | None:
    """These columns, with a row for every line; None unless each line is one row.

    They are categories, but those in `whole` are numbers if they hold nothing but whole ones.
    """
    lines, width = block.count("\n"), positions[-1] + 1
    if lines * width > 2 * len(block):  # pandas would fill memory padding the short rows.
        return None
    header = separator.join(map(str, range(width))) + "\n"
    if separator == SPACES:
        block = block.replace("\u00a0", " ")
    try:
        cells = pd.read_csv(
            io.BytesIO((header + block).encode(errors="replace")),
            sep=r"\s+" if separator == SPACES else separator,
            usecols=positions,
            dtype={str(at): object for at in positions if at not in whole},
            index_col=False,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except pd.errors.ParserError:
        return None
    if len(cells) != lines:
        return None
    if any(cells[str(at)].dtype != "int64" for at in whole):
        return split_block(block, separator, positions)
    columns = {
        at: column.to_numpy() if at in whole else interned_categories(column.to_numpy())
        for at, (_, column) in zip(positions, cells.items(), strict=True)
    }
    return pd.DataFrame(columns, copy=False)


def split_ahead(
    blocks: Iterable[str], split: Callable[[str], pd.DataFrame | None]
) -> Iterator[tuple[str, pd.DataFrame | None]]:
    """Each block with its cells. pandas lets other threads run, so two are split at a time."""
    blocks = iter(blocks)
    first = deque(islice(blocks, 2))
    if len(first) < 2:  # A thread would only hold on to memory of its own.
        yield from ((block, split(block)) for block in first)
        return
    blocks = chain((first.popleft() for _ in range(2)), blocks)
    with ThreadPoolExecutor(2) as threads:
        started = ((block, threads.submit(split, block)) for block in blocks)
        waiting = deque(islice(started, 1))
        while waiting:
            waiting.extend(islice(started, 1))
            block, cells = waiting.popleft()
            yield block, cells.result()


def gather(rows: Iterator[tuple[int, list[str]]], positions: list[int]) -> Iterator[pd.DataFrame]:
    """These columns of numbered rows, in chunks."""
    picked = ((line, [row[at] if at < len(row) else "" for at in positions]) for line, row in rows)
    while batch := dict(islice(picked, 100_000)):
        columns = map(categories, zip(*batch.values(), strict=True))
        yield pd.DataFrame(dict(zip(positions, columns, strict=True)), list(batch))


def lines_of(block: str) -> list[str]:
    return [line + "\n" for line in block.split("\n")[:-1]]


def _swallowed_rows(cell: str, separator: str, width: int) -> bool:
    """A cell may hold a line break, but not whole rows."""
    return "\n" in cell and (cell.count(separator) >= width - 1 or cell.count("\n") > 20)
