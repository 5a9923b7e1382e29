"""Turns users' files, tables and graphs into the checked inputs of `hotways.engine.data`.

`tables` goes from bytes to columns, and records how in a plan whose every entry an option can
set. `formats` lists the tables that are known by a signature, and `kinds` tells what any other
is. `networks`, `scores`, `cohorts` and `sets` then say what the columns mean.
"""

from hotways.engine.readers.cohorts.clinical import join as join_clinical
from hotways.engine.readers.cohorts.clinical import levels_of, read_clinical
from hotways.engine.readers.cohorts.folders import checksum_of
from hotways.engine.readers.cohorts.patients import to_patients
from hotways.engine.readers.cohorts.reading import read_mutations
from hotways.engine.readers.formats import Kind
from hotways.engine.readers.gene_names import to_symbols
from hotways.engine.readers.inspection import (
    READING_OPTIONS,
    Choice,
    FirstRows,
    Inspection,
    first_rows,
    inspect_file,
)
from hotways.engine.readers.kinds import guess_kind
from hotways.engine.readers.lengths import read_gene_lengths
from hotways.engine.readers.matching import id_kind, match_mutations, match_names, match_scores
from hotways.engine.readers.networks.reading import fits_index, read_network
from hotways.engine.readers.scores.reading import read_scores
from hotways.engine.readers.sets.modules import read_modules
from hotways.engine.readers.sets.ontology import read_go_terms
from hotways.engine.readers.sets.reading import read_gene_sets
from hotways.engine.readers.tables.cells import key as column_key
from hotways.engine.readers.tables.table import ChoiceNeeded

__all__ = [
    "READING_OPTIONS",
    "Choice",
    "ChoiceNeeded",
    "FirstRows",
    "Inspection",
    "Kind",
    "checksum_of",
    "column_key",
    "first_rows",
    "fits_index",
    "guess_kind",
    "id_kind",
    "inspect_file",
    "join_clinical",
    "levels_of",
    "match_mutations",
    "match_names",
    "match_scores",
    "read_clinical",
    "read_gene_lengths",
    "read_gene_sets",
    "read_go_terms",
    "read_modules",
    "read_mutations",
    "read_network",
    "read_scores",
    "to_patients",
    "to_symbols",
]
