"""Turns values into colours, each time with the legend that explains them."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal

import numpy as np
import pandas as pd

from hotways.dashboard.figures.theme import MUTED, PALETTE

OTHER = "#a9b0b9"
# Shared by all that come after the palette. It is no grey, since grey means "in none".
LATER = "#a095d6"
MISSING = "#d5d9de"
# A grey for plots that recedes on either theme's ground.
FAINT = "rgba(138, 146, 157, 0.55)"
# Each scale on white, and on the dark theme's ground. On both, the extremes stand out most.
_RISING = (
    ("#fff3c4", "#fdc45a", "#f47d35", "#d5341f", "#8c0d25"),
    ("#524d30", "#85652b", "#c2692b", "#fa7343", "#ffbba3"),
)
_SIGNED = (
    ("#2166ac", "#85badb", "#f4f1ee", "#f0a07c", "#b2182b"),
    ("#9fd0ff", "#447fba", "#45454b", "#c25a3e", "#ffbba3"),
)
_STEPS = 64

Mark = Literal["fill", "outline", "pie", "diamond", "square", "line", "thick line", "dashed line"]


@dataclass(frozen=True)
class Key:
    label: str
    colour: str = MUTED
    mark: Mark = "fill"


@dataclass(frozen=True)
class Legend:
    """Either `keys`, or a `gradient` of evenly spaced colours with labels for its two `ends`."""

    title: str
    keys: list[Key] = field(default_factory=list)
    gradient: tuple[str, ...] = ()
    ends: tuple[str, ...] = ()

    @property
    def explains_fill(self) -> bool:
        return bool(self.gradient) or any(key.mark in ("fill", "pie") for key in self.keys)


def colour_of(position: int) -> str:
    """The colour of the cluster, module, run or category in this position, from 0."""
    return PALETTE[position] if position < len(PALETTE) else LATER


def colour_by(
    title: str, values: pd.Series, foremost: np.ndarray | None = None, signed: bool = False
) -> tuple[list[str], Legend]:
    """A scale for numbers, and the palette for anything else. Text that is all numbers counts.

    The scale spans the values that `foremost` marks, and others may lie beyond its ends.
    It has zero in its middle if they have both signs, or with `signed`.
    """
    numbers = pd.to_numeric(values, errors="coerce").astype(float)
    blank = values.isna() | values.astype(str).str.lower().isin(["", "na", "nan"])
    if (numbers.notna() | blank).all() and np.isfinite(numbers).any():
        return _by_number(title, numbers.to_numpy(), foremost, signed)
    categories = {name: colour_of(k) for k, name in enumerate(values[~blank].value_counts().index)}
    keys = [Key(str(name), colour) for name, colour in categories.items() if colour != LATER]
    keys += [Key("other", LATER)] * (len(categories) > len(keys))
    keys += [Key("no value", MISSING)] * bool(blank.any())
    return [categories.get(value, MISSING) for value in values], Legend(title, keys)


@cache
def on_dark() -> dict[str, str]:
    """What the dark theme shows in place of a colour, where that differs. Exports are on white."""
    shades = {MISSING: "#5d6672"}
    for light, dark in _RISING, _SIGNED:
        shades |= zip(_shades(light), _shades(dark), strict=True)
    return shades


def _by_number(
    title: str, numbers: np.ndarray, foremost: np.ndarray | None, signed: bool
) -> tuple[list[str], Legend]:
    known = np.isfinite(numbers)
    spanned = numbers[known if foremost is None else known & foremost]
    spanned = spanned if len(set(spanned)) > 1 else numbers[known]
    low, high, stops = spanned.min(), spanned.max(), _RISING[0]
    if signed or low < 0 < high:
        high = max(high, -low)
        low, stops = -high, _SIGNED[0]
    least, most = min(low, np.nanmin(numbers)), max(high, np.nanmax(numbers))
    ends = (
        "≤ " * (_end_text(least) != _end_text(low)) + _end_text(low),
        "≥ " * (_end_text(most) != _end_text(high)) + _end_text(high),
    )
    numbers = np.clip(numbers, low, high)
    if low > 0 and high > 30 * low:
        title, share = f"{title} (log scale)", np.log(numbers / low) / np.log(high / low)
    else:
        share = (numbers - low) / (high - low) if high > low else np.full(len(numbers), 0.5)
    colours = np.array(_shades(stops))[np.rint(np.nan_to_num(share) * _STEPS).astype(int)]
    keys = [Key("no value", MISSING)] * (not known.all())
    return np.where(known, colours, MISSING).tolist(), Legend(title, keys, stops, ends)


def _end_text(end: float) -> str:
    return f"{end:,.0f}" if 1000 <= abs(end) < 1e7 else f"{end:.3g}"


def _shades(stops: tuple[str, ...]) -> list[str]:
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    steps, at = np.linspace(0, 1, _STEPS + 1), np.linspace(0, 1, len(stops))
    mixed = np.column_stack([np.interp(steps, at, channel) for channel in channels])
    return [f"#{bytes(rgb).hex()}" for rgb in mixed.round().astype(np.uint8)]
