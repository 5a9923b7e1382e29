"""What each site says by itself: how much likelier it is from selection than from chance.

Each function gives a log likelihood ratio for every site. Chance is measured in the cohort itself.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotways.engine.data.events import EFFECTS
from hotways.engine.selection.sites import MISSENSE, SILENT, Floats, Integers, Sites, codes

# Passengers fall in proportion to a patient's burden and to the commonness of their kind of
# change. Selected mutations follow both only to this power.
_FOLLOWS_CHANCE = 0.5
# Indels, which are rare by chance, make up these shares of a driver's changes in their class.
_DRIVER_SHARES = {"inframe": 0.05, "frameshift": 0.25}
# The chance that a passenger site with 1, 2, … carriers has another, before the cohort is seen.
_SUBSTITUTION_REPEATS = (0.003, 0.01, 0.1, 0.25, 0.4, 0.5)
_INDEL_REPEATS = (0.01, 0.15, 0.35, 0.5, 0.6, 0.7)
_REPEATS_WEIGHT = 6  # in sites
_MOST_HOTSPOTS = 25
_NEAR = 3  # codons
_COMPLEMENT = str.maketrans("ACGT", "TGCA")


def of_patients(sites: Sites) -> Floats:
    """A mutation in a patient with few of its kind says more, so an MSI frameshift says little."""
    effect = sites.effect[sites.site_of]
    cell = sites.patient_of * len(EFFECTS) + effect
    held = np.bincount(cell, minlength=sites.patients * len(EFFECTS)).reshape(sites.patients, -1)
    burden, mix = held.sum(axis=1, keepdims=True), held.sum(axis=0) / held.sum()
    by_chance = burden * (held + 100 * mix) / (burden + 100) + 1e-12
    ratios = _flattened(by_chance / by_chance.sum(axis=0)).ravel()
    marks = np.bincount(sites.site_of, ratios[cell])
    # Over many carriers this would grow without bound. But some artefacts ignore burden, and
    # some hotspots belong to the heavily mutated tumours.
    bounded = np.logaddexp(np.log(0.1), np.log(0.9) + marks)
    bounded -= np.logaddexp(np.log(0.9), np.log(0.1) + marks)
    return np.where(sites.carriers > 1, bounded, marks)


def of_changes(sites: Sites) -> Floats:
    """An indel, or a substitution that is rare in this cohort, says more."""
    marks, kind = np.zeros(len(sites.gene)), sites.kind
    for effect, share in _DRIVER_SHARES.items():
        indel = sites.having(effect)
        if indel.any():
            peers = kind == kind[indel][0]
            by_chance = (indel.sum() + 1) / (peers.sum() + 2)
            marks[peers] = np.log(
                np.where(indel[peers], share / by_chance, (1 - share) / (1 - by_chance))
            )
    missense = sites.having("missense")
    if missense.any():
        change = sites.events["change"]
        names = [_on_one_strand(name) for name in change.cat.categories]
        substitution = pd.factorize(np.array(names, object))[0][codes(change)[missense]]
        seen = np.bincount(substitution) / missense.sum()
        ratios = (seen + 0.05) ** (_FOLLOWS_CHANCE - 1)
        marks[missense] += np.log(ratios / (seen @ ratios))[substitution]
    return marks


def of_carriers(sites: Sites, power: float, by_chance: Floats) -> Floats:
    """For a site whose carriers follow a power law, against `chance_of_carriers`."""
    law = np.arange(1.0, sites.patients + sites.carriers.max() + 1) ** -power
    return np.log(law / law.sum())[sites.carriers - 1] - by_chance


def chance_of_carriers(sites: Sites, silent_excess: Floats) -> Floats:
    """The log chance that a passenger site has as many carriers as it does.

    This is the guard against artefacts. Germline leaks and misaligned reads repeat at silent sites
    as at any other, so a cohort whose silent sites repeat needs more carriers for a hotspot.
    Indels repeat in runs of one base, and are measured against the cohort's other indels.
    """
    silent = sites.kind == SILENT
    mutations = np.bincount(sites.gene[silent], sites.carriers[silent], len(sites.genes))
    repeats = mutations - np.bincount(sites.gene[silent], minlength=len(sites.genes))
    # Artefacts gather in some genes, whose own silent sites then set a floor, kept in twentieths.
    floors = np.arange(20) / 20
    floor_of = (20 * np.maximum(repeats - 1, 0) / (mutations + 2)).astype(int)
    chances, mutability = np.zeros(len(sites.gene)), _mutability(sites)
    for members, in_cohort in _repeat_chances(sites):
        gene, carriers = sites.gene[members], sites.carriers[members]
        floor = floor_of[gene]
        second = in_cohort[0] * silent_excess[gene] * mutability[members]
        second = np.maximum(np.minimum(second, max(0.4, in_cohort[0])), floors[floor] / 2)
        another = np.maximum(in_cohort, floors[:, None])
        another[:, 0] = 1  # `second` stands for it.
        reached = np.log(second) + np.cumsum(np.log(another), axis=1)[floor, carriers - 2]
        last = np.where(carriers == 1, second, another[floor, carriers - 1])
        chances[members] = np.where(carriers == 1, 0, reached) + np.log1p(-last)
    return chances


def of_neighbours(sites: Sites, codons: Floats) -> tuple[Floats, Floats]:
    """Two ratios, not logs, for each missense site: for lying at the codon of the gene's previous
    site, and for lying near it."""
    placed = np.flatnonzero((sites.kind == MISSENSE) & (sites.position > 0))
    place = sites.gene[placed] << 32 | sites.position[placed]
    # Among equal codons the order must not be the file's.
    order = np.lexsort((sites.events["start"].to_numpy()[placed], sites.carriers[placed], place))
    placed, gaps = placed[order], np.diff(place[order])
    gene, follows = sites.gene[placed], np.diff(sites.gene[placed]) == 0
    density = np.minimum(np.bincount(gene)[gene] / codons[gene], 1)[1:][follows]
    gaps, later = gaps[follows], placed[1:][follows]
    same, near = np.ones(len(sites.gene)), np.ones(len(sites.gene))
    indel = sites.having("inframe")
    indel = indel[later] | indel[placed[:-1][follows]]
    for ratios, seen, even in (
        (same, gaps == 0, -np.expm1(-density / 2)),
        (near, (gaps > 0) & (gaps <= _NEAR), np.exp(-density / 2) * -np.expm1(-density * _NEAR)),
    ):
        for peers in indel, ~indel:
            chance = _as_in_cohort(sites.gene[later[peers]], seen[peers], even[peers])
            ratios[later[peers]] = seen[peers] / chance
    return same, near


def _as_in_cohort(gene: Integers, seen: NDArray[np.bool_], even: Floats) -> Floats:
    """Chances under even spacing, raised by how much the cohort's genes at large exceed them."""
    observed, expected = np.bincount(gene, seen), np.bincount(gene, even)
    # A driver adds to this no more than any other gene can.
    excess = np.minimum(observed, 2 * expected + 2).sum() - expected.sum()
    return np.minimum(even + max(excess, 0) / (len(gene) + 100), 1)


def _flattened(shares: Floats) -> Floats:
    flat = shares**_FOLLOWS_CHANCE
    return np.log(flat / flat.sum(axis=0) / shares)


def _on_one_strand(change: str) -> str:
    if len(change) != 3:
        return ""
    return change.translate(_COMPLEMENT) if change[0] in "AG" else change


def _repeat_chances(sites: Sites) -> list[tuple[Integers, Floats]]:
    """Groups of sites, each with the chance that a site of 1, 2, … carriers has another."""
    silent = sites.carriers[sites.kind == SILENT]
    groups, most = [], sites.carriers.max()
    members = np.flatnonzero((sites.kind >= MISSENSE) & ~sites.having(*_DRIVER_SHARES))
    if len(members):
        own = sites.carriers[members]
        # Without enough silent sites, all but the most recurrent of the others stand in for them.
        neutral = silent if 10 * len(silent) > len(own) else np.sort(own)[:-_MOST_HOTSPOTS]
        repeats = _continuing(neutral, _SUBSTITUTION_REPEATS, most)
        # Nearly all sites with two carriers are passengers, so they measure the first repeat.
        pairs = ((own == 2).sum() + 60 * _SUBSTITUTION_REPEATS[0]) / (len(own) + 60)
        repeats[0] = min(pairs / (1 - repeats[1]), 0.9)
        # Sites differ in how mutable they are, so one that has repeated is likelier to again.
        repeats[1] = max(repeats[1], min(3 * repeats[0], 0.2))
        groups.append((members, repeats))
    for effect in _DRIVER_SHARES:
        members = np.flatnonzero(sites.having(effect))
        if len(members):
            groups.append((members, _continuing(sites.carriers[members], _INDEL_REPEATS, most)))
    return groups


def _continuing(carriers: Integers, prior: tuple[float, ...], most: int) -> Floats:
    """Counted for the first few carriers, and from there to `most` by a fitted power law."""
    reach = np.array([(carriers > k).sum() for k in range(len(prior) + 1)])
    first = (reach[1:] + _REPEATS_WEIGHT * np.array(prior)) / (reach[:-1] + _REPEATS_WEIGHT)
    tail = np.log(carriers[carriers >= len(prior)] / (len(prior) - 0.5))
    power = min((len(tail) + _REPEATS_WEIGHT) / (tail.sum() + _REPEATS_WEIGHT / 3), 3)
    later = np.arange(len(prior), most) + 1
    return np.append(first, later / (later + power))


def _mutability(sites: Sites) -> Floats:
    """How much more often than others each missense site's exchange of amino acids repeats.

    It stands in for the sequence context: arginine to glutamine, say, is mostly at a CpG.
    """
    ratios, missense = np.ones(len(sites.gene)), sites.having("missense")
    change = sites.events["protein_change"]
    # All at once, as there may be a million.
    text = "\0".join(change.cat.categories.tolist()).encode(errors="replace")
    exchanges = text.translate(None, b"0123456789").split(b"\0")
    if missense.any():
        exchange = pd.factorize(np.array(exchanges, object))[0][codes(change)[missense]]
        repeated = sites.carriers[missense] > 1
        expected = repeated.mean() * np.bincount(exchange)
        ratios[missense] = ((np.bincount(exchange, repeated) + 4) / (expected + 4))[exchange]
    return ratios
