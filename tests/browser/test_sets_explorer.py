"""The ready explorer, of a method that has no folder in the dashboard."""

import networkx as nx
import numpy as np
import pytest
from playwright.sync_api import expect

import hotways
from hotways.engine.significance import p_text
from tests.browser import explorer as ex
from tests.browser.explorer import assert_as_on_screen, download
from tests.browser.steps import assert_accessible, upload
from tests.dashboard.export.test_names import HGNC
from tests.dashboard.methods.sets import plain
from tests.engine.methods.rivals.inputs import network_of, p_table


def run_of_sets(*given, **options):
    """As heinz's, since the server knows no method that a test made up."""
    run = plain.run_of_sets(*given, **options)
    return type(run)(run.summary.model_copy(update={"method": "heinz"}), run.tables)


def test_modules_that_overlap_one_long_list_and_none(page, server, tmp_path):
    graph = nx.path_graph(["MLL2", *(f"G{k}" for k in range(1, 1200))])
    modules = [["MLL2", "G1", "G2"], ["G2", "G3"], ["G8", "G9"]]
    ex.open_explorer(page, server, server.add_run(run_of_sets(modules, graph)))
    ex.assert_drawn(page, set().union(*modules))
    assert [gene for gene, node in ex.drawn(page).items() if node["pie"]] == ["G2"]
    ex.cell(page, "groups", 2, "drawn").click()
    ex.assert_drawn(page, set().union(*modules[:2]))
    ex.cell(page, "groups", 1, "names").click()
    expect(page.locator("#card h2")).to_have_text("Module 2")
    ex.find_gene(page, "G2")
    expect(page.locator("#card")).to_contain_text("Rank3Modules2Degree2")
    expect(page.locator("#about-method")).to_contain_text("heinz. Find the heaviest")
    assert_accessible(page)

    page.get_by_role("tab", name="Enrichment").click()
    (tmp_path / "census.txt").write_text("KMT2D\nG1\nABSENT\n")
    (tmp_path / "hgnc.txt").write_text(HGNC)
    upload(page, "Upload Known cancer genes", tmp_path / "census.txt")
    expect(page.locator("#enrichment-about")).to_contain_text("1 of 3 genes in the network.")
    upload(page, "Upload Gene name table", tmp_path / "hgnc.txt")
    expect(page.locator("#enrichment-about")).to_contain_text(
        "2 of 3 genes in the network, 1 under"
    )
    ex.eventually_equal(page, lambda: ex.drawn(page)["MLL2"]["shape"], "diamond")
    path = download(page, "Network for Cytoscape as GraphML", tmp_path)
    assert_as_on_screen(page, nx.read_graphml(path))

    ex.open_explorer(page, server, server.add_run(run_of_sets([list(graph)], graph, scored=False)))
    expect(page.locator("#network-note")).to_contain_text("1,000 of 1,200 genes")
    expect(ex.cell(page, "groups", 0, "size")).to_have_text("1,200")

    ex.open_explorer(page, server, server.add_run(run_of_sets([], graph)), "?genes=G1")
    expect(page.locator("#network-empty")).to_contain_text("No module was found")
    expect(page.locator("#card")).to_contain_text("It is in no module")


def test_netsigs_genes_have_their_p_and_q(page, server):
    network = network_of(0, 120, 300)
    p_values = p_table(network, np.linspace(0.01, 1, len(network.genes)) ** 4)
    run = hotways.netsig(network, p_values, fdr=0.99)
    first = run.genes.set_index("gene").loc[gene := run.ranked_genes[0]]
    ex.open_explorer(page, server, server.add_run(run), f"?genes={gene}")
    p, q = p_text(first["p_value"]), p_text(first["q_value"])
    expect(page.locator("#card .facts")).to_contain_text(f"p{p}q{q}")
    expect(ex.cell(page, "genes", 0, "q_value")).to_be_visible()
    assert ex.rows(page, "genes")[0]["q_value"] == pytest.approx(first["q_value"])
