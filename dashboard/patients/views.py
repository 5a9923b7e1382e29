"""What the Patients tab shows of a selection, view by view."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from dash import html
from dash.development.base_component import Component

from hotways.dashboard.figures.colours import Legend
from hotways.dashboard.figures.shown import AnyShown
from hotways.dashboard.figures.theme import Figure
from hotways.dashboard.patients import files, glyphs, lollipops, plots, rows
from hotways.dashboard.patients.curves import curves_of
from hotways.dashboard.patients.selection import ViewOptions, gene_of
from hotways.dashboard.patients.sources import has_cohort
from hotways.engine.notes import of_kind
from hotways.engine.patients.oncoprint import oncoprint
from hotways.engine.patients.study import Study
from hotways.engine.patients.wording import evidence_text
from hotways.engine.provenance import listed

_LOWEST_ROW, _HIGHEST_ROW = 15, 34


class Picture(NamedTuple):
    caption: list[Any]
    plot: Figure | None = None
    below: Sequence[Any] = ()
    # The plot's least and greatest heights.
    style: dict[str, float] | None = None


def _oncoprint(study: Study, shown: AnyShown) -> Picture:
    tracks = ViewOptions.pick(shown.options).track if study.roster.clinical is not None else []
    found = oncoprint(study.roster, study.sets.members[0], tracks, glyphs.MOST_GENES)
    drawn = glyphs.glyphs_of(found)
    ids = study.roster.cohort.patients if has_cohort(shown) else None
    remarks = drawn.caption + ["Choose the cohort to see the classes."] * (ids is None)
    return Picture(
        [html.Strong(study.sets.names[0]), f": {drawn.title}"],
        plots.oncoprint_plot(found, drawn, ids),
        _footer(drawn.legends, remarks),
        {"minHeight": _LOWEST_ROW * drawn.height + 4, "maxHeight": _HIGHEST_ROW * drawn.height + 4},
    )


def _lollipop(study: Study, shown: AnyShown) -> Picture:
    gene = gene_of(shown) or files.most_altered(study, study.sets.members[0])
    found = files.placed_mutations(study, gene)
    remarks = [evidence_text(study.roster, gene), *lollipops.caption(found)]
    caption = [html.Strong(gene), lollipops.title(found).removeprefix(gene)]
    return Picture(caption, plots.lollipop_plot(found), _footer([lollipops.legend(found)], remarks))


def _survival(study: Study, shown: AnyShown) -> Picture:
    curves = curves_of(study)
    remarks: list[str] = []
    if outcome := study.outcome:
        remarks += of_kind(outcome.notes, "endpoint")
        remarks += [f"Adjusted for {listed(outcome.adjusted_for)}."] * bool(outcome.adjusted_for)
    remarks.append("p does not allow for other cuts and sets that you try.")
    caption = [html.Strong(study.sets.names[0]), f": {' · '.join(curves.lines)}"]
    return Picture(caption, plots.survival_plot(curves), _footer([curves.legend], remarks))


def _listing(make: Callable[[Study], rows.Rows]) -> Callable[[Study, AnyShown], Picture]:
    def picture(study: Study, shown: AnyShown) -> Picture:
        found = make(study)
        caption = [html.Strong(study.sets.names[0]), f": {listed(study.sets.members[0], 6)}"]
        return Picture(caption, None, [_table(found), *_footer(found.legends, found.caption)])

    return picture


VIEWS = {
    "oncoprint": ("OncoPrint", _oncoprint),
    "mutations": ("Mutations", _lollipop),
    "survival": ("Survival", _survival),
    "associations": ("Associations", _listing(rows.associations_rows)),
    "groups": ("Two groups", _listing(rows.groups_rows)),
    "validation": ("Validation", _listing(rows.validation_rows)),
}


def _table(found: rows.Rows) -> Component:
    """A line's mark is drawn in a cell of its own, so the numbers stay text."""
    scale = np.log if found.kind == "ratios" else float
    low, high = map(scale, found.limits)

    def along(value: float) -> float:
        return round(100 * (scale(value) - low) / (high - low), 1)

    def mark(kind: str, start: float, end: float, colour: str) -> Component:
        start, end = sorted([along(start), along(end)])
        style = {"left": f"{start}%", "width": f"{end - start:.1f}%", "color": colour}
        return html.Span(className=kind, style=style)

    def marks(line: rows.Line, value: float) -> list[Component]:
        if found.kind == "bars":
            return [mark("bar", 0, value, line.colour)]
        dot = [mark("dot", value, value, line.colour)] if np.isfinite(value) else []
        if found.kind == "ratios":
            return [mark("unity", 1, 1, ""), mark("range", line.low, line.high, line.colour), *dot]
        return [mark("ring", line.low, line.low, rows.FEWER)] * bool(np.isfinite(line.low)) + dot

    def row(line: rows.Line) -> Component:
        if line.value is None:
            test = html.Td(line.texts[0], colSpan=len(found.headings))
            return html.Tr([html.Th(line.label, colSpan=2), test], className="heading")
        drawn = html.Td(html.Div(marks(line, line.value)), className="marks")
        return html.Tr([html.Th(line.label, scope="row"), drawn, *map(html.Td, line.texts)])

    head = html.Tr(
        [html.Td(), html.Th(found.axis, className="marks"), *map(html.Th, found.headings)]
    )
    return html.Table([html.Thead(head), html.Tbody(list(map(row, found.lines)))])


def _footer(legends: Sequence[Legend], remarks: Sequence[str]) -> list[Component]:
    parts: list[Component] = []
    for legend in legends:
        parts += [html.Strong(legend.title)] * bool(legend.title)
        if legend.gradient:
            colours = {"background": f"linear-gradient(to right, {', '.join(legend.gradient)})"}
            scale = html.Span(className="scale", style=colours)
            parts.append(html.Span([legend.ends[0], scale, legend.ends[1]]))
        parts += [
            html.Span(
                [html.Span(className=f"mark {key.mark}", style={"color": key.colour}), key.label]
            )
            for key in legend.keys
        ]
    remark = html.Span(" ".join(filter(None, remarks)), className="muted")
    return [html.Div([*parts, remark], className="keys")]
