"""Writes a table as pandas' `to_csv` does, but several times as fast where values repeat."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

_NEEDS_QUOTES = re.compile(r'["\t\r\n]')
_ROWS_AT_ONCE = 50_000


def tsv_of(table: pd.DataFrame, prepare: Callable[[Any], Any] = lambda value: value) -> bytes:
    """`prepare` may change each heading and value first. A missing value is an empty field."""
    # An empty line would not be read back as a row.
    empty = '""' if table.shape[1] == 1 else ""

    def field(value: Any) -> str:
        if type(value) in (float, int):  # Numbers are most of the distinct values.
            return str(value) if value == value else empty
        value = prepare(value)
        text = "" if value is None or value is pd.NA or value != value else str(value)
        return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text or empty

    columns = [each_once(column, field) for _, column in table.items()]
    blocks = ["\t".join(map(field, table.columns)).encode()]
    for start in range(0, len(table), _ROWS_AT_ONCE):
        fields = (column[start : start + _ROWS_AT_ONCE].tolist() for column in columns)
        blocks.append("\n".join(map("\t".join, zip(*fields, strict=True))).encode())
    return b"\n".join([*blocks, b""])


def each_once(column: pd.Series, convert: Callable[[Any], object]) -> np.ndarray:
    """`convert` of every value, with one call for all the repeats of a value."""
    if column.dtype == object:
        # By identity, since a list has no hash, and True equals 1.
        codes, _ = pd.factorize(np.fromiter(map(id, column.to_numpy()), np.uintp, len(column)))
    elif column.dtype == np.float64:
        codes, _ = pd.factorize(column.to_numpy().view(np.int64))  # -0.0 equals 0.0.
    else:
        codes, _ = pd.factorize(column, use_na_sentinel=False)
    examples = np.empty(codes.max(initial=-1) + 1, np.intp)
    examples[codes] = np.arange(len(codes))
    distinct = column.take(examples)
    # As one of Python's floats, a float32 would gain digits.
    values = distinct.to_numpy() if column.dtype == np.float32 else distinct.tolist()
    return np.fromiter(map(convert, values), object, len(examples))[codes]
