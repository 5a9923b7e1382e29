"""`hotways patients`"""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from hotways.dashboard.cli.options import AsJson, given, with_options
from hotways.dashboard.cli.terminal import reporting
from hotways.engine.patients.settings import PATIENT_OPTIONS

_SETS = "A run's folder, or a file of gene sets."
_TRACK = "A clinical column to draw in the OncoPrints, which shows each patient's value."
_IDS = "Also write patient_ids.tsv: who has each set altered, with the patients' own ids."


@with_options(*PATIENT_OPTIONS)
def command(
    context: typer.Context,
    sets: Annotated[Path, typer.Argument(metavar="RUN_OR_SETS", help=_SETS)],
    mutations: Annotated[Path, typer.Option(help="The cohort, such as a MAF.")],
    out: Annotated[Path, typer.Option(help="A new or empty folder for the tables.")],
    figures: Annotated[
        str | None, typer.Option(help="Also draw the first ten sets, as svg, pdf or png.")
    ] = None,
    track: Annotated[list[str] | None, typer.Option(help=_TRACK)] = None,
    ids: Annotated[bool, typer.Option("--ids", help=_IDS)] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the study that --out holds.")
    ] = False,
    as_json: AsJson = False,
    **options: Any,
) -> None:
    from hotways.dashboard.patients.folder import check
    from hotways.engine.patients.api import patients

    check(out.expanduser(), figures, track or (), overwrite)
    with reporting():
        study = patients(sets, mutations, **given(context, options))
        study.save(out, figures=figures, track=track or (), ids=ids, overwrite=overwrite)
    typer.echo(json.dumps(study.to_record(), indent=2) if as_json else repr(study))
    typer.echo(f"Saved in {out}.", err=True)
