"""A study in words: its remarks, its summary and its methods paragraph."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from hotways.engine.data.clinical import FEWEST
from hotways.engine.notes import Note, Setting
from hotways.engine.provenance import counted, listed
from hotways.engine.selection import reason_for
from hotways.engine.significance import SIGNIFICANT, p_digits

if TYPE_CHECKING:
    from hotways.engine.patients.roster import Roster
    from hotways.engine.patients.study import Study

_SHOWN = 5


def named_p(value: float, name: str = "p") -> str:
    """As in "p = 0.022" and "q = 1.7e-29"."""
    return f"no {name}" if np.isnan(value) else f"{name} = {number_text(value)}"


def number_text(value: float) -> str:
    """A p or q for a column of them, so with its trailing zeros."""
    if np.isnan(value):
        return "–"
    if 0 < value < 0.001:
        return f"{value:.1e}".replace("e-0", "e-")
    return f"{value:#.{p_digits(value)}g}"


def ratio_text(row: pd.Series, name: str) -> str:
    """As in "1.62 (1.07–2.45)", from a row with `name`, and the same with _low and _high."""
    if pd.isna(row[name]):
        return "–"
    values = (row[name + end] for end in ("", "_low", "_high"))
    texts = (
        f"{v:.2f}" if 0.1 <= v < 10 else f"{v:#.2g}" if v < 10 else f"{v:,.0f}" for v in values
    )
    return "{} ({}–{})".format(*texts)


def evidence_text(roster: "Roster", gene: str) -> str:
    if roster.evidence is None:
        return ""
    own = roster.evidence[roster.evidence["gene"] == roster.spelt([gene])[0]]
    return "" if own.empty else reason_for(own.iloc[0])


def remarks(study: "Study") -> Iterator[str]:
    roster, is_off = study.roster, (study.settings.endpoint or "").lower() == "none"
    if study.outcome:
        yield from study.outcome.notes
    elif roster.clinical is not None and not is_off:
        yield Note(
            "No columns have the standard names of a time and an event. For survival, give ",
            *(Setting("time"), " and ", Setting("event"), "."),
            kind="no_endpoint",
        )
    if partial := int((study.coverage["not_profiled"] > 0).sum()):
        yield (
            "A set's tests leave out the patients in whom not all of its genes were looked at. "
            f"That concerns {counted(partial, 'sets')}; the coverage table gives the numbers."
        )
    if study.second is not None and (shared := len(study.second.shared_with(roster))):
        yield (
            f"The two cohorts share the ids of {counted(shared, 'patients')}. Validation leaves "
            "them out, and the comparison of the cohorts treats them as different people."
        )


def summary(study: "Study") -> Iterator[str]:
    """What is significant, in a few lines."""
    yield (
        f"{counted(len(study.sets), 'sets')} in {counted(len(study.roster), 'patients')} of "
        f"{study.roster.cohort.provenance.name}."
    )
    for row in study.coverage.head(_SHOWN).itertuples():
        genes = listed(study.sets.members[row.Index], 6)
        yield f"  {row.set} ({genes}): altered in {row.altered:,} of {row.patients:,}"
    for title, name, column, line in _HEADLINES:
        if (table := getattr(study, name)) is None:
            continue
        found = table[table[column] <= SIGNIFICANT].sort_values(column, kind="stable")
        tests = counted(int(table[column].count()), "tests")
        yield f"{title}: {len(found):,} of {tests} at q ≤ {SIGNIFICANT}."
        for _, row in found.head(_SHOWN).iterrows():
            adjusted = row.get("adjusted_q_value", np.nan)
            tail = "" if np.isnan(adjusted) else f"; adjusted {named_p(adjusted, 'q')}"
            yield f"  {line(row)}, {named_p(row[column], 'q')}{tail}"


def _of_groups(row: pd.Series) -> str:
    shares = f"{row['share']:.0%} of {row['group']}, {row['reference_share']:.0%} of"
    return f"{row['name']}: {shares} {row['reference']}"


_HEADLINES = (
    (
        *("Survival", "survival", "q_value"),
        lambda row: f"{row['set']}: hazard ratio {ratio_text(row, 'hazard_ratio')}",
    ),
    (
        *("Associations", "associations", "q_value"),
        lambda row: f"{row['set']} and {row['column']}: {row['finding']}",
    ),
    ("Two groups", "groups", "q_value", _of_groups),
    (
        *("Selection in the second cohort", "validation", "selection_q_value"),
        lambda row: f"{row['set']}: altered in {row['share']:.0%}",
    ),
    (
        *("Exclusivity in the second cohort", "validation", "exclusivity_q_value"),
        lambda row: f"{row['set']}: covers {row['altered']:,}, not {row['expected_altered']:.1f}",
    ),
)


def paragraph(study: "Study") -> Iterator[str]:
    cohort, settings, clinical = study.roster.cohort, study.settings, study.roster.clinical
    what = "a non-silent mutation" if cohort.is_maf else "an alteration"
    if cohort.is_maf and study.roster.burdens[:, 1].any():
        what += ", amplification or deep deletion"
    yield (
        f"Each of the {len(study.roster):,} patients of {cohort.provenance.name} counted as "
        f"altered for a gene set if they had {what} in any of its genes."
    )
    if cohort.panels:
        yield "Patients in whom not all of a set's genes were profiled were left out for that set."
    if clinical is not None:
        joined = clinical.provenance.counts["patients joined"]
        yield f"Clinical values of {joined:,} patients came from {clinical.provenance.name}."
    if outcome := study.outcome:
        columns, adjusted = outcome.endpoint.columns, " and ".join(outcome.adjusted_for)
        yield (
            f"{columns.title} ({columns.time}, {columns.event}; {outcome.endpoint.usable.sum():,} "
            "patients) was estimated by the Kaplan–Meier method and compared by the log-rank test. "
            "Hazard ratios and their 95% intervals came from Cox models with Efron's handling of "
            f"ties{adjusted and f', plain and adjusted for {adjusted}'}."
        )
    if study.columns:
        yield (
            f"Associations with {listed(study.columns, 12)} were tested by Fisher's exact test for "
            "two levels, the χ² test for more, and the Mann–Whitney test for quantities."
        )
    if study.pairs:
        first, other = study.pairs[0]
        between = f"{first.name} and {other.name}"
        if len(study.pairs) > 1:
            between = f"each level of {settings.group} and the rest"
        yield (
            f"Shares of altered patients were compared between {between} by Fisher's exact test, "
            "with Woolf's interval for the odds ratio."
        )
    if (study.columns or study.pairs) and not settings.no_burden:
        yield "Their adjusted p-values are score tests in logistic models with mutation burden."
    tested = bool(outcome or study.columns or study.pairs)
    if tested and not settings.no_burden:
        yield "Burden entered the models as a natural cubic spline of its logarithm."
    if study.unseen is not None:
        yield (
            f"In {study.unseen.cohort.provenance.name}, each set's evidence of selection was "
            "compared with that of random genes with as many expected passenger mutations (with p "
            "no lower than the inverse of its genes' mean Bayes factor), and its "
            f"coverage with {settings.shuffles:,} shuffles, among patients of like burden, that "
            "keep each gene's and each patient's number of alterations (Strona et al., 2014)."
        )
    if tested:
        yield (
            f"No p-value was given with under {FEWEST} patients or events in a group, and q-values "
            "are Benjamini and Hochberg's over the tests of each table."
        )
