import csv
import io
import re
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from hotways import InputError, export
from hotways.dashboard.export import workbook
from hotways.dashboard.export.contents import tables_of
from hotways.dashboard.export.tsv import tsv
from hotways.dashboard.export.workbook import xlsx
from hotways.dashboard.figures.shown import show
from tests.dashboard.export.runs import (
    AWKWARD,
    known,
    pathways,
    read_tsv,
)

FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", " =1", "\t=1", "a;=1", "a,=1", "#N/A", "x\n=1"]


def groups_in(table):
    return [set(genes) for _, genes in table.groupby(table.columns[0])["gene"]]


def test_a_workbook_has_every_table_and_every_group(run, tmp_path):
    path = export(run, tmp_path / "a.xlsx", gene_sets=pathways(run), known=known(run))
    sheets = pd.read_excel(path, sheet_name=None, keep_default_na=False)
    assert list(sheets) == [*tables_of(show(run)), "about"]
    genes, groups = sheets["genes"], sheets[tables_of(show(run))[1]]
    assert groups_in(genes) == list(map(set, run.gene_sets.members))
    assert groups["genes"].tolist() == list(map(", ".join, run.gene_sets.members))
    assert groups["best_gene_set"][0] == pathways(run).names[0]
    assert set(genes["gene"][genes["known"]]) == set(known(run).genes)
    assert set(AWKWARD) <= set(sheets["positions"]["gene"])
    for edge in sheets["edges"].itertuples(index=False):
        assert {edge.gene_a, edge.gene_b} <= set(run.gene_sets.members[edge[0] - 1])
    cells = (cell for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row)
    assert {cell.data_type for cell in cells} <= {"s", "n", "b", "inlineStr"}


def test_one_cluster_or_module_can_be_asked_for(run, tmp_path):
    lines = export(run, tmp_path / "a.gmt", cluster=2).read_text("utf-8").splitlines()
    assert lines == ["\t".join([run.gene_sets.names[1], "na", *run.gene_sets.members[1]])]
    for table in tables_of(show(run))[:4]:
        path = export(run, tmp_path / "a.tsv", table=table, cluster=1, gene_sets=pathways(run))
        assert set(read_tsv(path).iloc[:, 0]) == {1}


def test_tsv_holds_no_formula_whatever_a_spreadsheet_splits_at():
    table = pd.DataFrame({"=name": FORMULAS, "list": [("a", "=1")] * 10, "number": -1.5})
    text = tsv(table).decode()
    assert not [cell for cell in re.split(r'[\t\n,;"]', text) if cell.strip().startswith("=")]
    rows = list(csv.reader(io.StringIO(text), delimiter="\t"))[1:]
    assert not [row for row in rows if row[0].strip()[0] in "=+-@"]
    assert [row[0].replace("'", "") for row in rows] == FORMULAS
    assert {row[2] for row in rows} == {"-1.5"}


def test_xlsx_holds_text_exactly_and_as_text():
    table = pd.DataFrame({"=name": [*FORMULAS, "a\x07", "G" * 40_000]})
    cells = openpyxl.load_workbook(io.BytesIO(xlsx({"a/b": table}))).active["A"]
    assert [cell.value for cell in cells] == ["=name", *FORMULAS, "a\ufffd", "G" * 32_766 + "…"]
    assert {cell.data_type for cell in cells} == {"s"}


def test_xlsx_keeps_what_xml_or_a_spreadsheet_would_read_as_something_else():
    texts = ["<b>&amp;", " padded ", "a\rb", "007", "TRUE", "_x0041_", "β😀"]
    content = io.BytesIO(xlsx({'<"&>': pd.DataFrame({"a": texts})}))
    assert [cell.value for cell in openpyxl.load_workbook(content)['<"&>']["A"][1:]] == texts
    assert b"_x005F_x0041_" in zipfile.ZipFile(content).read("xl/sharedStrings.xml")


def test_xlsx_holds_each_kind_of_value_in_its_place():
    kinds = {
        "float": ([0.1, np.nan, np.inf, 2.5e-300], [0.1, None, None, 2.5e-300]),
        "whole": (pd.array([1, None, -3, 10**12], "Int64"), [1, None, -3, 10**12]),
        "flag": ([True, False, True, True], [True, False, True, True]),
        "text": (["NA", None, "", "NA"], ["NA", None, None, "NA"]),
        "mixed": ([1, True, ("A", "B"), ["C"]], [1, True, "A, B", "C"]),
    }
    table = pd.DataFrame({name: given for name, (given, _) in kinds.items()})
    wide = pd.concat([table] * 6, axis=1)  # Past column Z.
    sheets = {"wide": wide, "empty": table.head(0), "nothing": pd.DataFrame()}
    book = openpyxl.load_workbook(io.BytesIO(xlsx(sheets)))
    columns = [[name, *expected] for name, (_, expected) in kinds.items()] * 6
    assert repr(list(map(list, book["wide"].iter_cols(values_only=True)))) == repr(columns)
    assert list(book["empty"].values) == [tuple(kinds)]
    assert book["wide"].freeze_panes == "A2" and book["wide"]["AD1"].font.bold


def test_a_table_too_long_for_a_sheet_goes_on_in_the_next(monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_ROWS", 5)
    monkeypatch.setattr(workbook, "_CELLS_AT_ONCE", 4)
    table = pd.DataFrame({"number": range(11), "gene": list("ABCABCABCAB")})
    sheets = pd.read_excel(io.BytesIO(xlsx({"edges": table, "last": table[:5]})), sheet_name=None)
    assert list(sheets) == ["edges", "edges 2", "edges 3", "last"]
    pd.testing.assert_frame_equal(pd.concat([*sheets.values()][:3], ignore_index=True), table)


@pytest.mark.parametrize("shape", [(4_000_001, 10), (1, 16_385)])
def test_a_table_too_large_for_a_workbook_is_refused(shape):
    with pytest.raises(InputError, match="TSV"):
        xlsx({"edges": pd.DataFrame(np.zeros(shape, bool), copy=False)})
