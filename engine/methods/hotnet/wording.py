"""A run in words: its methods paragraph, and what the command prints under its verdict."""

from typing import TYPE_CHECKING

import pandas as pd

from hotways.engine.methods.hotnet import ENVELOPE_PAPER, PAPER
from hotways.engine.methods.hotnet.cuts import delta_text
from hotways.engine.methods.hotnet.summary import Brief
from hotways.engine.notes import of_kind
from hotways.engine.provenance import counted
from hotways.engine.runs.wording import input_name, preparation
from hotways.engine.shuffles.bins import DEGREE_PERCENT, LENGTH_PERCENT
from hotways.engine.significance import SIGNIFICANT, p_text

if TYPE_CHECKING:
    from hotways.engine.methods.hotnet.run import HotNetRun

_LIKELY_DRIVERS = "A cluster without two genes more likely than not under selection had p = 1."
_PRINTED_GENES, _PRINTED_LEFT_OUT = 20, 10


def details(run: "HotNetRun") -> list[str]:
    if not run.settings.permutations:
        return []
    lines = []
    if best := Brief.each_of(run.best_clusters, _PRINTED_GENES):
        lines += ["", "Findings:" if run.summary.findings else "Best clusters, none significant:"]
    for number, own in enumerate(best, 1):
        core = f", the core of {own.within}" if own.within else ""
        lines.append(f"{number:3}. {own} (δ = {delta_text(own.delta)}{core})")
    rest = run.left_out.head(_PRINTED_LEFT_OUT)
    if len(rest):
        lines += ["", "Strongest genes in no finding, with their scores:"]
        width = rest["gene"].str.len().max()
        for row, reason in zip(rest.itertuples(), reasons(rest), strict=True):
            lines.append(f"     {row.gene:{width}}  {row.score:<9.3g}{reason}")
    return lines


def reasons(left_out: pd.DataFrame) -> list[str]:
    """Why each gene is in no finding, with its best cluster if it has one."""
    return [
        reason if pd.isna(p) else f"{reason} (at best {size:,} genes, p = {p_text(p)})"
        for reason, size, p in left_out[["reason", "size", "p_value"]].itertuples(index=False)
    ]


def paragraph(run: "HotNetRun", delta: float | None) -> list[str]:
    """Of the clusters at δ, or else of the run's own answer."""
    if not run.answers_with_findings:
        delta = delta or run.summary.delta
    return _hierarchy(run) + _test(run) + ([] if delta is None else _cut(run, delta))


def _hierarchy(run: "HotNetRun") -> list[str]:
    summary, network = run.summary, run.network
    kind = "directed" if network.directed else "undirected"
    kind += ", weighted" if "weight" in run.tables["network"] else ", unweighted"
    positive = int((run.scores["score"] > 0).sum())
    chosen = run.settings.beta is None and not of_kind(summary.notes, "unbalanced")
    return [
        f"Altered subnetworks were found with Hierarchical HotNet ({PAPER.short}), as "
        f"implemented in HotWays {summary.version}.",
        f"The network was the largest connected component of {input_name(summary, 'network')} "
        f"({len(network.genes):,} genes and {len(run.tables['network']):,} edges; {kind}), in "
        f"which {len(run.scores):,} genes had a score from {input_name(run.summary, 'scores')}"
        f"{f' ({positive:,} of them above 0)' * (positive < len(run.scores))}.",
        *preparation(run.summary, "scores"),
        f"Scores were spread by a random walk with restart probability β = {summary.beta:g}"
        f"{', chosen so that as much mass stays on neighbours as reaches other genes' * chosen}.",
    ]


def _test(run: "HotNetRun") -> list[str]:
    settings = run.settings
    if not settings.permutations:
        return ["The hierarchy was not tested for significance."]
    bins = f"bins whose degrees differ by at most {DEGREE_PERCENT}%"
    if settings.bin_size:
        bins = f"bins of at least {settings.bin_size:,} genes"
    null = {
        "degree": f"of the scores among genes of like degree ({bins})",
        "scores": "of the scores among all scored genes",
        "network": "of the edges, keeping each gene's degree",
    }[settings.null]
    if run.summary.length_bins:
        null += f" and of like protein length (within {LENGTH_PERCENT}%)"
    return [
        f"The hierarchy was compared with {counted(settings.permutations, 'permutations')} {null}, "
        f"with seed {settings.seed}.",
        *["Gene length was not allowed for."] * run.summary.ignores_length,
        *(_envelope_test(run) if run.judges_clusters else _ratio_test(run)),
    ]


def _envelope_test(run: "HotNetRun") -> list[str]:
    summary, p = run.summary, p_text(run.summary.test.p_value or 1)
    result = f"No cluster was significant (p = {p})."
    if summary.findings:
        result = (
            f"The hierarchy was significant (p = {p}). Its clusters with p ≤ {SIGNIFICANT}, less "
            f"those that nearly repeat another, gave {counted(summary.findings, 'findings')} of "
            f"{len(run.finding_sets.genes):,} genes in all."
        )
    return [
        f"Each cluster of at least {max(run.settings.least_tested, 2):,} genes was judged by the "
        "threshold δ at which it forms, against the δ at which the permutations first have a "
        f"cluster of its size, in a global envelope test ({ENVELOPE_PAPER.short}); its p is "
        "adjusted for the search over all sizes and δ.",
        *[_LIKELY_DRIVERS] * (run.cuts.likely_drivers is not None),
        result,
    ]


def _ratio_test(run: "HotNetRun") -> list[str]:
    test = run.summary.test
    p = p_text(test.p_value or 1)
    result = f"No cluster reached that size (p = {p})."
    if test.delta is not None:
        result = (
            f"The ratio peaked at δ = {delta_text(test.delta)}, with {test.largest_cluster:,} "
            f"genes against {test.expected_largest_cluster:.1f} expected (p = {p})."
        )
    return [
        "The statistic was the greatest ratio, over all thresholds δ, of the observed to the "
        f"expected size of the largest cluster, where that had at least "
        f"{counted(run.settings.least_tested, 'genes')}.",
        result,
    ]


def _cut(run: "HotNetRun", delta: float) -> list[str]:
    chosen = delta == run.summary.test.delta
    if chosen and not run.judges_clusters:
        return ["Clusters of two or more genes are reported at that δ."]
    p = run.cut(delta).p_value
    adjusted = "" if p is None else f" (p = {p_text(p)} for the best of them, adjusted likewise)"
    choice = "the test chose" if chosen else "the test did not choose"
    return [
        f"Clusters of two or more genes are reported at δ = {delta_text(delta)}, "
        f"which {choice}{adjusted}."
    ]
