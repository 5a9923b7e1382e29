"""How often each set and each gene is altered in two groups of patients."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from hotways.engine.analysis import short_name
from hotways.engine.data import GeneSets
from hotways.engine.data.clinical import FEWEST
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.patients.associations import several_levels
from hotways.engine.patients.models import Z_95, AllowingForBurden, Floats
from hotways.engine.patients.roster import CarriersOfSets, Mask, Roster
from hotways.engine.patients.tables import TOO_FEW, table_of

COLUMNS = (
    *("kind", "name", "group", "altered", "patients", "share", "reference", "reference_altered"),
    *("reference_patients", "reference_share", "odds_ratio", "odds_ratio_low", "odds_ratio_high"),
    *("enriched_in", "p_value", "q_value", "adjusted_p_value", "adjusted_q_value", "note"),
)


class Group(NamedTuple):
    name: str
    roster: Roster
    members: Mask

    @classmethod
    def whole(cls, name: str, roster: Roster) -> "Group":
        return cls(name, roster, np.ones(len(roster), bool))


# An odds ratio above 1 means more alterations in the first, against the second.
Pair = tuple[Group, Group]


def pair_of_cohorts(*rosters: Roster) -> Pair:
    names = [short_name(roster.cohort.provenance.name) for roster in rosters]
    if names[0] == names[1]:
        names = ["second cohort", "first cohort"]
    return Group.whole(names[0], rosters[0]), Group.whole(names[1], rosters[1])


def pairs_of_levels(roster: Roster, name: str, chosen: Sequence[str] = ()) -> list[Pair]:
    """Two levels face each other. Of more, each faces all the rest."""
    clinical = roster.clinical_for(Setting("group"))
    column = clinical.column(name)
    cells = clinical.text[column]
    if column not in clinical.categories and cells.nunique() > 10:
        raise InputError(
            f"{column} has {cells.nunique():,} different values, so it makes no groups.",
            "Choose a column with a few levels.",
            clinical.provenance.name,
        )
    levels = several_levels(clinical, column)
    chosen = list(dict.fromkeys(clinical.level(column, level) for level in chosen))
    if len(chosen) > 2 or not set(chosen) <= set(levels):
        raise InputError(
            Note(Setting("level"), f" takes one or two levels of {FEWEST} patients or more."),
            f"Those of {column} are {', '.join(levels)}.",
        )

    def group(level: str) -> Group:
        return Group(level, roster, (cells == level).to_numpy())

    if len(levels) == 2 and len(chosen) < 2:
        chosen = [*chosen, *(level for level in reversed(levels) if level not in chosen)]
    if len(chosen) == 2:
        return [(group(chosen[0]), group(chosen[1]))]
    return [
        (group(level), Group("the rest", roster, (cells.notna() & (cells != level)).to_numpy()))
        for level in chosen or levels
    ]


def common_genes(pairs: Sequence[Pair]) -> list[str]:
    """The genes that enough patients have altered for a test, whichever group they are in."""
    counts = [
        pd.Series(cohort.altered @ members.astype(int), cohort.genes)
        for cohort, members in ((g.roster.cohort, g.members) for g in pairs[0])
    ]
    total = counts[0].add(counts[1], fill_value=0)
    return total.index[total >= FEWEST].tolist()


def shares(pair: Pair, genes: Sequence[str]) -> np.ndarray:
    """2 × genes: the share of each group's profiled patients that have the gene altered."""
    found = np.full((2, len(genes)), np.nan)
    for own, (_, roster, members) in zip(found, pair, strict=True):
        cohort, spelt = roster.cohort, roster.spelt(genes)
        counts = pd.Series(cohort.altered @ members.astype(int), cohort.genes)
        profiled = cohort.profiled(spelt)[:, members].sum(axis=1)
        np.divide(counts.reindex(spelt, fill_value=0).to_numpy(), profiled, own, where=profiled > 0)
    return found


def compare(
    pairs: Sequence[Pair], sets: GeneSets, genes: Sequence[str], with_burden: bool = True
) -> pd.DataFrame:
    """The sets in order, and then the genes from the clearest difference down."""
    genes = list(dict.fromkeys(genes))
    items = {"kind": ["set"] * len(sets) + ["gene"] * len(genes), "name": [*sets.names, *genes]}
    members = [*sets.members, *((gene,) for gene in genes)]
    rosters = {group.roster for pair in pairs for group in pair}
    carriers = {roster: roster.carriers_of_sets(members) for roster in rosters}
    parts = [_of_pair(pair, carriers, with_burden).assign(**items) for pair in pairs]
    table = table_of(pd.concat(parts, ignore_index=True), COLUMNS)
    is_set = table["kind"] == "set"
    ranked = table[~is_set].sort_values(["p_value", "name"])
    return pd.concat([table[is_set], ranked], ignore_index=True)


def _of_pair(
    pair: Pair, carriers: Mapping[Roster, CarriersOfSets], with_burden: bool
) -> pd.DataFrame:
    """A row for each set that `carriers` has."""
    both = [carriers[group.roster].among(group.members) for group in pair]
    (ours, size), (theirs, other_size) = (one.counts() for one in both)
    share, other_share = (
        ours / np.where(size, size, np.nan),
        theirs / np.where(other_size, other_size, np.nan),
    )
    cells = np.array([ours, size - ours, theirs, other_size - theirs])
    tested = np.min([size, other_size, ours + theirs, cells[1] + cells[3]], axis=0) >= FEWEST
    table = pd.DataFrame(
        {
            "group": pair[0].name,
            "altered": ours,
            "patients": size,
            "share": share,
            "reference": pair[1].name,
            "reference_altered": theirs,
            "reference_patients": other_size,
            "reference_share": other_share,
            "note": np.where(tested, "", TOO_FEW),
        }
    )
    tests = pd.DataFrame(_tests(cells[:, tested]), np.flatnonzero(tested))
    if with_burden:
        tests["adjusted_p_value"] = _adjusted_p(pair, both, np.flatnonzero(tested))
    enriched = pd.Series(np.where(share > other_share, pair[0].name, pair[1].name))
    return table.join(tests).assign(enriched_in=enriched[tested & (share != other_share)])


def _tests(cells: NDArray[np.int64]) -> dict[str, Floats]:
    """Fisher's p and Woolf's interval, for the 2 × 2 table in each column.

    For the interval, a table with a zero gets a half added to each cell.
    """
    counts = cells + 0.5 * (cells == 0).any(axis=0)
    ratio = counts[0] * counts[3] / (counts[1] * counts[2])
    margin = np.exp(Z_95 * np.sqrt((1 / counts).sum(axis=0)))
    distinct, which = np.unique(cells.T, axis=0, return_inverse=True)
    return {
        "odds_ratio": ratio,
        "odds_ratio_low": ratio / margin,
        "odds_ratio_high": ratio * margin,
        "p_value": np.array([fisher_p(*table) for table in distinct.tolist()])[which.ravel()],
    }


def fisher_p(a: int, b: int, c: int, d: int) -> float:
    """Two-sided, as scipy's `fisher_exact`, which takes twenty times as long."""
    # Every table with these margins is a + k, b − k, c − k, d + k.
    k = np.arange(-min(a, d), min(b, c))
    steps = np.log((b - k) * (c - k) / ((a + k + 1) * (d + k + 1)))
    logs = np.append(0, steps.cumsum())
    chances = np.exp(logs - logs.max())
    # Equally likely tables must tie, however they were rounded.
    return float(chances[logs <= logs[min(a, d)] + 1e-7].sum() / chances.sum())


def _adjusted_p(pair: Pair, both: Sequence[CarriersOfSets], rows: NDArray[np.intp]) -> Floats:
    """With the group as the outcome, one fit serves all sets with the same profiled patients."""
    burdens = np.concatenate([group.roster.burdens[group.members] for group in pair])
    is_first = np.repeat([True, False], [group.members.sum() for group in pair])
    altered = sparse.hstack([one.altered[rows] for one in both], format="csr")
    patterns = np.array([one.pattern_of[rows] for one in both]).T
    p_values = np.empty(len(rows))
    for ours, theirs in np.unique(patterns, axis=0):
        who = np.concatenate([both[0].patterns[ours], both[1].patterns[theirs]])
        alike = (patterns == (ours, theirs)).all(axis=1)
        model = AllowingForBurden(is_first[who], burdens[who])
        p_values[alike] = model.p_value_of_each(altered[alike][:, who])
    return p_values
