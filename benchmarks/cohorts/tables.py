"""The studies' tables, as Markdown."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from hotways.engine.significance import SIGNIFICANT


def markdown(rows: Sequence[Sequence[object]]) -> str:
    """The first row is the header."""
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def significant(p_values: ArrayLike) -> str:
    """How many are, with the exact 95% interval of their share."""
    hits = np.asarray(p_values) <= SIGNIFICANT
    low, high = stats.binomtest(int(hits.sum()), hits.size).proportion_ci()
    return f"{hits.sum()} of {hits.size} ({100 * low:.1f}–{high:.1%})"
