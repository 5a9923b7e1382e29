import shutil
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import hotways
from hotways.dashboard.resources import SAMPLE_DATA
from hotways.engine.data import Provenance, Scores
from hotways.engine.methods.hotnet.cuts import Cuts
from hotways.engine.methods.hotnet.dendrogram import Dendrogram
from hotways.engine.methods.hotnet.findings import choose_findings, listing
from hotways.engine.methods.hotnet.judges import RatioJudge
from hotways.engine.methods.hotnet.lengths import are_frequencies
from hotways.engine.notes import Note
from tests.engine.methods.hotnet.networks import COMPLEX, with_a_complex
from tests.engine.runs.test_loading import STORED


def findings_of(gaps, scores, least=3):
    """Of genes in a row, where every cluster of `least` or more is significant."""
    genes = np.array([f"G{k}" for k in range(len(scores))], object)
    sizes = pd.DataFrame({"delta": [1e9], "expected": [1.0]})
    judge = RatioJudge(np.zeros(99), least, sizes)
    cuts = Cuts(Dendrogram(genes, np.array(gaps, float)), sizes, judge)
    table = pd.DataFrame({"gene": genes, "score": scores})
    found = listing(cuts, choose_findings(cuts, table), table).drop_duplicates("finding")
    return list(zip(found["size"], found["within"].fillna(0), strict=True))


def test_a_finding_takes_in_strong_genes_and_not_weak_ones():
    gaps = np.linspace(10, 9, 19)
    assert findings_of(gaps, [1] * 4 + [0.01] * 16) == [(4, 0)]
    assert findings_of(gaps, [1] * 3 + [0.01] + [1] * 3 + [0.01] * 13) == [(7, 0)]


def test_a_tight_core_is_a_finding_too_and_a_near_copy_is_not():
    scores = [1] * 8 + [0.01] * 12
    assert findings_of([50] * 3 + [10] * 4 + [1] * 12, scores) == [(8, 0), (4, 1)]
    assert findings_of([11] * 3 + [10] * 4 + [1] * 12, scores) == [(8, 0)]
    assert findings_of([50] * 6 + [10] + [1] * 12, scores) == [(8, 0)]


def test_findings_are_as_short_as_the_test_allows():
    gaps, scores = np.linspace(10, 9, 399), [1] * 100 + [0.01] * 300
    assert findings_of(gaps, scores) == [(50, 0)]
    assert findings_of(gaps, scores, least=70) == [(70, 0)]


@pytest.fixture(scope="module")
def run():
    return hotways.hotnet(*with_a_complex(), permutations=199)


def test_a_complex_of_four_is_the_answer(run):
    assert run.findings["gene"].tolist() == list(COMPLEX)
    assert run.summary.verdict == f"{', '.join(COMPLEX)}: p = 0.005."
    assert run.gene_sets.members == (COMPLEX,)
    assert tuple(run.ranked_genes[:4]) == run.with_genes(3).sets.genes == COMPLEX
    assert len(run.with_genes(30).sets.genes) >= 30
    paragraph = " ".join(run.paragraph())
    assert "global envelope test" in paragraph
    assert "differ by at most 10%" in paragraph


def test_the_strongest_other_genes_have_their_reasons(run):
    reasons = run.left_out.set_index("gene")["reason"]
    assert reasons[:3].to_dict() == {
        "ABSENT": "not in the network",
        "ISLAND": "outside the largest component",
        "LONELY": "no scored neighbour",
    }
    assert not set(COMPLEX) & set(reasons.index)
    assert "ABSENT" in "".join(run.details())
    for gene, size, delta, p in run.left_out.dropna()[["gene", "size", "delta", "p_value"]].values:
        there = run.clusters(delta).set_index("gene").loc[gene]
        assert (there["cluster_size"], there["cluster_p"]) == (size, p)


def test_all_of_it_survives_saving(run, tmp_path):
    again = hotways.load(run.save(tmp_path))
    assert (again.summary, again.details()) == (run.summary, run.details())
    pd.testing.assert_frame_equal(again.findings, run.findings, check_dtype=False)
    np.testing.assert_array_equal(again.cuts.p_values, run.cuts.p_values)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("findings", COMPLEX[0], "LONELY"), ("findings", "\t\t", "\t7\t"), ("envelope", "\n4", "\n9")],
)
def test_tables_that_disagree_are_named(run, tmp_path, file, old, new):
    path = run.save(tmp_path) / f"{file}.tsv"
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(hotways.InputError, match=f"{file}.tsv"):
        hotways.load(tmp_path)


def test_a_cut_set_by_hand_has_its_own_p(run):
    low = float(run.hierarchy["delta"].iloc[-1])
    cut = hotways.hotnet(*with_a_complex(), permutations=199, delta=low)
    assert cut.summary.p_value == cut.clusters()["cluster_p"].min() > 0.05
    assert cut.summary.verdict.startswith("Not significant")
    assert (len(cut.gene_sets), cut.summary.test.p_value) == (0, 0.005)


def test_not_significant_still_gives_the_best_clusters_and_genes():
    run = hotways.hotnet(*with_a_complex(strength=0.05), permutations=99)
    assert (len(run.findings), len(run.gene_sets)) == (0, 0)
    assert run.best_clusters["p_value"].iloc[0] == run.summary.p_value > 0.05
    assert run.summary.verdict.startswith(
        f"Not significant. The best cluster is {run.best_clusters['gene'][0]}"
    )
    assert {
        "Best clusters, none significant:",
        "Strongest genes in no finding, with their scores:",
    } < {*run.details()}


def test_as_published_is_the_papers_bins_and_test():
    inputs = SAMPLE_DATA / "network_a.tsv", SAMPLE_DATA / "mutations.maf"
    run = hotways.hotnet(*inputs, as_published=True, permutations=39)
    paragraph = " ".join(run.paragraph())
    for words in "share of the", "at least 1,000 genes", "greatest ratio", "at least 10 genes":
        assert words in paragraph
    assert run.summary.verdict.endswith("Gene length was not allowed for.")
    assert run.gene_sets.members == run.gene_sets_at(run.summary.delta).members


def test_lengths_keep_long_neighbours_from_looking_significant():
    graph = nx.relabel_nodes(nx.connected_watts_strogatz_graph(300, 4, 0.1, seed=0), "G{}".format)
    lengths = pd.Series([4000] * 30 + [400] * 270, list(graph))
    counts = pd.Series(np.random.default_rng(0).poisson(lengths / 100), lengths.index) / 200
    plain = hotways.hotnet(graph, counts, permutations=99)
    allowed = hotways.hotnet(graph, counts, permutations=99, gene_lengths=lengths)
    assert plain.summary.p_value <= 0.05 < allowed.summary.p_value
    assert plain.summary.verdict.endswith("Gene length was not allowed for.")
    assert allowed.summary.verdict.endswith("Gene length was allowed for.")
    assert "like protein length" in " ".join(allowed.paragraph())
    with pytest.raises(hotways.InputError, match="have a length"):
        hotways.hotnet(graph, counts, gene_lengths=lengths[:100])


def test_only_frequencies_are_taken_for_them():
    rng, genes = np.random.default_rng(0), np.array([f"G{k}" for k in range(500)], object)
    counts = rng.poisson(4, 500).astype(float)
    others = rng.random(500), rng.exponential(2, 500).round(1), np.minimum(counts, 1)
    assert all(are_frequencies(Scores(genes, values)) for values in (counts, counts / 311))
    assert not any(are_frequencies(Scores(genes, values)) for values in others)


def test_a_format_1_run_keeps_its_test_and_gains_findings(tmp_path):
    run = hotways.load(shutil.copytree(STORED / "hotnet", tmp_path / "run"))
    assert (run.settings.test, run.settings.bin_size, run.summary.p_value) == ("ratio", 10, 0.05)
    assert run.summary.verdict == "8 genes cluster at δ = 0.480536, 3.7 × chance, p = 0.05."
    assert set(run.findings["p_value"]) == {0.05}
    again = hotways.load(run.save(tmp_path / "run", overwrite=True))
    assert (again.summary.format, again.details()) == (2, run.details())
    pd.testing.assert_frame_equal(again.clusters(), run.tables["clusters"])


def test_a_cohort_with_one_driver_is_not_significant_and_has_its_ranking(tmp_path):
    scores = hotways.read_scores(SAMPLE_DATA / "mutations.maf")
    alone = replace(scores, values=np.where(np.arange(len(scores.values)) == 0, 1.0, 0))
    run = hotways.hotnet(SAMPLE_DATA / "network_a.tsv", alone, permutations=19)
    run = hotways.load(run.save(tmp_path))
    assert run.summary.verdict.startswith("Not significant")
    assert run.left_out["gene"].tolist() == [scores.genes[0]]
    assert scores.genes[0] in hotways.export(run, tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(("top", "findings"), [(1, 1), (0.3, 0)])
def test_faint_evidence_of_selection_is_no_finding_however_close(top, findings, tmp_path):
    graph, scores = with_a_complex()
    made = Provenance(notes=(Note("Selection.", kind="scoring", gene_score="selection"),))
    values = np.array(list(scores.values())) * top / 10
    cohort = Scores(np.array(list(scores), object), values, provenance=made)
    run = hotways.load(hotways.hotnet(graph, cohort, permutations=99).save(tmp_path))
    assert run.summary.findings == findings
    assert run.summary.p_value == np.nanmin(run.cuts.p_values) == (0.01 if findings else 1)
