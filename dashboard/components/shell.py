"""The frame around every page: the header, the theme, notices, and which page an address shows.

Pages register with `dash.register_page`. Dash's own router would draw a page anew whenever its
query changes, so assets/shell.js reports the address instead: on a link, and on Back or Forward
to another path. A page is thus free to keep its state in the query.
"""

import sys
from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl, unquote

import dash
import dash_mantine_components as dmc
from dash import ClientsideFunction, Input, Output, callback, clientside_callback, dcc, html
from dash.development.base_component import Component
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map, Rule

from hotways.dashboard.components.actions import action_button, actions_zone
from hotways.dashboard.components.states import empty_state, failed_state, icon, link_button
from hotways.dashboard.wording import for_page
from hotways.dashboard.workspace import current_workspace
from hotways.dashboard.workspace.disk import new_id
from hotways.engine.errors import InputError

NAVIGATION = {"/": "Runs", "/new": "New run", "/data": "Data", "/compare": "Compare"}

INDEX_PAGE = """<!DOCTYPE html>
<html lang="en">
  <head>
    {%metas%}
    <title>{%title%}</title>
    <link rel="icon" href="/assets/icons/logo.svg">
    {%css%}
  </head>
  <body>{%app_entry%}{%config%}{%scripts%}{%renderer%}</body>
</html>"""

_MOST_REASONS = 8
_OFFLINE = (
    "HotWays is not answering. If it was stopped, start it again and open the address that it "
    "prints: your files and runs are kept. Otherwise, reload this page."
)
_ACCENT = "#eef4fc #dbe7f7 #b4cdf0 #8ab2e9 #689be2 #3f7fd4 #2767bd #1f58a6 #1a4a8c #143b70"
_DARK = "#e3e6ea #c3c8cf #a3abb5 #8a929d #3a414b #2b313a #22272e #1a1e24 #15181d #0f1115"
_THEME: Any = {
    "primaryColor": "accent",
    "primaryShade": {"light": 6, "dark": 6},
    "colors": {"accent": _ACCENT.split(), "dark": _DARK.split()},
    "fontFamily": "var(--font)",
    "headings": {"fontFamily": "var(--font)", "fontWeight": "600"},
    "defaultRadius": "sm",
    "cursorType": "pointer",
    "respectReducedMotion": True,
    # A page has dozens of selects, and each would keep its closed list drawn and positioned.
    "components": {"Combobox": {"defaultProps": {"keepMounted": False}}},
}


def shell() -> Component:
    return dmc.MantineProvider(
        [
            _header(),
            html.Div(_OFFLINE, id="offline", role="alert"),
            html.Main(id="page", disable_n_clicks=True),
            dmc.NotificationContainer(id="notices", position="bottom-right"),
            dmc.Modal(id="question", withCloseButton=False, closeOnClickOutside=False, size="lg"),
            dcc.Store("declined"),
            dcc.Store("address"),
            dcc.Store("page-title"),
            dcc.Store("destination"),
            dcc.Store("undo"),
        ],
        theme=_THEME,
        defaultColorScheme="auto",
    )


def go_to(href: str, replace: bool = False) -> None:
    """Open another page, from inside a callback. In the browser, call `hotways.goTo`."""
    dash.set_props("destination", {"data": {"href": href, "replace": replace}})


def notify(message: Any, failed: bool = False, seconds: int = 6, **more: str) -> None:
    """Show a passing notice, from inside a callback. A failure stays while its page does."""
    notice: dict[str, Any] = {
        "action": "show",
        "message": for_page(message) if isinstance(message, Exception | str) else message,
        "color": "red" if failed else "accent",
        "autoClose": False if failed else seconds * 1000,
        "withBorder": True,
        "closeButtonProps": {"aria-label": "Close"},
    }
    if failed:
        notice["id"] = f"failure-{new_id()}"
    dash.set_props("notices", {"sendNotifications": [notice | more]})


def offer_undo(message: str, undo: str) -> None:
    """Say what was deleted, with a button that brings it back from the trash."""
    button = action_button("Undo", "undo", undo)
    notify(
        actions_zone("undo", [html.Span(message), button], className="undo"), seconds=15, id=undo
    )


def ask_first(title: str, reasons: Sequence[str], store: str, yes: Component) -> None:
    """From inside a callback. `yes` is an `action_button`, which reports to the page's `store`."""
    lines = [*reasons[:_MOST_REASONS]]
    lines += [f"And {len(reasons) - len(lines):,} more."] * (len(reasons) > len(lines))
    answers = [
        actions_zone("declined", action_button("Keep", "keep")),
        actions_zone(store, yes, className="danger"),
    ]
    body = [
        html.Ul(list(map(html.Li, lines)), className="notes"),
        html.Div(answers, className="actions"),
    ]
    dash.set_props(
        "question",
        {"opened": True, "title": title, "children": html.Div(body, className="question")},
    )


def trash_link() -> list[Component]:
    count = len(current_workspace().trash)
    return [dcc.Link(f"Trash ({count:,})", "/trash")] if count else []


def report_error(error: Exception) -> None:
    """What becomes of an error in any callback: its outputs stay, and a notice says why."""
    if not isinstance(error, InputError):
        raise error
    notify(error, failed=True)


def _header() -> Component:
    return html.Header(
        [
            dcc.Link([html.Img(src="/assets/icons/logo.svg", alt=""), "HotWays"], "/", id="brand"),
            html.Nav([dcc.Link(label, href) for href, label in NAVIGATION.items()]),
            dmc.ColorSchemeToggle(
                lightIcon=icon("moon"),
                darkIcon=icon("sun"),
                variant="subtle",
                color="gray",
                id="theme-switch",
                **{"aria-label": "Switch between light and dark"},
            ),
        ],
        id="header",
    )


@callback(
    Output("page", "children"),
    Output("page-title", "data"),
    Input("address", "data"),
    prevent_initial_call=True,
)
def _show_page(address: dict[str, Any]) -> tuple[Component, str]:
    pages = dash.page_registry
    rules = [Rule(p["path_template"] or p["path"], endpoint=name) for name, p in pages.items()]
    try:
        name, variables = Map(rules).bind("").match(unquote(address["path"]).rstrip("/") or "/")
        layout = pages[name].get("layout") or sys.modules[name].layout
        content = layout(**(dict(parse_qsl(address["query"].lstrip("?"))) | dict(variables)))
        title = pages[name]["title"]
        title = title(**variables) if callable(title) else title
    except HTTPException:
        title = "No such page"
        content = empty_state(title, "Check the address.", link_button("Go to Runs", "/"))
    except InputError as error:
        title = "Cannot be opened"
        content = failed_state(error, link_button("Go to Runs", "/"))
    # A new key makes the browser start the page afresh, though it may hold the same ids.
    key = str(address["visit"])
    return html.Div(content, className="page", key=key, disable_n_clicks=True), title


@callback(Input("undo", "data"), prevent_initial_call=True)
def _undo(click: dict[str, str]) -> None:
    current_workspace().trash.restore(click["id"])
    dash.set_props("notices", {"hideNotifications": [click["id"]]})
    dash.set_props("destination", {"data": {"replace": True}})


clientside_callback(ClientsideFunction("shell", "start"), Input("page", "id"))
clientside_callback(
    ClientsideFunction("shell", "showTitle"), Input("page-title", "data"), prevent_initial_call=True
)
clientside_callback(
    ClientsideFunction("shell", "follow"), Input("destination", "data"), prevent_initial_call=True
)
