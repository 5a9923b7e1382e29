"""Background callbacks: slow work in a process of its own, with progress and cancel.

The server is threaded, so it is never forked. Processes come from a fork server that has the
pages loaded, or are spawned where there is none. They answer through a private diskcache.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import dash
from dash import Input
from flask import current_app

from hotways.dashboard.background.task import Work
from hotways.engine.errors import InputError

Function = TypeVar("Function", bound=Callable[..., Any])

# A `cancel` for work that only its own page can show.
LEAVING_THE_PAGE = Input("address", "data")
_ASK_MILLISECONDS = 50


def background_callback(
    *dependencies: Any,
    then: Callable[[Any], Any] | None = None,
    failed: Callable[[InputError], Any] | None = None,
    named: Callable[..., str] | None = None,
    **options: Any,
) -> Callable[[Function], Function]:
    """`dash.callback(background=True)`, with its `progress`, `running` and `cancel` options.

    The work is a module's own function. It may use `current_workspace`, `ctx` and `set_props`, and
    ends when it is called again or its page is closed. These others run in the server:

    - `then` turns what the work returned, which may be anything that pickles, into the outputs.
    - `failed` does so with the error, if the work raised or died. Without it, a notice says why.
    - `named` gives a name for the work's arguments. Named work goes on without its page, and a
      call with the same name attaches to it. See `is_running` and `stop`.
    """

    def register(function: Function) -> Function:
        place = f"{function.__module__}:{function.__name__}"
        vars(function)["work"] = Work(place, bool(options.get("progress")), then, failed, named)
        dash.callback(*dependencies, background=True, interval=_ASK_MILLISECONDS, **options)(
            function
        )
        return function

    return register


def warm_up() -> None:
    """For a page on which background work is likely to follow."""
    current_app.extensions["background"].warm_up()


def is_running(name: str) -> bool:
    return current_app.extensions["background"].task_named(name) is not None


def stop(name: str) -> None:
    """Cancel named work, for every page that follows it."""
    current_app.extensions["background"].stop(name)
