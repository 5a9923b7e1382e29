"""What the numbers of a matrix or a value column are: counts of mutations, or copy number."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from hotways.engine.notes import Note, Setting
from hotways.engine.readers.tables.cells import as_call
from hotways.engine.readers.tables.columns import categories
from hotways.engine.readers.tables.table import Table
from hotways.engine.settings.reading import MutationOptions

# cBioPortal's -1.5, a partial deletion, counts as a deep one.
_LEAST_CHANGE = 1.5


def is_copy_number(table: Table, values: Iterable[float], named: bool | None = None) -> bool:
    """Whether these values are copy number, which goes into the plan.

    `named` is what the file's own words say of that, if anything.
    """
    held, given = set(values), MutationOptions.pick(table.options).values
    if given:
        found = given == "copy-number"
    elif named or min(held, default=0) < 0 or table.has("cytoband"):
        found = True
    elif named is False or held <= {0, 1}:
        found = False
    elif 1 not in held:
        found = True
    else:
        raise table.ask(
            f"It has values up to {max(held):g} and none below 0, so it could be counts of "
            "mutations or copy number.",
            Note(
                *("Use ", Setting("values", "counts"), " if 1 is an alteration, or "),
                *(Setting("values", "copy-number"), " if only 2 and more are."),
            ),
            "values",
            ["counts", "copy-number"],
        )
    if not found and min(held, default=0) < 0:
        raise table.error("It has negative values, which are no counts.", "Read it as copy number.")
    table.plan["values"] = "copy-number" if found else "counts"
    return found


def names_amplifications(cells: Iterable[str]) -> bool:
    """Whether some cell is a word such as Amp, which only copy number has."""
    return any(as_call(cell) == "2" and cell.strip() != "2" for cell in cells)


def copy_number_effects(values: np.ndarray) -> pd.Categorical:
    return categories(["deletion", "amplification"])[(values > 0).astype(int)]


def is_altered(values: np.ndarray, copy_number: bool) -> np.ndarray:
    return abs(values) >= _LEAST_CHANGE if copy_number else values > 0


def require_discrete(table: Table, values: np.ndarray, line: int | None = None) -> None:
    values = values[~np.isnan(values)]
    odd = values[np.isinf(values) | ((values != values.round()) & (abs(values) != _LEAST_CHANGE))]
    if len(odd):
        raise table.error(
            f"It has values such as {odd[0]:g}, so it is neither 0 and 1 nor discrete copy number.",
            "Give calls from −2 to 2, as in GISTIC's all_thresholded.by_genes.txt.",
            line,
        )


def refuse_copies(table: Table, values: Iterable[float], altered: int, cells: int) -> None:
    """Two copies are normal, and must not pass for amplifications."""
    held = set(values)
    if 2 * altered > cells and 0 <= min(held, default=0) <= 2 < max(held, default=0):
        raise table.error(
            "Most values are 2 or more and none is negative, so they seem to count copies.",
            "Give calls from −2 to 2, in which 0 is normal.",
        )
