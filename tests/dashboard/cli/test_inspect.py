import json

import pytest

from hotways.engine.readers import inspect_file

MAF = (
    "Hugo_Symbol\tTumor_Sample_Barcode\tVariant_Classification\n"
    "TTN\tP1\tSplice_Site\nA\tP1\tSplice_Site\nB\tP2\tSplice_Site\nC\tP3\tSilent\n"
)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "input.txt"


def test_json_counts_mutations_before_passengers_are_left_out(cli, file):
    file.write_text(MAF)
    status, out, _ = cli("inspect", file, "--json", "--max-mutations", 1)
    found = json.loads(out)
    assert (status, found["kind"], found["genes"], found["patients"]) == (0, "mutations", 3, 3)
    assert found["dropped"]["hypermutated patients"] == 1


def test_edges_are_counted_before_the_largest_component_is_taken(cli, file):
    file.write_text("A B\nB C\nX Y\nA A\n")
    status, out, _ = cli("inspect", file)
    assert status == 0
    assert "5 genes, 3 edges" in out
    assert "Dropped 1 self-loop." in out
    assert "largest connected part: 3 genes and 2 edges" in out
    assert json.loads(cli("inspect", file, "--as", "sets", "--json").out)["sets"] == 4


def test_a_needed_choice_is_reported_and_is_no_failure(cli, file):
    file.write_text("gene,up,change\nA,1,-2\nB,2,3\n")
    status, out, _ = cli("inspect", file, "--json")
    assert (status, json.loads(out)["genes"]) == (0, 2)
    assert json.loads(out)["choice"]["candidates"] == ["up", "change"]
    assert "--transform abs" in cli("inspect", file, "--score-column", "change").out


def test_an_inspection_has_what_a_page_shows(file):
    file.write_text("Title of the table\ngene,up,change\nA,1,-2\nB,2,3\n")
    found = inspect_file(file, score_column="change", transform="abs")
    assert found.columns == ["gene", "up", "change"]
    assert found.preview == [["A", "1", "-2"], ["B", "2", "3"]]
    assert (found.choice, found.data.values.tolist()) == (None, [2, 3])


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "is empty"), (b"\0\1\2", "not a text file"), (b"A 0\nB 0\n", "All scores are zero")],
)
def test_bad_input_ends_with_status_2(cli, file, content, cause):
    file.write_bytes(content)
    status, out, err = cli("inspect", file)
    assert (status, out) == (2, "")
    assert "input.txt" in err
    assert cause in err
