"""What each run votes for, and the count of the votes for genes and for edges."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from pydantic import BaseModel

from hotways.engine.errors import InputError
from hotways.engine.methods.hotnet.settings import HotNetSettings
from hotways.engine.notes import Note, Setting
from hotways.engine.significance import p_text

# Each tested run's dendrogram: the δ at which each gene and the next share a cluster, that
# cluster's p, and the δ of the gene's widest finding.
HIERARCHIES = {
    "run": str,
    "test": str,
    "gene": str,
    "gap": float,
    "p_value": float,
    "finding_delta": float,
}


class Voter(BaseModel):
    name: str
    # Its cut. A run that votes and has none votes with its findings.
    delta: float | None
    p_value: float | None  # of the best cluster at that cut, or of its best finding
    # Why it did not vote, or None if it did.
    reason: str | None = None


class Ballot(NamedTuple):
    voter: Voter
    # For each gene that it votes for, the δ at which it cuts the gene's cluster.
    deltas: pd.Series


def no_hierarchies() -> pd.DataFrame:
    return pd.DataFrame(columns=list(HIERARCHIES)).astype(HIERARCHIES)


def judged(
    voter: Voter, moved_to: float | None, tables: Mapping[str, pd.DataFrame], max_p: float
) -> Ballot:
    """The run's vote, or the reason that it has none, at its own cut or at another."""
    delta, p = HotNetSettings.pick({"delta": moved_to}).delta or voter.delta, voter.p_value
    tree = tables["hierarchies"].loc[lambda table: table["run"] == voter.name]
    heights = tables["gene_heights"].loc[lambda table: table["run"] == voter.name]
    if delta is None:
        deltas = tree.set_index("gene")["finding_delta"].dropna()
    elif tree.empty:
        deltas = pd.Series(delta, heights.loc[heights["delta"] >= delta, "gene"])
        # Format 1 kept a run's own p, and none for its other cuts.
        p = None if delta != voter.delta and p is not None and p <= max_p else p
    else:
        p_values = _cluster_p_values(tree, delta)
        p = None if p_values.isna().all() else float(p_values.min())
        if (tree["test"] == "envelope").all():
            p_values = p_values[p_values.fillna(1) <= max_p]
        deltas = pd.Series(delta, p_values.index)
    reason = None
    if p is not None and p > max_p:
        reason = f"its p of {p_text(p)} is above {max_p:g}"
    elif delta is None and deltas.empty:
        reason = "its test chose no cut" if p else "it was not tested, and has no δ"
    elif p is None and len(tree) and max_p < 1:
        reason = "no cluster at its δ is large enough to test"
    return Ballot(Voter(name=voter.name, delta=delta, p_value=p, reason=reason), deltas)


def tally(heights: pd.DataFrame, ballots: Sequence[Ballot], min_votes: int) -> pd.DataFrame:
    """The genes or edges with enough votes, most first, each with the runs that voted for it.

    A row of `heights` gives a `run`, a gene or an edge's two, and the highest `delta` at which
    that run has it within a cluster.
    """
    keys = [column for column in heights if column not in ("run", "delta")]
    cuts = pd.concat({ballot.voter.name: ballot.deltas for ballot in ballots})
    needed = cuts.reindex(pd.MultiIndex.from_frame(heights[["run", keys[0]]]))
    cast = heights[heights["delta"] >= needed.to_numpy()]
    cast = cast.assign(votes=1, runs=cast["run"] + ",")
    counted = cast.groupby(keys, as_index=False)[["votes", "runs"]].sum()
    counted["runs"] = counted["runs"].str.removesuffix(",")
    counted = counted[counted["votes"] >= min_votes]
    return counted.sort_values("votes", ascending=False, kind="stable", ignore_index=True)


def votes_needed(min_votes: int | None, voting_runs: int) -> int:
    if min_votes is not None and min_votes > voting_runs:
        raise InputError(
            Note(Setting("min_votes"), f" is {min_votes}, but only {voting_runs} runs vote."),
            "Ask for fewer votes.",
        )
    return min_votes or max(2, (voting_runs + 1) // 2)


def _cluster_p_values(tree: pd.DataFrame, delta: float) -> pd.Series:
    """For each gene in a cluster at δ, the cluster's p: that of its last merge."""
    joined = (tree["gap"] >= delta).to_numpy()
    cluster = pd.Series(np.cumsum(~joined) - ~joined, tree.index)
    last_merges = tree["gap"][joined].groupby(cluster).idxmin()
    p_values = pd.Series(tree["p_value"][last_merges].to_numpy(), last_merges.index)
    inside = cluster.isin(p_values.index)
    return pd.Series(cluster[inside].map(p_values).to_numpy(float), tree["gene"][inside])
