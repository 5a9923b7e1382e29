"""What is exported is what is on screen."""

import os

import networkx as nx
import pandas as pd
import pytest
from playwright.sync_api import expect

from hotways import export
from tests.browser import explorer as ex
from tests.browser.explorer import assert_as_on_screen, download
from tests.browser.steps import assert_accessible, follow_link
from tests.dashboard.export.runs import (
    AWKWARD,
    consensus_run,
    driveways_run,
    hotnet_run,
    pathways,
    svg_texts,
)


def open_run(page, server, run, query=""):
    ex.open_explorer(page, server, server.add_run(run), query)


def test_the_cut_selection_colours_and_a_dragged_gene_are_exported(page, server, tmp_path):
    run = hotnet_run()
    open_run(page, server, run, "?colour=degree")
    delta = float(f"{run.summary.delta / 3:.3g}")
    ex.type_delta(page, delta)
    ex.assert_drawn(page, run.clusters(delta)["gene"])
    ex.click_gene(page, "A&B")
    before = nx.read_graphml(download(page, "Network for Cytoscape as GraphML", tmp_path))
    page.keyboard.press("Escape")
    expect(page.locator(".export-menu")).to_be_hidden()

    assert ex.selected(page) == {"A&B"}  # Escape closed the menu, and did no more.

    ex.drag_gene(page, "NA")
    ex.click_gene(page, "<script>")
    ex.eventually_equal(page, lambda: ex.selected(page), {"<script>"})

    graph = nx.read_graphml(download(page, "Network for Cytoscape as GraphML", tmp_path))
    assert_as_on_screen(page, graph)
    assert set(graph) == set(run.clusters(delta)["gene"]) > set(run.clusters()["gene"])
    assert graph.nodes["NA"]["x"] > before.nodes["NA"]["x"] + 5
    assert graph.nodes["<script>"]["selected"]
    sheet = pd.read_excel(
        download(page, "All tables as XLSX", tmp_path), "positions", keep_default_na=False
    )
    assert dict(zip(sheet["gene"], sheet["x"], strict=True)) == pytest.approx(
        dict(graph.nodes(data="x"))
    )

    page.get_by_text("single column").click()
    figure = download(page, "Network as SVG", tmp_path)
    assert figure.name == "title-script-1-β-network.svg"
    assert {"Degree", "selected", *AWKWARD} <= {text.split(" (")[0] for text in svg_texts(figure)}
    assert 'width="252.28' in figure.read_text("utf-8")


@pytest.mark.parametrize("make", [driveways_run, consensus_run])
def test_the_other_explorers_export_their_networks(make, page, server, tmp_path):
    open_run(page, server, make(), "?sets=gone&known=gone")
    assert set(AWKWARD) <= set(ex.drawn(page))
    for gene in AWKWARD[:2]:
        ex.find_gene(page, gene)
        expect(page.locator("#card h2")).to_have_text(gene)
    path = download(page, "Network for Cytoscape as GraphML", tmp_path)
    assert_as_on_screen(page, nx.read_graphml(path))


def test_the_menu_is_accessible_shows_that_it_is_busy_and_says_why_it_failed(page, server, faults):
    open_run(page, server, hotnet_run())
    page.get_by_role("button", name="Export", exact=True).click()
    button, held = page.get_by_role("button", name="Enrichment as PDF"), []
    expect(page.locator(".mantine-Popover-dropdown:has(.export-menu)")).to_have_css("opacity", "1")
    assert_accessible(page)
    page.get_by_role("button", name="Survival as SVG").click()
    notices = page.locator(".mantine-Notification-root")
    expect(notices).to_contain_text("Choose it on the Patients tab")
    page.evaluate("() => { hotways.explorer.snapshot = () => ({ run: 'gone' }); }")
    page.route("**/export/run", lambda route: held.append(route))
    with page.expect_request("**/export/run"):
        button.click()
    expect(button).to_have_attribute("aria-busy", "true")
    ex.eventually_equal(page, lambda: len(held), 1)
    held[0].continue_()
    expect(notices.filter(has_text="no such run")).to_be_visible()
    expect(button).to_have_attribute("aria-busy", "false")
    follow_link(page, "/")
    expect(notices).to_have_count(0)
    faults[:] = [fault for fault in faults if "status of 400" not in fault]


def test_a_slow_export_shows_progress_and_can_be_cancelled_or_die(page, server, tmp_path):
    """Its process waits on a table that is a pipe, for as long as the test needs."""
    ex.open_explorer(page, server, run_id := server.add_run(driveways_run()))
    table = server.run_folder(run_id) / "network.tsv"
    table.rename(tmp_path / table.name)
    os.mkfifo(table)
    status, notices = page.locator("#export-status"), page.locator(".mantine-Notification-root")
    saved, scratch = [], set((server.workspace / "scratch").rglob("*"))

    def keep(file):
        saved.append(file.suggested_filename)

    def start_and_hold():
        page.get_by_role("button", name="Export", exact=True).click()
        page.get_by_role("button", name="Report with methods as HTML").click()
        expect(status).to_be_visible()
        expect(status).to_contain_text("Opening the run")
        (process,) = server.background_processes()
        return process

    page.on("download", keep)
    start_and_hold()
    page.get_by_role("button", name="All tables as XLSX").click()
    expect(notices.filter(has_text="still being made")).to_be_visible()
    status.get_by_role("button", name="Cancel").click()
    expect(notices.filter(has_text="was cancelled")).to_be_visible()
    expect(status).to_be_hidden()
    ex.eventually_equal(page, server.background_processes, [])

    start_and_hold().kill()
    expect(notices.filter(has_text="was ended")).to_be_visible()
    expect(status).to_be_hidden()
    assert set((server.workspace / "scratch").rglob("*")) == scratch

    (tmp_path / table.name).replace(table)
    report = download(page, "Report with methods as HTML", tmp_path)
    page.remove_listener("download", keep)
    assert saved == [report.name] and "Baali I" in report.read_text("utf-8")


def test_the_report_opens_with_the_network_off(page, context, tmp_path):
    run = driveways_run()
    path, requests = export(run, tmp_path / "report.html", gene_sets=pathways(run)), []
    page.on("request", lambda request: requests.append(request.url))
    context.set_offline(True)
    try:
        page.goto(path.as_uri())
    finally:
        context.set_offline(False)
    expect(page.locator("svg text", has_text="<script>").first).to_be_visible()
    expect(page.locator("#methods")).to_contain_text("DriveWays")
    assert requests == [path.as_uri()]
