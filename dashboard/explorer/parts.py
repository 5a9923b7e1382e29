"""What methods and the selection's views hand the frame, and the pieces that they build from."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, NamedTuple

import pandas as pd
from dash import ClientsideFunction, Input, State, clientside_callback, html
from dash.development.base_component import Component

from hotways.dashboard.components.grid import column, grid
from hotways.dashboard.figures.colours import LATER, Key, Legend
from hotways.dashboard.figures.plugins import method_part, selection_parts
from hotways.dashboard.figures.scene import DRAWING_COLUMNS, Scene
from hotways.dashboard.figures.shown import AnyShown
from hotways.dashboard.figures.theme import PALETTE, shortened
from hotways.engine.runs.run import Run

# For elements that the browser fills: counting a click would make Dash draw them again.
STILL: dict[str, Any] = {"disable_n_clicks": True}
COLOURS = {"palette": PALETTE, "other": LATER}
KNOWN_COLUMN = column("known", "Known", maxWidth=76, headerTooltip="On the known cancer gene list")
LABEL_COLUMN = column("label", "Best gene set", flex=2, tooltipField="label")


class Parts(NamedTuple):
    side: list[Component]  # the panel on the left
    tabs: dict[str, Component]  # those before the selection's views and Run details, by label
    defaults: dict[str, Any]  # of the browser's state
    data: dict[str, Any]  # for the method's module in assets/explorer/
    tools: tuple[Component, ...] = ()  # above the network, in place of a plain Rearrange


class Explorer(NamedTuple):
    """A method's explorer. Each function takes the method's own `Shown`."""

    script: str  # its folder in assets/explorer/
    parts: Callable[[Any], Parts]
    # What the script draws the network from.
    scene_data: Callable[[Any], dict[str, Any]]
    # For a gene's card: its facts by label, and whatever follows them.
    about_gene: Callable[[Any, str], tuple[dict[str, Any], list[Any]]]
    # The card of the selected cluster or module, which is empty if there is none.
    group_card: Callable[[Any], list[Any]]


class Panel:
    """The page's half of a `SelectionView`. Its callbacks follow the store `tab_state(…)`."""

    # Fields of the state and the address, which hold text, or a list if they start as one. Each is
    # the value of a control in its tabs, whose id is `picker_id(field, "explorer")`.
    FIELDS: tuple[str, ...] = ()
    # Those whose defaults change with the workspace. A view's address has them even when default.
    PINNED: tuple[str, ...] = ()
    # A module of assets/explorer/ with an `attach(explorer)`, if it needs one.
    SCRIPT = ""

    def defaults(self, run_id: str, shown: AnyShown) -> dict[str, Any]:
        """What its fields start as."""
        return {}

    def tabs(self, shown: AnyShown, defaults: dict[str, Any]) -> dict[str, Component]:
        """By label, whose last word in lower case is the state's `tab`."""
        return {}

    def options(self, state: dict[str, Any]) -> dict[str, Any]:
        """Its view's export options, from its fields. Every callback asks, so read no file here."""
        return {}


def explorer_of(run: Run) -> Explorer:
    return method_part(run.summary.method, "explorer").EXPLORER


def panels() -> list[Panel]:
    return [module.PANEL for module in selection_parts("tabs")]


def tab_state(tab: str) -> str:
    """The id of a store that follows the explorer's state while this tab is open."""
    return f"tab-state-{tab}"


def hand_to_browser(*stores: str) -> None:
    """What a callback puts in these stores goes to the script's `explorer.on(store, …)`."""
    for store in stores:
        clientside_callback(
            ClientsideFunction("explorer", "receive"),
            Input(store, "data"),
            State(store, "id"),
            prevent_initial_call=True,
        )


def colour_styles(value: str, style: Callable[[str], dict[str, str]], **more: Any) -> Any:
    """A `cellStyle` for a column whose row has one of the groups' colours as `value`."""
    conditions = [
        {"condition": f"{value} == '{colour}'", "style": style(colour)}
        for colour in (*PALETTE, LATER)
    ]
    return {"styleConditions": conditions, **more}


def linked_grid(grid_id: str, columns: list[dict[str, Any]], empty: str, **more: Any) -> Component:
    """A table that assets/explorer/table.mjs fills, and whose `chosen` rows it marks.

    AG Grid's own selection will not do, since Dash puts its last one back when the rows change.
    """
    own = {"getRowId": "params.data.id + ''", "rowClassRules": {"chosen": "params.data.chosen"}}
    return grid(grid_id, columns, None, {"enableCellTextSelection": False} | more, empty, **own)


def setter(label: Any, changes: dict[str, Any], **props: Any) -> Component:
    """A button that changes the browser's state."""
    own: dict[str, Any] = {"className": "action", "data-set": json.dumps(changes)}
    return html.Button(label, disable_n_clicks=True, **own | props)


def actor(label: Any, action: str, hint: str, **props: Any) -> Component:
    """A button for one of the browser's own actions."""
    own: dict[str, Any] = {"className": "action", "data-act": action, "title": hint}
    spoken: dict[str, Any] = {"aria-label": hint} if len(label) < 3 else {}
    return html.Button(label, disable_n_clicks=True, **own | spoken | props)


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def drawing(scene: Scene, *arrangement: object) -> dict[str, Any]:
    """The scene for the browser. While `arrangement` stays, dragged genes keep their places."""
    nodes = scene.nodes.filter(["gene", "shown_from", *DRAWING_COLUMNS])
    return {
        "nodes": records(nodes.assign(name=nodes["gene"].map(shortened))),
        "edges": records(
            scene.edges.filter(["gene_a", "gene_b", "kind", "width", "delta", "until"])
        ),
        "legends": [asdict(legend) for legend in scene.legends],
        "notes": scene.notes,
        "directed": scene.directed,
        "arrangement": repr(arrangement),
    }


def recoloured(drawn: dict[str, Any], shown: AnyShown) -> dict[str, Any]:
    """What changes in a `drawing` where a view of the selection colours the genes."""
    if (own := shown.selection_colours([node["gene"] for node in drawn["nodes"]])) is None:
        return {}
    colours, legend = own
    kept = [
        one
        for one in drawn["legends"]
        if not Legend("", [Key(**key) for key in one["keys"]], one["gradient"]).explains_fill
    ]
    nodes = [
        node | {"colour": colour, "pie": ()}
        for node, colour in zip(drawn["nodes"], colours, strict=True)
    ]
    return {"nodes": nodes, "legends": [asdict(legend), *kept]}
