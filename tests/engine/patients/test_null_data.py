"""Quick versions of the studies in benchmarks/patients.py."""

import numpy as np
import pytest

import hotways
from benchmarks import patients
from hotways.engine.data import Mutations
from tests.engine.patients.simulated import tables


def test_about_one_test_in_twenty_is_significant_on_shuffled_columns():
    maf, clinical = tables()
    p_values = patients.on_shuffled_columns(hotways.read_mutations(maf), clinical, 25, sets=4)
    shares = patients.significant_shares(p_values)["share"]
    assert len(shares) == 4 and (shares < 0.12).all()
    assert 0.025 < (p_values <= 0.05).mean() < 0.075


@pytest.mark.parametrize("form", ["log burden", "burden"])
def test_burden_alone_fools_the_plain_test_and_not_the_adjusted_model(form):
    cohort = hotways.read_mutations(tables(patients=400)[0])
    p_values = patients.on_burden_alone(cohort, form, 20, (8, 16))
    plain, adjusted = patients.significant_shares(p_values)["share"]
    assert plain > 0.8 and adjusted < 0.11


def test_cohorts_without_drivers_validate_nothing(shared):
    p_values = patients.on_cohorts_without_drivers(2, patients=200)
    assert len(p_values) > 40 and (p_values <= 0.05).mean() < 0.06


def test_findings_in_half_of_hnsc_hold_in_the_other(shared):
    network = shared / "data/networks/netmix2_edge_list.tsv.gz"
    table = patients.in_halves("HNSC", 0, network)
    assert (table["selection_q_value"] <= 0.05).all()
    assert table["share"].tolist() == pytest.approx(table["first_share"].tolist(), abs=0.12)


def test_independent_drivers_are_not_exclusive_in_a_second_cohort():
    """Passengers follow a patient's burden and the first four genes do not."""
    genes, p = np.array([f"G{k}" for k in range(200)]), []
    first = Mutations.from_pairs(genes, genes)
    for seed in range(10):
        rng = np.random.default_rng(seed)
        hit = rng.random((200, 400)) < 0.05 * rng.lognormal(0, 0.9, 400)
        hit[:4] = rng.random((4, 400)) < 0.15
        rows, columns = hit.nonzero()
        second = Mutations.from_pairs(genes[rows], columns.astype(str))
        study = hotways.patients(genes[:4].tolist(), first, against=second, shuffles=19)
        p.append(study.validation["exclusivity_p_value"][0])
    assert np.mean(p) > 0.3
