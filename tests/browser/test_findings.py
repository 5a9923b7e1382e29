"""The explorer opens on a run's answer."""

import re

import pytest
from playwright.sync_api import expect

import hotways
from benchmarks.cohorts.data import maf_of
from hotways.engine.significance import p_text
from tests.browser import explorer as ex
from tests.browser.explorer import download
from tests.browser.steps import assert_accessible, start_run, wait_for_result
from tests.browser.test_hotnet_explorer import assert_views_follow
from tests.dashboard.export.runs import svg_texts
from tests.engine.methods.hotnet.networks import COMPLEX, with_a_complex

COHESIN = {"RAD21", "STAG2", "SMC1A", "SMC3"}


def test_from_the_leukaemia_maf_to_a_figure_of_cohesin(page, server, shared, tmp_path):
    hint = shared / "data/hotnet/hint+hi2012"
    edges, index = (hint.with_name(f"{hint.name}_{part}") for part in ("edge_list", "index_gene"))
    run_id = start_run(page, server, edges, maf_of("LAML"), index=index)
    wait_for_result(page, run_id)
    ex.wait_until_drawn(page)
    run = hotways.load(server.run_folder(run_id))
    p = p_text(run.findings["p_value"][0])
    expect(page.locator("#headline")).to_have_text(run.summary.verdict.removesuffix("."))
    expect(page.locator("#verdict")).to_have_text("Significant")
    names = ex.cell(page, "findings", 0, "names")
    assert set(names.text_content().split(", ")) == COHESIN
    ex.assert_drawn(page, run.gene_sets.genes)

    names.click()
    page.get_by_role("button", name="Draw alone").click()
    ex.assert_drawn(page, COHESIN)
    texts = svg_texts(download(page, "Network as SVG", tmp_path))
    assert set(texts) & set(run.network.genes) == COHESIN
    assert set(re.findall(r"p = ([\d.]*\d)", " ".join(texts))) == {p}
    page.keyboard.press("Escape")

    page.get_by_role("tab", name="Left out").click()
    page.locator("#left-out").get_by_text("FLT3", exact=True).click()
    expect(page.locator("#card")).to_contain_text("Under selection")
    expect(page.locator("#card")).to_contain_text("It is in no finding")


@pytest.fixture(scope="module")
def nested():
    """The complex as the core of a looser finding."""
    graph, scores = with_a_complex()
    arms = [f"ARM{k}" for k in range(6)]
    graph.add_edges_from(zip(arms, ["CORE2", *arms], strict=False))
    graph.add_edges_from(
        (arm, f"G{100 + 6 * k + j}") for k, arm in enumerate(arms) for j in range(6)
    )
    run = hotways.hotnet(graph, scores | dict.fromkeys(arms, 8), permutations=199)
    assert run.findings.query("within == 1")["gene"].tolist() == list(COMPLEX)
    return run


def test_a_click_takes_the_slider_to_a_finding_which_has_one_p_everywhere(page, server, nested):
    ex.open_explorer(page, server, server.add_run(nested))
    marks, core = page.locator("#cut-overlay .finding"), nested.findings.iloc[-1]
    expect(marks).to_have_text(["1", "2"])
    assert len({node["outline"] for node in ex.drawn(page).values()}) == 2
    expect(ex.cell(page, "findings", 1, "names")).to_contain_text("Core of 1")
    assert_accessible(page)

    box = marks.last.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#card h2")).to_have_text("Finding 2")
    assert (ex.shown_delta(page), ex.selected(page)) == (core["delta"], set(COMPLEX))
    p = p_text(core["p_value"])
    expect(page.locator("#headline")).to_have_text(re.compile(f"^Finding 2: 4 genes .* p = {p}$"))
    expect(page.locator("#card .facts")).to_contain_text(f"p{p}")
    expect(page.locator("#legends")).to_contain_text(f"finding 2, p = {p}")
    expect(ex.marked(page, "findings", "p")).to_have_text([p])
    page.get_by_role("tab", name="Clusters").click()
    expect(ex.marked(page, "groups", "p")).to_have_text([p])

    page.keyboard.press("Escape")
    for share in 0.7, 0.3:
        ex.drag_slider(page, share)
        assert_views_follow(page, nested)
    assert any(node["muted"] for node in ex.drawn(page).values())
    page.get_by_role("button", name="Findings").click()
    ex.assert_drawn(page, nested.gene_sets.genes)
    expect(page).not_to_have_url(re.compile("delta"))


def test_not_significant_gives_the_best_clusters_and_the_ranking(page, server):
    run = hotways.hotnet(*with_a_complex(strength=0.05), permutations=99)
    ex.open_explorer(page, server, server.add_run(run))
    expect(page.locator("#verdict")).to_have_text("No cluster is significant")
    expect(page.get_by_text("There is no finding")).to_be_visible()
    expect(ex.cell(page, "findings", 0, "p")).to_have_text(p_text(run.summary.p_value))
    assert all(node["muted"] for node in ex.drawn(page).values())
    page.get_by_role("tab", name="Gene ranking").click()
    expect(ex.cell(page, "left-out", 0, "reason")).to_have_text("not in the network")
