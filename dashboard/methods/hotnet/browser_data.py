"""All that a slider step needs, so that it never waits for the server."""

from dataclasses import asdict
from typing import Any

import numpy as np

from hotways.dashboard.explorer.parts import records
from hotways.dashboard.figures.colours import OTHER
from hotways.dashboard.methods.hotnet import hierarchy
from hotways.dashboard.methods.hotnet.scene import SIMILARITY_KEY
from hotways.engine.methods.hotnet.run import HotNetRun
from hotways.engine.methods.hotnet.wording import reasons
from hotways.engine.significance import SIGNIFICANT, p_text


def browser_data(run: HotNetRun) -> dict[str, Any]:
    left_out = run.left_out.assign(id=run.left_out.index, reason=reasons(run.left_out))
    return {
        "hierarchy": hierarchy_data(run),
        "places": hierarchy.leaf_places(run).round(7).tolist(),
        "range": hierarchy.delta_range(run),
        "run_p": run.summary.test.p_value,
        "verdict": run.summary.verdict.removesuffix(
            "".join(f" {s}" for s in run.summary.length_remark)
        ),
        "ignores_length": run.summary.ignores_length,
        "best": _best(run),
        "found": run.summary.findings > 0,
        "left_out": records(left_out[["id", "gene", "score", "reason"]]),
        "muted": OTHER,
        "significant": SIGNIFICANT,
        "similarity_key": asdict(SIMILARITY_KEY),
    }


def hierarchy_data(run: HotNetRun) -> dict[str, Any]:
    """What assets/explorer/hotnet/hierarchy.mjs cuts."""
    cuts, dendrogram = run.cuts, run.cuts.dendrogram
    expected = run.sizes.dropna(subset="expected")
    leaves = run.scores.set_index("gene").loc[dendrogram.leaves]
    return {
        "genes": dendrogram.leaves.tolist(),
        "gaps": dendrogram.gaps.tolist(),
        "scores": leaves["score"].tolist(),
        "degrees": leaves["degree"].tolist(),
        # The p of the cluster that forms at each gap, or 0 where it has none.
        "p_values": np.nan_to_num(np.append(cuts.p_values, 0)[cuts.tree.of_gap]).tolist(),
        "p_texts": [[p, p_text(p)] for p in np.unique(cuts.p_values[cuts.by_strength]).tolist()],
        "rows": expected["delta"].tolist(),
        "expected": expected["expected"].tolist(),
        "min_size": run.settings.least_tested,
    }


def _best(run: HotNetRun) -> list[dict[str, Any]]:
    """The findings, or the clusters that came nearest, as stretches of the leaves."""
    firsts = run.best_clusters.drop_duplicates("finding").rename(columns={"p_value": "p"})
    return records(
        firsts[["size", "delta", "p", "within"]].assign(start=run.cuts.tree.starts[run.best])
    )
