"""The figures and tables of a run: those of every run, its method's and its selection's."""

from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import TYPE_CHECKING, TypeVar

import pandas as pd

from hotways.dashboard.export import tables
from hotways.dashboard.figures.offers import Drawing, Table
from hotways.dashboard.figures.shown import AnyShown, selection_views
from hotways.dashboard.figures.theme import heading_of
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, as_note

if TYPE_CHECKING:
    from hotways.dashboard.export.paper import Paper

Offer = TypeVar("Offer", Drawing, Table)


def figures_of(shown: AnyShown) -> dict[str, str]:
    """Each figure's label, by its name. The first is the default."""
    return {name: one.label for name, one in _figures(shown).items() if not one.lacking}


def tables_of(shown: AnyShown) -> list[str]:
    """The first is the default."""
    return [name for name, table in _tables(shown).items() if not table.lacking]


def menu_of(shown: AnyShown) -> dict[str, tuple[dict[str, str], dict[str, str]]]:
    """By section, the labels of the figures and of the tables, each by its name."""
    menu: dict[str, tuple[dict[str, str], dict[str, str]]] = {}
    figures = _figures(shown)
    for name, figure in figures.items():
        if figure.section or not figure.lacking:
            menu.setdefault(figure.section, ({}, {}))[0][name] = figure.label
    for name, table in _tables(shown).items():
        if table.section or not table.lacking:
            label = figures[name].label if name in figures else heading_of(name)
            menu.setdefault(table.section, ({}, {}))[1][name] = label
    return menu


def drawer_of(shown: AnyShown, name: str | None) -> "Callable[[Paper], None]":
    draw = resolve_name(_chosen("figure", name, _figures(shown)).drawn_by)

    def with_closing(paper: "Paper") -> None:
        of_selection = name and name != "network" and name not in shown.own_figures()
        paper.closing = (shown.significance() if of_selection else []) + shown.caveats()
        draw(paper, shown)

    return with_closing


def table_of(shown: AnyShown, name: str | None) -> pd.DataFrame:
    return _chosen("table", name, _tables(shown)).make().reset_index(drop=True)


def all_tables(shown: AnyShown) -> dict[str, pd.DataFrame]:
    offered = _tables(shown).items()
    return {
        name: table_of(shown, name)
        for name, one in offered
        if one.ready and not (one.lacking or one.private)
    }


def is_private(shown: AnyShown, figure: str | None = None, table: str | None = None) -> bool:
    offer = _tables(shown).get(table) if table else _figures(shown).get(figure or "")
    return offer is not None and offer.private


def _figures(shown: AnyShown) -> dict[str, Drawing]:
    figures = {"network": Drawing("Network", f"{__package__}.network_figure:draw_scene")}
    figures |= shown.own_figures()
    for view in selection_views():
        figures |= view.figures(shown)
    return figures


def _tables(shown: AnyShown) -> dict[str, Table]:
    offered = {
        "genes": Table(lambda: tables.genes(shown)),
        f"{shown.noun}s": Table(lambda: tables.groups(shown)),
        "edges": Table(lambda: tables.edges(shown)),
    }
    for view in selection_views():
        offered |= view.tables(shown)
    return offered | {"positions": Table(lambda: tables.positions(shown))} | shown.own_tables()


def _chosen(kind: str, name: str | None, offered: Mapping[str, Offer]) -> Offer:
    names = [own for own, one in offered.items() if not one.lacking]
    if name and name not in names:
        why = as_note(offered[name].lacking if name in offered else "")
        raise InputError(
            Note(f"This run has no {kind} {name!r}", why and ": ", why, ".", kind=why.kind),
            f"Its {kind}s are {', '.join(names)}.",
        )
    return offered[name or names[0]]
