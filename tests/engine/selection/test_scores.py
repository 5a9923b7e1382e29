import numpy as np
import pandas as pd
import pytest

import hotways
from benchmarks.cohorts import data, scores
from hotways.engine.data import Mutations
from hotways.engine.data.cohort import Panel
from hotways.engine.errors import InputError
from hotways.engine.notes import of_kind
from hotways.engine.selection import frequencies, scores_of
from tests.engine.selection.cohorts import (
    ONCOGENE,
    PATIENTS,
    SUPPRESSOR,
    cohort_of,
    passengers,
    planted,
)

GIANT = planted("TTN", "missense", range(100, 34_000, 2_000))


def test_selection_is_the_default_and_keeps_the_long_genes():
    found = scores_of(cohort_of(passengers(), ONCOGENE, GIANT), {})
    assert (found.genes[0], found.to_series()["TTN"], found.rest_are_zero) == ("ONCO", 0, True)
    assert found.columns["hotspot"][0] == 600
    (note,) = of_kind(found.provenance.notes, "scoring")
    assert note.values == {"gene_score": "selection", "drivers": 1, "panel": False}
    assert "the positions of its mutations, its silent mutations" in note


def test_frequency_leaves_out_the_long_genes_unless_told_what_to():
    cohort = cohort_of(ONCOGENE, GIANT)
    assert scores_of(cohort, {"gene_score": "frequency"}).to_series().to_dict() == {"ONCO": 0.06}
    kept = scores_of(cohort, {"gene_score": "frequency", "exclude_genes": "none"})
    assert kept.to_series().to_dict() == {"ONCO": 0.06, "TTN": 0.085}


def test_plain_mutations_give_frequencies_and_no_evidence():
    plain = Mutations.from_pairs(["TTN", "TTN", "A"], ["P1", "P2", "P1"])
    assert frequencies(plain).to_series().to_dict() == {"A": 0.5, "TTN": 1}
    with pytest.raises(InputError, match="only genes and patients"):
        scores_of(plain, {})


def test_the_real_cohorts_drivers_are_found(shared):
    tables = {name: hotways.score(data.maf_of(name)) for name in data.COHORTS}
    precisions, f1s = {}, {}
    for name, table in tables.items():
        precisions[name] = scores.average_precision(table["gene"], data.drivers_of(name))
        f1s[name] = scores.f1(table["gene"][table["driver"]], data.drivers_of(name))
    assert np.mean(list(precisions.values())) >= 0.8
    assert np.mean([f1s[name] for name in data.MC3]) >= 0.8
    assert np.mean([f1s[name] for name in data.FIREHOSE]) >= 0.6


def test_without_lengths_weak_evidence_does_not_reach_the_network():
    events = pd.concat([passengers(1), SUPPRESSOR])
    placed, unplaced = (
        scores_of(cohort_of(e), {}) for e in (events, events.drop(columns="position"))
    )
    assert (placed.values > 0).sum() > 50
    assert unplaced.genes[0] == "SUPP"
    assert (unplaced.values > 0).sum() < 3
    assert "set to 0" in unplaced.provenance.notes[-1]


def test_a_frequency_is_of_the_patients_who_were_profiled():
    few = Panel(frozenset(["ONCO"]), frozenset(PATIENTS[:24]))
    cohort = cohort_of(
        ONCOGENE, GIANT, panels=(few, Panel(frozenset(["TTN"]), frozenset(PATIENTS)))
    )
    assert frequencies(cohort).to_series().to_dict() == {"ONCO": 0.5, "TTN": 0.085}


def test_genes_with_only_silent_mutations_are_counted_apart():
    scored = scores_of(cohort_of(ONCOGENE, planted("QUIET", "silent", [5])), {})
    assert "2 genes have a score: 1 altered, and 1 with only silent" in scored.provenance.notes[-2]
