"""`hotways.export`, which the command calls too, and `Run.plot`."""

import logging
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from hotways.dashboard.export.choices import Order
from hotways.dashboard.export.files import refuse_input, write_file
from hotways.dashboard.export.options import OPTIONS, shown_with
from hotways.engine.errors import InputError
from hotways.engine.evaluation.comparison import Evaluation
from hotways.engine.runs.loading import load
from hotways.engine.runs.run import Run
from hotways.engine.settings import takes

if TYPE_CHECKING:
    from matplotlib.figure import Figure

HELP = {
    "run": "A run, or its folder.",
    "path": "The file. Its extension is the format: svg pdf png cx2 graphml sif tsv xlsx gmt html "
    "zip.",
    "figure": "Which figure: network (the default), enrichment, or one of the method's own. "
    "A wrong name lists them all.",
    "table": "Which table: genes (the default), clusters or modules, edges, enrichment, positions, "
    "or one of the method's own. A wrong name lists them all.",
    "width": "A figure's width: single (89 mm) or double (183 mm).",
}


@takes(*OPTIONS, explain=HELP)
def export(
    run: Run | Evaluation | str | os.PathLike[str],
    path: str | os.PathLike[str],
    *,
    figure: str | None = None,
    table: str | None = None,
    width: Literal["single", "double"] = "double",
    **options: Any,
) -> Path:
    """Write a figure, network, table or report of a run, and return the path.

    The extension gives the format: .svg, .pdf or .png for a `figure`; .cx2, .graphml or .sif for
    the network; .tsv for a `table` and .xlsx for all; .gmt for gene sets; .html for the report;
    .zip for the whole run.

    What `evaluate` returned can be exported too, with `figure`, `table` and `width`.
    """
    if isinstance(run, Evaluation):
        from hotways.dashboard.export.comparison import export_comparison

        if any(option is not None for option in options.values()):
            raise InputError("An evaluation is exported with figure, table and width only.")
        return export_comparison(run, path, figure=figure, table=table, width=width)

    from hotways.dashboard.export.formats import file_of

    path = Path(path).expanduser()
    order = Order(path.suffix.lower().removeprefix("."), figure, table, width)
    refuse_input(path, options.values())
    shown = shown_with(run if isinstance(run, Run) else load(run), options)
    file = file_of(shown, order)
    write_file(path, file.content, file.private)
    _say([*shown.annotations.matches, *file.notes])
    return path


@takes(*OPTIONS, explain={name: HELP[name] for name in ("run", "figure", "width")})
def plot(
    run: Run | str | os.PathLike[str],
    figure: str | None = None,
    *,
    width: Literal["single", "double"] = "double",
    **options: Any,
) -> "Figure":
    """Any paper figure of a run, as a matplotlib figure that a notebook shows."""
    from hotways.dashboard.export.contents import drawer_of
    from hotways.dashboard.export.paper import drawn

    order = Order("png", figure, width=width)
    shown = shown_with(run if isinstance(run, Run) else load(run), options)
    paper = drawn(drawer_of(shown, order.figure), order.width)
    _say([*shown.annotations.matches, *paper.notes])
    return paper.figure


def _say(notes: Iterable[str]) -> None:
    for note in notes:
        logging.getLogger("hotways").warning("%s", note)
