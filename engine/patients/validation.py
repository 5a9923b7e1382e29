"""Gene sets in a second cohort, which had no part in choosing them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotways.engine.data import GeneSets
from hotways.engine.data.clinical import FEWEST
from hotways.engine.patients.roster import Roster
from hotways.engine.patients.tables import TOO_FEW, table_of
from hotways.engine.workers import Workers

if TYPE_CHECKING:
    from hotways.engine.shuffles.margins import MarginShuffles

COLUMNS = (
    *("set", "patients", "altered", "share", "first_share", "selected_genes", "selection_p_value"),
    *("selection_q_value", "expected_altered", "exclusivity_p_value", "exclusivity_q_value"),
    "note",
)
# A gene's stand-ins are this many genes with the nearest expected numbers of mutations.
_PEERS, _DRAWS = 500, 9999
_MOST_KEPT = 100_000_000


def validate(
    first: Roster, second: Roster, sets: GeneSets, shuffles: int, seed: int
) -> pd.DataFrame:
    rows = []
    selection, exclusivity = (
        _selection(second, sets, seed),
        _exclusivity(second, sets, shuffles, seed),
    )
    for name, genes, *tests in zip(sets.names, sets.members, selection, exclusivity, strict=True):
        (altered, patients), before = (np.sum(r.carriers(genes), axis=1) for r in (second, first))
        row = {"set": name, "patients": patients, "altered": altered}
        row["share"] = altered / patients if patients else np.nan
        row["first_share"] = before[0] / before[1] if before[1] else np.nan
        notes = "; ".join(test["note"] for test in tests if "note" in test)
        rows.append(row | (tests[0] | tests[1] if altered >= FEWEST else {}))
        rows[-1]["note"] = notes if altered >= FEWEST else TOO_FEW
    return table_of(rows, COLUMNS).astype({"selected_genes": str}).fillna({"selected_genes": ""})


def _selection(roster: Roster, sets: GeneSets, seed: int) -> Iterator[dict[str, Any]]:
    """The evidence of a set's mutated genes, against that of as many other mutated genes.

    Long genes are found in any cohort, and their evidence varies more. So they face their like.
    A gene with a high rate still beats its like in every cohort, though only weakly. So p is never
    below the inverse of the mean Bayes factor, which by Markov's inequality is a p-value too.
    """
    table = roster.evidence
    if table is None:
        yield from [{"note": "selection needs a MAF"}] * len(sets)
        return
    table = table[table["patients"] > 0]
    expected = (table["expected_missense"] + table["expected_truncating"]).fillna(0)
    # Equal expectations are in no order, and above all not in that of their evidence.
    table = table.iloc[np.lexsort([np.random.default_rng(seed).random(len(table)), expected])]
    factors = 10 ** table["log10_bayes_factor"].to_numpy().clip(-300, 300)
    evidence = np.log1p(factors)
    genes, peers = pd.Index(table["gene"]), min(_PEERS, len(table))
    for members in sets.members:
        own = np.flatnonzero(genes.isin(roster.spelt(members)))
        starts = np.clip(own - peers // 2, 0, len(table) - peers)
        rng, drawn = np.random.default_rng([seed, 1]), np.zeros(_DRAWS)
        for start in starts:
            drawn += evidence[start + rng.integers(peers, size=_DRAWS)]
        called = table.iloc[own].query("driver").sort_values("log10_bayes_factor", ascending=False)
        least = 1 / max(1, factors[own].mean()) if len(own) else 1
        yield {
            "selected_genes": ", ".join(called["gene"]),
            "selection_p_value": max(_p_value(drawn, evidence[own].sum()), least),
        }


def _exclusivity(roster: Roster, sets: GeneSets, shuffles: int, seed: int) -> Iterator[dict]:
    """Each gene keeps its count, so a set that covers more patients is more exclusive."""
    rows = [roster.rows_of(genes) for genes in sets.members]
    # Where there is room, every gene's shuffles are kept, which then serve any other sets too.
    roomy = roster.cohort.altered.nnz * shuffles <= _MOST_KEPT
    kept = range(len(roster.cohort.genes)) if roomy else tuple(sorted(set().union(*rows)))
    for genes, own in zip(sets.members, rows, strict=True):
        if len(own) < 2:
            yield {"note": "exclusivity needs two altered genes"}
            continue
        owners, patients = _shuffled(roster, kept, shuffles, seed)
        hit = np.sort(patients[:, np.isin(owners, own)], axis=1)
        counted = roster.carriers(genes).profiled[hit]
        counted[:, 1:] &= hit[:, 1:] != hit[:, :-1]
        observed, shuffled = counted[0].sum(), counted[1:].sum(axis=1)
        p_value = _p_value(shuffled, observed)
        yield {"expected_altered": shuffled.mean(), "exclusivity_p_value": p_value}


@lru_cache(maxsize=1)
def _shuffled(
    roster: Roster, rows: range | tuple[int, ...], shuffles: int, seed: int
) -> tuple[NDArray, NDArray]:
    """Each alteration's gene, and its patient: in the cohort, and then in each shuffle."""
    from hotways.engine.shuffles.margins import MarginShuffles

    wanted, blocks = np.array(rows), _alike_in_panels(roster)
    parts = [roster.cohort.altered[:, block] for block in blocks]
    owners = [wanted.repeat(np.diff(part[wanted].indptr)) for part in parts]
    patients = np.empty((shuffles + 1, sum(map(len, owners))), np.min_scalar_type(len(roster)))
    places = np.split(patients, np.cumsum([len(own) for own in owners])[:-1], axis=1)
    for number, (block, part, place) in enumerate(zip(blocks, parts, places, strict=True)):
        margins = MarginShuffles.of(part, seed * len(blocks) + number, like_burden=True)
        place[0] = block[part[wanted].indices]
        job = margins, None if isinstance(rows, range) else wanted, block
        for chunk, drawn in Workers().map("", _patients_drawn, job, shuffles, 4):
            place[1:][chunk] = drawn
    return np.concatenate(owners), patients


def _patients_drawn(job: tuple["MarginShuffles", NDArray | None, NDArray], chunk: range) -> NDArray:
    """For each shuffle, the patients of the wanted genes (or of all), gene by gene."""
    margins, wanted, patients = job
    drawn = (margins.draw(k + 1) for k in chunk)
    kept = (one if wanted is None else one[wanted] for one in drawn)
    return np.array([patients[one.tocsr().indices] for one in kept])


def _alike_in_panels(roster: Roster) -> list[NDArray[np.intp]]:
    """Patients trade only within a panel, so that none gets a gene that was never looked at."""
    patients = pd.Index(roster.cohort.patients)
    panels = [
        np.zeros(len(roster), bool),
        *(patients.isin(p.patients) for p in roster.cohort.panels),
    ]
    kinds = np.unique(panels, axis=1, return_inverse=True)[1].ravel()
    return [np.flatnonzero(kinds == kind) for kind in np.unique(kinds)]


def _p_value(by_chance: NDArray, observed: float) -> float:
    return (1 + (by_chance >= observed - 1e-9).sum()) / (1 + len(by_chance))
