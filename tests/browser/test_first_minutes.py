"""From an empty workspace to a figure, with a publisher on this machine."""

import os
import re
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from hotways.dashboard.resources import SAMPLE_DATA
from hotways.engine.runs.loading import load
from tests.browser import explorer, steps
from tests.engine.publisher import publishing

RECOMMENDED = {"recommended": True}


@pytest.fixture
def publish(server, catalogue, tmp_path):
    """Gives the server a catalogue of just these entries, and returns their publisher."""

    def start(listed):
        publisher = stack.enter_context(publishing(tmp_path / "published", listed))
        shutil.copy(os.environ["HOTWAYS_CATALOGUE"], catalogue)
        return publisher

    with ExitStack() as stack:
        yield start


@pytest.fixture
def simulated(publish, tmp_path):
    names = tmp_path / "hgnc.txt"
    names.write_text("hgnc_id\tsymbol\tprev_symbol\nHGNC:1\tSOLAR1\tSUN1\n")
    listed = {
        "net": ({"network": SAMPLE_DATA / "network_a.tsv"}, RECOMMENDED),
        "symbols": ({"names": names}, RECOMMENDED),
        "paths": ({"sets": SAMPLE_DATA / "pathways.gmt"}, RECOMMENDED),
    }
    return publish(listed)


def opened_result(page):
    page.wait_for_url(re.compile("/runs/"), timeout=steps.JOB_MILLISECONDS)
    explorer.wait_until_drawn(page)


def test_a_dropped_maf_is_three_clicks_from_a_figure(simulated, server, page):
    steps.visit(page, server, "/")
    steps.drop(page, ".welcome", SAMPLE_DATA / "mutations.maf")
    terms = [
        re.compile(f"MB · Licence: The licence of {one}") for one in ("net", "symbols", "paths")
    ]
    expect(page.locator(".offer li")).to_have_text(terms)
    assert not simulated.asked

    page.get_by_role("button", name="Download and analyse").click()
    opened_result(page)
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name=re.compile(" as SVG$")).first.click()

    figure = saved.value.path().read_text()
    assert "signalling" in figure.lower()
    assert "p = " in figure
    steps.follow_link(page, "/")
    expect(page.locator(".run .tag")).to_have_text(["Finished"] * 2, timeout=steps.JOB_MILLISECONDS)
    runs = [load(folder).summary for folder in server.workspace.glob("runs/*")]
    assert {run.method: run.settings["names"] for run in runs} == {
        "hotnet": ["hgnc.txt"],
        "driveways": ["hgnc.txt"],
    }


def test_offline_it_says_what_to_fetch_and_takes_it_by_hand(simulated, server, page, tmp_path):
    simulated.shutdown()
    simulated.server_close()
    steps.visit(page, server, "/")
    steps.drop(page, ".welcome", SAMPLE_DATA / "mutations.maf")
    page.get_by_role("button", name="Download and analyse").click()
    offer, folder = page.locator(".offer"), server.workspace / "catalogue"
    expect(offer).to_contain_text(f"Save them in {folder}")
    expect(offer.get_by_role("link")).to_contain_text(["network_a.tsv", "hgnc.txt", "pathways.gmt"])
    steps.assert_accessible(page)

    (tmp_path / "hgnc.txt").rename(folder / "hgnc.txt")
    steps.drop(page, ".offer", SAMPLE_DATA / "network_a.tsv", SAMPLE_DATA / "pathways.gmt")
    expect(offer).to_have_count(0)
    page.get_by_role("link", name="mutations.maf").click()
    page.get_by_role("button", name="Analyse", exact=True).click()
    steps.followed_run(page)


def test_the_real_example_finds_cohesin_and_has_its_patients(shared, publish, server, page):
    data = shared / "data"
    hint = {
        "network": data / "hotnet/hint+hi2012_edge_list",
        "index": data / "hotnet/hint+hi2012_index_gene",
    }
    laml = {
        "mutations": data / "formats/tcga_laml.maf.gz",
        "clinical": data / "cohorts/tcga_laml_annot.tsv",
    }
    listed = {
        "hint": (hint, RECOMMENDED),
        "hgnc": ({"names": data / "formats/hgnc_reduced_set.txt"}, RECOMMENDED),
        "reactome": ({"sets": data / "formats/ReactomePathways.gmt"}, RECOMMENDED),
        "laml": (laml, {"example": True}),
    }
    publish(listed)
    steps.visit(page, server, "/")
    page.get_by_role("link", name="Try a real cohort").click()
    expect(page.locator(".offer")).to_contain_text("Cite: The citation of laml")
    page.get_by_role("button", name="Download and analyse").click()
    opened_result(page)
    expect(page.get_by_role("gridcell", name="Cohesin").first).to_be_visible()
    run = load(server.run_folder(steps.followed_run(page)))
    assert {"RAD21", "STAG2", "SMC1A", "SMC3"} in map(set, run.gene_sets.members)
    assert run.summary.settings["clinical"] == "tcga_laml_annot.tsv"
