"""The lines of the dendrogram and the points of the size curve, for the page and for paper."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from hotways.engine.methods.hotnet.run import HotNetRun
from hotways.engine.significance import SIGNIFICANT

BAND_LABEL = "within chance"
_CURVE_POINTS = 700
# Of the dendrogram's height: room for one name, and the most for all the findings' genes.
_FOUND_LEAF_SHARE, _FINDINGS_SHARE = 0.04, 0.6


class Branches(NamedTuple):
    """A folded dendrogram. y runs from 0 at the top to 1, and x is δ."""

    # `leaf`, `gene` and `y` of the leaves that stand for their neighbours too.
    leaves: pd.DataFrame
    # `x0`, `y0`, `x1`, `y1`, and a `leaf` beneath the line, by which to tell its cluster.
    lines: pd.DataFrame


def delta_range(run: HotNetRun) -> tuple[float, float]:
    """The axis leaves out the last hundredth of the merges, which can trail over many decades."""
    heights = run.hierarchy["delta"].tolist() or [1.0]
    cuts = filter(None, [run.summary.delta, run.summary.test.delta, *run.best_clusters["delta"]])
    shown = [heights[0], heights[len(heights) * 99 // 100], *cuts]
    return min(shown) / 1.3, max(shown) * 1.3


def leaf_places(run: HotNetRun) -> np.ndarray:
    """Each leaf's y. The findings' genes, then those that join early, get the most room."""
    dendrogram = run.cuts.dendrogram
    room = 1 / (pd.Series(-dendrogram.joins_at).rank().to_numpy() + 40)
    if len(found := np.unique(dendrogram.places(run.findings["gene"]))):
        share = min(_FOUND_LEAF_SHARE, _FINDINGS_SHARE / len(found))
        room[found] = np.maximum(room[found], share * room.sum() / (1 - share * len(found)))
    return (np.cumsum(room) - room / 2) / room.sum()


def branches(run: HotNetRun, window: tuple[float, float], rows: int) -> Branches:
    """The dendrogram of about `rows` of the leaves in the window. Kept are the first leaf to join
    in each row, and the strongest genes, which a reader will look for."""
    dendrogram, (left, right) = run.cuts.dendrogram, delta_range(run)
    joins, y = dendrogram.joins_at, leaf_places(run)
    row = np.clip(np.floor((y - window[0]) / max(window[1] - window[0], 1e-9) * rows), -1, rows)
    scores = run.scores.set_index("gene")["score"].reindex(dendrogram.leaves).to_numpy()
    strongest = pd.Series(scores)[(row >= 0) & (row < rows)].nlargest(rows // 8).index
    kept = np.union1d(pd.Series(joins).groupby(row).idxmax(), strongest).astype(np.intp)
    leaves = pd.DataFrame({"leaf": kept, "gene": dendrogram.leaves[kept], "y": y[kept]})
    gaps = dendrogram.meets_at(leaves["gene"][:-1], leaves["gene"][1:])
    lines: list[tuple[float, float, float, float, int]] = []
    # Subtrees that wait for a lower merge: the δ that ties each to the one before, δ, y, leaf.
    waiting: list[tuple[float, float, float, int]] = []
    for leaf, tie, next_tie in zip(kept.tolist(), [0, *gaps], [*gaps, 0], strict=False):
        height, at = right, y[leaf]
        while tie > 0 and tie >= next_tie:
            earlier_tie, other_height, other_at, other = waiting.pop()
            lines += [(height, at, tie, at, leaf), (other_height, other_at, tie, other_at, other)]
            lines.append((tie, at, tie, other_at, leaf))
            tie, height, at = earlier_tie, tie, (at + other_at) / 2
        if tie == next_tie == 0:
            lines.append((height, at, left, at, leaf))
        waiting.append((tie, height, at, leaf))
    return Branches(leaves, pd.DataFrame(lines, columns=["x0", "y0", "x1", "y1", "leaf"]))


def labelled_leaves(run: HotNetRun, leaves: pd.DataFrame, gap: float) -> pd.DataFrame:
    """The findings' leaves and then the highest-scoring, whose names can be `gap` apart."""
    scores = run.scores.set_index("gene")["score"].reindex(leaves["gene"]).to_numpy()
    elsewhere = ~leaves["gene"].isin(run.findings["gene"]).to_numpy()
    y = leaves["y"].to_numpy()
    chosen: list[int] = []
    for row in np.lexsort([-scores, elsewhere]):
        if not (np.abs(y[chosen] - y[row]) < gap).any():
            chosen.append(row)
    return leaves.iloc[sorted(chosen)]


def significant_stretches(run: HotNetRun) -> list[tuple[float, float]]:
    """From low δ to high. A row's p holds from its δ down to the next row's."""
    left = delta_range(run)[0]
    edges = np.maximum(np.append(run.sizes["delta"], left), left)
    passing = np.concatenate([[False], run.sizes["p_value"] <= SIGNIFICANT, [False]])
    return [(edges[b], edges[a]) for a, b in np.flatnonzero(np.diff(passing)).reshape(-1, 2)]


def curve_points(run: HotNetRun) -> pd.DataFrame:
    """Enough rows of the sizes to draw as steps, as δ falls from one end of the axis.

    `band` is the largest size within the test's envelope, which only a significant run leaves.
    """
    left, right = delta_range(run)
    sizes = run.sizes[["delta", "observed", "expected"]]
    start = sizes[sizes["delta"] >= right].tail(1)
    if start.empty:
        start = pd.DataFrame(
            [{"observed": 1, "expected": 1 if run.settings.permutations else np.nan}]
        )
    points = pd.concat(
        [start.assign(delta=right), sizes[sizes["delta"].between(left, right)]], ignore_index=True
    )
    least = run.cuts.judge.least_significant_size(points["delta"].to_numpy())
    band = np.minimum(least - 1, len(run.cuts.dendrogram.leaves))
    # A cluster of faint evidence is within chance at any size.
    significant = run.cuts.cut_p_values(points["delta"].to_numpy()) <= SIGNIFICANT
    points["band"] = np.where(significant, band, np.maximum(band, points["observed"]))
    column = (np.log(points["delta"] / left) / np.log(right / left) * _CURVE_POINTS).astype(int)
    outside = points["observed"] > points["band"]
    points = points[~pd.concat([column, outside], axis=1).duplicated(keep="last")]
    return pd.concat([points, points.tail(1).assign(delta=left)], ignore_index=True)
