"""What runs in a background process."""

import multiprocessing
import multiprocessing.util
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Any

import dash
from dash import DiskcacheManager
from diskcache import Cache

from hotways.dashboard.workspace import Workspace
from hotways.dashboard.workspace.faults import explained


def perform(
    folder: str,
    workspace: Workspace,
    place: str,
    has_progress: bool,
    key: str,
    args: Sequence[Any],
    context: Any,
) -> None:
    """Call the function at `place`, and leave its result or its error in the cache `folder`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # So that temporary files are removed.
    threading.Thread(target=_end_with_the_server, args=[folder], daemon=True).start()
    tempfile.tempdir = str(workspace.scratch)
    server = dash.Dash(__name__).server  # A page's module can be imported only beside an app.
    server.extensions["workspace"] = workspace
    function = resolve_name(place)

    def work(*given: Any) -> Any:
        try:
            with server.app_context():
                return function(*given)
        except Exception as error:
            return explained(error)

    cache = Cache(folder)
    try:
        job = DiskcacheManager(cache).make_job_fn(work, has_progress)
        job(key, f"{key}-progress", args, context)
    except Exception as error:  # The result did not pickle, or the disk is full.
        cache.set(key, explained(error))


def _end_with_the_server(folder: str) -> None:
    server: Any = multiprocessing.parent_process()
    server.join()
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)
