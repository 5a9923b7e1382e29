import os
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import hotways
from hotways.dashboard.resources import SAMPLE_DATA
from tests.browser.explorer import eventually_equal
from tests.browser.steps import assert_accessible, upload, visit

ODD = "<img src=x onerror=alert(1)> $x^$ A&B β"
KNOWN, PATHWAYS = SAMPLE_DATA / "known_genes.txt", SAMPLE_DATA / "pathways.gmt"


@pytest.fixture(scope="module")
def runs():
    network = SAMPLE_DATA / "network_a.tsv"
    modules = hotways.driveways(network, SAMPLE_DATA / "mutations.maf", t=1, d=3, total_size=60)
    modules.summary = modules.summary.model_copy(update={"name": ODD})
    return modules, hotways.hotnet(network, SAMPLE_DATA / "frequency.tsv", permutations=30)


def open_tab(page, label, name):
    page.locator("#compare .bar").get_by_text(label, exact=True).click()
    expect(page).to_have_url(re.compile(f"tab={name}"))


def measure(page, label):
    return page.locator("tr", has=page.get_by_role("rowheader", name=label, exact=True))


def test_compare_runs_and_a_file_then_export(page, server, runs, tmp_path):
    visit(page, server, f"/compare?runs={','.join(map(server.add_run, runs))}")
    expect(page.locator("#compare-verdicts")).to_contain_text("choose “Known genes”")
    theirs = tmp_path / "theirs.gmt"
    theirs.write_text(f"=SUM(1)\tna\t<script>\t{runs[0].ranked_genes[0]}\nNA\tna\tTP53β\tNA\n")
    upload(page, "Upload Other tools' results", theirs)
    upload(page, "Upload Known genes", KNOWN)
    upload(page, "Upload Pathways", PATHWAYS)
    expect(measure(page, "MMR, overlap")).to_be_visible()

    evaluation = hotways.evaluate(runs, theirs, known=KNOWN, pathways=PATHWAYS)
    records = evaluation.to_records()
    tags = ["Beats" if record["known_gain"] > 0 else "No better" for record in records[:2]]
    tags.append("No verdict")
    expect(page.locator(".verdicts strong")).to_have_text([record["name"] for record in records])
    expect(page.locator(".verdicts .tag")).to_contain_text(tags)
    assert "No better" in tags
    expect(measure(page, "MMR, overlap").locator(".best")).to_have_text(
        f"{evaluation.table['mmr_overlap'].max():.4g}"
    )
    expect(measure(page, "MMR, overlap").locator(".behind").last).to_have_text(re.compile("−.*%"))
    page.get_by_role("button", name="theirs.gmt").press("Enter")
    expect(page.locator(".listing")).to_contain_text("<script>, TP53β, NA")
    assert_accessible(page)

    open_tab(page, "Genes", "genes")
    expect(page.locator("[data-plot=gain] .ytick").first).to_contain_text("<img src=x")
    largest = evaluation.intersections().iloc[0]
    for _ in range(2):  # The same column answers again once its list is closed.
        page.locator("[data-plot=shared] .point").first.click(force=True)
        expect(page.locator(".listing .tag")).to_have_text(f"{largest['size']} genes")
        expect(page.locator(".listing")).to_contain_text(largest["genes"][0])
        page.get_by_role("button", name="Close the gene list").click()
        expect(page.locator(".listing")).to_have_count(0)
    assert_accessible(page)

    page.get_by_role("textbox", name="Number of genes").fill("25")
    page.keyboard.press("Enter")
    sized = evaluation.at(25).table
    expect(page.locator(".verdicts li").first).to_contain_text(f"of {sized['genes'][0]} genes")
    page.get_by_role("button", name="Export").click()
    for button in "Measures as TSV", "Shared genes as SVG":
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
    saved = pd.read_csv(tmp_path / "comparison-measures.tsv", sep="\t")
    assert saved["mmr_overlap"].tolist() == pytest.approx(sized["mmr_overlap"], nan_ok=True)
    assert "&lt;img" in (tmp_path / "comparison-shared.svg").read_text("utf-8")
    page.keyboard.press("Escape")

    open_tab(page, "Equal sizes", "sweep")
    page.reload()
    expect(page.locator("figure h2")).to_contain_text(["Known precision at", "MMR at"])
    expect(page.get_by_role("textbox", name="Number of genes")).to_have_value("25")
    page.go_back()
    page.go_back()
    expect(page.get_by_role("textbox", name="Number of genes")).to_have_value("")
    expect(page.locator("[data-plot=roc]")).to_be_visible()


def test_one_click_runs_the_rivals_that_the_inputs_allow(page, server, tmp_path):
    visit(page, server, "/compare")
    page.get_by_role("button", name="Run the rival methods").click()
    expect(page.locator("#compare-refused")).to_contain_text("Add a run")
    network, mutations = SAMPLE_DATA / "network_a.tsv", SAMPLE_DATA / "mutations.maf"
    page.get_by_text("More references").click()
    upload(page, "Upload Network", network)
    upload(page, "Upload Mutations", mutations)
    expect(page).to_have_url(re.compile("network=.*mutations="))
    run = server.add_run(hotways.hotnet(network, mutations, permutations=30))
    visit(page, server, f"/compare?runs={run}&tab=measures")
    upload(page, "Upload Known genes", KNOWN)
    expect(page.locator(".verdicts li")).to_have_count(1)
    page.get_by_role("button", name="Run the rival methods").click()
    names = ["HotNet", "HotNet2", "MEXCOwalk", "MEMCover", "ClusterONE", "MUFFINN"]
    expect(page.locator(".verdicts strong")).to_have_text(names, timeout=180_000)
    open_tab(page, "Modules", "modules")
    expect(page.locator("[data-plot=odmss]")).to_be_visible()
    page.reload()
    reasons = ["heinz needs genes' p-values, and a mutation file", "NetSig needs"]
    expect(page.locator("#compare-refused li")).to_contain_text(reasons)
    page.get_by_role("button", name="Run the rival methods").click()
    open_tab(page, "Genes", "genes")
    expect(page.locator("[data-plot=degree]")).to_be_visible()
    assert len(list(server.workspace.glob("jobs/*/job.json"))) == 5
    assert_accessible(page)


def test_another_tools_result_does_not_become_the_explorers_gene_sets(page, server, runs, tmp_path):
    run = server.add_run(runs[1])
    (unnamed := tmp_path / "cc_n12.txt").write_text(
        "".join(" ".join(runs[1].ranked_genes[k : k + 4]) + "\n" for k in (0, 4, 8))
    )
    visit(page, server, "/compare")
    upload(page, "Upload Pathways", PATHWAYS)
    upload(page, "Upload Known genes", unnamed)
    upload(page, "Upload Other tools' results", SAMPLE_DATA / "planted.gmt")
    expect(page).to_have_url(re.compile("files=.*known=.*pathways="))
    pathways = re.search("pathways=(\\w+)", page.url)[1]
    visit(page, server, f"/compare?runs={run}")  # It starts with the explorer's gene sets.
    expect(page).to_have_url(re.compile(f"pathways={pathways}"))


def test_empty_and_failed_states(page, server, runs, tmp_path):
    run = server.add_run(runs[1])
    visit(page, server, "/compare?runs=<b>gone&known=../lost&tab=none")
    expect(page.get_by_text("Choose what to compare")).to_be_visible()
    expect(page.get_by_text("Left out 2 choices")).to_be_visible()

    visit(page, server, f"/compare?runs={run}&tab=modules&genes=many")
    failure = page.locator("#compare-view [role=alert]")
    expect(failure).to_contain_text("“Number of genes” cannot be many")
    page.get_by_role("textbox", name="Number of genes").fill("")
    page.keyboard.press("Enter")
    expect(page.locator(".lacking")).to_contain_text("MMR by overlap needs “Pathways”")

    (entrez := tmp_path / "entrez.gmt").write_text("p53\tna\t7157\t4193\n")
    upload(page, "Upload Pathways", entrez)
    expect(failure).to_contain_text(re.compile("entrez.gmt: It shares no gene.*it has numbers"))
    expect(failure).to_contain_text("“Gene name tables”")
    expect(page.get_by_role("button", name="Export")).to_have_count(0)
    assert_accessible(page)
    page.get_by_label("Clear Pathways").click()
    expect(page.locator("[data-plot=sizes]")).to_be_visible()


def test_a_comparison_can_be_cancelled_and_says_when_its_process_dies(page, server, runs):
    """Its process waits on a table that is a pipe, for as long as the test needs."""
    run = server.add_run(runs[1])
    table = server.run_folder(run) / "network.tsv"
    content = table.read_bytes()
    table.unlink()
    os.mkfifo(table)
    failure = page.locator("#compare-view [role=alert]")
    visit(page, server, f"/compare?runs={run}&tab=measures")
    expect(page.locator("#compare-stage")).to_contain_text("Opening")
    page.get_by_role("button", name="Cancel").click()
    expect(failure).to_contain_text("You cancelled")
    eventually_equal(page, server.background_processes, [])

    page.get_by_role("button", name="Try again").click()
    eventually_equal(page, lambda: len(server.background_processes()), 1)
    server.background_processes()[0].kill()
    expect(failure).to_contain_text("was ended")

    table.unlink()
    table.write_bytes(content)
    page.get_by_role("button", name="Try again").click()
    expect(measure(page, "Distinct genes")).to_be_visible()
