"""The consensus explorer's own parts: the votes slider, the runs, and the gene × run table."""

import threading
from datetime import UTC, datetime
from typing import Any

from dash import Input, callback, dcc, html
from dash.development.base_component import Component

from hotways.dashboard.components.grid import column, number_column
from hotways.dashboard.components.shell import go_to
from hotways.dashboard.explorer.card_parts import cluster_card, section
from hotways.dashboard.explorer.context import shown_in
from hotways.dashboard.explorer.parts import (
    KNOWN_COLUMN,
    LABEL_COLUMN,
    STILL,
    Explorer,
    Parts,
    actor,
    drawing,
    linked_grid,
    records,
    setter,
)
from hotways.dashboard.figures.annotations import is_listed
from hotways.dashboard.methods.consensus.scene import run_colours
from hotways.dashboard.methods.consensus.shown import ConsensusShown
from hotways.dashboard.workspace import current_workspace
from hotways.engine.methods.consensus.run import ConsensusRun
from hotways.engine.methods.consensus.votes import Voter
from hotways.engine.methods.hotnet.cuts import delta_text
from hotways.engine.significance import p_text

_SAVING = threading.Lock()
_CLUSTER_COLUMNS = [
    number_column("id", "#", maxWidth=56),
    number_column("size", "Genes", maxWidth=76),
    column("names", "Genes, most votes first", flex=3, tooltipField="names", sortable=False),
    LABEL_COLUMN,
]


def parts(shown: ConsensusShown) -> Parts:
    run = shown.run
    summary, colours = run.summary, run_colours(run)
    toolbar = [
        html.Span(["Least votes ", html.Strong(id="votes-shown")]),
        html.Div(id="slider-holder", **STILL),
        setter("Reset", {"min_votes": summary.min_votes, "deltas": {}}),
        actor("Save as a run", "save", "Keep these votes and cuts as a new run"),
    ]
    voters = [_voter_row(k, voter, colours[voter.name]) for k, voter in enumerate(summary.runs, 1)]
    votes = [
        column(
            f"run {k}",
            str(k),
            minWidth=38,
            cellClass="vote",
            headerClass="vote",
            headerTooltip=voter.name,
            cellStyle={"color": colours[voter.name]},
        )
        for k, voter in enumerate(summary.runs, 1)
    ]
    columns = [
        column("gene", "Gene", pinned="left", width=110, flex=0),
        number_column("votes", "Votes", maxWidth=70),
        *votes,
        KNOWN_COLUMN,
    ]
    side = [
        html.Div(toolbar, className="toolbar", **STILL),
        html.Div(voters, className="voters", **STILL),
        linked_grid("genes", columns, "No gene has so many votes"),
        dcc.Store("save-request"),
    ]
    cuts = [
        {"name": voter.name, "delta": voter.delta, "placeholder": "findings" * (not voter.reason)}
        for voter in summary.runs
    ]
    tabs = {"Clusters": linked_grid("groups", _CLUSTER_COLUMNS, "No gene has so many votes")}
    return Parts(side, tabs, {"min_votes": summary.min_votes}, {"voters": cuts})


def scene_data(shown: ConsensusShown) -> dict[str, Any]:
    run, view, annotations, result = shown.run, shown.view, shown.annotations, shown.result
    genes, groups = result.genes.assign(id=result.genes["gene"]), shown.groups
    for k, voter in enumerate(result.summary.runs, 1):
        genes[f"run {k}"] = ["●" * (voter.name in runs.split(",")) for runs in genes["runs"]]
    if annotations.known is not None:
        genes["known"] = ["◆" * int(known) for known in is_listed(genes["gene"], annotations.known)]
    counted = {
        "verdict": result.summary.verdict.removesuffix("."),
        "refused": shown.refusal,
        "min_votes": result.summary.min_votes,
        "voters": [_status(run, voter) for voter in result.summary.runs],
        "genes": records(genes),
        "groups": [
            {
                "id": k,
                "size": len(own),
                "genes": own,
                "names": ", ".join(own[:30]),
                "label": shown.labels.get(name),
            }
            for k, (name, own) in enumerate(zip(groups.names, groups.members, strict=True), 1)
        ],
    }
    least = min(result.summary.min_votes, run.summary.min_votes)
    arrangement = least, view.deltas, view.layout, view.only and view.cluster_of
    return drawing(shown.scene, *arrangement) | {"counted": counted}


def about_gene(shown: ConsensusShown, gene: str) -> tuple[dict[str, Any], list[Any]]:
    run = shown.result
    heights = run.tables["gene_heights"]
    joins = heights[heights["gene"] == gene].set_index("run")["delta"].dropna()
    votes = run.votes_for(gene)
    listed = [
        html.Div(
            [
                html.Span("✓ " * (name in votes) + name, title=name),
                html.Span(delta_text(joins[name]) if name in joins else "never"),
            ],
            className="pair",
        )
        for name in run.summary.voting
    ]
    return {"Votes": f"{len(votes)} of {len(listed)}"}, section("Joins at δ", listed)


def _status(stored: ConsensusRun, voter: Voter) -> dict[str, str]:
    """The p of what the run votes with. Format 1 kept only the p of each run's test."""
    if voter.p_value is not None:
        known = voter.delta is None or (stored.tables["hierarchies"]["run"] == voter.name).any()
        status = f"{'' if known else 'best cut: '}p = {p_text(voter.p_value)}"
    else:
        status = "no p"
    return {"status": status, "reason": f"Did not vote: {voter.reason}." if voter.reason else ""}


def _voter_row(number: int, voter: Voter, colour: str) -> Component:
    return html.Div(
        [
            html.I(className="mark fill", style={"color": colour}),
            html.Span(f"{number} {voter.name}", title=voter.name, className="name"),
            html.Span(className="status muted", **STILL),
            html.Label(
                ["δ", html.Span(className="cut", disable_n_clicks=True)], disable_n_clicks=True
            ),
            html.Span(className="reason", **STILL),
        ],
        className="voter",
        disable_n_clicks=True,
    )


@callback(Input("save-request", "data"), prevent_initial_call=True)
def _save(state: dict[str, Any]) -> None:
    workspace, result = current_workspace(), shown_in(state, ConsensusShown, annotated=False).result
    title = f"{workspace.title(state['run'])} ({result.summary.min_votes} votes)"
    now = datetime.now(UTC).replace(microsecond=0)
    result = ConsensusRun(result.summary.model_copy(update={"created": now}), result.tables)
    same = {"inputs", "runs", "min_votes"}
    with _SAVING:  # A double click makes one run.
        twins = (
            other.id
            for other in workspace.finished_runs()
            if other.title == title
            and other.summary
            and other.summary.model_dump(include=same) == result.summary.model_dump(include=same)
        )
        go_to(f"/runs/{next(twins, None) or workspace.add_run(result, title)}")


EXPLORER = Explorer("consensus", parts, scene_data, about_gene, cluster_card)
