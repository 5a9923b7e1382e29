"""DriveWays on IntAct: the genes that it finds in twelve cohorts, and its controls' error rates."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

import hotways
from benchmarks.cohorts.data import COHORTS, SHARED, census, driver_free, drivers_of, maf_of
from benchmarks.cohorts.tables import markdown
from hotways.engine.data import Network
from hotways.engine.methods.driveways.run import DriveWaysRun
from hotways.engine.shuffles.bins import narrow_bins
from hotways.engine.significance import SIGNIFICANT

NULL_RUNS, PLANTED_RUNS = 200, 20
_DRIVERS = 4


@cache
def intact() -> Network:
    return hotways.read_network(SHARED / "data" / "driveways" / "intAct_PPI.txt", no_weights=True)


def run_on(mutations: Any, **options: Any) -> DriveWaysRun:
    return hotways.driveways(intact(), mutations, threads=1, **options)


def real_cohorts() -> str:
    def recovery(run: DriveWaysRun, cohort: str) -> tuple[float, float, float]:
        genes, drivers = set(run.ranked_genes), drivers_of(cohort)
        return (
            len(genes),
            len(genes & census()) / max(len(genes), 1),
            len(genes & drivers) / len(drivers),
        )

    def cells(genes: float, known: float, recall: float, decimals: int) -> list[str]:
        return [f"{genes:.0f}", f"{known:.{decimals}f}", f"{recall:.{decimals}f}"]

    rows = [
        ["Cohort", "Module genes", "In the census", "Driver recall", "Exclusivity p", "Network p"]
    ]
    default, published = [], []
    for cohort in (*COHORTS, "LAML"):
        run = run_on(maf_of(cohort))
        p_values = (f"{p:.3f}" for p in (run.summary.exclusivity_p, run.summary.network_p))
        rows.append([cohort, *cells(*recovery(run, cohort), decimals=2), *p_values])
        if cohort in COHORTS:
            paper = run_on(maf_of(cohort), as_published=True, permutations=0)
            default.append(recovery(run, cohort))
            published.append(recovery(paper, cohort))
    for name, table in {"Mean, without LAML": default, "The same, as published": published}.items():
        genes, known, recall = np.mean(table, axis=0)
        rows.append([name, *cells(genes, known, recall, decimals=3), "", ""])
    return markdown(rows)


def with_drivers(seed: int, exclusive: bool, size: int = 300, share: float = 0.1) -> pd.DataFrame:
    """A driver-free cohort, and a few connected genes of modest degree, each truncated in a
    `share` of the patients."""
    random, maf = np.random.default_rng([seed, 1]), driver_free(seed, size)
    neighbours = intact().neighbours
    degrees = np.diff(neighbours.indptr)
    genes = [random.choice(np.flatnonzero((degrees >= 5) & (degrees < 40)))]
    while len(genes) < _DRIVERS:
        genes.append(random.choice(np.setdiff1d(neighbours[genes].indices, genes)))
    patients = maf["Tumor_Sample_Barcode"].unique()
    each = round(share * len(patients))
    if exclusive:
        hit = random.permutation(patients)[: _DRIVERS * each]
    else:
        hit = np.concatenate([random.permutation(patients)[:each] for _ in genes])
    planted = {
        "Hugo_Symbol": np.repeat(intact().genes[genes], each),
        "Tumor_Sample_Barcode": hit,
        "Variant_Classification": "Nonsense_Mutation",
        "Protein_Change": [f"p.A{at}*" for at in random.integers(1, 400, len(hit))],
    }
    return pd.concat([maf, pd.DataFrame(planted)], ignore_index=True)


@cache
def _maf(cohort: str) -> pd.DataFrame:
    return pd.read_csv(maf_of(cohort), sep="\t", dtype=str, keep_default_na=False)


def with_genes_renamed(seed: int) -> pd.DataFrame:
    """A real cohort, in which each gene of the network takes the name of one of like degree."""
    maf, genes = _maf(("KIRC", "LGG", "PRAD", "THCA")[seed % 4]), intact().genes
    bins = narrow_bins(np.diff(intact().neighbours.indptr))
    shuffled = np.lexsort([np.random.default_rng([seed, 2]).random(len(bins)), bins])
    names = dict(zip(genes[np.argsort(bins, kind="stable")], genes[shuffled], strict=True))
    return maf.assign(Hugo_Symbol=maf["Hugo_Symbol"].map(names).fillna(maf["Hugo_Symbol"]))


def as_pairs(maf: pd.DataFrame) -> pd.DataFrame:
    """Only genes and patients, so that there is nothing to judge by and the passengers stay."""
    rows = maf[maf["Variant_Classification"] != "Silent"]
    return pd.DataFrame({"sample": rows["Tumor_Sample_Barcode"], "gene": rows["Hugo_Symbol"]})


STUDIES: dict[str, tuple[Callable[[int], pd.DataFrame], int]] = {
    "No drivers (null for both)": (driver_free, NULL_RUNS),
    "Connected drivers that are independent (null for exclusivity)": (
        lambda seed: with_drivers(seed, exclusive=False),
        NULL_RUNS,
    ),
    "Real cohorts with genes renamed (null for the network)": (with_genes_renamed, NULL_RUNS),
    "A planted exclusive, connected module": (
        lambda seed: with_drivers(seed, exclusive=True),
        PLANTED_RUNS,
    ),
    "Independent drivers, as genes and patients (null for exclusivity)": (
        lambda seed: as_pairs(with_drivers(seed, exclusive=False)),
        NULL_RUNS,
    ),
    "The same in 1,000 patients, each driver in a fifth": (
        lambda seed: as_pairs(with_drivers(seed, exclusive=False, size=1000, share=0.2)),
        NULL_RUNS,
    ),
    "The planted module, as genes and patients": (
        lambda seed: as_pairs(with_drivers(seed, exclusive=True)),
        PLANTED_RUNS,
    ),
}


def simulations() -> str:
    rows: list[list[object]] = [
        ["Simulated data", "Runs", "Exclusivity p ≤ 0.05", "Network p ≤ 0.05"]
    ]
    for name, (simulate, count) in STUDIES.items():
        summaries = (run_on(simulate(seed), seed=seed).summary for seed in range(count))
        p = np.array([(summary.exclusivity_p, summary.network_p) for summary in summaries])
        rows.append([name, count, *(p <= SIGNIFICANT).sum(axis=0)])
        print(*rows[-1], file=sys.stderr)
    return markdown(rows)


def report() -> str:
    return f"{real_cohorts()}\n\n{simulations()}"
