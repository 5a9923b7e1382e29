import re

import networkx as nx
import pandas as pd
import pytest

import hotways
from hotways import export
from hotways.dashboard.export.contents import tables_of
from hotways.dashboard.export.report import methods
from hotways.dashboard.figures.shown import show
from hotways.dashboard.methods.hotnet import hierarchy
from hotways.dashboard.methods.hotnet import scene as hotnet_scene
from hotways.dashboard.resources import SAMPLE_DATA
from hotways.engine.data import GeneSets
from hotways.engine.methods.hotnet.cuts import delta_text
from hotways.engine.significance import p_text
from tests.dashboard.export.reading import Page, drawn, opened
from tests.dashboard.export.runs import (
    hotnet_run,
    known,
    pathways,
    read_tsv,
    svg_texts,
)
from tests.engine.methods.hotnet.networks import with_a_complex


def test_the_report_admits_a_cut_that_the_test_did_not_choose(tmp_path):
    text = Page(export(hotnet_run(), tmp_path / "a.html", delta=1e9)).text
    assert "The score is −log10" in re.search("Altered subnetworks.*", text)[0]
    assert "δ = 1e+09, which the test did not choose" in text and "No genes cluster" in text


def test_a_clusters_dendrogram_names_its_genes_alone(tmp_path, lettering_faults):
    run = hotnet_run()
    texts = svg_texts(export(run, tmp_path / "a.svg", figure="dendrogram", cluster=1))
    assert set(texts) & set(run.background) == set(run.gene_sets.members[0])
    assert not lettering_faults


def test_the_curve_states_the_result_at_the_chosen_cut(tmp_path):
    run = hotnet_run()
    cut = run.cut(run.summary.delta / 3)
    texts = svg_texts(export(run, tmp_path / "a.svg", figure="curve", delta=cut.delta))
    assert f"{cut.largest_cluster} genes cluster at δ = {delta_text(cut.delta)}" in " ".join(texts)


def test_similarity_links_are_marked_in_every_format(tmp_path):
    run = hotnet_run()
    delta = run.link_spans["delta"].iloc[0]
    _, edges = drawn(run, delta=delta, anchor=delta)
    assert {kind for _, kind in edges} == {"interaction", "similarity"}
    for name in "a.cx2", "a.graphml":
        assert opened(export(run, tmp_path / name, delta=delta))[1] == edges
    lines = export(run, tmp_path / "a.sif", delta=delta).read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines]
    assert {(frozenset([a, b]), kind) for a, kind, b in rows} == edges
    table = read_tsv(export(run, tmp_path / "a.tsv", table="edges", delta=delta))
    assert sorted(table["kind"]) == sorted(kind for _, kind in edges)


def test_a_directed_network_keeps_its_directions(tmp_path):
    lines = (SAMPLE_DATA / "network_a.tsv").read_text().splitlines()[1:]
    arcs = nx.Graph(line.split("\t")[:2] for line in lines).to_directed()
    arcs.remove_edges_from(list(arcs.edges)[::5])
    run = hotways.hotnet(arcs, SAMPLE_DATA / "significance.tsv", directed=True, permutations=0)
    graph = nx.read_graphml(export(run, tmp_path / "a.graphml"))
    direct = {(a, b) for a, b, kind in graph.edges(data="interaction") if kind == "interaction"}
    assert graph.is_directed() and direct and direct <= set(arcs.edges)
    paragraph = " ".join(methods(show(run)))
    assert "; directed" in paragraph and "not tested for significance" in paragraph


def test_genes_left_out_of_a_network_are_reported_and_stay_in_the_tables(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(hotnet_scene, "MOST_GENES", 5)
    run = hotnet_run()
    note = f"The strongest 5 of {len(run.gene_sets.genes)} genes are drawn."
    for name in "a.cx2", "a.graphml", "a.svg":
        assert note in export(run, tmp_path / name).read_text("utf-8")
    caplog.clear()
    export(run, tmp_path / "a.sif")
    assert note in caplog.text
    assert len(read_tsv(export(run, tmp_path / "a.tsv"))) == len(run.findings)


def test_a_cut_without_clusters_gives_headers_alone(tmp_path):
    run = hotnet_run()
    path = export(run, tmp_path / "a.xlsx", delta=1e9, gene_sets=pathways(run), known=known(run))
    sheets = pd.read_excel(path, sheet_name=None)
    assert all(sheets[name].empty and sheets[name].shape[1] for name in tables_of(show(run))[:5])


def test_the_report_has_the_real_settings(tmp_path):
    run = hotnet_run()
    text = Page(export(run, tmp_path / "a.html")).text
    expected = ["Reyna MA", "40 permutations", f"β = {run.summary.beta}", "like degree"]
    assert [words for words in expected if words not in text] == []


def test_tables_follow_the_cut(tmp_path):
    run = hotnet_run()
    delta = run.summary.delta / 4
    table = read_tsv(export(run, tmp_path / "a.tsv", table="clusters", delta=delta))
    assert table["size"].tolist() == list(map(len, run.gene_sets_at(delta).members))
    assert table["size"][0] > run.summary.largest_cluster


def test_every_figure_carries_the_p_of_what_it_shows(tmp_path):
    run = hotnet_run()
    cuts = run.cuts
    delta = next(d for d in cuts.tree.deltas[cuts.p_values > 0.05] if run.cut(d).p_value <= 0.05)
    firsts = run.clusters(delta).dropna().drop_duplicates("cluster")
    weak = firsts.loc[firsts["cluster_p"].idxmax()]
    assert weak["cluster_p"] > 0.05 >= run.cut(delta).p_value
    for figure in "network", "dendrogram", "curve", "enrichment":
        options = {"figure": figure, "gene_sets": GeneSets(("all",), (tuple(firsts["gene"]),))}
        text = " ".join(svg_texts(export(run, tmp_path / "a.svg", **options)))
        assert f"p = {p_text(run.findings['p_value'][0])}" in text, figure
        alone = export(run, tmp_path / "b.svg", delta=delta, cluster=weak["cluster"], **options)
        text = " ".join(svg_texts(alone))
        assert set(re.findall(r"p = ([\d.]*\d)", text)) == {p_text(weak["cluster_p"])}, figure
        assert "not significant" in text.lower(), figure
    report = export(run, tmp_path / "a.html", delta=delta, cluster=weak["cluster"])
    assert re.search(r"p = ([\d.]*\d)", Page(report).text)[1] == p_text(weak["cluster_p"])


def test_a_finding_keeps_its_name_at_any_cut_that_has_it():
    run = hotnet_run()
    genes, delta = run.gene_sets.members[0], run.findings["delta"][0]
    shown = show(run, delta=delta, cluster_of=genes[0])
    assert (shown.subject.names, set(shown.subject.genes)) == (("Finding 1",), set(genes))
    assert shown.significance()[0].startswith("Finding 1: at δ")
    assert show(run, delta=delta / 50, cluster_of=genes[0]).subject.names == ("Cluster 1",)


def test_the_scale_says_at_most_only_if_a_drawn_gene_can_be_past_its_end():
    run = hotnet_run()
    assert show(run).scene.legends[0].ends[0] == f"{run.findings['score'].min():.3g}"
    assert show(run, delta=run.summary.delta / 50).scene.legends[0].ends[0].startswith("≤")


def test_only_clusters_that_are_not_significant_are_muted():
    run = hotnet_run()
    nodes = show(run, delta=run.summary.delta / 3).scene.nodes
    assert nodes["muted"].tolist() == (~(nodes["cluster_p"] <= 0.05)).tolist()
    assert nodes["muted"].nunique() == 2
    assert not show(run).scene.nodes["muted"].any()


@pytest.mark.parametrize("strength", [1, 0.05])
def test_the_drawn_curve_leaves_its_band_only_if_the_run_is_significant(strength, tmp_path):
    run = hotways.hotnet(*with_a_complex(strength), permutations=99)
    points = hierarchy.curve_points(run)
    assert (
        (points["observed"] > points["band"]).any() == (run.summary.findings > 0) == (strength == 1)
    )
    text = Page(export(run, tmp_path / "a.html")).text
    assert "outside the largest component" in text and "Myllymäki M" in text
    assert ("Best clusters, none significant" in text) == (strength < 1)
