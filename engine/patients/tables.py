"""What the tables of tests have in common."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from hotways.engine.data.clinical import FEWEST

TOO_FEW = f"under {FEWEST} patients in a group"


def table_of(
    rows: Iterable[Mapping[str, Any]] | pd.DataFrame, columns: Sequence[str]
) -> pd.DataFrame:
    """Each column of q-values is Benjamini and Hochberg's over all of its p-values."""
    from scipy.stats import false_discovery_control

    table = pd.DataFrame(rows, columns=columns)
    for name in columns:
        if name.endswith("q_value"):
            p_values = table[name.replace("q_value", "p_value")].dropna().astype(float)
            q_values = false_discovery_control(p_values.clip(0, 1)) if len(p_values) else []
            table[name] = pd.Series(q_values, p_values.index, float)
    return table.assign(note=table["note"].astype(str).fillna(""))


def rounded(value: float) -> float:
    """A median is one patient's value, so it is given to three digits only."""
    return float(f"{value:.3g}") if np.isfinite(value) else np.nan
