import math
import re
from functools import partial

import networkx as nx
import pandas as pd
import pytest
from playwright.sync_api import expect

import hotways
from hotways.dashboard.figures.shown import show
from hotways.dashboard.resources import SAMPLE_DATA
from hotways.dashboard.workspace import Workspace
from hotways.engine.methods.hotnet.cuts import delta_text
from tests.browser import explorer as ex
from tests.browser.steps import assert_accessible, follow_link, upload
from tests.dashboard.export.runs import driveways_run

HOSTILE = [
    "<script>alert(1)</script>",
    "=SUM(1)",
    "$x^$",
    "A&B",
    "NA",
    "TP53β",
    "<b>x</b>",
    "__proto__",
]


@pytest.fixture(scope="module")
def run():
    """By the paper's test, which opens on a cut. test_findings.py has the default."""
    scores = pd.read_csv(SAMPLE_DATA / "frequency.tsv", sep="\t")
    scores["batch"] = ["early", "late"] * (len(scores) // 2) + ["late"] * (len(scores) % 2)
    return hotways.hotnet(SAMPLE_DATA / "network_a.tsv", scores, permutations=99, test="ratio")


@pytest.fixture
def run_id(server, run):
    return server.add_run(run)


def places(nodes):
    return {gene: (node["x"], node["y"]) for gene, node in nodes.items()}


def assert_views_follow(page, run):
    """The headline, the plots, the network and the table show the engine's cut at this δ."""
    delta = ex.shown_delta(page)
    cut, clusters = run.cut(delta), run.clusters(delta)
    assert page.locator("#headline").text_content() == show(run, delta=delta).verdict.split(". ")[
        0
    ].removesuffix(".").removesuffix(", too small to test")

    scene = show(run, delta=delta).scene
    on_screen = {g: (n["x"], n["y"], n["colour"], n["outline"]) for g, n in ex.drawn(page).items()}
    columns = scene.nodes.set_index("gene")[["x", "y", "colour", "outline"]]
    assert on_screen == {gene: tuple(row) for gene, *row in columns.itertuples()}
    assert ex.drawn_edges(page) == set(
        map(tuple, scene.edges[["kind", "gene_a", "gene_b"]].to_numpy())
    )

    first = clusters.drop_duplicates("cluster")
    expect(ex.cell(page, "groups", 0, "size")).to_be_visible()
    listed = ex.rows(page, "groups")
    assert [(r["size"], r["top"][0]) for r in listed] == list(
        zip(first["cluster_size"], first["gene"], strict=True)
    )
    assert [r["p"] or math.nan for r in listed] == pytest.approx(
        first["cluster_p"].tolist(), nan_ok=True
    )

    plot = "document.querySelector('#hierarchy .js-plotly-plot')._fullLayout"
    line, dot = page.locator("#cut-line"), page.locator("#cut-overlay .observed")
    x, y = float(line.get_attribute("x1")), float(dot.get_attribute("cy"))
    assert page.evaluate(f"{plot}.xaxis.p2d({x} - {plot}.xaxis._offset)") == pytest.approx(
        delta, rel=0.01
    )
    assert page.evaluate(f"{plot}.yaxis.p2d({y} - {plot}.yaxis._offset)") == pytest.approx(
        cut.largest_cluster, rel=0.01
    )
    thumb = page.locator("#delta-slider")
    box, share = thumb.bounding_box(), int(thumb.input_value()) / 1000
    assert box["x"] + 8 + share * (box["width"] - 16) == pytest.approx(
        line.bounding_box()["x"], abs=2
    )


def test_the_slider_needs_no_server_and_moves_no_gene(page, server, run, run_id):
    ex.open_explorer(page, server, run_id)
    expect(page.locator("#cut-line")).to_be_attached()
    before = ex.drawn(page)
    held = []
    page.route("**/_dash-update-component*", lambda route: held.append(route))  # It never answers.
    for share in 0.3, 0.9, 0.55:
        ex.drag_slider(page, share)
        assert_views_follow(page, run)
        now = ex.drawn(page)
        assert all(
            (now[g]["x"], now[g]["y"]) == (before[g]["x"], before[g]["y"])
            for g in now.keys() & before
        )
    ex.drag_slider(page, -0.1)
    expect(page.locator("#verdict")).to_have_text("Not significant")
    assert ex.rows(page, "groups")[0]["size"] == len(run.background)
    while held:
        held.pop().continue_()


def test_arrows_step_between_merges_and_the_address_keeps_the_state(page, server, run, run_id):
    ex.open_explorer(page, server, run_id)
    heights = run.hierarchy["delta"].unique().tolist()
    at = heights.index(run.summary.delta)
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_url(re.compile(f"delta={heights[at + 1]}$"))
    gene = run.clusters()["gene"][0]
    ex.click_gene(page, gene)
    expect(page).to_have_url(re.compile(f"genes={gene}"))

    page.reload()
    ex.wait_until_drawn(page)
    assert (ex.shown_delta(page), ex.selected(page)) == (heights[at + 1], {gene})
    expect(page.locator("#card h2")).to_have_text(gene)
    expect(ex.marked(page, "groups", "number")).to_have_text(["1"])
    forms = run.clusters(heights[at + 1])["cluster_delta"][0]
    expect(ex.marked(page, "groups", "delta")).to_have_text([delta_text(forms)])
    page.go_back()
    expect(page.locator("#card")).to_be_empty()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    assert ex.shown_delta(page) == heights[at - 1]
    page.get_by_role("button", name="Best cut").click()
    assert ex.shown_delta(page) == run.summary.delta


def test_one_selection_shows_everywhere(page, server, run, run_id):
    other = server.add_run(run)
    ex.open_explorer(page, server, run_id)
    second = run.gene_sets.members[1]
    ex.cell(page, "groups", 1, "names").click()
    ex.eventually_equal(page, lambda: ex.selected(page), set(second))
    expect(page.locator("#cut-overlay .band")).to_have_count(1)
    page.get_by_role("button", name="Draw alone").click()
    ex.assert_drawn(page, second)
    page.keyboard.press("Escape")
    ex.assert_drawn(page, run.gene_sets.genes)

    ex.find_gene(page, second[0])
    card = page.locator("#card")
    joins_at = run.scores.set_index("gene")["joins_at"][second[0]]
    expect(card).to_contain_text(f"Joins at δ{delta_text(joins_at)}")
    expect(card).to_contain_text(run.partners(second[0])["gene"][0])
    expect(card.locator(f"a[href^='/runs/{other}']")).to_be_visible()
    expect(ex.marked(page, "groups", "number")).to_have_text(["2"])
    assert_accessible(page)

    ex.find_gene(page, sorted(set(run.network.genes) - set(run.scores["gene"]))[0])
    expect(card).to_contain_text("has no score")
    name = page.locator("#hierarchy .y2tick text").first
    box = name.bounding_box()
    page.mouse.click(box["x"] + 5, box["y"] + box["height"] / 2)
    expect(card.get_by_role("heading").first).to_have_text(name.text_content())


def test_the_tree_unfolds_on_zoom(page, server, run_id):
    ex.open_explorer(page, server, run_id)
    names = page.locator("#hierarchy .y2tick text")
    expect(page.locator("#cut-line")).to_be_attached()
    before, box = set(names.all_text_contents()), page.locator("#hierarchy").bounding_box()
    ex.drag(page, (box["x"] + 100, box["y"] + 20), (box["x"] + 100, box["y"] + 70))
    ex.eventually_equal(page, lambda: bool(set(names.all_text_contents()) - before), True)
    expect(page).to_have_url(re.compile("window="))
    zoomed = set(names.all_text_contents())
    page.reload()
    ex.eventually_equal(page, lambda: set(names.all_text_contents()), zoomed)
    page.get_by_role("button", name="Whole tree").click()
    ex.eventually_equal(page, lambda: set(names.all_text_contents()), before)


def test_gene_sets_label_clusters_and_columns_colour_genes(page, server, run, run_id):
    ex.open_explorer(page, server, run_id, "?tab=enrichment")
    expect(page.locator("#enrichment-about")).to_contain_text("Choose or upload")
    upload(page, "Upload Gene sets", SAMPLE_DATA / "planted.gmt")
    upload(page, "Upload Known cancer genes", SAMPLE_DATA / "known_genes.txt")
    planted = hotways.read_gene_sets(SAMPLE_DATA / "planted.gmt")
    shares = [len(set(genes) & set(run.gene_sets.members[0])) for genes in planted.members]
    best = planted.names[shares.index(max(shares))]
    expect(ex.cell(page, "enrichment", 0, "gene_set")).to_have_text(best)
    expect(page.locator("#dot-plot")).to_contain_text(f"{max(shares)} genes")
    expect(page.locator("#legends")).to_contain_text(f"p = 0.01) {best}")
    expect(page.locator("#legends")).to_contain_text("known cancer gene")
    known = set(hotways.read_gene_sets(SAMPLE_DATA / "known_genes.txt").genes)
    assert {g for g, n in ex.drawn(page).items() if n["shape"] == "diamond"} == known & set(
        run.gene_sets.genes
    )

    def unfaded():
        return {gene for gene, node in ex.drawn(page).items() if not node["faded"]}

    ex.cell(page, "enrichment", 0, "overlap").hover()
    shared = set(planted.members[planted.names.index(best)]) & set(run.gene_sets.members[0])
    ex.eventually_equal(page, unfaded, shared)
    page.locator("#headline").hover()
    ex.eventually_equal(page, unfaded, set(run.gene_sets.genes))

    row = {"overlap": 1234, "set_size": 2345, "fold": 1381.2}
    rows = [row | {"q_value": q} for q in (3.9e-6, 0.0504, 0.0496)]
    page.evaluate("rows => dash_ag_grid.getApi('enrichment').setGridOption('rowData', rows)", rows)
    for at, text in enumerate(["3.9e-6", "0.0504", "0.05"]):
        expect(ex.cell(page, "enrichment", at, "q_value")).to_have_text(text)
    ex.assert_numbers_whole(page, "enrichment")

    before = ex.drawn(page)
    page.get_by_label("Colour").select_option(label="batch")
    expect(page.locator("#legends")).to_contain_text("early")
    assert len({node["colour"] for node in ex.drawn(page).values()}) == 2
    page.get_by_label("Layout").select_option("rings")
    ex.eventually_equal(page, lambda: places(ex.drawn(page)) == places(before), False)
    page.get_by_label("Switch between light and dark").click()
    assert_accessible(page)


def test_the_network_is_enlarged_and_comes_back(page, server, run_id):
    ex.open_explorer(page, server, run_id)
    width = partial(page.evaluate, f"{ex.CY}.width()")
    before, narrow = places(ex.drawn(page)), width()
    page.get_by_role("button", name="Enlarge").click()
    ex.eventually_equal(page, lambda: width() > 1.5 * narrow, True)
    expect(page.locator("#groups")).to_be_hidden()
    page.get_by_role("button", name="Enlarge", pressed=True).click()
    ex.eventually_equal(page, width, narrow)
    assert places(ex.drawn(page)) == before


def test_a_delta_reads_as_on_the_runs_page(page, server, run_id):
    ex.open_explorer(page, server, run_id)
    for delta in 1234567.8, 12.5, 0.00012345678, 1e-4, 5.9282399e-5, 1e-5, 2.4195278e-12:
        ex.type_delta(page, delta)
        expect(page.locator("#delta-box")).to_have_value(delta_text(delta))
    ex.assert_numbers_whole(page, "groups")
    page.locator("#delta-box").fill("-3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("δ cannot be -3")).to_be_visible()
    expect(page.locator("#delta-box")).to_have_value(delta_text(delta))


def test_the_highest_score_stands_out_most_in_both_themes(page, server, run, run_id):
    ex.open_explorer(page, server, run_id)
    genes = run.scores[run.scores["gene"].isin(ex.drawn(page))].sort_values("score")["gene"]
    fill = f"gene => {ex.CY}.$id(`gene ${{gene}}`).style('background-color').replaceAll(',', ', ')"
    bar = page.locator("#legends .gradient")

    def assert_agree(theme):
        ends = [page.evaluate(fill, gene) for gene in genes.iloc[[0, -1]]]
        stops = re.findall(r"rgb\(.*?\)", bar.evaluate("e => getComputedStyle(e).backgroundImage"))
        low, high = (sum(map(int, re.findall(r"\d+", end))) for end in ends)
        assert (ends, high > low) == ([stops[0], stops[-1]], theme == "dark")

    for theme in "light", "dark":
        page.emulate_media(color_scheme=theme)
        ex.eventually(page, partial(assert_agree, theme))


def test_a_disconnected_cluster_explains_itself_and_names_stay_text(page, server):
    graph = nx.star_graph(["hidden <i>hub", *HOSTILE])
    scores = {gene: 10 + k for k, gene in enumerate(HOSTILE)}
    run = hotways.hotnet(graph, scores, beta=0.3, permutations=0)
    ex.open_explorer(page, server, server.add_run(run), "?delta=-3&modules=x&layout=none")
    expect(page.locator("#verdict")).to_have_text("Not tested")
    assert set(ex.drawn(page)) == set(HOSTILE)
    assert {kind for kind, *_ in ex.drawn_edges(page)} == {"similarity"}
    expect(page.locator("#hierarchy")).to_contain_text("<b>x</b>")
    ex.cell(page, "groups", 0, "names").click()
    expect(page.locator("#card")).to_contain_text("8 pieces")
    page.get_by_role("button", name="Show the carrying genes").click()
    expect(page.locator("#card")).to_contain_text("through hidden <i>hub")
    ex.eventually_equal(
        page, lambda: ex.drawn(page).get("hidden <i>hub", {}).get("shape"), "square"
    )
    for gene in HOSTILE[0], "A&B":
        ex.find_gene(page, gene)
        expect(page.locator("#card h2")).to_have_text(gene)
    follow_link(page, page.url)
    expect(page.locator("#card h2")).to_have_text("A&B")


def test_a_run_with_no_merges_says_so(page, server):
    arcs = nx.path_graph(list("ABC"), nx.DiGraph)
    run = hotways.hotnet(arcs, dict.fromkeys("ABC", 2), permutations=5)
    ex.open_explorer(page, server, server.add_run(run), "?genes=B")
    expect(page.locator("#network-empty")).to_contain_text("No genes cluster")
    expect(page.locator("#card")).to_contain_text("never joins")
    expect(page.locator("#cut-line")).to_be_attached()


def test_genes_are_picked_by_box_and_shift_copied_and_stay_where_dragged(page, server, run, run_id):
    ex.open_explorer(page, server, run_id)
    first, second = run.gene_sets.members[:2]
    ex.drag_gene(page, first[0])
    dragged = places(ex.drawn(page))[first[0]]
    for delta in 1, run.summary.delta:
        ex.type_delta(page, delta)
    assert places(ex.drawn(page))[first[0]] == dragged

    ex.click_gene(page, first[1])
    page.keyboard.down("Shift")
    for gene in first[2], first[3], first[2]:
        ex.click_gene(page, gene)
    ex.eventually_equal(page, lambda: ex.selected(page), {first[1], first[3]})
    x, y = ex.place_of(page, second[0])
    ex.drag(page, (x - 15, y - 15), (x + 15, y + 15))
    page.keyboard.up("Shift")
    chosen = [first[1], first[3], second[0]]
    ex.eventually_equal(page, lambda: ex.selected(page), set(chosen))

    expect(page.locator("#card h2")).to_have_text("3 genes")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied the names of 3 genes")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").split() == chosen


def test_a_stale_address_spoils_neither_the_network_nor_back(page, server, run, run_id, tmp_path):
    (tmp_path / "yeast.gmt").write_text("one\t\tYAL001C\tYAL002W\ntwo\t\tYAL003W\tYAL004W\n")
    unfitting = Workspace(server.workspace).files.add_path(tmp_path / "yeast.gmt", "sets").id
    query = f"?delta=x&layout=none&only=1&known=gone&sets={unfitting}&tab=enrichment"
    ex.open_explorer(page, server, run_id, query)
    ex.assert_drawn(page, run.gene_sets.genes)
    expect(page.locator("#enrichment-about")).to_contain_text("It shares no gene")

    gene = run.gene_sets.genes[0]
    ex.find_gene(page, gene)
    expect(page.locator("#card h2")).to_have_text(gene)
    page.go_back()
    expect(page.locator("#card")).to_be_empty()
    assert f"sets={unfitting}" in page.url and "genes=" not in page.url
    page.go_forward()
    expect(page.locator("#card h2")).to_have_text(gene)


def test_leaving_while_it_loads_and_going_between_explorers(page, server, run, run_id):
    other = driveways_run()
    other_id = server.add_run(other)
    ex.open_explorer(page, server, other_id)
    for path in f"/runs/{run_id}", "/", f"/runs/{other_id}", f"/runs/{run_id}":
        follow_link(page, path)
    ex.wait_until_drawn(page)
    expect(page.locator("#cut-line")).to_be_attached()
    assert_views_follow(page, run)
    page.go_back()
    expect(page.locator("#controls-caption")).to_be_visible()
    ex.assert_drawn(page, show(other).scene.nodes["gene"])


def test_long_names_leave_the_headline_and_the_labels_whole(page, server):
    graph = nx.relabel_nodes(nx.path_graph(14), lambda k: f"{'W' * 60}{k}")
    run = hotways.hotnet(graph, dict.fromkeys(graph, 1), beta=0.4, permutations=5)
    named = type(run)(run.summary.model_copy(update={"name": "A long name " * 20}), run.tables)
    ex.open_explorer(page, server, server.add_run(named))
    expect(page.locator("#verdict")).to_have_text("No cluster is significant")
    assert page.locator("#headline").evaluate("line => line.scrollWidth <= line.clientWidth")
    labelled = [gene for gene, node in ex.drawn(page).items() if node["label"]]
    ex.place_of(page, labelled[0])
    box = page.evaluate(f"{ex.CY}.nodes().renderedBoundingBox()")
    assert -4 <= box["x1"] < box["x2"] <= page.locator("#network").bounding_box()["width"] + 4
