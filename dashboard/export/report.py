"""One HTML file with a run's figures, tables and methods, which needs nothing else to open."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from hotways.dashboard.export.contents import drawer_of, figures_of, is_private, table_of
from hotways.dashboard.export.paper import figure_file
from hotways.dashboard.export.tsv import as_cell
from hotways.dashboard.figures.shown import AnyShown, selection_views
from hotways.dashboard.figures.theme import heading_of
from hotways.engine.errors import InputError
from hotways.engine.significance import p_text


def report(shown: AnyShown, progress: Callable[[str], None]) -> str:
    templates = Environment(
        loader=PackageLoader("hotways.dashboard.export", ""),
        autoescape=True,
        undefined=StrictUndefined,
    )
    summary, sentences = shown.result.summary, methods(shown)
    return templates.get_template("report.html").render(
        title=shown.title,
        method=shown.run.method.title,
        summary=summary,
        verdict=shown.verdict,
        figures=_figures(shown, progress),
        tables={title: _written(table, shown) for title, table in _tables(shown).items()},
        methods=" ".join(sentences),
        references=_references(shown, " ".join(sentences)),
        notes=[note for note in summary.notes if note not in sentences] + shown.annotations.matches,
    )


def methods(shown: AnyShown) -> list[str]:
    """The sentences of the methods paragraph, from the real settings."""
    return shown.paragraph() + [line for one in selection_views() for line in one.paragraph(shown)]


def _references(shown: AnyShown, paragraph: str) -> list[str]:
    """The method's own paper, and those of its other sources that this run used."""
    own, *others = shown.run.method.citations
    cited = [paper for view in selection_views() for paper in view.citations(shown)]
    used = [paper for paper in others if paper.short in paragraph]
    return sorted({paper.full for paper in (own, *used, *cited)})


def _figures(shown: AnyShown, progress: Callable[[str], None]) -> dict[str, str]:
    figures = {}
    offered = {
        name: label for name, label in figures_of(shown).items() if not is_private(shown, name)
    }
    for number, (name, label) in enumerate(offered.items(), 1):
        progress(f"Drawing figure {number} of {len(offered)}")
        with suppress(InputError):  # There is nothing to draw, such as enrichment without sets.
            svg = figure_file(drawer_of(shown, name), "svg", "double").content.decode()
            # Each figure numbers its groups from 1, and a page may hold an id only once.
            figures[label] = re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])
    return figures


def _tables(shown: AnyShown) -> dict[str, pd.DataFrame]:
    tables = {heading: table_of(shown, name) for heading, name in shown.reported_tables().items()}
    for view in selection_views():
        tables |= view.report_tables(shown)
    return tables


def _written(table: pd.DataFrame, shown: AnyShown) -> dict[str, Any]:
    return {
        "headings": [shown.HEADINGS.get(name, heading_of(name)) for name in table],
        "kinds": ["number" if kind.kind in "if" else "text" for kind in table.dtypes],
        "rows": [list(map(_cell, row, table)) for row in table.itertuples(index=False)],
    }


def _cell(value: Any, column: str) -> str:
    value = as_cell(value)
    if pd.isna(value):
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and column.endswith(("p_value", "q_value", "_p")):
        return p_text(value)
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 1000 else f"{value:.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value)
