"""The global envelope test on curves of largest cluster sizes (Myllymäki and others, 2017).

Each size is judged on its own scale, so a complex of four genes and a cluster of four hundred
compete fairly. `ratio.py` says how a curve is held.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hotways.engine.methods.hotnet.findings import SHORT
from hotways.engine.methods.hotnet.widest_paths import Levels

_BLOCK = 64
# Differences of log δ below this are ties, or the walk's rounding.
_TIED = 1e-3
# Hubs that keep their scores make most curves reach a size at nearly one δ. The few that beat
# them would get huge z, and drown every other size. So a size's scale is widened until its tail
# ends within this many scales of the median. An exponential's 99th percentile is at 2.43.
_LONGEST_TAIL = 3
# The tail ends below this many curves, so that one cannot widen the scale that judges it.
_BEYOND_TAIL = 3


class Envelope(NamedTuple):
    """For each tested size, the log of the level at which curves reach it."""

    sizes: NDArray[np.intp]
    medians: NDArray[np.float64]
    spreads: NDArray[np.float64]  # from the median to the 90th percentile, as a rule
    # Each curve's highest z, or NaN if it reaches no tested size.
    peaks: NDArray[np.float64]


def envelope_of(curves: Levels, min_size: int) -> Envelope:
    """All the curves set the scales alike, which is what makes p exact."""
    first = max(min_size, 2)
    # When most genes have clustered, a curve only tells where the weakest scores lie.
    last = min(np.count_nonzero(curves.max(axis=0)), max(SHORT, first, curves.shape[1] // 2))
    steps = curves[:, first - 1 : last]
    sizes = np.arange(first, first + steps.shape[1])
    if not len(sizes):
        return Envelope(sizes, np.zeros(0), np.zeros(0), np.full(len(curves), np.nan))
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(sizes), _BLOCK)]
    # A curve that never reaches a size ranks with the last that reaches any.
    floor = steps.min(where=steps > 0, initial=np.inf) if not steps[:, -1].all() else 0
    medians, highs, tails = np.hstack([_log_quantiles(steps[:, block], floor) for block in blocks])
    spreads = _without_ties(np.maximum(highs - medians, (tails - medians) / _LONGEST_TAIL))
    # Huge clusters vary so little that a faint, diffuse excess would pass on their own scale.
    short = np.count_nonzero(sizes[1:] <= SHORT)
    spreads[short:] = np.maximum(spreads[short:], spreads[short])
    peaks = np.full(len(curves), -np.inf)
    for block in blocks:
        with np.errstate(divide="ignore"):
            z = (np.log(steps[:, block], dtype=float) - medians[block]) / spreads[block]
        np.maximum(peaks, z.max(axis=1), out=peaks)
    return Envelope(sizes, medians, spreads, np.where(peaks > -np.inf, peaks, np.nan))


def _log_quantiles(steps: Levels, floor: float) -> NDArray[np.float64]:
    """The median, the 90th percentile and the tail's end, from the entries around them."""
    ranked = np.sort(steps.T.copy()).T
    last = len(steps) - 1
    places = np.array([0.5 * last, 0.9 * last, np.clip(last - _BEYOND_TAIL, 0, 0.99 * last)])
    below, above = (
        np.log(np.maximum(ranked[rounded(places).astype(int)], floor), dtype=float)
        for rounded in (np.floor, np.ceil)
    )
    return below + (above - below) * (places % 1)[:, None]


def _without_ties(spreads: NDArray[np.float64]) -> NDArray[np.float64]:
    """A size at which all but a few curves tie borrows the widest scale, or a factor of e."""
    tied = spreads < _TIED
    return np.where(tied, 1.0 if tied.all() else spreads.max(), spreads)
