"""What each tab shows, and the list of the genes behind a click."""

from typing import Any

import dash_mantine_components as dmc
from dash import html
from dash.development.base_component import Component

from hotways.dashboard.components.actions import action_button
from hotways.dashboard.components.graph import graph
from hotways.dashboard.figures.comparison import Compared
from hotways.dashboard.figures.comparison_chart import Listing, plotly_figure
from hotways.dashboard.figures.comparison_plots import PLOTS
from hotways.dashboard.pages.compare.choices import in_page_words
from hotways.dashboard.pages.compare.measures import key_view, measure_table
from hotways.engine.provenance import counted

TABS = {
    "measures": "Measures",
    "genes": "Genes",
    "modules": "Modules",
    "sweep": "Equal sizes",
    "notes": "Notes",
}
PLOTS_OF_TAB = {
    "genes": ("gain", "shared", "roc", "precision", "degree"),
    "modules": ("mmr", "mmr-q", "mmr-go", "odmss", "sizes", "overlaps"),
    "sweep": ("sweep", "sweep-mmr"),
}
_LINE_PIXELS, _MOST_GROUPS = 15, 250


def tab_view(comparison: Compared, tab: str) -> list[Component]:
    if tab == "notes":
        notes = [html.Li(in_page_words(note)) for note in comparison.evaluation.notes]
        return [html.Ul(notes, className="notes")]
    if tab not in PLOTS_OF_TAB:
        return measure_table(comparison)
    possible = [name for name in PLOTS_OF_TAB[tab] if PLOTS[name].is_possible(comparison)]
    lacking = [
        html.Li([html.Strong(plot.title), f" needs {in_page_words(plot.needs)}."])
        for name, plot in PLOTS.items()
        if name in PLOTS_OF_TAB[tab] and name not in possible
    ]
    cards = [_card(comparison, name) for name in possible]
    cards += [html.Ul(lacking, className="lacking")] if lacking else []
    return [html.Div(cards, className="plots", disable_n_clicks=True)]


def lacks_sweep(comparison: Compared, tab: str) -> bool:
    """Whether this tab would draw the results at equal sizes, which take long to measure."""
    is_drawn = tab == "sweep" and any(
        PLOTS[name].is_possible(comparison) for name in PLOTS_OF_TAB[tab]
    )
    return is_drawn and "sweep" not in vars(comparison)  # Where a cached property is kept.


def listing_view(listing: Listing) -> Component:
    genes = list(dict.fromkeys(gene for _, own in listing.groups for gene in own))
    lines = [
        html.P([html.Strong(heading), html.Small(f"{len(own):,}"), ", ".join(own)])
        for heading, own in listing.groups[:_MOST_GROUPS]
    ]
    if (more := len(listing.groups) - _MOST_GROUPS) > 0:
        lines.append(html.P(f"And {more:,} more, which the exported tables have."))
    heading = [
        html.H2(listing.title),
        html.Span(counted(len(genes), "genes"), className="tag"),
        dmc.CopyButton(
            value="\n".join(genes), children="Copy", copiedChildren="Copied", size="compact-xs"
        ),
        action_button("Close the gene list", "close", picture="close"),
    ]
    return html.Section(
        [
            html.Div(heading, className="title-row"),
            html.Div(lines or "No genes.", className="genes", tabIndex=0),
        ],
        className="panel listing",
    )


def _card(comparison: Compared, name: str) -> Component:
    chart = PLOTS[name].chart(comparison)
    figure = plotly_figure(chart)
    names = figure["layout"]["yaxis"].get("ticktext", ())
    lines = max([2, *(label.count("<br>") + 1 for label in names)])
    least = 50 + _LINE_PIXELS * lines * (chart.rows or 0)
    size = {"flex": f"1 0 {least}px", "maxHeight": 1.5 * least} if chart.rows else {}
    named: dict[str, Any] = {"data-plot": name}
    return html.Figure(
        [
            html.H2(PLOTS[name].title),
            html.Figcaption(chart.caption, className="muted"),
            graph({"compare-plot": name}, figure, style=size | {"height": None}),
            html.Div([key_view(key) for key in chart.keys], className="keys"),
        ],
        disable_n_clicks=True,
        **named,
    )
