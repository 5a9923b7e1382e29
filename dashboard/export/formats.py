"""Makes the file that was ordered from what is shown. All three doors come here."""

import io
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pandas as pd

from hotways.dashboard.export import networks, tables
from hotways.dashboard.export.choices import FIGURE_FORMATS, Order
from hotways.dashboard.export.contents import all_tables, drawer_of, is_private, table_of
from hotways.dashboard.export.files import File
from hotways.dashboard.export.tsv import tsv
from hotways.dashboard.export.workbook import xlsx
from hotways.dashboard.figures.shown import AnyShown, selection_views
from hotways.engine.runs.run import Run


def file_of(
    shown: AnyShown, order: Order, progress: Callable[[str], None] = lambda _: None
) -> File:
    """`progress` hears of each step of the slow formats."""
    whole_run = order.format == "zip" and bool(shown.run.PRIVATE)
    private = whole_run or is_private(shown, order.figure, order.table)
    return _made(shown, order, progress)._replace(private=private)


def _made(shown: AnyShown, order: Order, progress: Callable[[str], None]) -> File:
    if order.format in FIGURE_FORMATS:
        from hotways.dashboard.export.paper import figure_file

        return figure_file(drawer_of(shown, order.figure), order.format, order.width)
    match order.format:
        case "tsv":
            notes = shown.scene.notes if order.table == "positions" else []
            return File(tsv(table_of(shown, order.table)), notes)
        case "xlsx" if order.table:
            return File(xlsx({order.table: table_of(shown, order.table)}))
        case "xlsx":
            progress("Making the tables")
            sheets = all_tables(shown) | {"about": _about(shown)}
            progress(f"Writing {len(sheets)} sheets")
            return File(xlsx(sheets))
        case "gmt":
            return File(tables.gmt(shown))
        case "html":
            from hotways.dashboard.export.report import report

            hidden = {name for view in selection_views() for name in view.PRIVATE_OPTIONS}
            options = {name: value for name, value in shown.options.items() if name not in hidden}
            return File(report(replace(shown, options=options), progress).encode())
        case "zip":
            progress("Packing the run")
            return File(_zipped(shown.result, shown.title))
    return _network(shown, order.format)


def _network(shown: AnyShown, file_format: str) -> File:
    scene = shown.drawn_scene()
    description = " ".join([shown.verdict, *scene.notes])
    notes = [f"{note} The genes and edges tables hold them all." for note in scene.notes]
    if file_format == "sif":
        return File(networks.sif(scene), notes)
    write = networks.cx2 if file_format == "cx2" else networks.graphml
    return File(write(scene, shown.title, description), notes)


def _about(shown: AnyShown) -> pd.DataFrame:
    facts = [("run", shown.title), ("result", shown.verdict)]
    facts += [("matched", note) for note in shown.annotations.matches]
    facts += [("positions", note) for note in shown.scene.notes]
    return pd.DataFrame([*facts, ("version", shown.run.summary.version)], columns=["item", "value"])


def _zipped(run: Run, title: str) -> bytes:
    """The run's own files under its present name, and nothing else that is in its folder."""
    run = type(run)(run.summary.model_copy(update={"name": title}), run.tables)
    content = io.BytesIO()
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(content, "w") as archive:
        for path in sorted(run.save(Path(scratch, "run")).iterdir()):
            member = zipfile.ZipInfo(path.name)
            archive.writestr(member, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()
