import re

import pytest
from playwright.sync_api import expect

import hotways
from hotways.dashboard.resources import SAMPLE_DATA
from hotways.engine.significance import p_text
from tests.browser import explorer as ex
from tests.browser.steps import assert_accessible


@pytest.fixture(scope="module")
def consensus(tmp_path_factory):
    networks = [SAMPLE_DATA / f"network_{name}.tsv" for name in "ab"]
    scores = [SAMPLE_DATA / f"{name}.tsv" for name in ("frequency", "significance")]
    return hotways.batch(networks, scores, tmp_path_factory.mktemp("b"), permutations=39).consensus


def test_consensus_follows_the_votes_and_each_runs_cut(page, server, consensus):
    ex.open_explorer(page, server, server.add_run(consensus))
    before = ex.drawn(page)
    assert set(before) == set(consensus.genes["gene"])
    assert_accessible(page)

    page.get_by_label("Least votes").fill("4")
    ex.assert_drawn(page, consensus.recount(4).genes["gene"])
    assert all(
        (n["x"], len(n["pie"].split(","))) == (before[g]["x"], 4) for g, n in ex.drawn(page).items()
    )

    name, heights = consensus.summary.runs[0].name, consensus.tables["hierarchies"]
    delta = float(heights.loc[heights["run"] == name, "finding_delta"].max())
    stricter = consensus.recount(4, {name: delta})
    assert 0 < stricter.summary.genes < consensus.recount(4).summary.genes
    page.get_by_label(f"δ of {name}").fill(repr(delta))
    page.keyboard.press("Enter")
    ex.assert_drawn(page, stricter.genes["gene"])
    expect(ex.cell(page, "genes", 0, "votes")).to_be_visible()
    assert [row["gene"] for row in ex.rows(page, "genes")] == stricter.genes["gene"].tolist()
    ex.cell(page, "genes", 0, "votes").click()
    expect(page.locator("#card")).to_contain_text("Votes4 of 4")

    page.get_by_label("Least votes").fill("3")  # The last change before the click counts too.
    before = set((server.workspace / "runs").iterdir())
    page.get_by_role("button", name="Save as a run").dblclick()
    expect(page.locator(".top-bar h1")).to_contain_text("(3 votes)")
    saved = hotways.load(server.run_folder(re.search(r"/runs/(\w+)", page.url)[1]))
    assert saved.summary.verdict == stricter.recount(3).summary.verdict
    assert saved.summary.created > consensus.summary.created
    assert len({run for run in (server.workspace / "runs").iterdir() if run.is_dir()} - before) == 1


def test_a_run_cut_by_hand_shows_that_cuts_p_and_may_lose_its_vote(page, server, consensus):
    ex.open_explorer(page, server, server.add_run(consensus), "?min_votes=99&deltas=nobody%3D1")
    headline, reasons = page.locator("#headline"), page.locator(".reason:visible")
    expect(headline).to_contain_text("at least 4 of 4 votes")

    def cut(voter, text):
        page.get_by_label(f"δ of {voter.name}").fill(text)
        page.keyboard.press("Enter")

    first, second, third, _ = consensus.summary.runs
    p = consensus.recount(deltas={first.name: 1e-12}).summary.runs[0].p_value
    cut(first, "1e-12")
    expect(page.locator(".voter .status").first).to_have_text(f"p = {p_text(p)}")
    expect(reasons).to_have_text([f"Did not vote: its p of {p_text(p)} is above 0.05."])
    expect(headline).to_contain_text("at least 3 of 3 votes")
    cut(second, "1e-12")
    expect(headline).to_contain_text("at least 2 of 2 votes")
    cut(third, "1e-12")
    expect(page.get_by_text("needs two voting runs")).to_be_visible()
    expect(page.get_by_label(f"δ of {third.name}")).to_have_value("")
    cut(first, "")
    expect(headline).to_contain_text("at least 2 of 3 votes")
    expect(reasons).to_have_count(1)
