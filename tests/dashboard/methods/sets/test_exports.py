import networkx as nx
import pytest

from hotways import InputError, export, load
from hotways.dashboard.figures.shown import show
from hotways.dashboard.methods.sets import scene
from tests.dashboard.export.reading import Page
from tests.dashboard.export.runs import read_tsv
from tests.dashboard.methods.sets.plain import registered, run_of_sets


@pytest.fixture(autouse=True)
def method():
    with registered():
        yield


def test_a_gene_of_two_modules_is_one_pie_and_two_rows(tmp_path):
    run = run_of_sets(["ABC", "CD"], nx.path_graph("ABCDE"))
    nodes = show(run).scene.nodes.set_index("gene")
    assert nodes["pie"].map(len).to_dict() == {"C": 2, "A": 0, "B": 0, "D": 0}
    table = read_tsv(export(run, tmp_path / "a.tsv"))
    assert table.query("gene == 'C'")["module"].tolist() == [1, 2]
    assert show(run, colour="score").scene.legends[0].title == "Score"


def test_a_methods_own_columns_are_numbers_after_saving(tmp_path):
    run = run_of_sets(["AB"], nx.path_graph("ABC"))
    run.genes["p_value"] = [1 / 3, 1e-300, float("nan")]
    shown = show(load(run.save(tmp_path)))
    assert shown.own_columns == {"p_value": "p"}
    assert shown.gene_table()["p_value"].tolist() == [1 / 3, 1e-300]


def test_of_one_long_list_the_first_ranked_are_drawn(tmp_path, monkeypatch):
    monkeypatch.setattr(scene, "MOST_GENES", 3)
    run = run_of_sets(["EDCBA"], nx.path_graph("ABCDE"), scored=False)
    shown = show(run)
    assert shown.scene.nodes["gene"].tolist() == list("EDC")
    assert shown.scene.notes[0] == "The strongest 3 of 5 genes are drawn."
    assert list(shown.colour_choices) == ["module", "degree"]
    assert len(read_tsv(export(run, tmp_path / "a.tsv"))) == 5


def test_a_run_without_modules_has_tables_and_a_report_but_no_network(tmp_path):
    run = run_of_sets([], nx.path_graph("ABC"))
    assert "No module was found" in Page(export(run, tmp_path / "a.html")).text
    assert export(run, tmp_path / "a.xlsx").exists()
    assert read_tsv(export(run, tmp_path / "a.tsv", table="modules")).empty
    with pytest.raises(InputError, match="no module to draw"):
        export(run, tmp_path / "a.svg")


def test_the_command_refuses_modules_that_are_no_numbers(cli, tmp_path):
    folder = run_of_sets(["AB"], nx.path_graph("ABC")).save(tmp_path / "run")
    status, _, error = cli("export", folder, "--out", tmp_path / "a.svg", "--modules", "1,x")
    assert status == 2 and "--modules cannot be x" in error
