"""Tables as TSV and xlsx, in which a spreadsheet finds no formula."""

import io
import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from hotways.dashboard.export.files import for_xml
from hotways.engine.errors import InputError

# At the start of a cell, and where a spreadsheet that also splits at , or ; would start one.
_FORMULA = re.compile(r"^(?=\s*[=+\-@])|(?<=[,;\t\r\n])\s?(?==)")
_MOST_ROWS, _LONGEST_CELL = 1_048_575, 32_767


def tsv(table: pd.DataFrame) -> bytes:
    """Text that a spreadsheet would run gets an apostrophe before it, as OWASP advises."""

    def guarded(value: Any) -> Any:
        value = listed(value)
        return _FORMULA.sub(r"\g<0>'", value) if isinstance(value, str) else value

    safe = table.apply(
        lambda column: column if pd.api.types.is_numeric_dtype(column) else column.map(guarded)
    )
    return safe.rename(columns=guarded).to_csv(sep="\t", index=False, lineterminator="\n").encode()


def xlsx(tables: Mapping[str, pd.DataFrame]) -> bytes:
    """A sheet for each table. Text is stored as text, exactly as it is."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    for name, table in tables.items():
        if len(table) > _MOST_ROWS:
            raise InputError(
                f"The {name} table has {len(table):,} rows, more than a sheet holds.",
                "Export it as TSV.",
            )
    book = Workbook(write_only=True)
    book.properties.creator = "HotWays"
    for name, table in tables.items():
        sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]]", " ", for_xml(name))[:31])
        sheet.freeze_panes = "A2"
        for k, (heading, column) in enumerate(table.head(50).items(), 1):
            longest = max(len(str(listed(value))) for value in [heading, *column])
            sheet.column_dimensions[get_column_letter(k)].width = min(60, max(10, longest + 2))
        header = [_text_cell(sheet, for_xml(str(heading))) for heading in table]
        for cell in header:
            cell.font = Font(bold=True)
        sheet.append(header)
        for row in table.astype(object).where(table.notna(), None).itertuples(index=False):
            sheet.append([_cell(sheet, listed(value)) for value in row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def listed(value: Any) -> Any:
    """A cell that holds several genes, as text."""
    return ", ".join(map(str, value)) if isinstance(value, tuple | list) else value


def _cell(sheet: Any, value: Any) -> Any:
    if not isinstance(value, str):
        return value
    text = for_xml(value if len(value) <= _LONGEST_CELL else value[: _LONGEST_CELL - 1] + "…")
    return _text_cell(sheet, text) if text.startswith(tuple("=+-@#")) else text


def _text_cell(sheet: Any, text: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, text)
    # The prefix keeps it text when the user edits the cell, too.
    cell.data_type, cell.quotePrefix = "s", True
    return cell
