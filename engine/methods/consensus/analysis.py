"""The consensus of saved or fresh HotNet runs."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from hotways.engine.analysis import Analysis, Estimate, log
from hotways.engine.data import Names, Network, Provenance
from hotways.engine.errors import InputError
from hotways.engine.methods.consensus import METHOD
from hotways.engine.methods.consensus.run import ConsensusRun
from hotways.engine.methods.consensus.settings import ConsensusSettings
from hotways.engine.methods.consensus.votes import Voter, no_hierarchies
from hotways.engine.methods.hotnet.run import HotNetRun
from hotways.engine.readers import match_names
from hotways.engine.runs.loading import load, with_batches_opened
from hotways.engine.runs.run import Run
from hotways.engine.significance import SIGNIFICANT
from hotways.engine.workers import Workers

RunSource = Run | str | os.PathLike[str]


class ConsensusAnalysis(Analysis[ConsensusRun]):
    """Find the genes and edges that several HotNet runs put in significant clusters.

    Each votes with its findings, or at the δ that was set for it or that `deltas` gives its name.
    """

    METHOD = METHOD

    def __init__(
        self,
        runs: Iterable[RunSource] | Mapping[str, RunSource],
        deltas: Mapping[str, float] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self._deltas = deltas or {}
        with self.timed("reading"):
            self._runs = _open_by_name(runs)

    @property
    def inputs(self) -> dict[str, Provenance]:
        return {
            name: Provenance(
                name,
                "HotNet run",
                run.summary.fingerprint,
                counts={"scored genes": len(run.scores)},
                companions=tuple(run.summary.inputs.values()),
            )
            for name, run in self._runs.items()
        }

    def estimate(self) -> Estimate:
        edges = sum(len(run.network.tails) for run in self._runs.values())
        return Estimate(0.5 + 3e-6 * edges, 300 * edges)

    def _run(self, workers: Workers) -> ConsensusRun:
        max_p = ConsensusSettings.pick(self.options).max_p
        voters = [_voter(name, run, max_p) for name, run in self._runs.items()]
        with self.timed("heights"):
            tables = _heights(self._runs)
        fields = self.summary_fields() | {"name": f"Consensus of {len(voters)} runs"}
        run = ConsensusRun.count(voters, self._deltas, tables, fields)
        for note in run.summary.notes:
            log.info("%s", note)
        return run


def _voter(name: str, run: HotNetRun, max_p: float) -> Voter:
    """A run with no finding votes at its cut, if `max_p` is lax enough to let it."""
    summary = run.summary
    if run.answers_with_findings and (summary.findings or max_p <= SIGNIFICANT):
        return Voter(name=name, delta=None, p_value=run.cuts.p_values[run.best].min(initial=1))
    return Voter(name=name, delta=summary.delta, p_value=summary.p_value)


def _open_by_name(given: Iterable[RunSource] | Mapping[str, RunSource]) -> dict[str, HotNetRun]:
    if isinstance(given, str | os.PathLike | Run):
        given = [given]
    named = (
        given.items()
        if isinstance(given, Mapping)
        else [("", source) for source in with_batches_opened(given, consensus=False)]
    )
    runs: dict[str, HotNetRun] = {}
    for wanted, source in named:
        run = source if isinstance(source, Run) else load(source)
        own_name = (
            run.summary.name
            if isinstance(source, Run)
            else Path(source).expanduser().resolve().name
        )
        stem = name = (wanted or own_name).replace(",", " ")  # Commas separate a gene's voters.
        if not isinstance(run, HotNetRun):
            raise InputError(f"This is a {run.method.label} run.", "Give HotNet runs.", name)
        for other_name, other in runs.items():
            if other.summary.fingerprint == run.summary.fingerprint:
                raise InputError(
                    f"This run is given twice: {other_name} has the same inputs and settings.",
                    "Each run has one vote.",
                    name,
                )
        while name in runs:
            name = f"{stem} ({len(runs) + 1})" if name == stem else f"{name}'"
        runs[name] = run
    if len(runs) < 2:
        raise InputError(f"A consensus needs two voting runs, and has {len(runs)}.", "Add runs.")
    return runs


def _heights(runs: dict[str, HotNetRun]) -> dict[str, pd.DataFrame]:
    """The highest δ at which each run has each gene, and each edge, within a cluster, and
    the p of each cluster."""
    known: Names = np.zeros(0, object)
    genes, edges, trees, tails, heads = [], [], [], [], []
    for name, run in runs.items():
        network, dendrogram = run.network, run.cuts.dendrogram
        # Networks may spell a gene in different letter cases. The first spelling stands.
        code = match_names(network.genes, known) if len(known) else np.full(len(network.genes), -1)
        new = code < 0
        code = np.where(new, len(known) + np.cumsum(new) - 1, code)
        known = np.concatenate([known, network.genes[new]])
        tails.append(code[network.tails])
        heads.append(code[network.heads])

        spelling = pd.Series(known[code], index=network.genes)
        joining = spelling[dendrogram.leaves].to_numpy()
        eligible = run.scores[run.scores["gene"].isin(run.background)]
        own = {"gene": spelling[eligible["gene"]].to_numpy(), "delta": eligible["joins_at"]}
        genes.append(pd.DataFrame({"run": name, **own}))
        if run.settings.permutations:
            trees.append(_tested_tree(run).assign(run=name, gene=joining))
        inner = run.edge_heights
        a, b = (spelling[inner[end]].to_numpy(object) for end in ("gene_a", "gene_b"))
        pairs = {"gene_a": np.minimum(a, b), "gene_b": np.maximum(a, b)}
        table = pd.DataFrame({"run": name, **pairs, "delta": inner["delta"].to_numpy()})
        edges.append(table.drop_duplicates(list(pairs)))  # An arc each way is one vote.
    columns = ConsensusRun.TABLES
    return {
        "gene_heights": pd.concat(genes, ignore_index=True).astype(columns["gene_heights"]),
        "edge_heights": pd.concat(edges, ignore_index=True).astype(columns["edge_heights"]),
        "hierarchies": pd.concat([no_hierarchies(), *trees], ignore_index=True),
        "network": Network.from_codes(known, np.concatenate(tails), np.concatenate(heads)).edges(),
    }


def _tested_tree(run: HotNetRun) -> pd.DataFrame:
    cuts = run.cuts
    found_at = run.findings.groupby("gene")["delta"].min().reindex(cuts.dendrogram.leaves)
    leaves = len(found_at)
    return pd.DataFrame(
        {
            "test": run.settings.test,
            "gap": np.append(cuts.dendrogram.gaps, 0)[:leaves],
            "p_value": np.append(cuts.p_values, np.nan)[np.append(cuts.tree.of_gap, -1)[:leaves]],
            "finding_delta": found_at.to_numpy(),
        }
    )
