"""What Hierarchical HotNet finds in each cohort's raw MAF, with no option."""

import numpy as np

import hotways
from benchmarks.cohorts.data import COHORTS, census, drivers_of, maf_of
from benchmarks.cohorts.networks import each_network
from benchmarks.cohorts.tables import markdown
from hotways.engine.methods.hotnet.run import HotNetRun
from hotways.engine.methods.hotnet.summary import Brief


def report() -> str:
    scores = {cohort: hotways.read_scores(maf_of(cohort)) for cohort in (*COHORTS, "LAML")}
    header = ["Network", "Cohorts with a finding", "Median genes"]
    totals, lists = [[*header, "In the census: all genes / mean", "Mean recall of drivers"]], []
    for name, work in each_network():
        runs = {cohort: hotways.hotnet(work, own) for cohort, own in scores.items()}
        totals.append([name, *_totals({cohort: runs[cohort] for cohort in COHORTS})])
        lists.append(markdown([["Cohort", f"On {name}"], *map(_row, runs.items())]))
    return "\n\n".join([markdown(totals), *lists])


def _totals(runs: dict[str, HotNetRun]) -> list[str]:
    """Over the cohorts that have a finding."""
    found = {cohort: genes for cohort, run in runs.items() if (genes := {*run.gene_sets.genes})}
    sizes = np.array([len(genes) for genes in found.values()])
    known = np.array([len(genes & census()) for genes in found.values()])
    recalls = [len(genes & drivers_of(c)) / len(drivers_of(c)) for c, genes in found.items()]
    return [
        f"{len(found)} of {len(runs)}",
        f"{np.median(sizes):g}",
        f"{known.sum() / sizes.sum():.2f} / {np.mean(known / sizes):.2f}",
        f"{np.mean(recalls):.2f}",
    ]


def _row(named: tuple[str, HotNetRun]) -> list[str]:
    cohort, run = named
    found = [f"{'Core ' * bool(own.within)}{own}" for own in Brief.each_of(run.findings, 10)]
    return [cohort, "<br>".join(found) or run.summary.verdict]
