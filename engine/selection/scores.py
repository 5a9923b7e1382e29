"""A cohort as gene scores: the evidence of selection, or the papers' frequencies."""

from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from hotways.engine.data import Cohort, Mutations, Scores
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.selection.evidence import weigh
from hotways.engine.selection.wording import provenance_of
from hotways.engine.settings.gene_scores import GeneScoreOptions

AnyCohort = TypeVar("AnyCohort", bound=Mutations)

# The first 20 frequently mutated genes in public exomes (FLAGS; Shyr and others, 2014).
LONG_GENES = (
    *("TTN", "MUC16", "OBSCN", "AHNAK2", "SYNE1", "FLG", "MUC5B", "DNAH17", "PLEC", "DST"),
    *("SYNE2", "NEB", "HSPG2", "LAMA5", "AHNAK", "HMCN1", "USH2A", "DNAH11", "MACF1", "MUC17"),
)
_LEAST_WITHOUT_LENGTH = 0.5


def scores_of(cohort: Mutations, options: Mapping[str, Any]) -> Scores:
    """The scores that `gene_score` asks for. Those of selection come best first."""
    if GeneScoreOptions.pick(options).gene_score == "frequency":
        return frequencies(without_long_genes(cohort, options))
    evidence = weigh(cohort, Note(", or accept that with ", Setting("gene_score", "frequency")))
    assert isinstance(cohort, Cohort)
    table, caveat = _without_doubtful(evidence.table)
    table = _with_unmutated(table, cohort)
    if not table["score"].any():
        raise InputError(
            "No gene's mutations look more like a driver's than a passenger's.",
            Note("Use a larger cohort, or ", Setting("gene_score", "frequency"), "."),
            cohort.provenance.name,
        )
    return Scores(
        table["gene"].to_numpy(object),
        table["score"].to_numpy(),
        table.drop(columns=["gene", "score"]),
        provenance_of(cohort, evidence, caveat),
        rest_are_zero=not evidence.is_panel,
        lengths=cohort.lengths,
    )


def frequencies(cohort: Mutations) -> Scores:
    """Each altered gene's share of the patients in whom it was looked at."""
    altered = cohort.patient_counts > 0
    genes, counts = cohort.genes[altered], cohort.patient_counts[altered]
    tested = np.full(len(genes), len(cohort.patients))
    note = f"A gene's score is the share of the {tested[0]:,} patients in which it is altered."
    if isinstance(cohort, Cohort) and cohort.panels:
        tested = cohort.profiled(genes).sum(axis=1)
        if (tested < len(cohort.patients)).any():
            note += " Only the patients profiled for the gene count."
    return Scores(
        genes,
        counts / tested,
        pd.DataFrame({"patients": counts}),
        cohort.provenance.adding(Note(note, kind="scoring", gene_score="frequency")),
        lengths=cohort.lengths if isinstance(cohort, Cohort) else None,
    )


def without_long_genes(cohort: AnyCohort, options: Mapping[str, Any]) -> AnyCohort:
    """A MAF without `LONG_GENES`, unless `exclude_genes` has said what to leave out."""
    if (
        not (isinstance(cohort, Cohort) and cohort.is_maf)
        or options.get("exclude_genes") is not None
    ):
        return cohort
    long = [gene for gene in cohort.events["gene"].cat.categories if gene.upper() in LONG_GENES]
    return cohort.without_genes(long, "long passenger genes") if long else cohort


def _without_doubtful(table: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """Where lengths are unknown, weak evidence is mostly length, and long genes are neighbours."""
    mutated = table["missense"] + table["truncating"] > 0
    unknown = mutated & table["length"].isna()
    if unknown.sum() <= 0.2 * mutated.sum():
        return table, ""
    doubtful = unknown & (table["score"] < _LEAST_WITHOUT_LENGTH)
    # One gene makes no cluster, and lets a run say "not significant" rather than fail.
    doubtful.iloc[0] = False
    note = (
        " With neither protein positions nor gene lengths to go by, "
        f"scores under {_LEAST_WITHOUT_LENGTH} were set to 0, but for the best gene's."
    )
    return table.assign(score=table["score"].mask(doubtful, 0)), note


def _with_unmutated(table: pd.DataFrame, cohort: Cohort) -> pd.DataFrame:
    """A panel's genes without a mutation score 0, and are among those to shuffle."""
    unmutated = cohort.panel_genes and sorted(cohort.panel_genes.difference(table["gene"]))
    if not unmutated:
        return table
    known = ["score", *table.select_dtypes(["integer", "bool"])]
    zeros = {name: np.zeros(len(unmutated), table[name].dtype) for name in known}
    return pd.concat([table, pd.DataFrame({"gene": unmutated} | zeros)], ignore_index=True)
