"""An explorer's Export menu, and the server's answers to it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from dash import Input, Output, dcc, html
from dash.development.base_component import Component
from flask import Response

from hotways.dashboard.background import background_callback, warm_up
from hotways.dashboard.components.export_menu import download_menu, download_row
from hotways.dashboard.components.shell import notify
from hotways.dashboard.explorer.context import shown_in
from hotways.dashboard.export.choices import NETWORK_FORMATS, Order
from hotways.dashboard.export.contents import menu_of
from hotways.dashboard.export.files import File
from hotways.dashboard.figures.shown import AnyShown
from hotways.dashboard.server.downloads import (
    attachment,
    downloads,
    file_name,
    order_in,
    posted_order,
)
from hotways.dashboard.workspace import current_workspace
from hotways.engine.errors import InputError
from hotways.engine.notes import as_note

# These can take many seconds. The others are made sooner than a process could open the run.
_SLOW = ("html", "xlsx", "zip")


def export_menu(shown: AnyShown) -> list[Component]:
    warm_up()
    status = [
        html.Span(id="export-progress", className="muted", role="status"),
        html.Button("Cancel", id="export-cancel", className="action"),
    ]
    sections = menu_of(shown)
    menu = download_menu(
        "/export/run",
        "explorer",
        *sections.pop(""),
        [
            download_row("Network for Cytoscape", NETWORK_FORMATS),
            download_row(f"{shown.noun.capitalize()}s as gene sets", ["gmt"]),
            download_row("Report with methods", ["html"]),
            download_row("Whole run, for HotWays", ["zip"]),
        ],
        _SLOW,
        sections,
    )
    return [
        html.Div(status, id="export-status", hidden=True, disable_n_clicks=True),
        menu,
        dcc.Store("export-order"),
        dcc.Download("export-download"),
    ]


@downloads.post("/run")
def _export_run() -> Response:
    order, state = posted_order()
    return attachment(*_file_and_title(state, order), order)


def _send(made: tuple[File, str]) -> dict[str, Any]:
    file, name = made
    if file.notes:
        notify(" ".join([f"{name}:", *file.notes]))
    return dcc.send_bytes(file.content, name)


@background_callback(
    Output("export-download", "data"),
    Input("export-order", "data"),
    progress=Output("export-progress", "children"),
    progress_default="Starting the export",
    running=[(Output("export-status", "hidden"), False, True)],
    cancel=[Input("export-cancel", "n_clicks")],
    then=_send,
    prevent_initial_call=True,
)
def export_slowly(progress: Callable[[str], None], sent: object) -> tuple[File, str]:
    progress("Opening the run")
    order, state = order_in(sent)
    file, title = _file_and_title(state, order, progress)
    return file, file_name(title, order)


def _file_and_title(
    state: dict[str, Any], order: Order, progress: Callable[[str], None] = lambda _: None
) -> tuple[File, str]:
    from hotways.dashboard.export.formats import file_of

    shown = shown_in(state)
    shown = replace(shown, title=current_workspace().title(state["run"]))
    try:
        return file_of(shown, order, progress), shown.title
    except InputError as error:
        if as_note(error.cause).kind != "no_cohort":
            raise
        raise InputError("This needs the cohort.", "Choose it on the Patients tab.") from error
