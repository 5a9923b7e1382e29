"""Index files, which give the gene for each number of a network's edges."""

import re
from collections.abc import Collection, Mapping
from typing import Any

import pandas as pd

from hotways.engine.provenance import Provenance
from hotways.engine.readers.tables.cells import is_number
from hotways.engine.readers.tables.table import Table

_SPACED_ID = re.compile(r"[1-9]\d{0,2}(\s\d{3})+")


def read_index(source: Any) -> tuple[dict[str, str], Provenance]:
    """Each number's gene. Only the first two words of a line count."""
    if isinstance(source, Mapping | pd.Series):
        source = pd.DataFrame(list(source.items()), columns=["number", "gene"])
    table = source if isinstance(source, Table) else Table.open(source)
    numbers, names, lines = [], [], []
    for line, cells in table.rows():
        # In a cell of its own, 7 157 is one number. HotNet's files have two words in the first.
        is_spaced = len(cells) > 1 and _SPACED_ID.fullmatch(cells[1].strip())
        words = cells if is_spaced and " " not in cells[0].strip() else " ".join(cells).split()
        if len(words) < 2:
            raise table.error("This line has no number and gene.", "Give both, as in 1 A1BG.", line)
        numbers.append(words[0])
        names.append(words[1])
        lines.append(line)
        table.refuse_too_many(len(names))
    if not is_number(numbers[0]) and is_number(names[0]):
        numbers, names = names, numbers
    genes: dict[str, str] = {}
    for line, number, name in zip(
        lines, table.tidy_genes(numbers), table.tidy_genes(names), strict=True
    ):
        if genes.setdefault(number, name) != name:
            raise table.error(
                f"{number} stands for both {genes[number]} and {name}.", "Keep one of them.", line
            )
    table.counts["genes"] = len(set(genes.values()))
    return genes, table.provenance("index")


def unreached(used: Collection[str], index: Mapping[str, str]) -> int:
    """How many entries lie beyond the edges' numbers, if that marks another network's index.

    Some of a network's edges use numbers from all over its index. A smaller network's edges use
    every number up to their last, and none after it.
    """
    if not all(number.isdecimal() and len(number) < 18 for number in (*used, *index)):
        return 0
    last = max(map(int, used), default=0)
    beyond = sum(int(number) > last for number in index)
    gapless = len(used) >= 0.9 * (len(index) - beyond)
    return beyond if gapless and beyond >= max(5, len(index) / 100) else 0
