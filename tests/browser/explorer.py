"""What a user does and sees in an explorer."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.steps import visit

CY = "document.getElementById('network')._cyreg.cy"


def open_explorer(page, server, run_id, query=""):
    visit(page, server, f"/runs/{run_id}{query}")
    wait_until_drawn(page)


def wait_until_drawn(page):
    expect(page.locator("#explorer")).to_have_attribute("aria-busy", "false")


def drawn(page):
    """Each drawn gene's data and position."""
    nodes = page.evaluate(f"{CY}.nodes().map(n => ({{...n.data(), ...n.position()}}))")
    return {node["gene"]: node for node in nodes}


def drawn_edges(page):
    ends = "[e.data('kind'), e.source().data('gene'), e.target().data('gene')]"
    return set(map(tuple, page.evaluate(f"{CY}.edges().map(e => {ends})")))


def selected(page):
    return {gene for gene, node in drawn(page).items() if node["selected"]}


def rows(page, grid):
    listing = "const all = []; api.forEachNode(n => all.push(n.data))"
    return page.evaluate(
        f"() => {{ const api = dash_ag_grid.getApi('{grid}'); {listing}; return all }}"
    )


def marked(page, grid, column):
    """This column's cells in the rows that are shown as selected."""
    return page.locator(f"#{grid} .chosen [col-id='{column}']")


def cell(page, grid, row, column):
    return page.locator(f"#{grid} [row-index='{row}'] [col-id='{column}']")


def assert_numbers_whole(page, grid):
    """No number in the table is cut short by its column."""
    cells = page.locator(f"#{grid} .ag-right-aligned-cell")
    expect(cells.first).to_be_visible()
    is_cut = "c => [c, ...c.querySelectorAll('*')].some(e => e.scrollWidth > e.clientWidth)"
    assert cells.evaluate_all(f"all => all.filter({is_cut}).map(c => c.textContent)") == []


def place_of(page, gene):
    """Where the gene is in the window, once the camera has nowhere left to move."""
    return page.evaluate(
        f"""gene => {{
            {CY}.resize();
            hotways.explorer.network.fit();
            const {{x, y}} = {CY}.nodes().find(n => n.data("gene") === gene).renderedPosition();
            const box = document.getElementById("network").getBoundingClientRect();
            return [box.x + x, box.y + y];
        }}""",
        gene,
    )


def click_gene(page, gene):
    page.mouse.click(*place_of(page, gene))


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def drag_gene(page, gene):
    x, y = place_of(page, gene)
    drag(page, (x, y), (x + 30, y + 25))


def assert_drawn(page, genes):
    eventually_equal(page, lambda: set(drawn(page)), set(genes))


def find_gene(page, gene):
    page.get_by_role("textbox", name="Find a gene").fill(gene)
    page.get_by_role("option", name=gene, exact=True).click()


def type_delta(page, delta):
    page.locator("#delta-box").fill(repr(float(delta)))
    page.locator("#delta-box").press("Enter")


def shown_delta(page):
    return page.evaluate("hotways.explorer.snapshot().delta")


def drag_slider(page, share):
    """Drag the thumb from where it is to this share of the way along."""
    slider = page.locator("#delta-slider")
    box, at = slider.bounding_box(), int(slider.input_value()) / 1000
    start, end = (box["x"] + 8 + s * (box["width"] - 16) for s in (at, share))
    y = box["y"] + box["height"] / 2
    drag(page, (start, y), (end, y))


def download(page, name, folder):
    button = page.get_by_role("button", name=name, exact=True)
    if not button.is_visible():
        page.get_by_role("button", name="Export", exact=True).click()
    with page.expect_download() as saved:
        button.click()
    path = folder / saved.value.suggested_filename
    saved.value.save_as(path)
    return path


def assert_as_on_screen(page, graph):
    nodes, edges = drawn(page).values(), [ends for _, *ends in drawn_edges(page)]
    assert set(graph) == {node["gene"] for node in nodes}
    assert set(map(frozenset, graph.edges)) == set(map(frozenset, edges))
    for node in nodes:
        own = graph.nodes[node["gene"]]
        assert (own["x"], own["y"]) == pytest.approx((node["x"], node["y"]), abs=0.1)
        assert (own["colour"], own["selected"]) == (node["colour"], node["selected"])
        assert (own.get("outline", ""), own["shape"]) == (node["outline"], node["shape"])


def eventually_equal(page, find, expected):
    def check():
        found = find()
        assert found == expected, f"{found!r} is not {expected!r}"

    eventually(page, check)


def eventually(page, check):
    """Try an assertion until the server's answer has arrived."""
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        try:
            return check()
        except AssertionError:
            page.wait_for_timeout(40)
    return check()
