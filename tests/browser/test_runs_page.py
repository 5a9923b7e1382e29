import re
import shutil

from playwright.sync_api import expect

from hotways.dashboard.resources import SAMPLE_DATA
from hotways.engine.readers import read_gene_sets
from hotways.engine.runs.loading import load
from tests.browser import explorer, steps

NAME = "<script>A&B</script> TP53β"


def test_the_example_and_what_can_be_done_with_its_run(server, page, tmp_path):
    page.goto(server.url())
    page.get_by_role("button", name="Run the example").click()
    page.wait_for_url(re.compile("/runs/"), timeout=steps.JOB_MILLISECONDS)
    explorer.wait_until_drawn(page)
    expect(page.get_by_role("gridcell", name="Birdsong signalling").first).to_be_visible()
    (folder,) = (server.workspace / "runs").iterdir()
    run, planted = load(folder), read_gene_sets(SAMPLE_DATA / "planted.gmt").genes
    found = set(run.gene_sets.members[0])
    assert run.summary.p_value < 0.01
    assert len(found & set(planted)) >= max(10, 0.8 * len(found))

    damaged = server.add_run(folder)
    (server.run_folder(damaged) / "summary.json").write_text("[]")
    server.run_folder(damaged).touch()
    page.get_by_role("link", name="Runs", exact=True).click()
    row = steps.run_row(page, folder.name)
    expect(row).to_contain_text(run.summary.verdict)
    expect(steps.run_row(page, damaged)).to_contain_text("This run is damaged")
    assert "token" not in page.url

    row.get_by_role("button", name="Rename").click()
    page.get_by_role("textbox", name="Name").fill(NAME)
    page.keyboard.press("Enter")
    expect(row.get_by_role("link")).to_have_text(NAME)
    expect(page.get_by_role("dialog")).to_have_count(0)
    steps.assert_accessible(page)

    archive = shutil.make_archive(tmp_path / "run", "zip", folder)
    # The second half of a double click comes once the other row has moved under the pointer.
    expect(page.locator(".run").first).to_have_attribute("data-run", damaged)
    steps.run_row(page, damaged).get_by_role("button", name="Delete").click()
    expect(page.locator(".run")).to_have_count(1)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    row.get_by_role("button", name="Notes").click()
    expect(page.get_by_role("dialog")).to_contain_text("in the network")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Undo")).to_have_count(1)

    row.get_by_role("button", name="Delete").click()
    expect(row).to_have_count(0)
    page.locator(".undo", has_text=NAME).get_by_role("button", name="Undo").click()
    expect(row.get_by_role("link")).to_have_text(NAME)

    row.get_by_role("button", name="Delete").click()
    expect(row).to_have_count(0)
    steps.upload(page, "Import a run's zip", archive)
    imported = page.locator(".run", has_text=run.summary.name)
    imported.get_by_role("button", name="Run again with changes").click()
    expect(page.locator(".file-card")).to_contain_text(["network_a", "significance"])
    expect(page.get_by_role("button", name="Run", exact=True)).to_be_enabled()


def test_the_theme_follows_the_system_until_it_is_chosen(server, page):
    root = page.locator("html")
    page.emulate_media(color_scheme="dark")
    page.goto(server.url("/nowhere"))
    expect(page.get_by_text("No such page")).to_be_visible()
    expect(root).to_have_attribute("data-mantine-color-scheme", "dark")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(root).to_have_attribute("data-mantine-color-scheme", "light")
