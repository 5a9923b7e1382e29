import re

import pytest
from playwright.sync_api import expect

from hotways import hotnet
from hotways.dashboard.resources import SAMPLE_DATA
from hotways.engine.runs.loading import load
from tests.browser import steps

NETWORKS = [SAMPLE_DATA / "network_a.tsv", SAMPLE_DATA / "network_b.tsv"]
SCORES = [SAMPLE_DATA / "frequency.tsv", SAMPLE_DATA / "significance.tsv"]


def test_a_batch_and_a_consensus_of_some_of_its_runs(server, page):
    steps.fill_new_run(page, server, NETWORKS, SCORES, permutations=99)
    expect(page.locator("#new-outlook")).to_contain_text("A batch of 4 runs")
    batch_id = steps.click_run(page)
    expect(steps.run_row(page, batch_id)).to_contain_text(
        "4 runs and their consensus", timeout=steps.JOB_MILLISECONDS
    )
    assert load(server.run_folder(batch_id) / "consensus").summary.genes >= 10

    members = page.locator(f"[data-run^='{batch_id}--']")
    expect(members).to_have_count(5)
    for member in members.filter(has_text="significance").all():
        member.get_by_role("checkbox").check()
    page.get_by_role("button", name="Consensus").click()
    run_id = steps.followed_run(page, other_than=batch_id)
    steps.wait_for_result(page, run_id)
    voters = [voter.name for voter in load(server.run_folder(run_id)).summary.runs]
    assert voters == ["network_a × significance", "network_b × significance"]


def test_a_needed_choice_is_offered_in_place(server, page, tmp_path):
    rows = [line.split() for line in SCORES[0].read_text().splitlines()[1:]]
    table = tmp_path / "changes.csv"
    table.write_text("gene,base,change\n" + "".join(f"{g},5,-{v}\n" for g, v, *_ in rows))
    steps.fill_new_run(page, server, NETWORKS[0], table, permutations="many", delta="1e-3")
    run_button = page.get_by_role("button", name="Run", exact=True)
    expect(run_button).to_be_disabled()
    steps.set_plan(page, "Score column", "change")
    steps.set_plan(page, "Transform", "abs")
    expect(page.locator("#new-outlook")).to_contain_text("“Permutations” cannot be many")
    steps.assert_accessible(page)
    page.get_by_role("textbox", name="Permutations").fill("0")
    run_id = steps.click_run(page)
    steps.wait_for_result(page, run_id)
    settings = load(server.run_folder(run_id)).summary.settings
    chosen = [settings[name] for name in ("score_column", "transform", "permutations", "delta")]
    assert chosen == ["change", "abs", 0, 0.001]


def test_a_transform_goes_with_its_column(server, page, tmp_path):
    genes = [line.split()[0] for line in SCORES[0].read_text().splitlines()[1:]]
    table = tmp_path / "two_scores.csv"
    rows = "".join(f"{gene},-{n}.5,{1 / (n + 2)}\n" for n, gene in enumerate(genes))
    table.write_text(f"gene,change,pvalue\n{rows}")
    steps.visit(page, server, "/data")
    steps.upload(page, "Upload", table)
    page.get_by_text("Change how it is read").click()
    steps.set_plan(page, "Score column", "change")
    steps.set_plan(page, "Transform", "abs")

    steps.fill_new_run(page, server, NETWORKS[0], table, permutations=0)
    expect(steps.plan_entry(page, "Transform")).to_have_value("abs")
    steps.plan_entry(page, "Score column").select_option("pvalue")
    expect(page.locator(".file-card").last.locator(".notes")).to_contain_text("log10")
    run_id = steps.click_run(page)
    steps.wait_for_result(page, run_id)
    assert load(server.run_folder(run_id)).summary.inputs["scores"].plan["transform"] == "neglog10"


def test_a_doubt_about_an_index_is_asked_again_for_another(server, page, tmp_path):
    edges = tmp_path / "three.txt"
    edges.write_text("1 2\n1 3\n3 2\n")
    steps.visit(page, server, "/new")
    steps.upload(page, "Upload Network", edges)
    card, question = page.locator(".file-card"), "Edges use part of the index"
    for size in (20, 30):
        index = tmp_path / f"of_{size}.txt"
        index.write_text("".join(f"{n} G{n}\n" for n in range(1, size + 1)))
        steps.upload(page, "Upload Index file", index)
        expect(card.get_by_role("alert")).to_contain_text(index.name)
        steps.set_plan(page, question, "yes")
        expect(card.locator(".counts")).to_contain_text("3genes")


def test_dropped_files_land_where_they_fit(server, page, faults, tmp_path):
    edges = [line.split()[:2] for line in NETWORKS[0].read_text().splitlines()[1:]]
    number = {gene: n for n, gene in enumerate(sorted({g for edge in edges for g in edge}), 1)}
    texts = {
        "numbered.txt": "".join(f"{number[a]} {number[b]}\n" for a, b in edges),
        "empty.tsv": "",
        "strangers.txt": "".join(f"{n} OTHER{n}\n" for n in range(1, 2 * len(number))),
        "own.txt": "".join(f"{n} {gene}\n" for gene, n in number.items()),
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    steps.visit(page, server, "/new")
    steps.upload(page, "Upload Network", SCORES[0], *(tmp_path / name for name in texts))
    expect(page.locator("#new-outlook")).to_contain_text("Ready")
    expect(page.get_by_role("textbox", name="Index file")).to_have_value("own.txt")
    expect(page.get_by_text("not used in this run: strangers.txt")).to_be_visible()

    steps.drop(page, ".new h1", SAMPLE_DATA / "mutations.maf")
    expect(page.locator("#new-outlook")).to_contain_text("A batch of 2 runs")
    page.get_by_role("radio", name="DriveWays").click()
    expect(page.get_by_role("button", name="Upload Mutations")).to_be_visible()
    expect(page.get_by_text("empty.tsv: This file is empty")).to_be_visible()
    assert "400" in faults.pop()


def test_choices_survive_a_change_of_method(server, page):
    evidence = [SCORES[0], SAMPLE_DATA / "mutations.maf"]
    steps.fill_new_run(page, server, NETWORKS, evidence, permutations="3,000", seed="1e4")
    cards, outlook = page.locator(".file-card h3"), page.locator("#new-outlook")
    page.get_by_role("radio", name="DriveWays").click()
    expect(cards).to_have_text([re.compile("^network_a"), re.compile("^mut")])
    expect(outlook).to_contain_text("Ready")
    expect(page.locator("#new-changed")).to_have_text("Seed: 1e4")
    page.get_by_role("radio", name="Hierarchical HotNet").click()
    expect(outlook).to_contain_text("A batch of 4 runs")
    expect(page.locator("#new-changed")).to_have_text("Seed: 1e4, Permutations: 3,000")

    page.get_by_text("Advanced settings").click()
    test = page.get_by_role("textbox", name="Test", exact=True)
    usual = test.get_attribute("placeholder")
    steps.choose(page, "As published", "Yes")
    expect(test).not_to_have_attribute("placeholder", usual)
    page.get_by_role("textbox", name="Permutations").fill("2.5")
    expect(outlook).to_have_text("“Permutations” cannot be 2.5. Give a whole number, such as 1000.")


def test_an_imported_run_keeps_its_options_until_its_files_come(server, page, tmp_path):
    maf, left_out = tmp_path / "elsewhere.maf", tmp_path / "left_out.txt"
    maf.write_bytes((SAMPLE_DATA / "mutations.maf").read_bytes())
    left_out.write_text("SOLAR1\n")
    run = hotnet(NETWORKS[0], maf, permutations=0, exclude_genes=left_out, max_mutations=900)
    steps.visit(page, server, f"/new?like={server.add_run(run)}")
    banner = page.locator("#new-missing")
    expect(banner).to_contain_text("elsewhere.maf, left_out.txt")
    steps.drop(page, ".new h1", NETWORKS[0], maf.rename(tmp_path / "renamed.maf"))
    expect(page.locator(".file-card").last).to_contain_text("left_out.txt is not in the workspace")
    expect(page.get_by_role("button", name="Run", exact=True)).to_be_disabled()
    steps.drop(page, ".new h1", left_out)
    expect(banner).to_be_hidden()
    run_id = steps.click_run(page)
    steps.wait_for_result(page, run_id)
    assert load(server.run_folder(run_id)).summary.settings == run.summary.settings


def test_no_patient_is_named_in_what_a_job_keeps(server, page, tmp_path):
    header, *rows = (SAMPLE_DATA / "mutations.maf").read_text().splitlines()
    at = header.split("\t").index("Tumor_Sample_Barcode")
    cells = [row.split("\t") for row in rows]
    planted = ["\t".join([*row[:at], f"SECRET{row[at]}", *row[at + 1 :]]) for row in cells]
    maf, listed = tmp_path / "planted.maf", tmp_path / "listed.txt"
    maf.write_text("\n".join([header, *planted]))
    samples = sorted({f"SECRET{row[at]}" for row in cells})
    listed.write_text("\n".join(["sample", *samples[9:], "SECRET-STRANGER"]))
    steps.fill_new_run(page, server, NETWORKS[0], maf, permutations=0)
    card = page.locator(".file-card").last
    card.get_by_text("Reading options").click()
    card.get_by_role("textbox", name="Most mutations").fill("15")
    steps.upload(page, "Upload Sample list", listed)
    expect(card).to_contain_text("listed.txt")
    run_id = steps.click_run(page)
    steps.wait_for_result(page, run_id)
    kept = [path for path in server.workspace.glob(f"*/{run_id}/**/*") if path.is_file()]
    assert {"report.json", "summary.json"} <= {path.name for path in kept}
    assert load(server.run_folder(run_id)).summary.settings["max_mutations"] == 15
    assert not [path for path in kept if b"SECRET" in path.read_bytes()]


@pytest.mark.parametrize("method", ["driveways", "hotnet"])
def test_a_real_maf_needs_no_setting(server, page, shared, method):
    network = shared / "data/driveways/intAct_PPI.txt"
    run_id = steps.start_run(
        page, server, network, shared / "data/formats/tcga_laml.maf.gz", method
    )
    steps.wait_for_result(page, run_id)
    run = load(server.run_folder(run_id))
    assert run.summary.method == method
    assert {"FLT3", "NPM1", "TP53"} & set(run.ranked_genes[:30])
