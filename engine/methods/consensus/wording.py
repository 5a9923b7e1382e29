"""The methods paragraph of a run."""

from typing import TYPE_CHECKING

from hotways.engine.methods.consensus.settings import ConsensusSettings
from hotways.engine.methods.consensus.votes import Voter
from hotways.engine.methods.hotnet import PAPER
from hotways.engine.methods.hotnet.cuts import delta_text
from hotways.engine.provenance import counted
from hotways.engine.significance import p_text

if TYPE_CHECKING:
    from hotways.engine.methods.consensus.run import ConsensusRun, ConsensusSummary


def paragraph(run: "ConsensusRun") -> list[str]:
    summary = run.summary
    trees = run.tables["hierarchies"]
    selective = trees.loc[trees["test"] == "envelope", "run"].isin(summary.voting).any()
    max_p = ConsensusSettings.pick(summary.settings).max_p
    return [
        f"The consensus of {len(summary.voting)} runs of Hierarchical HotNet ({PAPER.short}) was "
        f"formed with HotWays {summary.version} ({voters_of(summary)}).",
        "A run voted for each gene in one of its clusters of two or more genes, and for each edge "
        "of its network within such a cluster.",
        *[f"Of a run with an envelope test, only clusters with p ≤ {max_p:g} voted."]
        * int(selective),
        *summary.notes,
        f"The consensus holds the {counted(summary.genes, 'genes')} and "
        f"{counted(summary.edges, 'edges')} with at least {counted(summary.min_votes, 'votes')}.",
    ]


def voters_of(summary: "ConsensusSummary") -> str:
    return "; ".join(_described(voter) for voter in summary.runs if not voter.reason)


def _described(voter: Voter) -> str:
    what = "with its findings" if voter.delta is None else f"at δ = {delta_text(voter.delta)}"
    return f"{voter.name} {what}" + (f", p = {p_text(voter.p_value)}" if voter.p_value else "")
