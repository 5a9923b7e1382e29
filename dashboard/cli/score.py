"""`hotways score`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hotways.dashboard.cli.options import AsJson, with_options
from hotways.dashboard.cli.terminal import reporting
from hotways.engine.errors import InputError
from hotways.engine.provenance import counted
from hotways.engine.settings.gene_scores import GeneLengthOptions
from hotways.engine.settings.reading import MutationOptions

if TYPE_CHECKING:
    import pandas as pd

_MOST_SHOWN, _FEWEST_SHOWN = 40, 5


@with_options(MutationOptions, GeneLengthOptions)
def command(
    mutations: Annotated[Path, typer.Argument(metavar="MAF", help="A cohort's mutations.")],
    out: Annotated[
        Path | None, typer.Option(help="Save every gene's evidence, best first: tsv or xlsx.")
    ] = None,
    as_json: AsJson = False,
    **options: Any,
) -> None:
    from hotways.engine.selection.score import score

    if out:
        _check_destination(out, [mutations, *options.values()])
    with reporting():
        table = score(mutations, **options)
    notes = table.attrs.pop("notes")
    table = table.astype({"hotspot": "Int64", "length": "Int64"}).round({"log10_bayes_factor": 3})
    if out:
        _save(table, out)
        typer.echo(f"Saved {out}.", err=True)
    if as_json:
        drivers = table["gene"][table["driver"]].tolist()
        genes = json.loads(table.to_json(orient="records"))
        typer.echo(json.dumps({"drivers": drivers, "notes": notes, "genes": genes}))
    else:
        typer.echo(_report(table))


def _check_destination(out: Path, given: list[Any]) -> None:
    from hotways.dashboard.export.files import refuse_input

    if out.suffix.lower() not in (".tsv", ".txt", ".xlsx") or out.is_dir():
        raise InputError(
            "The evidence is saved as one table.", "End its name in .tsv or .xlsx.", str(out)
        )
    refuse_input(out, given)


def _save(table: "pd.DataFrame", out: Path) -> None:
    from hotways.dashboard.export.files import write_file
    from hotways.dashboard.export.tsv import tsv
    from hotways.dashboard.export.workbook import xlsx

    if out.suffix.lower() == ".xlsx":
        write_file(out, xlsx({"genes": table}))
    else:
        write_file(
            out, tsv(table.assign(driver=table["driver"].map({True: "true", False: "false"})))
        )


def _report(table: "pd.DataFrame") -> str:
    from hotways.engine.selection import reason_for

    drivers = int(table["driver"].sum())
    shown = table.head(min(max(drivers, _FEWEST_SHOWN), _MOST_SHOWN))
    width = max(map(len, shown["gene"]))
    return "\n".join(
        [
            f"{counted(drivers, 'drivers')} among {counted(len(table), 'genes')}. The strongest:",
            *(
                f"  {row['gene']:{width}}  {row['score']:.3f}  {reason_for(row)}"
                for row in shown.to_dict("records")
            ),
        ]
    )
