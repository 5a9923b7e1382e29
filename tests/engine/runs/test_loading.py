import html
import json
import shutil
from contextlib import suppress
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hotways
from hotways.engine.notes import of_kind

# Runs that were saved in format 1, on simulated data. Never change them.
STORED = Path(__file__).parent / "format_1"
# The same for format 2, from the sample data. results.json has what they gave when they were saved.
FORMAT_2 = STORED.with_name("format_2")
RESULTS = json.loads((FORMAT_2 / "results.json").read_bytes())
METHODS = ["hotnet", "driveways", "consensus"]
AWKWARD = ["<script>", "=SUM(1)", "$x^$", "A&B", "NA", "TP53β", "007", "1e5", 'a"b', "c,d", "#x"]


def holds(new, old):
    """A later format may add fields, and changes none."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize(
    "folder",
    [*(STORED / method for method in METHODS), *(FORMAT_2 / method for method in RESULTS)],
    ids=lambda folder: f"{folder.parent.name}/{folder.name}",
)
def test_a_stored_run_opens_whole(folder, tmp_path):
    run = hotways.load(folder)
    stored = json.loads((folder / "summary.json").read_text(encoding="utf-8"))
    assert folder.parent.name == f"format_{stored.pop('format')}"
    stored.pop("note_data", None)
    assert holds(run.summary.model_dump(mode="json"), stored)
    for file in folder.glob("*.tsv"):
        text = file.read_text(encoding="utf-8")
        table = run.tables[file.stem][text.partition("\n")[0].split("\t")]
        assert table.to_csv(sep="\t", index=False, lineterminator="\n") == text
    found = run.clusters()["gene"] if folder.name == "hotnet" else run.gene_sets.genes
    assert set(run.to_networkx()) >= set(found) != set()
    again = hotways.load(run.save(tmp_path))
    assert (again.summary.format, again.summary) == (2, run.summary)
    assert again.paragraph() == run.paragraph()


@pytest.mark.parametrize("method", RESULTS)
def test_format_2_gives_the_results_that_it_gave(method, tmp_path):
    run, expected = hotways.load(FORMAT_2 / method), RESULTS[method]
    found = {name: " ".join(genes) for name, genes in run.to_record()["gene_sets"].items()}
    assert list(found.values()) == list(expected["gene_sets"].values())
    assert " ".join(run.ranked_genes[:10]) == expected["first_genes"]
    assert len(run.background) == expected["background"]
    genes = pd.read_excel(hotways.export(run, tmp_path / "all.xlsx"), "genes")["gene"]
    assert set(genes) == set(run.gene_sets.genes)


def test_a_note_keeps_its_data_through_saving(tmp_path):
    run = hotways.hotnet(nx.path_graph("ABC"), {"A": 1, "B": 2}, permutations=0, beta=0.5)
    stored = json.loads((run.save(tmp_path) / "summary.json").read_text(encoding="utf-8"))
    assert stored["notes"] == run.summary.notes
    summary = hotways.load(tmp_path).summary
    assert summary.notes[-1].settings == {"delta"}
    assert of_kind(summary.inputs["scores"].notes, "scoring")


def test_a_format_1_hierarchy_cuts_as_it_was_saved():
    run = hotways.load(STORED / "hotnet")
    pd.testing.assert_frame_equal(run.clusters(), run.tables["clusters"])
    assert run.cut(run.summary.delta) == run.summary.test


def test_awkward_names_survive_saving(tmp_path):
    graph = nx.cycle_graph(AWKWARD, nx.DiGraph)
    scores = pd.DataFrame({"gene": AWKWARD, "score": range(1, 12), "note": AWKWARD[::-1]})
    run = hotways.hotnet(graph, scores, directed=True, permutations=9, min_size=2)
    again = hotways.load(run.save(tmp_path))
    assert set(again.clusters(1e-9)["gene"]) == set(AWKWARD)
    assert again.network.directed
    assert html.escape(again.summary.verdict) in again._repr_html_()
    assert "<script>" not in again._repr_html_()
    for name, table in run.tables.items():
        pd.testing.assert_frame_equal(
            again.tables[name], table, check_dtype=False, check_exact=True
        )


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("summary.json", lambda text: text.replace('"format": 1', '"format": 99'), "newer HotWays"),
        ("summary.json", lambda text: text[:200], "not a run's summary"),
        ("summary.json", lambda text: text.replace('"test"', '"x"'), "test in summary.json"),
        ("summary.json", lambda text: text.replace('r": 8', 'r": null', 1), "a result in"),
        ("hierarchy.tsv", lambda text: text[: text.rindex("\n", 0, -1) + 1], "should have"),
        ("network.tsv", lambda text: text[:-2], "cut short"),
        ("sizes.tsv", lambda text: text.replace("expected", "x"), "no column expected"),
        ("scores.tsv", None, "scores.tsv is missing"),
        ("summary.json", None, "not a finished run"),
    ],
)
def test_damage_is_named(tmp_path, file, damage, message):
    path = shutil.copytree(STORED / "hotnet", tmp_path / "run") / file
    if damage:
        path.write_text(damage(path.read_text(encoding="utf-8")), encoding="utf-8")
    else:
        path.unlink()
    with pytest.raises(hotways.InputError, match=message):
        hotways.load(path.parent)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(hotways.InputError, match="there is no such folder"):
        hotways.load(tmp_path / "typo")


FIELDS = st.sampled_from(
    [b"", b"-1", b"0", b"nan", b"inf", b"1e999", b"null", b"[]", b"{}", b'"', b'"x"', b"9" * 25]
)


@settings(max_examples=70)
@pytest.mark.parametrize("method", METHODS)
@given(data=st.data())
def test_any_damage_gives_a_run_or_our_error(method, tmp_path_factory, data):
    folder = shutil.copytree(STORED / method, tmp_path_factory.mktemp("fuzz") / "run")
    path = data.draw(st.sampled_from(sorted(folder.iterdir())))
    separator = b": " if path.suffix == ".json" else b"\t"
    lines = path.read_bytes().split(b"\n")
    row = data.draw(st.integers(0, len(lines) - 1))
    cells = lines[row].split(separator)
    column = data.draw(st.integers(0, len(cells) - 1))
    cells[column] = data.draw(FIELDS | st.binary(max_size=4)) + b"," * cells[column].endswith(b",")
    lines[row] = separator.join(cells)
    path.write_bytes(b"\n".join(lines))
    with suppress(hotways.InputError):
        run = hotways.load(folder)
        assert run.summary.verdict in repr(run)
        assert set(run.to_networkx()) >= set(run.gene_sets.genes)
