"""What the patient views add to every run's exports: figures, tables, colours and methods."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, ClassVar

import pandas as pd
from pydantic import Field

from hotways.dashboard.figures.colours import Legend, colour_by
from hotways.dashboard.figures.offers import Drawing, SelectionView, Table
from hotways.dashboard.figures.shown import AnyShown
from hotways.dashboard.patients.names import FIGURES, PRIVATE_TABLE, TABLES
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.patients.settings import PATIENT_OPTIONS, Names
from hotways.engine.registry import Citation
from hotways.engine.settings import File, Options, Source

if TYPE_CHECKING:
    from hotways.engine.patients.study import Study

_CURVEBALL = Citation(
    "Strona et al., 2014",
    "Strona G, Nappo D, Boccacci F, Fattorini S, San-Miguel-Ayanz J (2014). A fast and unbiased "
    "procedure to randomize ecological binary matrices with fixed row and column totals. Nature "
    "Communications 5, 4114.",
)
_REPORTED = {
    "coverage": ("Patients", "set patients altered share"),
    "survival": (
        "Survival",
        "set altered events hazard_ratio p_value q_value adjusted_hazard_ratio adjusted_q_value",
    ),
    "associations": ("Associations", "set column finding p_value q_value adjusted_q_value"),
    "groups": (
        "Two groups",
        "name group share reference reference_share odds_ratio q_value adjusted_q_value",
    ),
    "validation": (
        "Validation",
        "set altered share first_share selected_genes selection_q_value exclusivity_q_value",
    ),
}
_MOST_REPORTED = 30
_SECTION = "Patients"
_NO_COHORT = Note("it needs the patients' mutations, as ", Setting("mutations"), kind="no_cohort")


class ViewOptions(Options):
    mutations: Annotated[Source, File("mutations")] = Field(
        default=None, title="Cohort", description="The cohort's mutations, for the patient views."
    )
    gene: str | None = Field(
        default=None,
        title="Gene",
        description="The lollipop's gene (the most altered if not given).",
    )
    track: Names = Field(
        default=[],
        title="Tracks",
        description="A clinical column to draw in the OncoPrint, which shows each patient's value.",
    )


class Patients(SelectionView):
    """Without a cohort it loads nothing, so that other exports stay quick."""

    OPTIONS = (ViewOptions, *PATIENT_OPTIONS)
    PRIVATE_OPTIONS = ("track",)
    COLOURS: ClassVar[Mapping[str, str]] = {"groups": "Two groups"}

    def figures(self, shown: AnyShown) -> dict[str, Drawing]:
        tracked = bool(shown.options.get("track"))
        return {
            name: Drawing(
                label,
                f"{__package__}.paper:{name}",
                _lacking(shown, name),
                private=tracked and name == "oncoprint",
                section=_SECTION,
            )
            for name, label in FIGURES.items()
        }

    def tables(self, shown: AnyShown) -> dict[str, Table]:
        return {
            name: Table(
                partial(_table, shown, name),
                _lacking(shown, name),
                _is_ready(shown, name),
                private=name == PRIVATE_TABLE,
                section=_SECTION,
            )
            for name in (*TABLES, PRIVATE_TABLE)
        }

    def report_tables(self, shown: AnyShown) -> dict[str, pd.DataFrame]:
        study, tables = _study(shown), {}
        for name, table in study.tables.items() if study else ():
            heading, columns = _REPORTED[name]
            if len(table) > _MOST_REPORTED:
                ranked = "p_value" in table
                table = table.sort_values("p_value", kind="stable") if ranked else table
                heading += (
                    f": the {'clearest' if ranked else 'first'} {_MOST_REPORTED} of {len(table):,}"
                )
            tables[heading] = table[columns.split()].head(_MOST_REPORTED)
        return tables

    def paragraph(self, shown: AnyShown) -> list[str]:
        return [study.paragraph()] if (study := _study(shown)) else []

    def citations(self, shown: AnyShown) -> list[Citation]:
        return [_CURVEBALL] if (study := _study(shown)) and study.unseen is not None else []

    def colours(self, shown: AnyShown, genes: Sequence[str]) -> tuple[list[str], Legend]:
        from hotways.dashboard.patients.rows import lacking
        from hotways.dashboard.patients.sources import study_of
        from hotways.engine.patients.groups import shares

        if not (study := study_of(shown)).pairs:
            raise lacking(study, "groups")
        first, other = pair = study.pairs[0]
        ours, theirs = shares(pair, genes)
        title = f"% altered: {first.name} − {other.name}"
        return colour_by(title, pd.Series(100 * (ours - theirs)), signed=True)


def _study(shown: AnyShown) -> "Study | None":
    if shown.options.get("mutations") is None or not len(shown.subject):
        return None
    from hotways.dashboard.patients.sources import study_of

    return study_of(shown)


def _lacking(shown: AnyShown, name: str) -> str:
    """A run that holds its alterations has an OncoPrint by itself."""
    if shown.options.get("mutations") is not None:
        return ""
    may_hold = any(given.kind == "mutations" for given in shown.run.method.inputs)
    return (
        ""
        if name == "oncoprint" and may_hold and "mutations" in shown.run.held_inputs
        else _NO_COHORT
    )


def _is_ready(shown: AnyShown, table: str) -> bool:
    if table in ("oncoprint", "lollipop"):
        return table == "oncoprint" and bool(len(shown.subject))
    try:
        if (study := _study(shown)) is None:
            return False
        needs = {"survival": "outcome", "associations": "columns", "groups": "pairs"}
        needs["validation"] = "unseen"
        return table not in needs or bool(getattr(study, needs[table]))
    except InputError:  # Only an export that has this table should fail, and it will say why.
        return True


def _table(shown: AnyShown, name: str) -> pd.DataFrame:
    from hotways.dashboard.patients import files, sources

    if name in ("oncoprint", "lollipop"):
        study = sources.study_of_selection(shown, or_held=name == "oncoprint")
        return files.table_of(study, name, gene_of(shown))
    return files.table_of(sources.study_of(shown), name)


def gene_of(shown: AnyShown) -> str | None:
    """The lollipop's, if one was chosen or is selected alone."""
    selected = shown.view.genes
    return ViewOptions.pick(shown.options).gene or (selected[0] if len(selected) == 1 else None)


VIEW = Patients()
