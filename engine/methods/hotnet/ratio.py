"""Sets the observed curve of largest cluster sizes against the permuted ones, by their ratio.

A curve is held by its steps: entry s is the highest level with a cluster of more than s genes, or
0 if there is none. The size at a level is then the number of entries at or above it, and the sum
of all curves' sizes is that number in all their entries pooled.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from hotways.engine.methods.hotnet.widest_paths import Levels

QUANTILES = {"null_q025": 0.025, "null_median": 0.5, "null_q975": 0.975}
# The expected size grows by less than this factor from one row of the sizes to just above the next.
_ROW_SPACING = 1.002


class Comparison(NamedTuple):
    levels: Levels  # falling
    sizes: dict[str, np.ndarray]  # the observed, expected and quantile sizes at those levels
    null_peaks: NDArray[np.float64]  # each permutation's largest ratio, Y
    peak: float
    peak_level: float  # 0 if no cluster is large enough, and infinite if single genes do best


def compare(curves: Levels, min_size: int, also_at: Levels) -> Comparison:
    """Set the observed curve, which is the first, against the permuted ones after it."""
    curves[:, 0] = np.inf  # A gene alone is a cluster at every level.
    observed, permuted = curves[0], curves[1:]
    levels = np.concatenate([observed, also_at])
    if not len(permuted):
        levels = _falling(levels)
        return Comparison(levels, {"observed": _sizes(observed, levels)}, np.zeros(0), 0, 0)

    pooled = np.sort(curves, axis=None)
    peaks, peak_levels = np.zeros(len(curves)), np.zeros(len(curves), np.float32)
    _find_peaks(curves, pooled, min_size, peaks, peak_levels)
    steps = np.log(curves.shape[1]) / np.log(_ROW_SPACING)
    ranks = np.geomspace(len(curves), len(pooled), int(steps) + 2).round().astype(np.intp)
    levels = _falling(np.concatenate([levels, pooled[-ranks], pooled[-len(curves) - 1 :][:1]]))
    sizes = {"observed": _sizes(observed, levels)}
    sizes["expected"] = (_sizes(pooled[::-1], levels) - sizes["observed"]) / len(permuted)
    del pooled
    for name, curve in zip(QUANTILES, _quantile_curves(permuted), strict=True):
        sizes[name] = _sizes(curve, levels)
    return Comparison(levels, sizes, peaks[1:], float(peaks[0]), float(peak_levels[0]))


def _falling(levels: Levels) -> Levels:
    return np.unique(levels[(levels > 0) & np.isfinite(levels)])[::-1]


def _sizes(curve: Levels, levels: Levels) -> NDArray[np.intp]:
    return len(curve) - np.searchsorted(curve[::-1], levels)


def _quantile_curves(curves: Levels) -> Levels:
    """Curves fall, so a quantile of their sizes is the curve of that quantile of their steps."""
    ranks = np.round(np.array(list(QUANTILES.values())) * (len(curves) - 1)).astype(np.intp)
    blocks = (curves[:, s : s + 64].T.copy() for s in range(0, curves.shape[1], 64))
    return np.concatenate([np.sort(block)[:, ranks] for block in blocks]).T


@njit(cache=True, nogil=True)
def _find_peaks(
    curves: Levels, pooled: Levels, min_size: int, peaks: NDArray[np.float64], peak_levels: Levels
) -> None:
    """The others' mean grows as the level falls, so a curve's ratio peaks at one of its steps."""
    others = len(curves) - 1
    for k in range(len(curves)):
        curve, size = curves[k], min_size
        while size <= len(curve) and curve[size - 1] > 0:
            level = curve[size - 1]
            while size < len(curve) and curve[size] == level:
                size += 1
            low, high = 0, len(pooled)
            while low < high:
                middle = (low + high) // 2
                low, high = (middle + 1, high) if pooled[middle] < level else (low, middle)
            others_total = len(pooled) - low - size
            if size * others / others_total > peaks[k]:
                peaks[k], peak_levels[k] = size * others / others_total, level
            # No smaller cluster can beat the peak, even if the mean grows no further.
            size = max(size + 1, int(peaks[k] * others_total / others))
