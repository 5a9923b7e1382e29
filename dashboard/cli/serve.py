"""`hotways serve`"""

from pathlib import Path
from typing import Annotated

import typer

_RUNS = "Run or batch folders to list beside the workspace's own. They are never changed."
_PORT = "The port to listen on: 8050 if not given, or any free one if that is taken."


def command(
    runs: Annotated[
        list[Path] | None,
        typer.Argument(help=_RUNS),
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help=_PORT)] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    workspace: Annotated[
        Path | None,
        typer.Option(help="Where uploads and runs are kept: your user data folder if not given."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
) -> None:
    from hotways.dashboard.launch import serve
    from hotways.dashboard.workspace import Workspace

    opened = Workspace(workspace, runs or [])

    def announce(address: str) -> None:
        typer.echo(f"Workspace: {opened.root}\nStop with Ctrl-C. HotWays is at:", err=True)
        typer.echo(address)

    serve(opened, host, port, not no_browser, announce)
