"""The command of any method, made from its declaration."""

import inspect
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hotways.dashboard.cli.options import AsJson, OutFolder, Overwrite, given, with_options
from hotways.dashboard.cli.terminal import reporting
from hotways.engine.catalogue.names import suggestion
from hotways.engine.errors import InputError
from hotways.engine.notes import flag
from hotways.engine.registry import Input, Method
from hotways.engine.runs.folder import check_destination

if TYPE_CHECKING:
    from hotways.engine.data import GeneSets
    from hotways.engine.runs.run import Run

_GENE_SETS = "Pathways, to print the one that best describes each of the first results."
_MOST_LABELLED = 10


def command_of(method: Method) -> Callable[..., None]:
    def command(
        context: typer.Context,
        *,
        out: OutFolder,
        overwrite: Overwrite = False,
        gene_sets: Annotated[Path | None, typer.Option(help=_GENE_SETS)] = None,
        as_json: AsJson = False,
        **options: Any,
    ) -> None:
        inputs = [_value(wanted, options.pop(wanted.role), out) for wanted in method.inputs]
        check_destination(out, overwrite)
        with reporting() as progress:
            pathways = gene_sets and resolve_name("hotways:read_gene_sets")(gene_sets)
            run = method.analysis(*inputs, **given(context, options)).run(progress)
        run.save(out, overwrite)
        if as_json:
            typer.echo(json.dumps(run.to_record(), indent=2))
        else:
            typer.echo("\n".join([run.summary.verdict, *run.details()]))
        typer.echo(f"Saved in {out}. Explore it with: hotways serve {out}", err=True)
        if pathways and run.gene_sets:
            typer.echo(_labels(run, pathways, options.get("names") or ()), err=as_json)

    context, *own = inspect.signature(command).parameters.values()
    parameters = [context, *map(_parameter, method.inputs), *own]
    vars(command)["__signature__"] = inspect.Signature(parameters)
    return with_options(*method.options)(command)


def _parameter(wanted: Input) -> inspect.Parameter:
    # `_value` asks for a missing file, since it can say where to get one.
    default: Any = None
    about = f"{wanted.help} Required: a file, or a name from `hotways data list`."
    kind: Any = Annotated[Path | None, typer.Option(flag(wanted.role), help=about)]
    if wanted.kind == "runs":
        kind = Annotated[list[Path], typer.Argument(help=wanted.help)]
        default = inspect.Parameter.empty
    elif wanted.kind == "cuts":
        option = typer.Option("--delta", metavar="RUN=D", help=wanted.help)
        kind, default = Annotated[list[str] | None, option], None
    keyword = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(wanted.role, keyword, default=default, annotation=kind)


def _value(wanted: Input, typed: Any, out: Path) -> Any:
    if wanted.kind == "cuts":
        return dict(map(_named_delta, typed or []))
    if typed is None:
        raise InputError(f"Missing option '{flag(wanted.role)}'.", suggestion(wanted.kind))
    if wanted.kind == "runs":
        from hotways.engine.runs.loading import with_batches_opened

        if out.resolve() in [run.resolve() for run in with_batches_opened(typed, consensus=False)]:
            raise InputError(
                "--out is one of the runs that vote.", "Choose another folder.", str(out)
            )
    return typed


def _labels(run: "Run", pathways: "GeneSets", name_tables: Sequence[Path]) -> str:
    from hotways.dashboard.figures.annotations import matched
    from hotways.engine.evaluation.enrichment import enrich
    from hotways.engine.significance import SIGNIFICANT, p_text

    table = enrich(run.gene_sets, matched(pathways, run.network, name_tables), run.background)
    best = table[table["q_value"] <= SIGNIFICANT].drop_duplicates("group")
    labels = {row.group: f"{row.gene_set} (q = {p_text(row.q_value)})" for row in best.itertuples()}
    lines = [
        f"  {name}: {labels.get(name, f'none with q ≤ {SIGNIFICANT}')}"
        for name in run.gene_sets.names[:_MOST_LABELLED]
    ]
    return "\n".join([f"The best match in {pathways.provenance.name}:", *lines])


def _named_delta(text: str) -> tuple[str, float]:
    name, _, value = text.rpartition("=")
    try:
        return Path(name).name, float(value)
    except ValueError:
        raise InputError(f"--delta cannot be {text}.", "Give it as RUN=0.02.") from None
