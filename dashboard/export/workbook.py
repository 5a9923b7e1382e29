"""Tables as an xlsx workbook, in which text stays text.

Spreadsheet libraries work cell by cell, and the quickest takes six seconds for a million rows of
enrichment. Here each distinct value of a column becomes XML once, and rows are joined from those.
"""

import io
import math
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from hotways.dashboard.export.files import for_xml
from hotways.dashboard.export.tsv import as_cell
from hotways.engine.errors import InputError
from hotways.engine.runs.tsv import each_once

# Excel's limits. One more row holds the headings.
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_575, 16_384, 32_767
# This keeps a sheet's XML under 2 GB, past which not every program opens the zip file.
_MOST_CELLS = 40_000_000
_CELLS_AT_ONCE = 50_000
_HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATIONSHIPS = f"{_SCHEMAS}/officeDocument/2006/relationships"
# Positions among the `cellXfs` below. `quotePrefix` keeps a cell text when the user edits it, too.
_PLAIN, _QUOTED, _HEADING = 0, 1, 2
_STYLES = f"""<styleSheet xmlns="{_MAIN}">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" quotePrefix="1" applyFont="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""
_FROZEN_HEADINGS = (
    '<sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    "</sheetView></sheetViews>"
)


def xlsx(tables: Mapping[str, pd.DataFrame]) -> bytes:
    """A sheet for each table. One that is too long for a sheet goes on in "NAME 2", and so on."""
    sheets = dict(sheet for name, table in tables.items() for sheet in _split(name, table))
    parts = {f"worksheets/sheet{k}.xml": "worksheet" for k in range(1, len(sheets) + 1)}
    # A workbook stores each text once, and its cells give that text's number.
    texts: dict[str, int] = {}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, xml in _contents(sheets, parts).items():
            _write(archive, name, [xml.encode()])
        for name, table in zip(parts, sheets.values(), strict=True):
            _write(archive, f"xl/{name}", _sheet(table, texts))
        _write(archive, "xl/styles.xml", [_STYLES.encode()])
        _write(archive, "xl/sharedStrings.xml", [_shared(texts).encode()])
    return content.getvalue()


def _split(name: str, table: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    if table.size > _MOST_CELLS or table.shape[1] > _MOST_COLUMNS:
        raise InputError(
            f"The {name} table has {len(table):,} rows of {table.shape[1]:,} columns, which is "
            "too large for a workbook.",
            "Export it as TSV.",
        )
    table = table if table.shape[1] else pd.DataFrame(columns=[""])  # A sheet needs a column.
    name = re.sub(r"[\\/*?:\[\]]", " ", for_xml(name))
    for number, start in enumerate(range(0, max(1, len(table)), _MOST_ROWS), 1):
        ending = f" {number}" if start else ""
        yield name[: 31 - len(ending)] + ending, table.iloc[start : start + _MOST_ROWS]


def _contents(names: Iterable[str], sheet_parts: Mapping[str, str]) -> dict[str, str]:
    """The files that say what the workbook holds."""
    parts = {**sheet_parts, "styles.xml": "styles", "sharedStrings.xml": "sharedStrings"}
    types = "".join(
        f'<Override PartName="/xl/{name}" ContentType="application/'
        f'vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>'
        for name, kind in {"workbook.xml": "sheet.main", **parts}.items()
    )
    sheets = "".join(
        f'<sheet name="{escape(name)}" sheetId="{k}" r:id="rId{k}"/>'
        for k, name in enumerate(names, 1)
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": _relationships({"xl/workbook.xml": "officeDocument"}),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONSHIPS}">'
        f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": _relationships(parts),
    }


def _relationships(parts: Mapping[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="rId{k}" Type="{_RELATIONSHIPS}/{kind}" Target="{name}"/>'
        for k, (name, kind) in enumerate(parts.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def _sheet(table: pd.DataFrame, texts: dict[str, int]) -> Iterator[bytes]:
    letters = list(map(_letters, range(table.shape[1])))
    widths = "".join(
        f'<col min="{k}" max="{k}" width="{_width(heading, column)}" customWidth="1"/>'
        for k, (heading, column) in enumerate(table.head(50).items(), 1)
    )
    headings = "".join(
        f'<c r="{letter}1"{_text_cell(str(heading), _HEADING, texts)}'
        for letter, heading in zip(letters, table, strict=True)
    )
    yield (
        f'<worksheet xmlns="{_MAIN}"><dimension ref="A1:{letters[-1]}{len(table) + 1}"/>'
        f'{_FROZEN_HEADINGS}<cols>{widths}</cols><sheetData><row r="1">{headings}</row>'
    ).encode()
    # A cell's address, such as B7, ends in the number of its row. So each piece runs from one
    # address to the next, and the number joins a row's pieces.
    followers = [*(f'<c r="{letter}' for letter in letters[1:]), "</row>"]

    def piece(after: str, value: Any) -> bytes:
        return f'"{_cell(value, texts)}{after}'.encode()

    columns = [
        each_once(column, partial(piece, after))
        for (_, column), after in zip(table.items(), followers, strict=True)
    ]
    step = _CELLS_AT_ONCE // len(columns)
    for start in range(0, len(table), step):
        cells = [column[start : start + step].tolist() for column in columns]
        count = len(cells[0])
        rows = zip([b'<row r="'] * count, [b'"><c r="A'] * count, *cells, strict=True)
        yield b"".join([(b"%d" % number).join(row) for number, row in enumerate(rows, start + 2)])
    yield b"</sheetData></worksheet>"


def _cell(value: Any, texts: dict[str, int]) -> str:
    """A cell's XML from its address on."""
    if isinstance(value, bool | np.bool_):
        return f' t="b"><v>{int(value)}</v></c>'
    if isinstance(value, int | float | np.number):
        return f"><v>{value:.16g}</v></c>" if math.isfinite(value) else "/>"
    if pd.isna(value := as_cell(value)) or not (text := str(value)):
        return "/>"
    return _text_cell(text, _QUOTED if text[0] in "=+-@#" else _PLAIN, texts)


def _text_cell(text: str, style: int, texts: dict[str, int]) -> str:
    styled = f' s="{style}"' if style else ""
    return f'{styled} t="s"><v>{texts.setdefault(text, len(texts))}</v></c>'


def _shared(texts: Iterable[str]) -> str:
    cut = (t if len(t) <= _LONGEST_CELL else t[: _LONGEST_CELL - 1] + "…" for t in texts)
    items = "".join(f'<si><t xml:space="preserve">{escape(text, False)}</t></si>' for text in cut)
    # A spreadsheet would read _x0041_ as A, and an XML parser a carriage return as a line feed.
    items = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", for_xml(items)).replace("\r", "&#13;")
    return f'<sst xmlns="{_MAIN}">{items}</sst>'


def _width(heading: object, column: pd.Series) -> int:
    longest = max(len(str(as_cell(value))) for value in [heading, *column])
    return min(60, max(10, longest + 2))


def _letters(position: int) -> str:
    """A for 0, and AA for 26."""
    before, last = divmod(position, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)


def _write(archive: zipfile.ZipFile, name: str, pieces: Iterable[bytes]) -> None:
    with archive.open(name, "w") as file:
        file.write(_HEAD.encode())
        for piece in pieces:
            file.write(piece)
