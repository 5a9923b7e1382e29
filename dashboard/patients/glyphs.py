"""An OncoPrint as coloured rectangles, and the colours of the other patient figures.

x counts patients and y rows, downwards. Neighbours that look alike share a rectangle, so the work
of drawing grows with the alterations and not with the cohort.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotways.dashboard.figures.colours import LATER, MISSING, Key, Legend, colour_of
from hotways.engine.patients.oncoprint import OncoPrint
from hotways.engine.provenance import counted

# cBioPortal's colours, and the share of a cell's height that each class fills.
CLASSES = {
    "Amplification": ("#ff0000", 1.0),
    "Deep deletion": ("#0000ff", 1.0),
    "Fusion": ("#8b00c9", 0.6),
    "Missense": ("#008000", 0.4),
    "In-frame": ("#993404", 0.4),
    "Truncating": ("#000000", 0.4),
    "Splice": ("#e5802b", 0.4),
    "Other": ("#cf58bc", 0.4),
    "Altered": ("#0072b2", 1.0),
}
UNALTERED, BURDEN = "#d3d3d3", "#7d8794"
GROUPS = {"Altered": "#d55e00", "Unaltered": "#0072b2"}
MOST_GENES = 40
_CELL, _BURDEN_ROWS, _GAP = 0.86, 2.0, 0.4
_QUANTITY = ("#e3eef8", "#b5d0ea", "#82aed8", "#5287c1", "#2a609f", "#0d3b73")
# With more patients than this, the gaps between them would be thinner than a line.
_MOST_APART = 200


class Shape(NamedTuple):
    colour: str
    # A row for each rectangle: left, right, top and bottom.
    boxes: NDArray[np.float64]


class Row(NamedTuple):
    middle: float
    name: str
    # At the right: a gene's share, or the scale of the burden.
    value: str = ""
    is_gene: bool = False


@dataclass(frozen=True)
class Glyphs:
    patients: int
    height: float
    rows: list[Row]
    shapes: list[Shape]
    legends: list[Legend]
    title: str
    caption: list[str]


def glyphs_of(found: OncoPrint) -> Glyphs:
    legends: list[Legend] = []
    rows, shapes, caption, top = [], [], [], 0.0
    patients = len(found.order)
    if found.burden is not None:
        # A few hypermutated patients would flatten everyone else.
        tallest = max(1, int(min(found.burden.max(), 2 * np.quantile(found.burden, 0.95))))
        levels = np.ceil(np.minimum(found.burden / tallest, 1) * 40) / 40
        left, right, (_, starts) = _runs(levels[None], levels[None] > 0)
        bottom = np.full(len(left), _BURDEN_ROWS)
        tops = bottom * (1 - levels[starts])
        shapes.append(Shape(BURDEN, np.column_stack([left, right, tops, bottom])))
        rows.append(
            Row(1, "Mutations", f"0–{tallest:,}" + "+" * bool(found.burden.max() > tallest))
        )
        top = _BURDEN_ROWS + _GAP
    for name, values in found.tracks.items():
        colours, legend = _track(str(name), values, first=sum(len(one.keys) for one in legends))
        shapes += [_cells(colour, colours[None] == colour, top, 1) for colour in pd.unique(colours)]
        rows.append(Row(top + 0.5, str(name)))
        legends.append(legend)
        top += 1
    top += _GAP * bool(legends)
    shapes += [
        _cells(UNALTERED, found.profiled, top, 1),
        _cells(BURDEN, ~found.profiled, top, 0.08),
    ]
    present = [name for name in CLASSES if name in found.classes]
    shapes += [_cells(CLASSES[n][0], found.classes[n], top, CLASSES[n][1]) for n in present]
    keys = [Key(name, CLASSES[name][0], "square") for name in present]
    keys.append(Key("No alteration", UNALTERED, "square"))
    keys += [Key("Not profiled", BURDEN, "line")] * (not found.profiled.all())
    for at, (gene, share) in enumerate(zip(found.genes, found.shares, strict=True)):
        rows.append(Row(top + at + 0.5, gene, share_text(share), is_gene=True))
    if found.asked > len(found.genes):
        caption.append(f"The {len(found.genes)} most altered of {found.asked:,} genes are drawn.")
    if not found.profiled.all():
        caption.append("A gene's share is of the patients in whom it was profiled.")
    share = share_text(found.covered / found.cohort_size if found.cohort_size else np.nan)
    return Glyphs(
        patients,
        top + len(found.genes),
        rows,
        [shape for shape in shapes if len(shape.boxes)],
        [Legend("", keys), *legends],
        f"altered in {found.covered:,} of {counted(found.cohort_size, 'patients')} ({share})"
        + f", {found.in_one_gene:,} in one gene only" * (found.asked > 1),
        caption,
    )


def share_text(share: float) -> str:
    if np.isnan(share):
        return "–"
    return (
        "<0.1%" if 0 < share < 0.001 else f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"
    )


def _track(name: str, values: pd.Series, first: int) -> tuple[NDArray[np.object_], Legend]:
    numeric = pd.api.types.is_float_dtype(values)
    known = np.isfinite(values) if numeric else values.notna()
    keys = [Key("no value", MISSING, "square")] * (not known.all())
    if numeric and known.any():
        low, high = values[known].min(), values[known].max()
        steps = np.digitize(values, np.linspace(low, high, len(_QUANTITY) + 1)[1:-1])
        colours = np.where(known, np.array(_QUANTITY, object)[steps], MISSING)
        return colours, Legend(name, keys, _QUANTITY, (f"{low:.3g}", f"{high:.3g}"))
    common = sorted(values.value_counts().index[:10])
    own = {level: colour_of((first + at) % 10) for at, level in enumerate(common)}
    keys = [Key("other", LATER, "square")] * (values.nunique() > len(own)) + keys
    colours = np.where(known, values.map(own).fillna(LATER).to_numpy(object), MISSING)
    return colours, Legend(name, [Key(level, c, "square") for level, c in own.items()] + keys)


def _cells(colour: str, marked: NDArray[np.bool_], top: float, share: float) -> Shape:
    left, right, (rows, _) = _runs(marked, marked)
    middle, half = top + rows + 0.5, _CELL * share / 2
    return Shape(colour, np.column_stack([left, right, middle - half, middle + half]))


def _runs(values: NDArray, marked: NDArray[np.bool_]) -> tuple[NDArray, NDArray, tuple]:
    """Where each stretch of equal, marked values starts and ends, and its first cell."""
    if values.shape[1] <= _MOST_APART:
        cells = np.nonzero(marked)
        return cells[1] + 0.08, cells[1] + 0.92, cells
    changes = np.ones((len(values), values.shape[1] + 1), bool)
    changes[:, 1:-1] = values[:, 1:] != values[:, :-1]
    starts = np.nonzero(changes[:, :-1] & marked)
    return starts[1], np.nonzero(changes[:, 1:] & marked)[1] + 1, starts
