import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest
from playwright.sync_api import expect

from hotways import score
from hotways.dashboard.resources import SAMPLE_DATA
from hotways.engine.catalogue import find_entry
from tests.browser import steps
from tests.browser.explorer import eventually_equal

HALF = b"".join(b"A%d\tB%d\n" % (n, n) for n in range(20_000))


@pytest.fixture
def publisher(server, catalogue):
    """Gives the server a catalogue of two entries. One is missing, and the other stops halfway
    until the returned event is set."""
    go_on = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path != "/slow.tsv":
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Length", str(2 * len(HALF)))
            self.end_headers()
            self.wfile.write(HALF)
            go_on.wait()
            return self.wfile.write(HALF)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        site.handle_error = lambda *_: None  # A cancelled download hangs up.
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        catalogue.write_text(
            "".join(
                f'[{name}]\ntitle = "{name}"\nversion = "1"\nlicence = "CC0"\ncitation = "None"\n'
                f'usage = ""\nfiles = [{{kind = "network", size = {2 * len(HALF)}, '
                f'url = "http://127.0.0.1:{site.server_port}/{name}.tsv"}}]\n'
                for name in ("slow", "missing")
            )
        )
        yield go_on
        go_on.set()
        site.shutdown()


def test_files_are_previewed_explained_and_deleted(server, page, tmp_path):
    table, picture = tmp_path / "A&B β.csv", tmp_path / "picture.png"
    table.write_text("gene;left;right\n<b>X</b>;1,5;7\nNA;2,5;8\nZ;;9\n")
    picture.write_bytes(bytes(range(256)))
    steps.visit(page, server, "/data")
    steps.upload(page, "Upload", table, picture, SAMPLE_DATA / "network_b.tsv")
    findings = page.locator("#data-findings")
    expect(findings.get_by_role("cell", name="<b>X</b>")).to_be_visible()
    expect(findings.get_by_role("alert")).to_contain_text("“Score column”")

    steps.set_plan(page, "Score column", "left")
    expect(findings).to_contain_text("1 rows without a score")
    expect(findings.locator(".graph").last.locator(".xtick")).to_have_text(["NA", "<b>X</b>"])
    steps.assert_accessible(page)

    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("link", name=table.name)).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(steps.plan_entry(page, "Score column")).to_have_value("left")

    page.get_by_role("link", name="network_b.tsv", exact=True).click()
    expect(findings).to_contain_text("Most connected genes")
    page.get_by_role("link", name=picture.name).click()
    expect(findings.get_by_role("alert")).to_contain_text("text")


def test_a_catalogue_file_that_was_saved_by_hand_is_taken_in(server, page):
    entry = find_entry("huri")
    entry.paths(server.workspace / "catalogue")[0].write_text("A\tB\nB\tC\n")
    steps.visit(page, server, "/data?view=catalogue")
    row = page.get_by_role("listitem").filter(has_text=entry.title)
    expect(row).to_contain_text(entry.licence)
    row.get_by_role("button", name="Add to the workspace").click()
    row.get_by_role("link", name="In the workspace").click()
    expect(page.locator("#data-findings .counts")).to_contain_text("3genes")


def test_a_download_shows_progress_outlasts_a_reload_and_can_be_cancelled(publisher, server, page):
    steps.visit(page, server, "/data?view=catalogue")
    slow, missing = page.locator("#entry-slow"), page.locator("#entry-missing")
    slow.get_by_role("button", name="Download").click()
    expect(slow.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"0\.[345]"))
    (process,) = server.background_processes()
    missing.get_by_role("button", name="Download").click()
    expect(missing.get_by_role("alert")).to_contain_text("by hand")

    page.reload()
    expect(missing.get_by_role("alert")).to_contain_text("by hand")
    expect(slow.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"0\.[345]"))
    assert server.background_processes() == [process]
    slow.get_by_role("button", name="Cancel").click()
    expect(slow.get_by_role("button", name="Download")).to_be_visible()
    assert not list((server.workspace / "catalogue").iterdir())

    slow.get_by_role("button", name="Download").click()
    expect(slow.get_by_role("progressbar")).to_be_visible()
    publisher.set()
    expect(slow.get_by_role("link", name="In the workspace")).to_be_visible()
    expect(page.locator(".data-side").get_by_role("link", name="slow.tsv")).to_be_visible()
    eventually_equal(page, server.background_processes, [])


def test_a_maf_shows_its_evidence_of_selection(server, page, cli, tmp_path):
    maf = SAMPLE_DATA / "mutations.maf"
    table = score(maf)
    steps.visit(page, server, "/data")
    steps.upload(page, "Upload", maf)
    expect(page.locator(".evidence h3")).to_contain_text(f"{table['driver'].sum()} drivers among")
    expect(page.locator(".evidence [row-index='0'] [col-id='gene']")).to_have_text(table["gene"][0])
    expect(page.locator("#data-findings")).not_to_contain_text("Most altered")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download all").click()
    cli("score", maf, "--out", tmp_path / "genes.tsv")
    assert saved.value.path().read_bytes() == (tmp_path / "genes.tsv").read_bytes()


def test_the_plan_is_changed_over_the_first_rows(server, page, tmp_path):
    table = tmp_path / "two_names.tsv"
    rows = "".join(f"G{n}\tH{n}\t{n}.5\n" for n in range(9))
    table.write_text(f"gene\thuman\tscore\n{rows}")
    steps.visit(page, server, "/data")
    steps.upload(page, "Upload", table)
    heads, top = page.locator(".plan-rows thead th"), page.locator(".graph").last.locator(".xtick")
    expect(heads).to_have_text(["Line", "Gene", "2", "Score"])
    expect(page.locator(".plan select:visible")).to_have_count(0)

    page.get_by_text("Change how it is read").click()
    steps.set_plan(page, "Gene column", "column 2")
    expect(heads).to_have_text(["Line", "1", "Gene", "Score"])
    expect(top.first).to_have_text("H8")
    # A plan that reads nothing can still be put right, and its columns were the old separator's.
    steps.plan_entry(page, "Separator").select_option("comma")
    expect(page.locator("#data-report").get_by_role("alert")).to_be_visible()
    steps.plan_entry(page, "Separator").select_option("")
    expect(top.first).to_have_text("G8")


def test_a_folder_is_one_cohort_whether_dropped_or_chosen(server, page, tmp_path):
    calls = pd.read_csv(SAMPLE_DATA / "mutations.maf", sep="\t", comment="#")
    folder = tmp_path / "my study β"
    (deep := folder / ("long" * 30)).mkdir(parents=True)
    (folder / ".DS_Store").write_bytes(bytes(9))
    # More than a browser lists at once.
    for sample, rows in list(calls.groupby("Tumor_Sample_Barcode"))[:120]:
        rows.to_csv(deep / f"{sample}.maf", sep="\t", index=False)
    steps.visit(page, server, "/data")
    steps.drop(page, ".data-empty", folder)
    expect(page.locator("#data-findings .counts")).to_contain_text("120patients")

    steps.visit(page, server, "/new")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a study's folder").click()
    chooser.value.set_files(folder)
    expect(page.locator(".file-card .counts")).to_contain_text("120patients")
    assert [path.name for path in server.workspace.glob("data/*/*")] == ["my study β.tar"]


def test_only_a_table_of_citations_is_asked_for_the_fewest(server, page, tmp_path):
    table = tmp_path / "cancermine.tsv"
    rows = "".join(f"Driver\tG{count}\t{count}\n" for count in range(1, 7))
    table.write_text(f"role\tgene_normalized\tcitation_count\n{rows}")
    steps.visit(page, server, "/data")
    steps.upload(page, "Upload", table)
    page.get_by_text("Change how it is read").click()
    steps.set_plan(page, "Fewest citations", "5")
    expect(page.locator("#data-report")).to_contain_text("4 rows with fewer than 5 citations")
    steps.upload(page, "Upload", SAMPLE_DATA / "pathways.gmt")
    expect(page.locator("#data-report")).to_contain_text("GMT")
    expect(page.get_by_text("Fewest citations")).to_have_count(0)
