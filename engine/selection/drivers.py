"""The Bayes factor of each gene: its mutations as a driver's, against as a passenger's.

A driver has a passenger's sites and some more, whose number does not depend on its length.
Nothing says which sites those are, so each is weighed by its marks as a mixture of the two.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from hotways.engine.selection import marks
from hotways.engine.selection.passengers import LOADS, Passengers, log_negative_binomial
from hotways.engine.selection.sites import (
    MISSENSE,
    SILENT,
    TRUNCATED,
    Floats,
    Integers,
    Sites,
)
from hotways.engine.selection.territory import STEP, Territory

# The kinds of driver: what they do with missense sites, whether they truncate, and how common.
_KINDS = (
    ("hotspots", False, 0.25),
    ("scattered", False, 0.1),
    ("chance", True, 0.05),
    ("scattered", True, 0.5),
    ("hotspots", True, 0.1),
)
# A driver's selected sites, as shares of the patients and at the least.
_RAREST, _COMMONEST, _FEWEST = 0.005, 0.4, 2.5
_HOTSPOT_POWER = 1.8
# The grid of selected sites for each passenger site.
_EXCESSES = np.exp(np.arange(-25, 60) * STEP)
_TINY = 1e-300


class _Scaled(NamedTuple):
    """Likelihoods as genes × `LOADS`, each row to be multiplied by the exponential of its scale."""

    values: Floats
    log_scale: Floats | float = 0.0


class _Excess(NamedTuple):
    """A prior of the number of selected sites, which falls by `power` between soft limits."""

    least: float
    most: float
    power: float

    def log_chance(self, excess: Floats) -> Floats:
        def shape(x: Floats) -> Floats:
            return x**-self.power / (1 + (self.least / x) ** 4) / (1 + (x / self.most) ** 4)

        return np.log(shape(excess) / shape(_EXCESSES).sum())


def log_bayes_factors(
    sites: Sites, counts: Integers, territory: Territory, passengers: Passengers
) -> Floats:
    least = max(_RAREST * sites.patients, _FEWEST)
    most = max(_COMMONEST * sites.patients, 2 * least)
    many, few = _Excess(least, most, 0.5), _Excess(1, most, 1)

    silent_excess = (counts[:, SILENT] + 4) / (passengers.rates[SILENT] * territory.means + 4)
    by_chance = marks.chance_of_carriers(sites, silent_excess)
    common = marks.of_patients(sites) + marks.of_changes(sites)
    # A gene with many passengers has quirks of its own, which would add up over its sites.
    common = np.log1p(np.expm1(common) / (1 + counts[sites.gene, SILENT] / 8))
    repeated = marks.of_carriers(sites, _HOTSPOT_POWER, by_chance)
    seldom_repeated = np.logaddexp(np.log(0.8), np.log(0.2) + repeated)
    same, near = marks.of_neighbours(sites, territory.codons)

    def selected(kind: int, site_marks: Floats, excess: _Excess) -> _Scaled:
        return _with_excess(sites, counts, passengers, kind, common + site_marks, excess)

    missense = {
        "chance": _Scaled(passengers.missense),
        "hotspots": selected(MISSENSE, repeated + np.log(0.55 + 0.25 * same + 0.2 * near), few),
        "scattered": selected(
            MISSENSE, seldom_repeated + np.log(0.84 + 0.06 * same + 0.1 * near), many
        ),
    }
    truncating = {
        False: _Scaled(passengers.truncating),
        True: selected(TRUNCATED, seldom_repeated, many),
    }

    def evidence(first: _Scaled, second: _Scaled) -> Floats:
        total = np.einsum("gl,gl,gl->g", passengers.neutral, first.values, second.values)
        return np.log(total + _TINY) + first.log_scale + second.log_scale

    kinds = [np.log(share) + evidence(missense[m], truncating[t]) for m, t, share in _KINDS]
    return np.logaddexp.reduce(kinds) - evidence(missense["chance"], truncating[False])


def _with_excess(
    sites: Sites,
    counts: Integers,
    passengers: Passengers,
    kind: int,
    site_marks: Floats,
    excess: _Excess,
) -> _Scaled:
    """The likelihood of one class's sites under selection, summed over the size of the excess."""
    mine = sites.kind == kind
    # Genes with equally many sites share a table below, so they are put next to each other.
    order = np.argsort(counts[:, kind], kind="stable")
    row_of = np.empty_like(order)
    row_of[order] = np.arange(len(order))
    # Marks are rounded, so that a gene's product over its sites is a product of two matrices.
    level_of, levels = _levels(site_marks[mine])
    held = sparse.csr_array(
        (np.ones(len(level_of)), (row_of[sites.gene[mine]], level_of)),
        shape=(len(counts), len(levels)),
    )
    of_level = np.logaddexp(0, levels[:, None] + np.log(_EXCESSES)) - np.log1p(_EXCESSES)

    by_chance = passengers.rates[kind] * LOADS
    prior = excess.log_chance(np.outer(_EXCESSES, by_chance))
    means = np.outer(1 + _EXCESSES, by_chance)
    values, log_scale = np.empty((len(counts), len(LOADS))), np.zeros(len(counts))
    tallies, firsts = np.unique(counts[order, kind], return_index=True)
    tables = log_negative_binomial(tallies, means, passengers.shapes[kind])
    for first, last, table in zip(firsts, [*firsts[1:], None], tables, strict=True):
        genes, fits = order[first:last], held[first:last] @ of_level
        log_scale[genes] = highest = fits.max(axis=1)
        fits -= highest[:, None]
        values[genes] = np.exp(fits, out=fits) @ np.exp(prior + table)
    return _Scaled(values, log_scale)


def _levels(values: Floats) -> tuple[Integers, Floats]:
    levels, level_of = np.unique(np.round(values * 20), return_inverse=True)
    return level_of, levels / 20
