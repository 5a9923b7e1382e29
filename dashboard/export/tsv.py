"""A table as TSV, in which a spreadsheet finds no formula."""

import re
from typing import Any

import pandas as pd

from hotways.engine.runs.tsv import tsv_of

# At the start of a cell, and where a spreadsheet that also splits at , or ; would start one.
_FORMULA = re.compile(r"^(?=\s*[=+\-@])|(?<=[,;\t\r\n])\s?(?==)")


def tsv(table: pd.DataFrame) -> bytes:
    """Text that a spreadsheet would run gets an apostrophe before it, as OWASP advises."""
    return tsv_of(table, _guarded)


def as_cell(value: Any) -> Any:
    """Several genes become one text."""
    return ", ".join(map(str, value)) if isinstance(value, tuple | list) else value


def _guarded(value: Any) -> Any:
    value = as_cell(value)
    return _FORMULA.sub(r"\g<0>'", value) if isinstance(value, str) else value
