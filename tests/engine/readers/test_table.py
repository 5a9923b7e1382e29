"""A table gives the same result however it was saved."""

import bz2
import datetime
import gzip
import io
import lzma
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hotways.engine.readers import guess_kind, read_network, read_scores
from hotways.engine.readers.tables.columns import interned_categories
from hotways.engine.readers.tables.content import Content
from hotways.engine.readers.tables.splitting import gather, lines_of, split_block, split_rows
from hotways.engine.readers.tables.table import Table
from tests.engine.readers.plain import edges_of, notes_of, refusal, scores_of

CLEAN = "gene→score\nTP53→1250.5\nNA→2\nKRAS→0.25\nEGFR→3\n"
BARE = CLEAN.partition("\n")[2]
SCORES = {"TP53": 1250.5, "NA": 2, "KRAS": 0.25, "EGFR": 3}
SAVED = {
    "clean": CLEAN,
    "no header": BARE,
    "commas": CLEAN.replace("→", ","),
    "semicolons and decimal commas": CLEAN.replace("→", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(".", ","),
    "spaces and decimal commas": BARE.replace("→", " ").replace(".", ","),
    "aligned": CLEAN.replace("→", "    "),
    "space after comma": CLEAN.replace("→", ", "),
    "crlf and mark": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "empty rows": CLEAN.replace("\n", "\n→\n  \n\n"),
    "trailing separators": CLEAN.replace("→", ",").replace("\n", ",,\n"),
    "empty first column": "".join(f"→{line}\n" for line in CLEAN.splitlines()),
    "title": "Table S1, final scores\n" + CLEAN,
    "title without header": "Table S1\n\n" + BARE,
    "title over spaces": "Scores of the cohort\n" + CLEAN.replace("→", " "),
    "title like a header": "Gene scores\n" + CLEAN.replace("score", "strength").replace("→", " "),
    "title like a row": "Gene scores, 2024\n" + CLEAN.replace("→", ","),
    "export details": "Exported:→2024-01-01\nRows:→4\n\n" + CLEAN,
    "comments": '# a "comment\n' + CLEAN.replace("NA→", '# another "one\nNA→'),
    "commented header": "#" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace("→", ";"),
    "capitals": CLEAN.upper(),
    "quoted": "".join('"' + line.replace("→", '","') + '"\n' for line in CLEAN.splitlines()),
    "exponents": CLEAN.replace("0.25", "2.5E-01"),
    "thousands": CLEAN.replace("1250.5", "1,250.5"),
    "thousands points": CLEAN.replace(".", ",").replace("1250", "1.250"),
    "thousands spaces": CLEAN.replace("1250", "1\u00a0250"),
    "padded names": CLEAN.replace("TP53", " TP53\u00a0"),
    "total": CLEAN + "Total→1255.75\n",
    "joined files": CLEAN.replace("KRAS", "gene→score\nKRAS"),
    "columns swapped": "".join("→".join(r.split("→")[::-1]) + "\n" for r in CLEAN.splitlines()),
    "row numbers": ",gene,score\n0,TP53,1250.5\n1,NA,2\n2,KRAS,0.25\n3,EGFR,3\n",
    "R's row names": '"score"\n"TP53" 1250.5\n"NA" 2\n"KRAS" 0.25\n"EGFR" 3\n',
    "line break in a note": 'gene,score,note\nTP53,1250.5,"a\nb"\nNA,2,\nKRAS,.25,\nEGFR,3,\n',
    "latin-1 note": b"gene,score,note\nTP53,1250.5,\xe9\nNA,2,a\nKRAS,.25,b\nEGFR,3,c\n",
    "Unicode Text": CLEAN.replace("→", "\t").replace("\n", "\r\n").encode("utf-16"),
    "bzip2": bz2.compress(CLEAN.replace("→", "\t").encode()),
    "xz": lzma.compress(CLEAN.replace("→", "\t").encode()),
    "gzip": gzip.compress(CLEAN.replace("→", "\t").encode()),
}


@pytest.mark.parametrize("how", SAVED)
def test_every_way_of_saving_gives_the_same_scores(write, how):
    path = write(SAVED[how])
    assert scores_of(read_scores(path)) == SCORES
    assert guess_kind(path) == "scores"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def archive(**files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as packed:
        for name, text in files.items():
            packed.writestr(name, text)
    return saved.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_workbook_is_read_from_its_sheet_of_data(write, pack):
    data = [["Table 1"], [], ["gene", "score"], *SCORES.items(), [datetime.date(2020, 9, 4), 1]]
    saved = workbook(About=[["Made by our lab"], ["See next sheet"]], Data=data)
    scores = read_scores(write(pack(saved), "scores.xlsx"))
    assert scores_of(scores) == SCORES | {"4-Sep": 1}
    assert "sheet “Data”" in notes_of(scores)
    assert "into dates: 4-Sep" in notes_of(scores)


def test_a_zip_of_one_file_is_that_file(write):
    assert edges_of(read_network(write(archive(a="A B\n")))) == {("A", "B")}


@pytest.mark.parametrize(
    ("content", "cause", "line"),
    [
        ("", "empty", None),
        ("\n# only a comment\n", "empty", None),
        ("gene→score\n", "no row below", None),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file", None),
        (b"A\t1\nG\x81ne\t2\n", "not in the encoding utf-8", 2),
        (gzip.compress(CLEAN.encode() * 50)[:-12], "cut short", None),
        (archive(a="A 1", b="B 2"), "holds 2 files", None),
        (archive(**{"[Content_Types].xml": "<"}), "xlsx workbook", None),
        ("<!DOCTYPE html><html>Sign in</html>", "web page", None),
        ("Title\n\n" + CLEAN + "\nMYC→high\n", "“high” in score is not a number", 9),
        (CLEAN.replace("NA→", '"NA→'), "quotation mark", 3),
        ("gene→score\nA→1,250\nB→3\n", "decimal mark or a thousands", 2),
        ("gene,score\nA,1\nB,2\nC,0,5\n", "more cells than the header", 4),
        ("Gene Symbol score\nA 1\nB 2\n", "more words", 1),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_line(write, content, cause, line):
    assert refusal(read_scores, write(content), cause, line).file == "input.txt"


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    refusal(read_scores, tmp_path / "absent", "no such file")
    refusal(read_network, tmp_path, "a folder or a pipe")


def test_line_numbers_hold_across_blocks_and_line_breaks_in_cells(write, monkeypatch):
    monkeypatch.setattr(Content.blocks, "__defaults__", (64,))
    rows = [f"G{n},{n},x" for n in range(300)]
    rows[100] = 'G100,100,"two\nlines"'
    table = Table(Content("input.txt", write("gene,score,note\n" + "\n".join(rows))))
    genes = table.read({"gene": 0})["gene"]
    assert genes.tolist() == [f"G{n}" for n in range(300)]
    assert genes.index.tolist() == [*range(2, 103), *range(104, 303)]


@given(
    st.sampled_from("\t,; "),
    st.lists(st.lists(st.sampled_from(["A", "", " b", '"c,d"', 'e"f', "NA", "1.0"]), max_size=5)),
)
def test_pandas_and_csv_split_alike(separator, rows):
    block = "".join(separator.join(row) + "\n" for row in [["long" * 50] * 3, *rows])
    slow = next(gather(split_rows(lines_of(block), separator, Content("x")), [0, 2]))
    fast = split_block(block, separator, [0, 2])
    assert fast.iloc[slow.index - 1].to_numpy().tolist() == slow.to_numpy().tolist()


def test_equal_texts_are_one_category_even_as_different_objects():
    texts = np.array(["TP53", "KRAS", "".join(["TP", "53"]), "KRAS"], object)
    column = interned_categories(texts)
    assert (column.categories.tolist(), column.codes.tolist()) == (["TP53", "KRAS"], [0, 1, 0, 1])
