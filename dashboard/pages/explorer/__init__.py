"""The explorer of a run. Each method fills the same frame, and assets/explorer/ links the views."""

from typing import Any

import dash
from dash import ClientsideFunction, Input, Output, State, callback, clientside_callback
from dash.development.base_component import Component

from hotways.dashboard.components.file_picker import picker_id
from hotways.dashboard.explorer.context import shown_in
from hotways.dashboard.explorer.frame import frame
from hotways.dashboard.explorer.parts import explorer_of, hand_to_browser, panels, recoloured
from hotways.dashboard.figures.plugins import method_folders, method_part
from hotways.dashboard.figures.shown import show
from hotways.dashboard.wording import for_page
from hotways.dashboard.workspace import current_workspace
from hotways.engine.errors import InputError

# Dash must know every callback before its first request.
for _folder in method_folders():
    method_part(_folder, "explorer")
_CONTROLS: list[Any] = ["find", "tab"]
_CONTROLS += [picker_id(field, "explorer") for panel in panels() for field in panel.FIELDS]

dash.register_page(
    __name__,
    path_template="/runs/<run_id>",
    title=lambda run_id: current_workspace().title(run_id),
)


def layout(run_id: str, tab: str | None = None, **_query: str) -> Component:
    """The browser reads the rest of the query, and asks for what it names."""
    return frame(run_id, show(current_workspace().open_run(run_id)), tab)


@callback(Output("scene", "data"), Input("scene-request", "data"), prevent_initial_call=True)
def _scene(state: dict[str, Any]) -> dict[str, Any]:
    try:
        shown = shown_in(state)
        scene = explorer_of(shown.run).scene_data(shown)
        scene |= recoloured(scene, shown)
    except InputError as error:
        scene = {"error": for_page(error)}
    return scene | {"request": state["request"]}


# Dash runs a callback for a newly drawn page only if it has an output there.
clientside_callback(
    ClientsideFunction("explorer", "open"),
    Output("explorer", "lang"),
    Input("explorer-start", "data"),
)
hand_to_browser("scene", "cluster-notes", "plot-click")
for _control in _CONTROLS:
    clientside_callback(
        ClientsideFunction("explorer", "choose"),
        Input(_control, "value"),
        State(_control, "id"),
        prevent_initial_call=True,
    )
