"""The background callback that follows the queue for as long as it has work.

The jobs themselves are on disk and run in the worker, so any page can attach to them this way.
"""

import time
from collections.abc import Callable
from typing import Any

from dash import (
    ALL,
    ClientsideFunction,
    Input,
    Output,
    clientside_callback,
    dcc,
    html,
    no_update,
    set_props,
)
from dash.development.base_component import Component

from hotways.dashboard.background import LEAVING_THE_PAGE, background_callback
from hotways.dashboard.pages.runs.rows import progress_of
from hotways.dashboard.workspace import current_workspace
from hotways.dashboard.workspace.entries import Listed
from hotways.dashboard.workspace.jobs import State

_LOOK_SECONDS = 0.1


def parts(entries: list[Listed], follow: str | None) -> list[Component]:
    return [
        html.Div(follower(entries), id="runs-follower"),
        dcc.Store("runs-following", data=False),
        dcc.Store("runs-progress"),
        dcc.Store("runs-follow", data=follow),
        dcc.Store("runs-finished", data=finished(entries, follow)),
    ]


def follower(entries: list[Listed]) -> list[Component]:
    """Drawing these stores starts `_follow`, so they are left out while no job is active."""
    states = {one.id: one.job.state for one in entries if one.job and one.job.active}
    return [dcc.Store("runs-active", data=states), dcc.Store("runs-idle")] if states else []


def finished(entries: list[Listed], follow: str | None) -> str | None:
    """The followed job's id, once it has a result to open."""
    is_done = any(one.id == follow and not (one.unfinished or one.members) for one in entries)
    return follow if is_done else None


def redraw(_: object = None) -> Any:
    set_props("runs-changed", {"data": time.time()})
    return no_update


@background_callback(
    Output("runs-idle", "data"),
    Input("runs-active", "data"),
    progress=Output("runs-progress", "data"),
    running=[(Output("runs-following", "data"), True, False)],
    cancel=LEAVING_THE_PAGE,
    then=redraw,
    # The job is none the worse, and the page's next look at the list attaches again.
    failed=lambda _: no_update,
)
def _follow(show: Callable[[Any], None], drawn: dict[str, str]) -> None:
    queue, shown = current_workspace().jobs, None
    while jobs := [job for job in map(queue.get, drawn) if job and job.active]:
        if (states := {job.id: str(job.state) for job in jobs}) != drawn:
            drawn = states
            redraw()
        if (
            now := {job.id: progress_of(job) for job in jobs if job.state == State.RUNNING}
        ) != shown:
            show(shown := now)
        time.sleep(_LOOK_SECONDS)


clientside_callback(
    ClientsideFunction("runs", "showProgress"),
    Output({"stage": ALL}, "children"),
    Output({"progress": ALL}, "value"),
    Input("runs-progress", "data"),
    prevent_initial_call=True,
)
clientside_callback(
    ClientsideFunction("runs", "openResult"),
    Output("runs-follow", "data"),
    Input("runs-finished", "data"),
)
