"""Deleting, restoring and importing, and the pages in small windows."""

import shutil

import pytest
from playwright.sync_api import expect

from hotways import hotnet
from hotways.dashboard.resources import SAMPLE_DATA
from tests.browser import steps

NETWORK, SCORES = SAMPLE_DATA / "network_a.tsv", SAMPLE_DATA / "significance.tsv"
# What leaves the window sideways without a scroll bar of its own, and text that has no room.
CRAMPED = """() => [...document.querySelectorAll(":is(#header, #page) :is(h2, h3, p, a, button)")]
    .filter((one) => one.checkVisibility() && !one.closest(".grid, .plan-rows"))
    .filter((one) => {
        const box = one.getBoundingClientRect();
        const stacked = one.textContent.length > 12 && box.width < 90 && box.height > 50;
        return box.right > innerWidth || stacked;
    })
    .map((one) => one.outerHTML.slice(0, 120))"""


@pytest.fixture(scope="module")
def run():
    return hotnet(NETWORK, SCORES, permutations=20)


def test_the_trash_is_listed_restored_and_emptied_only_on_a_yes(server, page, run):
    run_id = server.add_run(run)
    steps.visit(page, server, "/data")
    steps.upload(page, "Upload", SAMPLE_DATA / "network_b.tsv")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("link", name="Trash (1)")).to_be_visible()
    steps.follow_link(page, "/")
    steps.run_row(page, run_id).get_by_role("button", name="Delete").click()
    expect(page.get_by_role("link", name="Trash (2)")).to_be_visible()
    steps.follow_link(page, f"/runs/{run_id}")
    expect(page.get_by_role("alert").first).to_contain_text(f"“{run.summary.name}” is in the trash")

    steps.follow_link(page, "/trash")
    items = page.locator(".trash li")
    expect(items).to_contain_text([run.summary.name, "network_b.tsv"])
    steps.assert_accessible(page)
    items.first.get_by_role("button", name="Restore").dblclick()
    expect(items).to_have_count(1)
    assert server.run_folder(run_id).is_dir()
    for answer, left in (("Keep", 1), ("Erase", 0)):
        page.get_by_role("button", name="Empty the trash").click()
        expect(page.get_by_role("dialog")).to_contain_text("network_b.tsv")
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(items).to_have_count(left)
        assert len(list(server.workspace.glob("trash/*"))) == left


def test_a_zip_makes_one_run_and_namesakes_are_told_apart(server, page, run, tmp_path):
    other = hotnet(NETWORK, SCORES, permutations=0)
    one, two = (
        shutil.make_archive(tmp_path / name, "zip", made.save(tmp_path / name))
        for name, made in (("one", run), ("two", other))
    )
    steps.visit(page, server, "/")
    steps.upload(page, "Import a run's zip", one)
    expect(page.locator(".run")).to_have_count(1)
    steps.drop(page, ".run", one)
    expect(page.get_by_text("is here already")).to_be_visible()
    steps.drop(page, ".run", two)
    expect(page.locator(".run")).to_have_count(2)
    titles = set(page.locator(".run-title a").all_text_contents())
    assert titles == {run.summary.name, f"{run.summary.name} (2)"}
    expect(page.locator(".run", has_text="Permutations: 20")).to_have_count(1)


def test_deleting_a_file_in_use_warns_and_names_it_afterwards(server, page, tmp_path):
    edges, index = tmp_path / "used_edge_list", tmp_path / "used_index_gene"
    edges.write_text("1 2\n1 3\n3 2\n")
    index.write_text("1 A\n2 B\n3 C\n")
    steps.visit(page, server, "/data")
    steps.upload(page, "Upload", index, edges)
    expect(page.get_by_role("textbox", name="Index file")).to_have_value(index.name)
    page.get_by_role("link", name=index.name).click()
    expect(page.locator(".data-details h2")).to_contain_text(index.name)
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text("used_edge_list is read with it")
    steps.assert_accessible(page)
    page.get_by_role("button", name="Delete anyway").click()
    expect(page.get_by_role("link", name=index.name)).to_have_count(0)
    page.get_by_role("link", name=edges.name).click()
    expect(page.locator("#data-report")).to_contain_text("used_index_gene is not in the workspace")
    expect(page.get_by_role("textbox", name="Index file")).to_have_value(
        "used_index_gene (missing)"
    )


def test_the_pages_are_usable_in_small_windows(server, page, run):
    def assert_roomy():
        for width, height in ((720, 800), (1024, 700), (1366, 635)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(CRAMPED) == []

    run_id = server.add_run(run)
    steps.visit(page, server, "/")
    expect(steps.run_row(page, run_id)).to_be_visible()
    assert_roomy()
    steps.fill_new_run(page, server, NETWORK, SAMPLE_DATA / "mutations.maf", permutations=0)
    expect(page.locator("#new-outlook")).to_contain_text("Ready")
    assert_roomy()
    steps.visit(page, server, "/data")
    page.get_by_role("link", name="mutations.maf", exact=True).click()
    expect(page.locator(".evidence")).to_be_visible()
    assert_roomy()
    page.set_viewport_size({"width": 720, "height": 800})
    assert page.locator("#data-findings").bounding_box()["width"] > 450
    steps.visit(page, server, "/data?view=catalogue")
    assert_roomy()
