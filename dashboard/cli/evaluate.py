"""`hotways evaluate`"""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from hotways.dashboard.cli.options import AsJson, with_options
from hotways.dashboard.cli.terminal import reporting
from hotways.engine.errors import InputError
from hotways.engine.evaluation.settings import EVALUATION_OPTIONS

_FIGURE = (
    "Which figure --out gets: gain, roc, shared, precision, degree, mmr, mmr-q, mmr-go, odmss, "
    "sizes, overlaps, sweep or sweep-mmr. The default is the first that the references allow."
)
_TABLE = (
    "Which table --out gets: measures (the default), genes, shared, roc, matches, modules, "
    "overlaps or sweep."
)
_WIDTH = "A figure's width: single (89 mm) or double (183 mm)."
_OBO = "The Gene Ontology's OBO file, which a GAF needs."
_NETWORK = (
    "The network, for degrees and for the baselines of other tools' results (default: a run's)."
)
_SCORES = (
    "Gene scores, for candidate genes and for the baselines of results that have no scores "
    "(default: a run's)."
)
_MUTATIONS = "The cohort, for ODMSS (default: a DriveWays run's)."


@with_options(*EVALUATION_OPTIONS)
def command(
    results: Annotated[
        list[Path],
        typer.Argument(metavar="RUN_OR_MODULE_FILE...", help="Run folders or other tools' files."),
    ],
    pathways: Annotated[Path | None, typer.Option(help="Reference pathways.")] = None,
    known: Annotated[Path | None, typer.Option(help="A list of known cancer genes.")] = None,
    go: Annotated[Path | None, typer.Option(help="A GAF, or genes and their GO terms.")] = None,
    obo: Annotated[Path | None, typer.Option(help=_OBO)] = None,
    background: Annotated[
        Path | None, typer.Option(help="The genes that could have been found (default: the runs').")
    ] = None,
    network: Annotated[Path | None, typer.Option(help=_NETWORK)] = None,
    scores: Annotated[Path | None, typer.Option(help=_SCORES)] = None,
    mutations: Annotated[Path | None, typer.Option(help=_MUTATIONS)] = None,
    out: Annotated[
        Path | None, typer.Option(help="Also save a figure or tables: svg, pdf, png, tsv, xlsx.")
    ] = None,
    figure: Annotated[str | None, typer.Option(help=_FIGURE)] = None,
    table: Annotated[str | None, typer.Option(help=_TABLE)] = None,
    width: Annotated[str, typer.Option(help=_WIDTH)] = "double",
    as_json: AsJson = False,
    **options: Any,
) -> None:
    from hotways.engine.evaluation.evaluate import evaluate

    if out:
        from hotways.dashboard.export.comparison import export_comparison, order_for

        order_for(out, figure, table, width)
    elif figure or table:
        raise InputError("--figure and --table need --out, the file to write.")
    with reporting():
        evaluation = evaluate(
            results,
            pathways=pathways,
            known=known,
            go=go,
            obo=obo,
            background=background,
            network=network,
            scores=scores,
            mutations=mutations,
            **options,
        )
    if out:
        export_comparison(evaluation, out, figure=figure, table=table, width=width)
        typer.echo(f"Saved {out}.", err=True)
    typer.echo(json.dumps(evaluation.to_records(), indent=2) if as_json else repr(evaluation))
