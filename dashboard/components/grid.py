"""A sortable table that follows the theme and fills its flex parent."""

from typing import Any

import dash_ag_grid as dag

from hotways.engine.significance import SIGNIFICANT


def grid(
    grid_id: str | dict[str, Any],
    columns: list[dict[str, Any]],
    rows: list[dict[str, Any]] | None = None,
    options: dict[str, Any] | None = None,
    empty: str = "Nothing to show",
    **props: Any,
) -> dag.AgGrid:
    """`options` add to AG Grid's own, and `props` to the component's. Cells are shown as text."""
    own_options = {
        "rowHeight": 28,
        "headerHeight": 30,
        "animateRows": False,
        "enableCellTextSelection": True,
        "suppressFieldDotNotation": True,
        "tooltipShowDelay": 400,
        "localeText": {"noRowsToShow": empty},
    }
    own_props: dict[str, Any] = {
        "className": "grid",
        "style": {"height": None},
        "defaultColDef": {"flex": 1, "minWidth": 70, "cellDataType": False},
    }
    return dag.AgGrid(
        id=grid_id,
        columnDefs=columns,
        rowData=rows or [],
        dashGridOptions=own_options | (options or {}),
        **(own_props | props),
    )


def column(field: str, title: str | None = None, **definition: Any) -> dict[str, Any]:
    return {"field": field, "headerName": title or field} | definition


def number_column(field: str, title: str, style: str = ",", **definition: Any) -> dict[str, Any]:
    """`style` is a d3 format, such as `.3~g` or `.0%`."""
    return _formatted(field, title, f"'{style}'", **definition)


def p_column(field: str, title: str, **definition: Any) -> dict[str, Any]:
    """With the digits of `p_text`, and an exponent where the zeros would crowd them out."""
    style = f"params.value < 1e-4 ? '.1e' : '.' + pDigits(params.value, {SIGNIFICANT}) + '~g'"
    return _formatted(field, title, style, minWidth=76, maxWidth=84, **definition)


def _formatted(field: str, title: str, style_code: str, **definition: Any) -> dict[str, Any]:
    shown = {"function": f"params.value == null ? '' : d3.format({style_code})(params.value)"}
    return column(field, title, type="rightAligned", valueFormatter=shown, **definition)
