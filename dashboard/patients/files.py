"""A study's figures and tables by their names, for all three doors."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from hotways.dashboard.patients import glyphs, rows
from hotways.dashboard.patients.curves import curves_of
from hotways.dashboard.patients.names import FIGURES, PRIVATE_TABLE, TABLES
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.patients.lollipop import Lollipop, lollipop
from hotways.engine.patients.oncoprint import oncoprint
from hotways.engine.patients.study import Study
from hotways.engine.patients.wording import evidence_text
from hotways.engine.provenance import listed

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from hotways.dashboard.export.paper import Paper


def drawing(
    study: Study,
    figure: str,
    set: str | int | None = None,
    gene: str | None = None,
    tracks: Sequence[str] = (),
) -> "Callable[[Paper], None]":
    """A figure of one set is of the first, and a lollipop of its most altered gene, unless told."""
    from hotways.dashboard.patients import drawings

    at = position_of(study, set)
    name, genes = study.sets.names[at], study.sets.members[at]
    match figure:
        case "oncoprint":
            found = oncoprint(study.roster, genes, tracks, glyphs.MOST_GENES)
            return partial(drawings.draw_oncoprint, drawn=glyphs.glyphs_of(found), name=name)
        case "lollipop":
            gene = gene or most_altered(study, genes)
            placed, evidence = placed_mutations(study, gene), evidence_text(study.roster, gene)
            return partial(drawings.draw_lollipop, found=placed, evidence=evidence)
        case "survival":
            title = name if (name,) == genes else f"{name}: {listed(genes, 4)}"
            return partial(drawings.draw_survival, curves=curves_of(study, at), title=title)
        case "associations" if set is None and len(study.sets) > 1:
            return partial(drawings.draw_associations, table=table_of(study, "associations"))
        case "associations":
            return partial(drawings.draw_rows, rows=rows.associations_rows(study, at), title=name)
        case "hazards" | "groups" | "validation":
            return partial(drawings.draw_rows, rows=getattr(rows, f"{figure}_rows")(study))
    raise InputError(f"There is no figure {figure!r}.", f"Choose from {', '.join(FIGURES)}.")


def plot(
    study: Study,
    figure: str,
    *,
    set: str | int | None = None,
    gene: str | None = None,
    track: Sequence[str] = (),
    width: str = "double",
) -> "Figure":
    from hotways.dashboard.export.choices import Order
    from hotways.dashboard.export.paper import drawn

    tracks = [track] if isinstance(track, str) else track
    return drawn(drawing(study, figure, set, gene, tracks), Order("svg", width=width).width).figure


def table_of(study: Study, name: str, gene: str | None = None) -> pd.DataFrame:
    if name == PRIVATE_TABLE:
        return study.matrix.reset_index(allow_duplicates=True)
    if name == "oncoprint":
        return oncoprint(study.roster, study.sets.genes).table()
    if name == "lollipop":
        found = placed_mutations(study, gene or most_altered(study, study.sets.genes))
        return found.table.assign(gene=found.gene)[["gene", *found.table]]
    if name not in TABLES:
        choices = ", ".join([*TABLES, PRIVATE_TABLE])
        raise InputError(f"There is no table {name!r}.", f"Choose from {choices}.")
    if (table := getattr(study, name)) is None:
        raise rows.lacking(study, name)
    return table


def placed_mutations(study: Study, gene: str) -> Lollipop:
    found = lollipop(study.roster, gene)
    if not found.patients:
        raise InputError(f"No patient has a mutation in {gene}.")
    if found.table.empty:
        raise InputError(
            f"No mutation of {gene} has a protein position.",
            "That needs a MAF with a column of protein changes, such as HGVSp_Short.",
        )
    return found


def most_altered(study: Study, genes: Sequence[str]) -> str:
    counts = study.roster.cohort.patient_counts
    return max(genes, key=lambda gene: counts[study.roster.rows_of([gene])].sum())


def position_of(study: Study, chosen: str | int | None) -> int:
    names = study.sets.names
    if chosen is None or chosen in names:
        return names.index(chosen) if chosen else 0
    if isinstance(chosen, int) and 1 <= chosen <= len(names):
        return chosen - 1
    raise InputError(
        Note(Setting("set"), f" cannot be {chosen}."),
        f"Give a number from 1 to {len(names):,}, or one of {listed(names, 5)}.",
    )
