"""The layout that all explorers share."""

from typing import Any

import dash_cytoscape
import dash_mantine_components as dmc
from dash import dcc, html
from dash.development.base_component import Component

from hotways.dashboard.components.states import icon
from hotways.dashboard.explorer import card  # noqa: F401 (it registers the card's callback)
from hotways.dashboard.explorer.details import details
from hotways.dashboard.explorer.exporting import export_menu
from hotways.dashboard.explorer.parts import STILL, actor, explorer_of, panels, tab_state
from hotways.dashboard.figures.colours import on_dark
from hotways.dashboard.figures.shown import AnyShown
from hotways.dashboard.workspace import current_workspace

_LAYOUTS = {"force": "Force", "rings": "Rings", "circle": "Circle"}
_STORES = ("card-request", "scene-request", "scene", "notes-request", "cluster-notes", "plot-click")


def frame(run_id: str, shown: AnyShown, tab: str | None = None) -> Component:
    """`tab` is the one that the address asks for."""
    run, colours, explorer = shown.run, shown.all_colour_choices, explorer_of(shown.run)
    parts = explorer.parts(shown)
    controls: dict[str, Any] = {}
    tabs = dict(parts.tabs)
    for panel in panels():
        controls |= dict.fromkeys(panel.FIELDS, "") | panel.defaults(run_id, shown)
        tabs |= panel.tabs(shown, controls)
    tabs["Run details"] = details(run)
    first = {"colour": next(iter(colours)), "layout": "force", "tab": _key(next(iter(tabs)))}
    defaults, tab_keys = first | controls | parts.defaults, [*map(_key, tabs)]
    opened = tab if tab in tab_keys else defaults["tab"]
    start = {
        "run": run_id,
        "script": explorer.script,
        "panels": [panel.SCRIPT for panel in panels() if panel.SCRIPT],
        "controls": [*controls],
        "pinned": [field for panel in panels() for field in panel.PINNED],
        "ownColours": [*shown.colour_choices],
        "defaults": defaults,
        "choices": {"colour": [*colours], "layout": [*_LAYOUTS], "tab": tab_keys},
        "onDark": on_dark(),
        "data": parts.data,
    }
    return html.Div(
        [
            _top_bar(current_workspace().title(run_id), shown),
            html.Section(parts.side, className="panel side", disable_n_clicks=True),
            _network_panel(colours, parts.tools),
            html.Section(_tabs(tabs, opened), className="panel below", disable_n_clicks=True),
            dcc.Store("explorer-start", data=start),
            *map(dcc.Store, _STORES),
        ],
        id="explorer",
        className=explorer.script,
        **STILL | _marks(aria_busy="true", data_tab=opened),
    )


def _top_bar(title: str, shown: AnyShown) -> Component:
    run = shown.run
    find = dmc.Select(
        id="find",
        # The shortest first, so that AR comes before ARID1A.
        data=sorted(filter(None, run.network.genes), key=len),
        searchable=True,
        limit=8,
        comboboxProps={"keepMounted": True},  # For an Enter that comes before the list opens.
        filter={"function": "genesStartingWith"},
        placeholder="Find a gene",
        nothingFoundMessage="Not in this network",
        leftSection=icon("search"),
        rightSection=html.Span(),
        size="xs",
        w=160,
        **_marks(aria_label="Find a gene"),
    )
    return html.Div(
        [
            html.H1(title, title=title),
            html.Span(run.summary.verdict.removesuffix("."), id="headline"),
            html.Span(id="verdict", role="status"),
            html.Div([find, *export_menu(shown)], className="actions"),
        ],
        className="top-bar",
        disable_n_clicks=True,
    )


def _network_panel(colours: dict[str, str], tools: tuple[Component, ...]) -> Component:
    toolbar = [
        _select("Colour", "colour", colours),
        _select("Layout", "layout", _LAYOUTS),
        *(tools or [actor("Rearrange", "rearrange", "Undo the dragging of genes")]),
        html.Span(id="network-note", className="muted"),
        actor("−", "out", "Zoom out"),
        actor("+", "in", "Zoom in"),
        actor("Fit", "fit", "Bring all genes into view"),
        actor(
            "Enlarge",
            "enlarge",
            "Give the network the whole window",
            **_marks(aria_pressed="false"),
        ),
    ]
    network = dash_cytoscape.Cytoscape(
        id="network",
        elements=[],
        layout={"name": "preset", "fit": False},
        autoRefreshLayout=False,
        boxSelectionEnabled=True,
        autounselectify=True,
        minZoom=0.02,
        maxZoom=4,
        style={"position": "absolute", "inset": 0, "width": "100%", "height": "100%"},
    )
    canvas = html.Div([network, html.P(id="network-empty")], className="canvas", **STILL)
    aside = html.Div(
        [html.Div(id="card", **STILL), html.Div(id="legends", **STILL)],
        className="aside",
        tabIndex=0,
        role="region",
        **STILL | _marks(aria_label="Selection and legend"),
    )
    return html.Section(
        [html.Div(toolbar, className="toolbar", **STILL), canvas, aside],
        className="panel network",
        **STILL,
    )


def _select(label: str, field: str, choices: dict[str, str]) -> Component:
    options = [html.Option(text, value=value) for value, text in choices.items()]
    select = html.Select(options, **STILL | _marks(data_field=field, aria_label=label))
    return html.Label([label, select], disable_n_clicks=True)


def _tabs(tabs: dict[str, Component], opened: str) -> Component:
    """Tables and plots are slow to draw, so a tab waits until it is opened. From then on,
    assets/explorer/explorer.mjs keeps it drawn."""
    labels = dmc.TabsList([dmc.TabsTab(label, value=_key(label)) for label in tabs])
    contents = [
        dmc.TabsPanel(
            [content, dcc.Store(tab_state(_key(label)))],
            id=f"tab-panel-{_key(label)}",  # As Mantine names it, for the tab's `aria-controls`.
            value=_key(label),
            keepMounted=_key(label) == opened,
        )
        for label, content in tabs.items()
    ]
    return dmc.Tabs([labels, *contents], id="tab", value=opened, keepMounted=False)


def _marks(**attributes: str) -> dict[str, Any]:
    return {name.replace("_", "-"): value for name, value in attributes.items()}


def _key(label: str) -> str:
    return label.split()[-1].lower()
