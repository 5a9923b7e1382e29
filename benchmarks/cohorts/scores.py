"""How well the evidence of selection finds known drivers, and how seldom it finds false ones."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from benchmarks.cohorts import data
from benchmarks.cohorts.tables import markdown
from hotways.engine.data import Cohort
from hotways.engine.data.events import HARMLESS, has_effect
from hotways.engine.readers import read_mutations
from hotways.engine.selection import evidence_of, frequencies, without_long_genes

THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.97, 0.99)
TOOLS = {"MutSig2CV": "MutSig2CV", "MuSiC": "MuSiC", "2020plus": "20/20+"}
DRIVER_FREE = ((30, 20), (100, 30), (300, 60), (400, 90), (500, 300))  # patients, median burden
TRIALS = 20


def without_positions(events: pd.DataFrame) -> pd.DataFrame:
    return events[["gene", "patient", "effect"]]


def without_silent(events: pd.DataFrame) -> pd.DataFrame:
    return events[~has_effect(events, HARMLESS)]


def as_panel(events: pd.DataFrame) -> pd.DataFrame:
    """As a clinical panel reports: the census genes alone, and no silent rows."""
    return without_silent(events[events["gene"].isin(data.census())])


REDUCTIONS: dict[str, Callable[[pd.DataFrame], pd.DataFrame]] = {
    "Whole MAF": lambda events: events,
    "No silent or noncoding rows": without_silent,
    "No positions": without_positions,
    "Neither": lambda events: without_positions(without_silent(events)),
    "As a panel": as_panel,
}


def average_precision(ranked: Iterable[str], drivers: set[str]) -> float:
    """The sum of the precision at each driver among the first 100, over the number of drivers."""
    hits = np.array([gene in drivers for gene in list(ranked)[:100]])
    return float((hits.cumsum() / np.arange(1, len(hits) + 1))[hits].sum() / len(drivers))


def f1(called: Iterable[str], drivers: set[str]) -> float:
    genes = set(called)
    return 2 * len(genes & drivers) / (len(genes) + len(drivers))


def report() -> str:
    cohorts = {name: read_mutations(data.maf_of(name)) for name in (*data.COHORTS, "LAML")}
    tables = {name: evidence_of(cohort) for name, cohort in cohorts.items()}
    return "\n\n".join(
        [
            _to_three_decimals(_by_cohort(cohorts, tables)),
            _held_out(tables),
            _to_three_decimals(_reduced(cohorts)),
            _to_three_decimals(_driver_free()),
        ]
    )


def _by_cohort(cohorts: dict[str, Cohort], tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    tools = pd.read_csv(data.SHARED / "expected" / "driver_tools.tsv", sep="\t")
    tools["f1"] = (2 / (1 / tools["recall"] + 1 / tools["precision"])).fillna(0)
    published = tools.pivot(index="cohort", columns="tool", values="f1").reindex(data.MC3)
    rows = {}
    for name, table in tables.items():
        drivers = data.drivers_of(name)
        by_frequency = frequencies(without_long_genes(cohorts[name], {})).to_series()
        rows[name] = {
            "AP": average_precision(table["gene"], drivers),
            "AP of frequency": average_precision(by_frequency.nlargest(100).index, drivers),
            "F1": f1(table["gene"][table["driver"]], drivers),
        }
    figures = pd.DataFrame(rows).T.join(published[list(TOOLS)].rename(columns=TOOLS))
    groups = {"MC3": data.MC3, "Firehose": data.FIREHOSE, "all twelve": data.COHORTS}
    for group, names in groups.items():
        figures.loc[f"Mean of {group}"] = figures.loc[list(names)].mean(skipna=False)
    return figures.rename_axis("Cohort")


def _held_out(tables: dict[str, pd.DataFrame]) -> str:
    """Each cohort's F1 at the threshold that is best on the other eleven."""
    scores = pd.DataFrame(
        [
            [f1(tables[n]["gene"][tables[n]["score"] >= t], data.drivers_of(n)) for t in THRESHOLDS]
            for n in data.COHORTS
        ],
        index=data.COHORTS,
    )
    held = pd.Series({n: scores.at[n, scores.drop(n).mean().idxmax()] for n in data.COHORTS})
    return (
        f"With the threshold chosen on the other cohorts, F1 is {held[list(data.MC3)].mean():.3f} "
        f"on MC3 and {held[list(data.FIREHOSE)].mean():.3f} on Firehose."
    )


def _reduced(cohorts: dict[str, Cohort]) -> pd.DataFrame:
    rows = {}
    for title, reduce in REDUCTIONS.items():
        precisions, f1s = {}, {}
        for name in data.COHORTS:
            table = _evidence(cohorts[name], reduce)
            drivers = data.drivers_of(name)
            if reduce is as_panel:
                drivers &= data.census()
            precisions[name] = average_precision(table["gene"], drivers)
            f1s[name] = f1(table["gene"][table["driver"]], drivers)
        rows[title] = {
            "AP": np.mean(list(precisions.values())),
            "F1, MC3": np.mean([f1s[name] for name in data.MC3]),
            "F1, Firehose": np.mean([f1s[name] for name in data.FIREHOSE]),
        }
    return pd.DataFrame(rows).T.rename_axis("Given")


def _driver_free() -> pd.DataFrame:
    columns = {}
    for patients, burden in DRIVER_FREE:
        calls = pd.DataFrame(0.0, index=list(REDUCTIONS), columns=range(TRIALS))
        for seed in range(TRIALS):
            cohort = read_mutations(data.driver_free(seed, patients, burden))
            calls[seed] = [_evidence(cohort, r)["driver"].sum() for r in REDUCTIONS.values()]
        columns[f"{patients} × {burden}"] = calls.mean(axis=1)
    return pd.DataFrame(columns).rename_axis("Mean calls without drivers (patients × burden)")


def _evidence(cohort: Cohort, reduce: Callable[[pd.DataFrame], pd.DataFrame]) -> pd.DataFrame:
    return evidence_of(Cohort.from_events(reduce(cohort.distinct_events), cohort.patients))


def _to_three_decimals(table: pd.DataFrame) -> str:
    cells = table.map("{:.3f}".format, na_action="ignore").fillna("")
    return markdown([[table.index.name, *table], *cells.itertuples()])
