"""`hotways cache`"""

from typing import Annotated

import typer


def command(
    clear: Annotated[
        bool, typer.Option("--clear", help="Delete the stored walks. No result changes.")
    ] = False,
) -> None:
    from hotways.engine import cache

    if clear:
        cache.clear()
    stored = cache.contents()
    for label, size in stored:
        typer.echo(f"{size / 1e6:8,.0f} MB  {label}")
    used = sum(size for _, size in stored)
    typer.echo(f"{used / 1e9:.2f} of {cache.size_limit() / 1e9:g} GB used in {cache.folder()}")
