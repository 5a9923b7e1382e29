"""What every explorer keeps: dragged genes, a bookmark's gene sets, and its shape when narrow."""

import re

import pytest
from playwright.sync_api import expect

from hotways.dashboard.figures.shown import show
from tests.browser import explorer, steps
from tests.dashboard.export.runs import hotnet_run


def shape_of(page, genes):
    """Their places, from the first."""
    places = page.evaluate("hotways.explorer.network.positions()")
    left, top = places[genes[0]]
    return [(round(places[gene][0] - left, 1), round(places[gene][1] - top, 1)) for gene in genes]


def test_dragged_genes_stay_until_rearrange(page, server):
    run = hotnet_run()
    genes = run.gene_sets.members[0]
    explorer.open_explorer(page, server, server.add_run(run))
    first = shape_of(page, genes)
    explorer.drag_gene(page, genes[1])
    dragged = shape_of(page, genes)
    assert dragged != first
    page.evaluate("gene => hotways.explorer.pickCluster(gene, {only: true})", genes[0])
    explorer.wait_until_drawn(page)
    assert shape_of(page, genes) == dragged
    page.keyboard.press("Escape")
    explorer.wait_until_drawn(page)
    assert shape_of(page, genes) == dragged
    page.reload()
    explorer.wait_until_drawn(page)
    assert shape_of(page, genes) == dragged
    page.get_by_role("button", name="Rearrange").click()
    explorer.eventually_equal(page, lambda: shape_of(page, genes), first)


def test_a_bookmark_keeps_its_gene_sets_and_a_lone_gene_is_explained(page, server, tmp_path):
    run = hotnet_run()
    run_id, genes = server.add_run(run), show(run).subject.genes
    for name in "earlier", "later":
        lines = [["rest", "na", *run.background[::3]], [name, "na", *genes]]
        (tmp_path / f"{name}.gmt").write_text("".join("\t".join(line) + "\n" for line in lines))
    explorer.open_explorer(page, server, run_id, "?tab=enrichment")
    steps.upload(page, "Upload Gene sets", tmp_path / "earlier.gmt")
    expect(explorer.cell(page, "enrichment", 0, "gene_set")).to_have_text("earlier")
    explorer.open_explorer(page, server, run_id)
    page.get_by_role("tab", name="Enrichment").click()
    expect(page).to_have_url(re.compile("tab=enrichment"))
    bookmark = page.url.partition("?")[2]
    steps.upload(page, "Upload Gene sets", tmp_path / "later.gmt")
    expect(explorer.cell(page, "enrichment", 0, "gene_set")).to_have_text("later")
    explorer.open_explorer(page, server, run_id, f"?{bookmark}")
    expect(explorer.cell(page, "enrichment", 0, "gene_set")).to_have_text("earlier")

    explorer.find_gene(page, lone := run.scores.nsmallest(1, "joins_at")["gene"].iloc[0])
    expect(page.locator("#enrichment-about")).to_contain_text(f"{lone} is in no ")


def test_find_takes_no_other_gene_for_the_one_that_was_typed(page, server):
    run = hotnet_run()
    gene, box = run.gene_sets.members[0][-1], page.get_by_role("textbox", name="Find a gene")
    explorer.open_explorer(page, server, server.add_run(run))
    for part in gene[1:], gene[:3]:
        box.fill(part)
        box.press("Enter")
        expect(page.get_by_text(f"{part}: Not in this network.")).to_be_visible()
    assert not explorer.selected(page)
    box.fill(gene.lower())
    expect(page.get_by_role("option", name=gene, exact=True)).to_be_visible()
    box.press("Enter")
    explorer.eventually_equal(page, lambda: explorer.selected(page), {gene})


@pytest.mark.parametrize("size", [(720, 900), (1024, 768), (1366, 635)])
def test_no_control_is_cut_off_in_a_small_window(page, server, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    explorer.open_explorer(page, server, server.add_run(hotnet_run()), "?tab=patients")
    cut_off = """controls => controls.filter(control => {
        if (!control.checkVisibility()) return false;
        const own = control.getBoundingClientRect();
        const frame = (control.closest(".panel") ?? document.body).getBoundingClientRect();
        const scrolls = innerWidth < 960;
        const bottom = scrolls ? frame.bottom : innerHeight;
        return own.right > Math.min(frame.right, innerWidth) || own.bottom > bottom;
    }).map(control => control.outerHTML)"""
    controls = page.locator(
        ".toolbar :is(button, input, select, label), .top-bar button, [role=tab]"
    )
    assert controls.evaluate_all(cut_off) == []


def test_a_label_leaves_a_short_edge_in_sight(page, server):
    steps.visit(page, server, "/")
    script = """async () => {
      const { fittingLabels } = await import("/assets/explorer/labels.mjs");
      const nodes = [0, 50].map((y, k) => ({ gene: `G${k}`, name: `G${k}`, x: 0, y, radius: 10 }));
      const edges = [{ gene_a: "G0", gene_b: "G1" }];
      return [...fittingLabels(nodes, edges, 1, "sans-serif", [-99, 99]).values()];
    }"""
    assert page.evaluate(script) == ["top", "bottom"]


def test_a_tab_is_drawn_when_first_opened_and_then_keeps_its_order(page, server):
    run = hotnet_run()
    explorer.open_explorer(page, server, server.add_run(run))
    expect(page.locator("#genes")).to_have_count(0)
    page.get_by_role("tab", name="Findings").focus()
    for _ in range(page.get_by_role("tab").count() - 1):  # Faster than any tab can be drawn.
        page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tabpanel")).to_contain_text("Hierarchical HotNet")

    page.get_by_role("tab", name="Genes").click()
    expect(explorer.cell(page, "genes", 0, "gene")).to_be_visible()
    heading = page.locator("#genes .ag-header-cell[col-id='degree']")
    expect(page).to_have_url(re.compile("tab=genes"))
    heading.click()
    page.get_by_role("tab", name="Patients").click()
    expect(page.locator("#patients")).to_contain_text("Who has these genes altered?")
    expect(page).to_have_url(re.compile("tab=patients"))
    page.go_back()
    expect(heading).to_be_visible()
    expect(heading).to_have_attribute("aria-sort", "ascending")
    assert {row["gene"] for row in explorer.rows(page, "genes")} == set(run.gene_sets.genes)
