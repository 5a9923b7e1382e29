"""The Patients tab, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import hotways
from hotways.dashboard.figures.shown import show as shown_of
from hotways.dashboard.resources import SAMPLE_DATA
from hotways.dashboard.workspace import Workspace
from tests.browser import explorer, steps
from tests.dashboard.export.runs import driveways_run, svg_texts
from tests.engine.patients.simulated import altered, files, tables


@pytest.fixture(scope="module")
def run():
    """From a table of scores, so it knows no cohort."""
    inputs = SAMPLE_DATA / "network_a.tsv", SAMPLE_DATA / "significance.tsv"
    return hotways.hotnet(*inputs, permutations=40)


def show(page, view):
    page.get_by_role("radiogroup", name="Patient view").get_by_text(view, exact=True).click()


def caption(page):
    return page.locator("#patients-caption")


def test_from_the_lgg_maf_and_its_clinical_table_to_two_figures(shared, page, server, tmp_path):
    data = shared / "data"
    network, index = (data / f"hotnet/hint+hi2012_{end}" for end in ("edge_list", "index_gene"))
    maf, clinical = data / "cohorts/LGG.maf.gz", data / "cohorts/LGG.clinical.tsv"
    steps.fill_new_run(page, server, [index, network], maf)
    steps.upload(page, "Upload Clinical table", clinical)
    expect(page.get_by_role("textbox", name="Clinical table")).to_have_value(re.compile("LGG"))
    steps.wait_for_result(page, run_id := steps.click_run(page))
    explorer.wait_until_drawn(page)
    study = hotways.patients(run := hotways.load(server.run_folder(run_id)), maf, clinical=clinical)
    at = study.sets.names.index(shown_of(run).subject.names[0])
    covered, survival = study.coverage.iloc[at], study.survival.iloc[at]

    page.get_by_role("tab", name="Patients").click()
    counts = f"altered in {covered['altered']} of {covered['patients']} patients"
    expect(caption(page)).to_contain_text(counts)
    show(page, "Survival")
    expect(caption(page)).to_contain_text(f"HR {survival['hazard_ratio']:.2f}")
    curves = svg_texts(explorer.download(page, "Survival as SVG", tmp_path))
    assert {"Number at risk", f"Altered (n = {survival['altered']})", "Time (days)"} <= set(curves)
    oncoprint = svg_texts(explorer.download(page, "OncoPrint as SVG", tmp_path))
    assert {"Missense", "Truncating", *study.sets.members[at]} <= set(oncoprint)
    assert "TCGA-" not in " ".join(curves + oncoprint)


def test_attached_files_are_remembered_and_the_curves_follow_the_slider(
    page, server, run, tmp_path
):
    genes = tuple(run.ranked_genes[:60])
    (maf, clinical), table = files(tmp_path, genes=genes), tables(genes=genes)[0]
    explorer.open_explorer(page, server, run_id := server.add_run(run), "?tab=patients")
    expect(page.locator("#patients")).to_contain_text("Choose or upload the cohort's mutations")
    steps.upload(page, "Upload Cohort", maf)
    count = len(altered(table, shown_of(run).subject.genes))
    expect(caption(page)).to_contain_text(f"altered in {count} of 200 patients")
    show(page, "Survival")
    expect(page.locator("#patients")).to_contain_text("needs a clinical table")
    steps.upload(page, "Upload Clinical table", clinical)
    expect(page.locator("#patients")).to_contain_text(f"Altered (n = {count})")
    steps.choose(page, "Covariates", "AGE")
    expect(page.locator("#patients")).to_contain_text("Adjusted for mutation burden, AGE.")
    expect(page).to_have_url(re.compile("covariate=AGE"))
    page.reload()
    expect(page.locator("#patients")).to_contain_text("Adjusted for mutation burden, AGE.")
    steps.assert_accessible(page)

    # With the button still down, and the slider never at rest for long.
    seen, slider = set(), page.locator("#delta-slider")
    box, at = slider.bounding_box(), int(slider.input_value()) / 1000
    x, y = box["x"] + 8 + at * (box["width"] - 16), box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    for step in range(600):
        page.mouse.move(x + 1 + 2 * (step % 30), y)
        page.wait_for_timeout(40)
        seen.add(caption(page).text_content())
        if len(seen) > 2:
            break
    page.mouse.up()
    assert len(seen) > 2
    explorer.type_delta(page, delta := run.scores["joins_at"].nlargest(8).min())
    count = len(altered(table, shown_of(run, delta=delta).subject.genes))
    expect(page.locator("#patients")).to_contain_text(f"Altered (n = {count})")
    expect(page).to_have_url(re.compile(re.escape(f"delta={delta}")))

    explorer.open_explorer(
        page,
        server,
        run_id,
        f"?tab=patients&patient_view=survival&genes={genes[0]}&genes={genes[1]}",
    )
    expect(page.locator("#patients")).to_contain_text(
        f"Altered (n = {len(altered(table, genes[:2]))})"
    )


def test_an_unclear_event_is_asked_for_and_groups_colour_the_network(page, server, run, tmp_path):
    genes = tuple(shown_of(run).subject.genes)
    (maf, path), (table, clinical) = (
        files(tmp_path, "ASK", genes=genes),
        tables(genes=genes, prefix="ASK"),
    )
    clinical["status"] = 1 + (clinical.pop("OS_STATUS") == "1:DECEASED")
    clinical.to_csv(path, sep="\t", index=False)
    second, _ = files(tmp_path, "NEW", seed=1, genes=genes)
    explorer.open_explorer(page, server, server.add_run(run), "?tab=patients&patient_view=survival")
    steps.upload(page, "Upload Cohort", maf)
    expect(page.locator("#patients")).to_contain_text("needs a clinical table")
    steps.upload(page, "Upload Clinical table", path)
    expect(page.locator("#patients .problem")).to_contain_text(re.compile("either way.*“Value of"))
    steps.choose(page, "Value of an event", re.compile("^2$"))
    expect(page.locator("#patients")).to_contain_text("an event is 2 in status")

    show(page, "Two groups")
    steps.choose(page, "Group by", "SEX")
    expect(page.locator("#patients thead")).to_contain_text("MaleFemale")
    page.get_by_role("button", name="Colour the network").click()
    expect(page.locator("#legends")).to_contain_text("% altered: Male − Female")
    steps.choose(page, "Group by", "SUBTYPE")
    expect(page.locator("#legends")).to_contain_text("% altered: A − the rest")
    show(page, "Validation")
    steps.upload(page, "Upload Second cohort", second)
    count = len(altered(tables(seed=1, prefix="NEW", genes=genes)[0], genes))
    expect(page.locator("#patients tbody tr").first).to_contain_text(f"{count}/200")
    show(page, "Mutations")
    explorer.find_gene(page, genes[1])
    expect(caption(page)).to_contain_text(
        f"{genes[1]}: mutated in {len(altered(table, genes[1:2]))}"
    )


def test_a_run_with_its_alterations_needs_no_cohort_and_names_stay_text(page, server):
    run = driveways_run()
    explorer.open_explorer(page, server, server.add_run(run), "?tab=patients&module=1")
    expect(caption(page)).to_contain_text(f"Module 1: altered in {run.oncoprint(1).shape[1]} of")
    expect(page.locator("#patients-plot .ytick", has_text="<script>")).to_have_count(1)


def test_a_finding_keeps_its_name_and_a_consensus_finds_its_cohort(page, server):
    maf = SAMPLE_DATA / "mutations.maf"
    Workspace(server.workspace).files.add_path(maf)
    runs = [hotways.hotnet(SAMPLE_DATA / f"network_{k}.tsv", maf, permutations=40) for k in "ab"]
    explorer.open_explorer(page, server, server.add_run(runs[0]))
    explorer.cell(page, "findings", 0, "names").click()
    expect(page.locator("#card h2")).to_have_text("Finding 1")
    page.get_by_role("tab", name="Patients").click()
    expect(caption(page)).to_contain_text("Finding 1: altered in")

    explorer.open_explorer(page, server, server.add_run(hotways.consensus(runs)), "?tab=patients")
    expect(caption(page)).to_contain_text("Cluster 1: altered in")
