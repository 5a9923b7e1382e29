"""A cohort's evidence of selection: its drivers, and the counts behind each gene's score."""

import json
from functools import lru_cache
from typing import Any

import pandas as pd
from dash import Input, Output, State, callback, dcc, html, no_update
from dash.development.base_component import Component

from hotways.dashboard.components.grid import column, grid, number_column
from hotways.dashboard.export.tsv import tsv
from hotways.dashboard.workspace import current_workspace
from hotways.dashboard.workspace.reading import Reading, reading_of
from hotways.dashboard.workspace.request import ChosenFile
from hotways.engine.analysis import short_name
from hotways.engine.data import Cohort
from hotways.engine.provenance import counted
from hotways.engine.selection import COLUMNS, can_weigh, evidence_of, reason_for

_MOST_ROWS = 500
# The columns that are shown, with their d3 formats.
_STYLES = {
    "score": ".3f",
    "patients": ",",
    "missense": ",",
    "expected_missense": ",.2r",
    "truncating": ",",
    "expected_truncating": ",.2r",
    "silent": ",",
    "hotspot": "d",
    "hotspot_mutations": ",",
    "amplified": ",",
    "deleted": ",",
    "copy_number_score": ".3f",
}
_ONLY_FREQUENCIES = (
    "This file has only genes and patients, so its genes are ranked by frequency, which favours "
    "long ones. Evidence of selection needs a MAF, or “Gene lengths”."
)


def has_evidence(reading: Reading) -> bool:
    data = reading.found and reading.found.data
    return isinstance(data, Cohort) and can_weigh(data)


def evidence_view(reading: Reading) -> list[Component]:
    if not has_evidence(reading):
        is_cohort = reading.found and isinstance(reading.found.data, Cohort)
        return [html.P(_ONLY_FREQUENCIES, className="muted")] if is_cohort else []
    table = _table(reading)
    top, drivers = table.head(_MOST_ROWS), counted(int(table["driver"].sum()), "drivers")
    rows = json.loads(
        top.assign(reason=list(map(reason_for, top.to_dict("records")))).to_json(orient="records")
    )
    columns = [
        column("gene", "Gene", minWidth=96, pinned="left", width=104, tooltipField="reason"),
        column("driver", "Driver", valueFormatter={"function": "params.value ? 'Driver' : ''"}),
        *(
            number_column(name, COLUMNS[name].title, style, minWidth=_width(COLUMNS[name].title))
            for name, style in _STYLES.items()
            if name in table
        ),
    ]
    for one in columns:
        one |= {"headerTooltip": COLUMNS[one["field"]].meaning, "wrapHeaderText": True}
    cut = f" The strongest {_MOST_ROWS} are listed." * (len(table) > _MOST_ROWS)
    heading = [
        html.H3(f"{drivers} among {counted(len(table), 'genes')}"),
        html.Span(f"By evidence of selection.{cut}", className="muted"),
        html.Button("Download all", id="evidence-button", className="action"),
        dcc.Download("evidence-file"),
    ]
    rules = {"driver": "params.data.driver"}
    listing = grid("data-evidence", columns, rows, {"headerHeight": 40}, rowClassRules=rules)
    return [html.Div([html.Div(heading, className="actions"), listing], className="evidence")]


@callback(
    Output("evidence-file", "data"),
    Input("evidence-button", "n_clicks"),
    State("data-file", "data"),
    prevent_initial_call=True,
)
def _download(clicks: int | None, file_id: str) -> Any:
    files = current_workspace().files
    file = files.get(file_id)
    reading = reading_of(files, ChosenFile(file=file_id, options=file.options), file.kind)
    if not (clicks and has_evidence(reading)):
        return no_update
    table = _table(reading).astype({"hotspot": "Int64", "length": "Int64"})
    table["driver"] = table["driver"].map({True: "true", False: "false"})
    content = tsv(table.round({"log10_bayes_factor": 3}))
    return dcc.send_bytes(content, f"{short_name(file.name)}-genes.tsv")


def _width(title: str) -> int:
    """A heading may wrap, but not within a word."""
    return 26 + 8 * max(5, *map(len, title.split()))


@lru_cache(maxsize=2)
def _table(reading: Reading) -> pd.DataFrame:
    assert reading.found and isinstance(reading.found.data, Cohort)
    return evidence_of(reading.found.data)
