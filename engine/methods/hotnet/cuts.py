"""A tested hierarchy, which can be cut at any δ and says how surprising the result is."""

from collections.abc import Collection
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, PositiveFloat, model_validator

from hotways.engine.errors import InputError
from hotways.engine.methods.hotnet.dendrogram import Dendrogram, Tree
from hotways.engine.methods.hotnet.judges import Floats, Judge, expected_size
from hotways.engine.significance import SIGNIFICANT


def delta_text(delta: float) -> str:
    """Rounded down, so that a δ copied from a page or a paper still has the merge that it names."""
    return f"{float(Context(prec=6, rounding=ROUND_FLOOR).create_decimal(str(delta))):.6g}"


class Cut(BaseModel):
    """The largest cluster at δ against chance, and the best cluster's p; None if not computed."""

    delta: PositiveFloat | None = None
    largest_cluster: int | None = None
    expected_largest_cluster: float | None = None
    ratio: float | None = None
    p_value: float | None = None

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if (self.delta is None) != (self.largest_cluster is None):
            raise ValueError("A cut has both a δ and a largest cluster, or neither.")
        return self


@dataclass(frozen=True)
class Cuts:
    dendrogram: Dendrogram
    sizes: pd.DataFrame
    judge: Judge
    # Unless this is None, a cluster needs two of these genes to stand out at all.
    likely_drivers: Collection[str] | None = None

    @cached_property
    def tree(self) -> Tree:
        return self.dendrogram.tree()

    @cached_property
    def statistics(self) -> Floats:
        tree, found = self.tree, self.judge.statistics(self.tree)
        if self.likely_drivers is None:
            return found
        before = np.cumsum([0, *pd.Index(self.dendrogram.leaves).isin(self.likely_drivers)])
        faint = before[tree.stops] - before[tree.starts] < 2
        return np.where(faint & ~np.isnan(found), -np.inf, found)

    @cached_property
    def p_values(self) -> Floats:
        """The one p of each cluster of the tree, or NaN. It allows for a search of them all."""
        return self.judge.p_values(self.statistics)

    @cached_property
    def by_strength(self) -> NDArray[np.intp]:
        """The tested clusters, from the one that stands out most."""
        order = np.argsort(-self.statistics, kind="stable")
        return order[: np.count_nonzero(~np.isnan(self.statistics))]

    def at(self, delta: float) -> Cut:
        found = self.tree.at(_checked(delta))
        largest = int(self.tree.sizes[found].max(initial=1))
        if not len(self.judge.peaks):
            return Cut(delta=delta, largest_cluster=largest)
        expected = float(expected_size(self.sizes, delta))
        p = np.fmin.reduce(self.p_values[found], initial=np.nan)
        return Cut(
            delta=delta,
            largest_cluster=largest,
            expected_largest_cluster=expected,
            ratio=largest / expected,
            p_value=None if np.isnan(p) else p,
        )

    def find(self, genes: ArrayLike) -> int:
        """The cluster of exactly these genes, or -1."""
        places, tree = np.unique(self.dendrogram.places(genes)), self.tree
        same = (tree.starts == places[0]) & (tree.stops == places[-1] + 1)
        return int(next(iter(np.flatnonzero(same & (tree.sizes == len(places)))), -1))

    def cut_p_values(self, deltas: Floats) -> Floats:
        """At each of these falling δ, the p of the best cluster, or NaN."""
        firsts, lasts = (np.searchsorted(-deltas, -d) for d in (self.tree.deltas, self.tree.untils))
        found = np.full(len(deltas), np.nan)
        for cluster in self.by_strength[::-1].tolist():
            found[firsts[cluster] : lasts[cluster]] = self.p_values[cluster]
        return found

    def most_enlarged(self) -> float | None:
        """The δ with the highest observed over expected size, of those that hold a significant
        cluster. If none does, the δ of the best cluster."""
        if not len(self.by_strength):
            return None
        merges = self.sizes[self.sizes["delta"].isin(self.tree.deltas)]
        merges = merges[self.cut_p_values(merges["delta"].to_numpy()) <= SIGNIFICANT]
        if merges.empty:
            return float(self.tree.deltas[self.by_strength[0]])
        return float(merges["delta"][(merges["observed"] / merges["expected"]).idxmax()])

    def clusters(self, delta: float | None, scores: pd.DataFrame) -> pd.DataFrame:
        """The rows of `scores` that are in clusters at δ, each with its cluster's figures."""
        return self.members(self.tree.at(np.inf if delta is None else _checked(delta)), scores)

    def members(self, clusters: NDArray[np.intp], scores: pd.DataFrame) -> pd.DataFrame:
        """The same for any clusters of the tree, numbered in this order."""
        tree, sizes = self.tree, self.tree.sizes[clusters]
        leaves = [leaf for k in clusters for leaf in range(tree.starts[k], tree.stops[k])]
        table = scores.set_index("gene").loc[self.dendrogram.leaves[leaves]].reset_index()
        table.insert(0, "cluster", np.repeat(np.arange(1, len(clusters) + 1), sizes))
        table["cluster_size"] = np.repeat(sizes, sizes)
        table["cluster_delta"] = np.repeat(tree.deltas[clusters], sizes)
        table["cluster_p"] = np.repeat(self.p_values[clusters], sizes)
        order = ["cluster", "score", "gene"]
        return table.sort_values(order, ascending=[True, False, True], ignore_index=True)


def _checked(delta: float) -> float:
    if not 0 < delta < np.inf:
        raise InputError(f"δ cannot be {delta}.", "Give a number above 0.")
    return delta
