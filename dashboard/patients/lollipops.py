"""What a lollipop figure says, on the page and on paper."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from hotways.dashboard.figures.colours import Key, Legend
from hotways.dashboard.patients.glyphs import CLASSES, share_text
from hotways.engine.patients.lollipop import Lollipop
from hotways.engine.provenance import counted

_MOST_LABELLED = 6


def legend(found: Lollipop) -> Legend:
    present = set(found.table["class"])
    return Legend("", [Key(name, CLASSES[name][0]) for name in CLASSES if name in present])


def caption(found: Lollipop) -> Iterator[str]:
    if found.length is None and len(found.table):
        yield "The protein's length is not known, so the axis ends at the last mutation."
    if found.unplaced:
        yield f"Not drawn: {counted(found.unplaced, 'mutations')} with no protein position."


def title(found: Lollipop) -> str:
    share = share_text(found.patients / found.profiled if found.profiled else np.nan)
    return f"{found.gene}: mutated in {found.patients:,} of {found.profiled:,} patients ({share})"


def hotspots(found: Lollipop, apart: float) -> pd.DataFrame:
    """The tallest recurrent lollipops, with a `label`. Two of like height must be `apart`, as a
    share of the protein."""
    ranked = found.table.sort_values("patients", ascending=False, kind="stable")
    tallest = ranked["patients"].max()
    kept: list[Any] = []
    for row in ranked[ranked["patients"] >= max(2, 0.1 * tallest)].head(30).itertuples():
        if len(kept) < _MOST_LABELLED and not any(
            abs(row.position - other.position) < apart * found.end
            and other.patients - row.patients < 0.12 * tallest
            for other in kept
        ):
            kept.append(row)
    table = ranked.loc[[row.Index for row in kept]]
    return table.assign(label=[_label(changes.split(", ")) for changes in table["changes"]])


def _label(changes: list[str]) -> str:
    """R132H, R132C and R132G become R132H/C/G."""
    stem = changes[0][:-1]
    alike = [change[-1] for change in changes[1:4] if change[:-1] == stem]
    return "/".join([changes[0][:16], *alike])
