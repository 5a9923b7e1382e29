"""The figures that are a list with a mark and some numbers on each line: forests and bars."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from hotways.dashboard.figures.colours import OTHER, Key, Legend
from hotways.dashboard.patients.glyphs import GROUPS, share_text
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.patients.associations import shares_by_level
from hotways.engine.patients.groups import pair_of_cohorts, shares
from hotways.engine.patients.study import Study
from hotways.engine.patients.wording import named_p, number_text, ratio_text
from hotways.engine.provenance import listed
from hotways.engine.significance import SIGNIFICANT

MORE, FEWER = GROUPS.values()
_MOST_ROWS, _MOST_SETS, _MOST_COLUMNS, _FEWEST_GENES = 30, 10, 8, 8


class Line(NamedTuple):
    label: str
    # None for a heading, whose one text follows its label.
    value: float | None = None
    texts: tuple[str, ...] = ()
    colour: str = OTHER
    # The ends of an interval, or for shares the value to compare with.
    low: float = np.nan
    high: float = np.nan


@dataclass(frozen=True)
class Rows:
    kind: Literal["ratios", "bars", "pairs"]
    axis: str
    headings: tuple[str, ...]
    lines: list[Line]
    legends: list[Legend] = field(default_factory=list)
    caption: list[str] = field(default_factory=list)

    @property
    def limits(self) -> tuple[float, float]:
        values = [v for line in self.lines for v in (line.value, line.low, line.high) if v]
        values = [value for value in values if np.isfinite(value)]
        if self.kind == "ratios":
            return min([0.5, *values]) / 1.2, max([2, *values]) * 1.2
        return 0, min(1.04, 1.08 * max([0.05, *values]))


def groups_rows(study: Study) -> Rows:
    """The sets, and then the genes, with the clearest differences."""
    table = study.groups
    if table is None:
        raise lacking(study, "groups")
    tested, several = table.dropna(subset="p_value"), len(study.pairs) > 1
    if tested.empty:
        raise InputError("Too few patients have these genes altered to compare the groups.")
    sets = tested[tested["kind"] == "set"].sort_values("p_value", kind="stable").head(_MOST_SETS)
    genes = tested[tested["kind"] == "gene"]
    telling = (genes["q_value"] <= SIGNIFICANT) | (np.arange(len(genes)) < _FEWEST_GENES)
    telling |= study.genes is not None
    shown = pd.concat([sets, genes[telling]]).head(_MOST_ROWS)
    first, other = study.pairs[0]
    name = "the level" if several else first.name
    lines = [
        _ratio_line(
            f"{row['name']} in {row['group']}" if several else row["name"],
            row,
            "odds_ratio",
            f"{row['altered']:,}/{row['patients']:,}",
            f"{row['reference_altered']:,}/{row['reference_patients']:,}",
        )
        for _, row in shown.iterrows()
    ]
    keys = _direction_keys(f"more often in {name}", f"more often in {other.name}")
    caption = [f"Fisher's exact test; q is over {len(tested):,} tests."]
    caption += [f"The {len(shown)} clearest are drawn."] * (len(shown) < len(tested))
    headings = ("Level" if several else first.name, other.name, "Odds ratio (95%)")
    return _with_q(Rows("ratios", "Odds ratio", headings, lines, keys, caption), shown)


def hazards_rows(study: Study) -> Rows:
    if study.outcome is None or study.survival is None:
        raise lacking(study, "survival")
    table = study.survival.dropna(subset="hazard_ratio")
    if table.empty:
        raise InputError("No set has enough patients and events for a hazard ratio.")
    shown = table.head(_MOST_ROWS)
    lines = [
        _ratio_line(row["set"], row, "hazard_ratio", f"{row['altered']:,}/{row['patients']:,}")
        for _, row in shown.iterrows()
    ]
    caption = [f"{study.outcome.endpoint.columns.title}; q is of the log-rank test."]
    if adjusted := study.outcome.adjusted_for:
        caption.append(f"The adjusted q is of a Cox model with {listed(adjusted)}.")
    caption += [f"The first {len(shown)} of {len(table):,} are drawn."] * (len(shown) < len(table))
    keys = _direction_keys("worse if altered", "better if altered")
    rows = Rows("ratios", "Hazard ratio", ("Altered", "Hazard ratio (95%)"), lines, keys, caption)
    return _with_q(rows, shown)


def associations_rows(study: Study, position: int = 0) -> Rows:
    """One set's share at each level of the columns that it is most clearly associated with."""
    if study.associations is None:
        raise lacking(study, "associations")
    table = study.associations[study.associations["set"] == study.sets.names[position]]
    tested = table.dropna(subset="p_value").sort_values("p_value", kind="stable")
    if tested.empty:
        raise InputError(f"No column can be tested: {table['note'].iloc[0]}.")
    lines = []
    for _, row in tested.head(_MOST_COLUMNS).iterrows():
        test = f"{row['test']}, {named_p(row['q_value'], 'q')}"
        if pd.notna(row["adjusted_q_value"]):
            test += f", adjusted {named_p(row['adjusted_q_value'], 'q')}"
        lines.append(Line(row["column"], None, (test,)))
        colour = MORE if row["q_value"] <= SIGNIFICANT else OTHER
        levels = shares_by_level(study.roster, study.sets.members[position], row["column"])
        for level, patients, altered in levels.head(12).itertuples(index=False):
            texts = (f"{altered:,}/{patients:,}", share_text(altered / patients))
            lines.append(Line(level, altered / patients, texts, colour))
    caption = [f"q is over {study.associations['p_value'].count():,} tests."]
    caption += ["The adjusted q allows for mutation burden."] * (not study.settings.no_burden)
    if len(tested) > _MOST_COLUMNS:
        caption.append(f"The {_MOST_COLUMNS} clearest of {len(tested):,} columns are drawn.")
    return Rows("bars", "Patients altered", ("Altered", "Share"), lines, caption=caption)


def validation_rows(study: Study) -> Rows:
    if study.unseen is None or study.validation is None:
        raise lacking(study, "validation")
    table, pair = study.validation, pair_of_cohorts(study.unseen, study.roster)
    second, first = pair
    lines = [
        Line(
            row["set"],
            row["share"],
            (
                f"{row['altered']:,}/{row['patients']:,}",
                *(number_text(row[f"{test}_q_value"]) for test in ("selection", "exclusivity")),
            ),
            MORE,
            low=row["first_share"],
        )
        for _, row in table.head(_MOST_ROWS).iterrows()
    ]
    keys = [Key(first.name, FEWER, "outline"), Key(second.name, MORE)]
    caption = [f"The numbers are those of {second.name}."]
    caption += [f"The first {len(lines)} of {len(table):,} are drawn."] * (len(lines) < len(table))
    if len(table) == 1:
        genes = study.sets.genes
        ours, before = shares(pair, genes)
        lines += [
            Line(genes[at], ours[at], (share_text(ours[at]), "", ""), MORE, low=before[at])
            for at in np.argsort(-before, kind="stable")[: _MOST_ROWS - 1]
        ]
        if selected := table["selected_genes"].iloc[0]:
            caption.append(f"Under selection there: {selected}.")
        caption += [f"Not tested: {note}." for note in table["note"] if note]
    headings = ("Altered", "Selection q", "Exclusivity q")
    return Rows("pairs", "Patients altered", headings, lines, [Legend("", keys)], caption)


def lacking(study: Study, table: str) -> InputError:
    """Why the study does not have this table."""
    if table == "validation" and study.second is not None:
        return InputError("The second cohort has the first one's patients.", "Give other patients.")
    if table == "validation":
        return InputError(Note("Validation needs ", Setting("against"), ".", kind="no_second"))
    if table == "groups":
        needs = Setting("group"), " or ", Setting("against")
        return InputError(Note("Two groups need ", *needs, ".", kind="no_groups"))
    file = study.roster.clinical_for("This view").provenance.name
    if table == "associations":
        return InputError("No column but survival's varies among the patients.", file=file)
    fix = Note("Give ", Setting("time"), " and ", Setting("event"), ".")
    return InputError("No columns have the standard names of a time and an event.", fix, file)


def _ratio_line(label: str, row: pd.Series, name: str, *counts: str) -> Line:
    colour = (MORE if row[name] > 1 else FEWER) if row["q_value"] <= SIGNIFICANT else OTHER
    texts = (*counts, ratio_text(row, name))
    return Line(label, row[name], texts, colour, row[f"{name}_low"], row[f"{name}_high"])


def _direction_keys(more: str, fewer: str) -> list[Legend]:
    keys = [Key(more, MORE, "square"), Key(fewer, FEWER, "square")]
    return [Legend("", [*keys, Key(f"q > {SIGNIFICANT}", OTHER, "square")])]


def _with_q(rows: Rows, table: pd.DataFrame) -> Rows:
    names = {"q_value": "q", "adjusted_q_value": "Adjusted q"}
    columns = [name for name in names if table[name].notna().any()]
    lines = [
        line._replace(texts=(*line.texts, *map(number_text, values)))
        for line, values in zip(rows.lines, table[columns].to_numpy(float), strict=True)
    ]
    headings = (*rows.headings, *map(names.__getitem__, columns))
    return Rows(rows.kind, rows.axis, headings, lines, rows.legends, rows.caption)
