import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

import hotways
from hotways import InputError
from hotways.engine.data import Cohort
from hotways.engine.data.cohort import Panel
from hotways.engine.patients.groups import fisher_p
from hotways.engine.patients.lollipop import lollipop
from hotways.engine.patients.models import AllowingForBurden
from hotways.engine.patients.oncoprint import oncoprint
from hotways.engine.patients.roster import Roster
from hotways.engine.patients.wording import named_p
from tests.engine.patients.simulated import HARM, SETS, altered, files, tables


def test_associations_agree_with_scipy():
    maf, clinical = tables()
    table = hotways.patients(SETS, maf, clinical=clinical).associations
    expected = []
    for genes in SETS.values():
        has = clinical["PATIENT_ID"].isin(altered(maf, genes))
        expected += [
            stats.mannwhitneyu(clinical["AGE"][has], clinical["AGE"][~has]).pvalue,
            stats.fisher_exact(pd.crosstab(has, clinical["SEX"])).pvalue,
            stats.chi2_contingency(pd.crosstab(has, clinical["SUBTYPE"])).pvalue,
        ]
    assert table["column"].tolist() == ["AGE", "SEX", "SUBTYPE"] * 2
    assert table["p_value"].tolist() == pytest.approx(expected)
    assert table["q_value"].tolist() == pytest.approx(stats.false_discovery_control(expected))
    assert " of A altered" in table["finding"][2]


def test_groups_agree_with_scipy_and_each_level_faces_the_rest():
    maf, clinical = tables()
    table = hotways.patients(SETS, maf, clinical=clinical, group="subtype").groups
    for row in table[table["name"].isin(["harm", "G7"])].itertuples():
        has = clinical["PATIENT_ID"].isin(altered(maf, SETS.get(row.name, [row.name])))
        expected = stats.fisher_exact(pd.crosstab(has, clinical["SUBTYPE"] == row.group))
        assert (row.odds_ratio, row.p_value) == pytest.approx(tuple(expected))
    assert table.loc[0, ["name", "group", "enriched_in"]].tolist() == ["harm", "A", "A"]
    assert set(table["group"]) == set("ABC")
    q_values = stats.false_discovery_control(table["p_value"])
    assert table["q_value"].tolist() == pytest.approx(q_values)
    two = hotways.patients(SETS, maf, clinical=clinical, group="SUBTYPE", level=["c", "A"]).groups
    assert two.loc[0, ["group", "reference", "enriched_in"]].tolist() == ["C", "A", "A"]


def test_a_difference_that_is_only_burden_goes_when_that_is_allowed_for():
    maf, clinical = tables(patients=600)
    burden = hotways.read_mutations(maf).burden
    clinical["SMOKER"] = np.random.default_rng(0).random(600) < burden**2 / (burden**2 + 40)
    many = {"many": [f"G{k}" for k in range(10, 18)]}
    study = hotways.patients(many, maf, clinical=clinical, group="SMOKER", column="SMOKER")
    for table in study.associations, study.groups:
        assert table["p_value"][0] < 1e-4 and table["adjusted_p_value"][0] > 0.05


def test_pml_and_rara_are_enriched_at_relapse(shared):
    primary, relapse = (shared / f"data/cohorts/APL_{n}.maf.gz" for n in ("primary", "relapse"))
    for first, second in (primary, relapse), (relapse, primary):
        table = hotways.patients(["PML", "RARA"], first, against=second).groups
        genes = table[table["kind"] == "gene"].head(2)
        assert genes["name"].tolist() == ["PML", "RARA"]
        assert (genes["enriched_in"] == "APL_relapse").all() and (genes["q_value"] < 0.01).all()


def test_validation_finds_planted_selection_and_exclusivity_only():
    first, (second, clinical) = tables()[0], tables(seed=1, prefix="NEW")
    planted = pd.DataFrame({"Tumor_Sample_Barcode": clinical["PATIENT_ID"][:150]}).assign(
        Hugo_Symbol=HARM * 50, Variant_Classification="Missense_Mutation", HGVSp_Short="p.A12V"
    )
    second = pd.concat([second[~second["Hugo_Symbol"].isin(HARM)], planted])
    table = hotways.patients(SETS | {"one": ["G9"]}, first, against=second, shuffles=99).validation
    assert table.loc[0, ["altered", "exclusivity_p_value"]].tolist() == [150, 0.01]
    assert table.loc[0, "first_share"] == len(altered(first, HARM)) / 200
    assert sorted(table["selected_genes"][0].split(", ")) == HARM
    assert table["selection_p_value"][0] < 0.01
    assert (table.loc[1, ["selection_p_value", "exclusivity_p_value"]] > 0.05).all()
    assert table["note"][2] == "exclusivity needs two altered genes"


def test_shuffles_give_the_same_whether_all_are_kept_or_not(monkeypatch):
    def validated():
        second = tables(seed=1, prefix="NEW")[0]
        return hotways.patients(SETS, tables()[0], against=second, shuffles=39).validation

    kept = validated()
    monkeypatch.setattr("hotways.engine.patients.validation._MOST_KEPT", 0)
    pd.testing.assert_frame_equal(validated(), kept)


def test_patients_of_the_first_cohort_do_not_validate_it():
    maf = tables()[0]
    half = maf[maf["Tumor_Sample_Barcode"] < "WHO-0120"]
    study = hotways.patients(SETS, half, against=maf, shuffles=19)
    assert study.validation["patients"].tolist() == [80, 80]
    assert "share the ids of 120 patients" in study.notes[-1]
    assert hotways.patients(SETS, maf, against=maf).validation is None
    with pytest.raises(InputError, match="not both"):
        hotways.patients(SETS, maf, against=maf, group="SEX")


def on_panels():
    """a to d were sequenced for X and Y, and e and f for X alone."""
    events = pd.DataFrame(
        [
            ("X", "a", "missense", 12, "p.G12D"),
            ("X", "a", "nonsense", 40, "p.R40*"),
            ("X", "a", "amplification", 0, ""),
            ("X", "b", "missense", 12, "p.G12V"),
            ("X", "c", "silent", 3, "p.A3A"),
            ("X", "e", "splice", 0, ""),
            ("Y", "b", "inframe", 5, "p.A5del"),
            ("Y", "c", "deletion", 0, ""),
        ],
        columns=["gene", "patient", "effect", "position", "protein_change"],
    )
    panels = Panel(frozenset("XY"), frozenset("abcd")), Panel(frozenset("X"), frozenset("ef"))
    return Cohort.from_events(events, "abcdef", panels=panels)


def test_a_patient_who_was_not_profiled_is_not_unaltered():
    sets = {"x": ["x"], "both": ["X", "Y", "ON_NO_PANEL"], "none": ["ON_NO_PANEL"]}
    study = hotways.patients(sets, on_panels())
    assert study.coverage[["altered", "patients"]].to_numpy().tolist() == [[3, 6], [3, 4], [0, 0]]
    assert study.matrix["both"].fillna(-1).tolist() == [1, 1, 1, 0, -1, -1]
    assert study.matrix.index.tolist() == list("abcdef")


def test_many_sets_at_once_have_the_carriers_of_each():
    roster, sets = Roster.of(on_panels()), [["x"], ["X", "Y"], ["ON_NO_PANEL"], ["Y"]]
    altered, patterns, pattern_of = roster.carriers_of_sets(sets)
    together = np.stack([altered.toarray(), patterns[pattern_of]], axis=1)
    assert (together == np.array([roster.carriers(genes) for genes in sets])).all()


def test_shuffles_stay_within_panels():
    from hotways.engine.patients.validation import _shuffled

    genes, patients = _shuffled(Roster.of(on_panels()), range(2), 50, 0)
    assert patients[:, genes == 1].max() <= 3 and len(np.unique(patients, axis=0)) > 1


def test_an_oncoprint_is_a_staircase_of_classes():
    found = oncoprint(Roster.of(on_panels()), ["Y", "X"])
    patients = np.array(list("abcdef"))[found.order]
    assert found.genes == ["X", "Y"] and "".join(patients) == "baecdf"
    where = {
        name: [found.genes[row] + patients[at] for row, at in np.argwhere(cells)]
        for name, cells in found.classes.items()
    }
    assert where == {
        "Amplification": ["Xa"],
        "Deep deletion": ["Yc"],
        "Truncating": ["Xa"],
        "Splice": ["Xe"],
        "In-frame": ["Yb"],
        "Missense": ["Xb"],
    }
    assert found.shares.tolist() == [0.5, 0.5] and found.burden.tolist() == [2, 2, 1, 0, 0, 0]
    assert (found.covered, found.in_one_gene) == (4, 3)


def test_a_lollipop_counts_patients_at_each_codon():
    found = lollipop(Roster.of(on_panels()), "X")
    rows = [[12, "Missense", 2, "G12D, G12V"], [40, "Truncating", 1, "R40*"]]
    assert found.table.to_numpy().tolist() == rows
    assert (found.patients, found.unplaced, found.end) == (3, 1, 40)


def test_a_subset_is_the_patients_of_one_level(tmp_path):
    (maf, table), clinical = files(tmp_path), tables()[1]
    women = clinical["PATIENT_ID"][clinical["SEX"] == "Female"].tolist()
    study = hotways.patients(SETS, maf, clinical=table, subset="sex=female")
    cohort = hotways.read_mutations(maf, clinical=table, subset="SEX=Female")
    assert study.matrix.index.tolist() == cohort.patients.tolist() == women
    for subset, cause in ("SEX=x", "levels are Female, Male"), ("SEX", "SEX=Female"):
        with pytest.raises(InputError, match=cause):
            hotways.read_mutations(maf, clinical=table, subset=subset)


def test_a_p_is_never_rounded_down_to_the_level():
    texts = [named_p(p) for p in (0.0504, 0.05, 0.3, 1.66e-29, np.nan)]
    assert texts == ["p = 0.0504", "p = 0.050", "p = 0.30", "p = 1.7e-29", "no p"]


def test_each_row_gets_the_score_test_that_it_would_get_alone():
    rng = np.random.default_rng(0)
    model = AllowingForBurden(rng.random(200) < 0.4, rng.integers(0, 90, (200, 2)))
    rows = rng.random((4, 200)) < np.array([[0], [0.05], [0.5], [1]])
    alone = [model.p_value(row[:, None]) for row in rows]
    assert model.p_value_of_each(sparse.csr_array(rows)) == pytest.approx(alone, nan_ok=True)


def test_fishers_p_is_scipys():
    rng = np.random.default_rng(0)
    tables = [*rng.integers(0, 8, (100, 4)), *rng.integers(0, 3000, (20, 4)), (9, 9991, 30, 9970)]
    for table in tables:
        expected = stats.fisher_exact(np.reshape(table, (2, 2))).pvalue
        assert fisher_p(*table) == pytest.approx(expected, rel=1e-9, abs=1e-300)
