"""`hotways data list` and `hotways data get`"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from hotways.dashboard.cli.terminal import reporting
from hotways.engine.catalogue import Entry, data_folder, download, entries, find_entry

Folder = Annotated[
    Path | None, typer.Option(help="Where the downloads are kept, if not in your user data folder.")
]
command = typer.Typer(no_args_is_help=True)


@command.command("list")
def list_entries(folder: Folder = None) -> None:
    """Show what can be downloaded, with its licence, citation, size and version."""
    for entry in entries():
        here = " (downloaded)" if entry.is_downloaded(folder) else ""
        typer.echo(f"{entry.name}{here}: {entry.title}\n{_terms(entry)}\n")
    typer.echo(
        "A name works wherever a file does, as in `--network string`. "
        f"`hotways data get NAME` saves one in {folder or data_folder()}.",
        err=True,
    )


@command.command()
def get(
    name: Annotated[str, typer.Argument(help="A name from `hotways data list`.")],
    folder: Folder = None,
) -> None:
    """Download an entry from its publisher, and print the paths of its files."""
    entry = find_entry(name)
    typer.echo(f"{entry.title}\n{_terms(entry)}", err=True)
    with reporting() as progress:
        paths = [str(path) for path in download(entry, folder, progress)]
    typer.echo("\n".join(paths))
    typer.echo(f"Use it with: {entry.usage.format(*map(shlex.quote, paths))}", err=True)


def _terms(entry: Entry) -> str:
    return (
        f"  Version: {entry.version}. Size: {entry.size}.\n"
        f"  Licence: {entry.licence}.\n"
        f"  Cite: {entry.citation}."
    )
