"""A comparison's figures and tables as files. All three doors come here."""

import hashlib
import os
from functools import partial
from pathlib import Path

import pandas as pd

from hotways.dashboard.export.choices import FIGURE_FORMATS, Order
from hotways.dashboard.export.files import File, overwriting_input, write_file
from hotways.dashboard.export.tsv import tsv
from hotways.dashboard.export.workbook import xlsx
from hotways.dashboard.figures.comparison import Compared
from hotways.dashboard.figures.comparison_plots import PLOTS
from hotways.engine.errors import InputError
from hotways.engine.evaluation.comparison import Evaluation
from hotways.engine.notes import Note

# Each table's label, and the plot without which it has nothing to say.
TABLES = {
    "measures": ("Measures", None),
    "genes": ("Genes", None),
    "shared": ("Shared genes", "shared"),
    "roc": ("ROC curves", "roc"),
    "matches": ("Matched pathways", "mmr"),
    "modules": ("Modules", None),
    "overlaps": ("Module overlaps", "overlaps"),
    "sweep": ("Measures at equal sizes", None),
}


def export_comparison(
    evaluation: Evaluation,
    path: str | os.PathLike[str],
    *,
    figure: str | None = None,
    table: str | None = None,
    width: str = "double",
) -> Path:
    """Write a figure (.svg, .pdf, .png), a table (.tsv) or all tables (.xlsx) of an evaluation."""
    path = Path(path).expanduser()
    order = order_for(path, figure, table, width)
    _refuse_input(path, evaluation)
    write_file(path, comparison_file(Compared(evaluation), order).content)
    return path


def order_for(path: Path, figure: str | None, table: str | None, width: str) -> Order:
    """Checks all that can be checked before the evaluation is made."""
    _check_names(file_format := path.suffix.lower().removeprefix("."), figure, table)
    return Order(file_format, figure, table, width)


def comparison_file(comparison: Compared, order: Order) -> File:
    _check_names(order.format, order.figure, order.table)
    if order.format in FIGURE_FORMATS:
        from hotways.dashboard.export.comparison_figure import draw_chart
        from hotways.dashboard.export.paper import figure_file

        name = order.figure or next(iter(figures_of(comparison)))
        _require(comparison, name, f"The figure {name}")
        draw = partial(draw_chart, PLOTS[name].chart(comparison))
        return figure_file(draw, order.format, order.width)
    if order.format == "tsv":
        return File(tsv(_table(comparison, order.table or "measures")))
    names = [order.table] if order.table else tables_of(comparison)
    notes = pd.DataFrame({"note": comparison.evaluation.notes})
    sheets = {name: _table(comparison, name) for name in names}
    return File(xlsx(sheets | {"notes": notes}))


def figures_of(comparison: Compared) -> dict[str, str]:
    """The figures that the references allow, each with its label. The first is the default."""
    return {name: plot.title for name, plot in PLOTS.items() if plot.is_possible(comparison)}


def tables_of(comparison: Compared) -> dict[str, str]:
    plots = {None, *figures_of(comparison)}
    return {name: label for name, (label, plot) in TABLES.items() if plot in plots}


def _table(comparison: Compared, name: str) -> pd.DataFrame:
    if plot := TABLES[name][1]:
        _require(comparison, plot, f"The table {name}")
    match name:
        case "measures":
            return comparison.evaluation.table
        case "shared":
            return comparison.evaluation.intersections()
        case "sweep":
            return comparison.sweep
    return getattr(comparison.evaluation, name)


def _require(comparison: Compared, plot: str, what: str) -> None:
    if not PLOTS[plot].is_possible(comparison):
        raise InputError(Note(f"{what} needs ", PLOTS[plot].needs, "."))


def _check_names(file_format: str, figure: str | None, table: str | None) -> None:
    if file_format not in (*FIGURE_FORMATS, "tsv", "xlsx"):
        raise InputError(
            "A comparison cannot be saved in this format.",
            "End the file's name in .svg, .pdf, .png, .tsv or .xlsx.",
        )
    for kind, name, names in ("figure", figure, PLOTS), ("table", table, TABLES):
        if name and name not in names:
            raise InputError(f"There is no {kind} {name!r}.", f"Choose from {', '.join(names)}.")


def _refuse_input(path: Path, evaluation: Evaluation) -> None:
    """An evaluation keeps no paths, so its inputs are known by their content."""
    digests = {one.sha256 for given in evaluation.inputs for one in (given, *given.companions)}
    if os.path.isfile(path) and os.access(path, os.R_OK):  # noqa: PTH113 (it never raises)
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() in digests:
                raise overwriting_input(path)
