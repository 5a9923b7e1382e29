import networkx as nx
import numpy as np
import pandas as pd
import pytest

from hotways import driveways, load
from hotways.engine.data import Cohort
from hotways.engine.methods.driveways.analysis import DriveWaysAnalysis
from hotways.engine.methods.driveways.passengers import Sieve
from hotways.engine.notes import of_kind

PATIENTS = [f"P{k:03}" for k in range(200)]
OTHERS = [f"G{k:04}" for k in range(6000)]
# Two drivers, which only the rarely mutated LINK joins. TTN and LONG are beside them.
EDGES = [("DRV1", "LINK"), ("LINK", "DRV2"), ("DRV1", "TTN"), ("DRV2", "LONG"), ("DRV2", "RARE")]
NETWORK = nx.compose(nx.Graph([*EDGES, ("DRV1", "AMP")]), nx.path_graph(OTHERS[:1000]))


def events(gene, patients, effect, length=500):
    positions = np.random.default_rng(len(patients)).integers(1, length, len(patients))
    positions *= effect != "amplification"
    return pd.DataFrame(
        {"gene": gene, "patient": patients, "effect": effect, "position": positions}
    )


def passengers():
    """Simulated mutations that follow length alone."""
    rng = np.random.default_rng(0)
    lengths = dict.fromkeys(OTHERS, 500) | {"TTN": 34_000, "LONG": 20_000}
    sizes = np.array([*lengths.values()])
    hit = rng.choice(len(sizes), 4000, p=sizes / sizes.sum())
    columns = {
        "gene": np.array([*lengths])[hit],
        "patient": rng.choice(PATIENTS, len(hit)),
        "effect": rng.choice(["silent", "missense", "nonsense"], len(hit), p=[0.25, 0.68, 0.07]),
        "position": rng.integers(1, sizes[hit]),
    }
    return pd.DataFrame(columns)


def cohort(*more):
    planted = [
        events("DRV1", PATIENTS[:50], "nonsense"),
        events("DRV2", PATIENTS[50:90], "nonsense"),
        events("LINK", PATIENTS[90:92], "missense"),
        events("RARE", PATIENTS[94:96], "missense"),
    ]
    return Cohort.from_events(pd.concat([passengers(), *planted, *more], ignore_index=True))


def run_on(mutations, **options):
    return driveways(NETWORK, mutations, **{"t": 1, "d": 3, "permutations": 19} | options)


@pytest.fixture(scope="module")
def run():
    return run_on(cohort())


def test_drivers_and_their_link_stay_and_passengers_go(run):
    roles = run.evidence.set_index("gene")["role"]
    assert roles[["DRV1", "DRV2", "LINK"]].tolist() == ["selected", "selected", "connector"]
    assert set(roles[["TTN", "LONG", "RARE"]]) == {"passenger"}
    assert [set(genes) for genes in run.gene_sets.members] == [{"DRV1", "LINK", "DRV2"}]
    assert run.with_genes(10).sets.members == run.gene_sets.members


def test_the_run_says_what_was_left_out(run):
    (note,) = of_kind(run.summary.inputs["mutations"].notes, "passengers")
    assert f"Left out {len(run.passengers)} genes" in note and "TTN, LONG" in note
    assert run.summary.passengers == len(run.passengers) > 100
    assert "Bayes factor for selection was above 10," in " ".join(run.paragraph())


@pytest.mark.parametrize(
    ("options", "long_genes"),
    [
        ({"as_published": True}, {"LONG"}),
        ({"keep_passengers": True}, {"LONG"}),
        ({"exclude_genes": "none"}, {"LONG", "TTN"}),
    ],
)
def test_passengers_can_be_kept(options, long_genes):
    run = run_on(cohort(), **options)
    assert {"LONG", "TTN"} & set(run.mutations.genes) == long_genes
    assert "LONG" in run.ranked_genes
    assert run.summary.passengers is None and run.evidence.empty
    assert "do not allow for gene length" in " ".join(run.paragraph())


def test_copy_number_is_not_judged_by_point_mutations():
    run = run_on(
        cohort(
            events("AMP", PATIENTS[100:104], "amplification"),
            events("AMP", PATIENTS[104:105], "missense"),
            events("TTN", PATIENTS[110:112], "amplification"),
        )
    )
    # TTN keeps its amplifications, which do not bring back its many point mutations.
    assert run.evidence.set_index("gene")["patients"][["AMP", "TTN"]].tolist() == [5, 2]
    assert not {"AMP", "TTN"} & set(run.passengers["gene"])
    assert "AMP" in run.ranked_genes


def test_patients_trade_with_their_like_where_unjudged_changes_are_the_majority(run):
    amplified = [
        events(gene, PATIENTS[k : k + 9], "amplification") for k, gene in enumerate(OTHERS[:20])
    ]
    assert run.summary.shuffled_patients == "all"
    assert run_on(cohort(amplified[0])).summary.shuffled_patients == "all"
    assert run_on(cohort(*amplified)).summary.shuffled_patients == "like burden"


def test_a_cohort_of_passengers_is_an_ordinary_result(tmp_path):
    only_long = nx.Graph([("TTN", "LONG")])
    run = driveways(only_long, Cohort.from_events(passengers()), permutations=9, bootstrap=2)
    run = load(run.save(tmp_path))
    assert (run.summary.passengers, run.summary.verdict) == (2, "No module was found.")
    assert run.summary.exclusivity_p == run.summary.network_p == 1
    assert "evidence of selection" in run.summary.notes[-1]


def test_running_again_sifts_and_tests_as_the_files_would(run, tmp_path):
    again = DriveWaysAnalysis.from_run(load(run.save(tmp_path)), t=0.9).run()
    direct = run_on(cohort(), t=0.9)
    for name, table in direct.tables.items():
        pd.testing.assert_frame_equal(again.tables[name], table)
    assert again.paragraph() == direct.paragraph()


def test_a_gene_connects_only_where_it_is_placed(run):
    evidence, network = run.evidence, run.network
    sieve, places = Sieve.of(evidence), network.positions(evidence["gene"])
    pair = np.flatnonzero(evidence["gene"].isin(["LINK", "RARE"]))
    places[pair] = places[pair[::-1]]
    passing = set(evidence["gene"][sieve.passes(network.neighbours, places)])
    assert passing & {"LINK", "RARE"} == {"RARE"}
