"""Each gene's evidence of selection, as a table that a biologist can read."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from hotways.engine.data import Cohort, Mutations
from hotways.engine.data.events import COPY_NUMBER, has_effect
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.selection.copy_number import copy_number_evidence, logistic
from hotways.engine.selection.drivers import log_bayes_factors
from hotways.engine.selection.passengers import fit_passengers
from hotways.engine.selection.sites import MISSENSE, NONCODING, SILENT, TRUNCATED, Sites, sites_of
from hotways.engine.selection.territory import Territory, territory_of

# How many genes are thought to be under selection before the cohort is seen. A panel was chosen
# to hold them, but even there they are a minority in any one cohort.
_DRIVERS, _LARGEST_SHARE = 100, 0.1
# A small file has no room for so many, and its every mutation would look like a driver's.
_ALTERATIONS_PER_DRIVER = 10
CALLED_AT = 0.9


class Evidence(NamedTuple):
    table: pd.DataFrame
    is_panel: bool
    sequenced: int  # genes


def can_weigh(cohort: Mutations) -> bool:
    """Whether anything tells a long gene from a selected one: classes, positions or lengths."""
    if not isinstance(cohort, Cohort):
        return False
    events = cohort.events
    placed = events["position"].any() or events["protein_length"].any()
    unclassified = has_effect(events, ["other"])
    classified = ~has_effect(events, ["other", *COPY_NUMBER])
    return bool(placed or cohort.lengths is not None or classified.any() or not unclassified.any())


def evidence_of(cohort: Mutations) -> pd.DataFrame:
    """A row for each gene with a coding mutation or a change of copy number, best first.

    `COLUMNS` explains the columns.
    """
    return weigh(cohort).table


def weigh(cohort: Mutations, otherwise: str = "") -> Evidence:
    """`otherwise` is what else the user could do, should the cohort give nothing to go by."""
    if not (isinstance(cohort, Cohort) and can_weigh(cohort)):
        raise InputError(
            "It names only genes and patients, so a long gene cannot be told from a selected one.",
            Note(
                "Use the MAF that it came from, or give ", Setting("gene_lengths"), otherwise, "."
            ),
            cohort.provenance.name,
        )
    sites = sites_of(cohort)
    territory = territory_of(cohort, sites)
    drivers = min(_DRIVERS, cohort.altered.nnz / _ALTERATIONS_PER_DRIVER)
    share = min(drivers / territory.sequenced, _LARGEST_SHARE)
    prior = math.log(share / (1 - share))
    table = _of_mutations(sites, territory, share)
    if has_effect(cohort.events, COPY_NUMBER).any():
        table = _with_copy_number(table, cohort, territory.sequenced, prior)
    factor = table.pop("log_factor").to_numpy()
    score = np.where(factor > 0, logistic(factor + prior), 0)
    patients = pd.Series(cohort.patient_counts, cohort.genes).reindex(table.index, fill_value=0)
    head = pd.DataFrame(
        {
            "score": score,
            "driver": score >= CALLED_AT,
            "log10_bayes_factor": factor / math.log(10),
            "patients": patients,
        },
        index=table.index,
    )
    table = pd.concat([head, table], axis=1).iloc[np.lexsort((-patients, -factor.round(9)))]
    return Evidence(table.reset_index(names="gene"), territory.is_panel, territory.sequenced)


def _of_mutations(sites: Sites, territory: Territory, driver_share: float) -> pd.DataFrame:
    counts, mutations = sites.counts(), sites.counts(sites.carriers)
    factors, expected = np.zeros(len(counts)), np.zeros(counts.shape)
    if len(counts):
        passengers = fit_passengers(counts, territory, driver_share)
        factors = log_bayes_factors(sites, counts, territory, passengers)
        expected = passengers.expected
    hotspot, carriers = _hotspots(sites)
    placed = territory.given | (sites.highest(sites.position) > 0)
    columns = {
        # A gene with no more than silent mutations has nothing that could have been selected.
        "log_factor": np.where(counts[:, MISSENSE:].any(axis=1), factors, np.minimum(factors, 0)),
        "missense": mutations[:, MISSENSE],
        "expected_missense": expected[:, MISSENSE].round(2),
        "truncating": mutations[:, TRUNCATED],
        "expected_truncating": expected[:, TRUNCATED].round(2),
        "silent": mutations[:, SILENT],
        "noncoding": mutations[:, NONCODING],
        "hotspot": hotspot,
        "hotspot_mutations": carriers,
        "length": np.where(placed, territory.codons.round(), np.nan),
    }
    if (unclassified := sites.having("other", "fusion")).any():
        columns["unclassified"] = sites.counts(sites.carriers * unclassified)[:, MISSENSE]
    return pd.DataFrame(columns, index=pd.Index(sites.genes, dtype=object))


def _hotspots(sites: Sites) -> tuple[np.ndarray, np.ndarray]:
    """Each gene's codon with the most mutations that change the protein, if any has several."""
    placed = (sites.kind >= MISSENSE) & (sites.position > 0)
    codon_of, codons = pd.factorize(sites.gene[placed] << 32 | sites.position[placed])
    carriers = np.zeros(len(sites.gene), np.int64)
    carriers[placed] = np.bincount(codon_of, sites.carriers[placed], len(codons))[codon_of]
    best = sites.highest(np.where(carriers > 1, carriers << 32 | sites.position, 0))
    return np.where(best > 0, best & 0xFFFFFFFF, np.nan), best >> 32


def _with_copy_number(
    table: pd.DataFrame, cohort: Cohort, sequenced: int, prior: float
) -> pd.DataFrame:
    """A gene is under selection if its mutations are, or its copy number is."""
    copies = copy_number_evidence(cohort, table["log_factor"] + prior, sequenced, prior)
    genes = table.index.union(copies.index)
    added = table.reindex(genes)
    counted = table.select_dtypes("integer").columns
    added[counted] = added[counted].fillna(0).astype(np.int64)
    copies = copies.reindex(genes, fill_value=0)
    chance = copies["chance"].to_numpy().clip(1e-300, 1 - 1e-15)
    of_copies = np.log(chance) - np.log1p(-chance) - prior
    added["log_factor"] = np.maximum(added["log_factor"].fillna(-3), of_copies)
    return added.assign(
        amplified=copies["amplification"],
        deleted=copies["deletion"],
        copy_number_score=copies["chance"],
    )
