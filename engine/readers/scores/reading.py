"""Reads gene scores from a table, a tool's output or a cohort."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from hotways.engine.catalogue.names import file_of
from hotways.engine.data import Mutations, Scores
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting, of_kind
from hotways.engine.provenance import listed
from hotways.engine.readers.cohorts.files import read_table
from hotways.engine.readers.cohorts.long_tables import is_long_table
from hotways.engine.readers.cohorts.reading import read_cohort
from hotways.engine.readers.gene_names import to_symbols
from hotways.engine.readers.kinds import document_kind, kind_of, table_of
from hotways.engine.readers.lengths import with_lengths
from hotways.engine.readers.rereading import changed_options, checked, read_already, remembering
from hotways.engine.readers.scores.score_tables import read_score_table, strongest
from hotways.engine.readers.tables.archives import is_folder
from hotways.engine.readers.tables.content import Content, open_content
from hotways.engine.readers.tables.objects import Grid
from hotways.engine.readers.tables.table import Table
from hotways.engine.selection import scores_of
from hotways.engine.settings import takes
from hotways.engine.settings.gene_scores import GeneScoreOptions
from hotways.engine.settings.reading import MutationOptions, ScoreOptions, TableOptions

GROUPS = (ScoreOptions, MutationOptions, GeneScoreOptions)
_SOURCE = (
    "A file: a table of genes and values, RNK, HotNet2's heat JSON, or the output of MutSig, "
    "dNdScv, DESeq2, limma, edgeR, MAGMA or MAGeCK. A Series, a DataFrame or a dict. Or anything "
    "that `read_mutations` takes or returns."
)


@takes(*GROUPS, explain={"source": _SOURCE})
def read_scores(source: Any, **options: Any) -> Scores:
    """Read a score for each gene: higher is stronger, and none is negative.

    P-values become −log10, and mutations give each gene its evidence of selection. `to_series()`
    has the scores. `provenance.report()` says what was read and dropped, and `provenance.plan`
    how, as keywords of this function. Where a guess could rank the genes backwards, an InputError
    names the keyword to settle it.

    >>> scores = hotways.read_scores("de.csv", score_column="stat", transform="abs")
    """
    options, source = checked(options, *GROUPS), file_of(source, "scores")
    if isinstance(source, Scores):
        return _changed(source, options)
    if isinstance(source, Mutations) or is_folder(source):
        return _of_cohort(source, options)
    if isinstance(source, Mapping):
        source = pd.Series(dict(source))
    return _from_content(open_content(source, TableOptions.pick(options)), options)


def _from_content(content: Content, options: Mapping[str, Any]) -> Scores:
    if document_kind(content) == "mutations":
        return _of_cohort(content, options)
    is_json = content.start.startswith("{")
    table = table_of(_heat(content) if is_json else content, "scores", options)
    if "score_column" not in options and kind_of(table) == "mutations":
        _ask_if_scores(table)
        return _of_cohort(read_table(table), options)
    scores = read_score_table(table, "HotNet2 heat" if is_json else None)
    return remembering(with_lengths(scores, options), options, *GROUPS)


def _of_cohort(source: Any, options: Mapping[str, Any]) -> Scores:
    cohort = read_cohort(source, options)[0]
    for name in ("transform", "score_column"):
        if options.get(name) not in (None, "none"):
            raise InputError(
                Note("Mutations give each gene its score, and take no ", Setting(name), "."),
                "Leave it out.",
                cohort.provenance.name,
            )
    if len(cohort.patients) < 2:
        raise InputError(
            "It has only one patient, which is no cohort.",
            "Give all patients in one file, or a folder with a file for each.",
            cohort.provenance.name,
        )
    return remembering(scores_of(cohort, options), options, *GROUPS)


def _changed(scores: Scores, options: Mapping[str, Any]) -> Scores:
    """Scores that were read before, with the options that they were not read with."""
    later = ("names", "gene_lengths", "gene_score", "clinical", "transform")
    changed = changed_options(scores, options, GROUPS, later)
    transformed = scores.provenance.plan.get("transform", "none")
    if changed.get("transform", transformed) != transformed:
        raise read_already(scores, "transform")
    for note in of_kind(scores.provenance.notes, "scoring"):
        if used := note.values.get("gene_score"):  # They are a cohort's.
            if changed.get("gene_score", used) != used:
                raise read_already(scores, "gene_score")
            if "gene_lengths" in changed and used == "selection":
                raise read_already(scores, "gene_lengths")
    if changed.get("names"):
        genes, provenance = to_symbols(scores.genes.tolist(), changed["names"], scores.provenance)
        scores = strongest(replace(scores, provenance=provenance), genes)
    return remembering(with_lengths(scores, changed), changed, *GROUPS) if changed else scores


def _heat(content: Content) -> Content:
    """HotNet2's heat file, or a plain object of genes and numbers, as a table."""
    try:
        found = json.loads(content.document())
        heat = found.get("heat", found)
        grid = Grid.of(pd.Series(heat, name="heat", dtype=float).rename_axis("gene"))
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise content.error(
            "This JSON does not give each gene a number, as HotNet2's heat file does.",
            "Give a table of genes and scores.",
        ) from error
    return replace(content, grid=grid)


def _ask_if_scores(table: Table) -> None:
    is_plain = table.format is None and not table.options.keys() & {"sample_column", "class_column"}
    if not (is_plain and is_long_table(table)):
        return
    if measured := [table.name(at) for at in table.used[:30] if table.has_fractions(at)]:
        raise table.ask(
            f"It has a column of patients and also values in {listed(measured)}, so it could "
            "be mutations or scores.",
            Note(
                *("Choose a ", Setting("score_column"), ", or for mutations the "),
                *(Setting("sample_column"), "."),
            ),
            "score_column",
            measured,
        )
