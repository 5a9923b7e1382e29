"""Turns the engine's settings into command-line options."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated, Any, get_type_hints

import typer
from pydantic.fields import FieldInfo

from hotways.engine.notes import flag
from hotways.engine.settings import File, Function, Options, mark_of, takes
from hotways.engine.settings.reading import Planned

OutFolder = Annotated[Path, typer.Option("--out", help="A new or empty folder for the run.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the run that --out holds.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


def with_options(*groups: type[Options], plan: bool = False) -> Callable[[Function], Function]:
    """Give a command an option for each setting; they arrive in its `**options`.

    Its help lists the many that correct a reading plan only with `plan`.
    """
    return takes(*groups, annotate=partial(as_option, plan=plan))


def as_option(name: str, field: FieldInfo, plan: bool = False) -> object:
    # This strips the limits that are nested in the type, which some releases of typer refuse.
    kind: Any = get_type_hints(SimpleNamespace(__annotations__={name: field.annotation}))[name]
    if file := mark_of(field, File):
        kind = list[Path] if file.several else Path | None
    option = typer.Option(
        flag(name),
        help=field.description,
        metavar="<path>" if file else "<str>" if kind == list[str] else None,
        show_default=bool(field.default),
        hidden=not plan and mark_of(field, Planned) is not None,
    )
    return Annotated[kind, option]


def given(context: typer.Context, options: dict[str, Any]) -> dict[str, Any]:
    """The options that were typed. A default must not overrule --as-published."""
    sources = {name: context.get_parameter_source(name) for name in options}
    return {
        name: options[name]
        for name, source in sources.items()
        if source and source.name != "DEFAULT"
    }
