"""Whether gene lengths make a test of frequencies honest, in simulated cohorts with no driver."""

from typing import Any

import hotways
from benchmarks.cohorts.data import driver_free, passenger_rates
from benchmarks.cohorts.networks import walked
from benchmarks.cohorts.tables import markdown, significant

COHORTS, PERMUTATIONS = 60, 99


def report() -> str:
    work, lengths = walked("HINT+HI2012"), passenger_rates()[["gene", "length"]]
    scores = [hotways.read_scores(driver_free(k), gene_score="frequency") for k in range(COHORTS)]
    rows = [["Tables of frequencies, on HINT+HI2012", "Runs with p ≤ 0.05"]]
    for label, given in ("Without gene lengths", None), ("With gene lengths", lengths):
        options: Any = {"gene_lengths": given, "permutations": PERMUTATIONS, "transform": "none"}
        runs = (
            hotways.hotnet(work, own.to_series(), seed=k, **options) for k, own in enumerate(scores)
        )
        rows.append([label, significant([run.summary.p_value or 1 for run in runs])])
    return markdown(rows)
