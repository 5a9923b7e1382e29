"""The manual stays true."""

import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest
import typer

import hotways
from docs.generate import filled
from hotways.dashboard.cli import COMMANDS, build
from hotways.engine.registry import methods
from tests.engine.publisher import publishing

ROOT = Path(__file__).parents[1]
PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
}
TUTORIAL = PAGES[ROOT / "docs/guide/tutorial.md"]


@pytest.fixture
def catalogue(shared, tmp_path, monkeypatch):
    """The tutorial's entries, from a publisher on this machine."""
    entries = {
        "laml": {
            "mutations": "formats/tcga_laml.maf.gz",
            "clinical": "cohorts/tcga_laml_annot.tsv",
        },
        "hint-hi2012": {
            "network": "hotnet/hint+hi2012_edge_list",
            "index": "hotnet/hint+hi2012_index_gene",
        },
        "intact": {"network": "driveways/intAct_PPI.txt"},
        "reactome": {"sets": "formats/ReactomePathways.gmt"},
    }
    listed = {
        name: ({kind: shared / "data" / file for kind, file in files.items()}, {})
        for name, files in entries.items()
    }
    module = import_module("hotways.engine.catalogue.entries")
    monkeypatch.setattr(module, "data_folder", lambda: tmp_path / "downloads")
    with publishing(tmp_path / "published", listed):
        yield


def test_the_tutorial_runs_and_prints_what_it_says(cli, catalogue, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed = []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", TUTORIAL, re.S):
        if language == "sh":
            for line in block.replace("\\\n", "").splitlines():
                outcome = cli(*shlex.split(line)[1:])
                assert outcome.status == 0, outcome.err
        elif language == "text":
            assert outcome.out.startswith(block)
            printed.append(outcome.out)
        else:
            exec(block, {})
    [quoted] = re.findall(r"```text\n(.*?)```", PAGES[ROOT / "docs/guide/reading-hotnet.md"], re.S)
    assert printed[0].startswith(quoted)
    written = {path.name for path in Path("tutorial").iterdir() if path.is_file()}
    assert written == set(re.findall(r"tutorial/(\w+\.\w+)", TUTORIAL)) != set()


def flags_of(name):
    command = typer.main.get_command(build(name)).commands[name]
    leaves = getattr(command, "commands", {name: command}).values()
    options = (option for leaf in leaves for option in leaf.params)
    return {flag for option in options for flag in option.opts if flag[0] == "-"}


def test_the_generated_page_gives_each_command_its_own_options_and_no_other():
    page = filled("<!-- generated: commands -->\n<!-- end -->")
    sections = dict(re.findall(r"^##+ ([^\n]*)(.*?)(?=^#|\Z)", page, re.M | re.S))
    for name in COMMANDS:
        own = [text for title, text in sections.items() if title.split()[:2] == ["hotways", name]]
        shared = [sections[title] for title in re.findall(r"\[([\w ]+)\]\(#", "".join(own))]
        assert set(re.findall(r"^\| `(-[\w-]+)", "".join(own + shared), re.M)) == flags_of(name)


def test_the_manual_names_no_option_that_is_gone():
    known = {"--help", "--version"}.union(*map(flags_of, COMMANDS))
    ours = r"`(--[^`]*)`|^(?:\w*\$ )?(hotways .*)"
    for page, text in PAGES.items():
        if page.name != "performance.md":  # Its options are the benchmark's.
            code = " ".join(map("".join, re.findall(ours, text, re.M)))
            assert set(re.findall(r"--[\w-]*\w(?![\w-])", code)) <= known, page.name


@pytest.mark.parametrize("name", methods())
def test_every_file_and_column_of_a_run_is_in_the_reference(name):
    tables = methods()[name].run.TABLES
    names = {f"{table}.tsv" for table in tables}.union(*tables.values())
    assert names <= set(re.findall(r"`([\w.]+)`", PAGES[ROOT / "docs/reference/run-files.md"]))


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\(([\w/-]+\.md)", PAGES[ROOT / "README.md"])
    assert {ROOT / file for file in [*linked, "README.md"]} == set(PAGES)


def test_every_python_name_is_in_the_reference():
    assert [
        name
        for name in hotways.__all__
        if f"`{name}" not in PAGES[ROOT / "docs/reference/python.md"]
    ] == []


def test_links_lead_somewhere():
    broken = []
    for page, text in PAGES.items():
        for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.M)
            anchors = {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}
            if not target.exists() or (heading and heading not in anchors):
                broken.append(f"{page.name}: {file}#{heading}")
    assert broken == []
