import numpy as np
import pandas as pd
import pytest

from hotways.engine.runs import tsv

TEXTS = ["NA", "", None, 'a"b', "a\tb", "a\nb", " a ", "β", "1.0"]
FLOATS = [0.0, -0.0, np.nan, np.inf, 0.1, 1 / 3, 1e-5, 1e-300, 1e15, 1e16, 123456789.125]
COLUMNS = {
    "text": pd.array(TEXTS, "str"),
    'odd\t"name': pd.array([*TEXTS, 1, True, 1.0, np.nan, pd.NA, ("A", "B"), ["A"]], object),
    "float64": np.array(FLOATS),
    "float32": np.array([0.1, np.nan, 1e-5, 3], np.float32),
    "int": np.array([0, -1, 2**60]),
    "nullable": pd.array([1, None], "Int64"),
    "bool": np.array([True, False]),
    "category": pd.Categorical(["b", None, "a"]),
}


def by_pandas(table):
    return table.to_csv(sep="\t", index=False, lineterminator="\n").encode()


@pytest.mark.parametrize("rows", [0, 1, 200])
def test_the_bytes_are_those_that_pandas_writes(rows, monkeypatch):
    monkeypatch.setattr(tsv, "_ROWS_AT_ONCE", 64)
    rng = np.random.default_rng(rows)
    drawn = {name: own[rng.integers(len(own), size=rows)] for name, own in COLUMNS.items()}
    table = pd.DataFrame(drawn, index=rng.permutation(rows))
    for columns in [list(table), *([name] for name in table)]:
        assert tsv.tsv_of(table[columns]) == by_pandas(table[columns])


def test_a_carriage_return_does_not_end_a_row():
    assert tsv.tsv_of(pd.DataFrame({"a": ["x\ry"], "b": 1})) == b'a\tb\n"x\ry"\t1\n'
