"""Reads proteins' lengths, from a table of genes and lengths or from STRING's protein.info."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from hotways.engine.data import Cohort, Scores
from hotways.engine.provenance import Provenance
from hotways.engine.readers.gene_names import to_symbols
from hotways.engine.readers.tables.cells import ungrouped_ids
from hotways.engine.readers.tables.columns import labels, relabel
from hotways.engine.readers.tables.content import open_content
from hotways.engine.readers.tables.table import Table
from hotways.engine.settings.gene_scores import GeneLengthOptions
from hotways.engine.settings.reading import NameOptions

_LENGTH_COLUMNS = ("proteinsize", "proteinlength", "aalength", "length", "codons", "size")
Measured = TypeVar("Measured", Cohort, Scores)


def with_lengths(data: Measured, options: Mapping[str, Any]) -> Measured:
    """With the lengths that `gene_lengths` gives, if it is among the options."""
    if (source := GeneLengthOptions.pick(options).gene_lengths) is None:
        return data
    lengths, found = read_gene_lengths(source, NameOptions.pick(options).names)
    return replace(data, lengths=lengths, provenance=data.provenance.adding(companions=[found]))


def read_gene_lengths(source: Any, names: Iterable[Any] = ()) -> tuple[pd.Series, Provenance]:
    """Each gene's length. A gene that is listed again keeps its longest."""
    table = Table(open_content(pd.Series(dict(source)) if isinstance(source, dict) else source))
    gene = table.find("preferredname")
    gene = next(at for at in (gene, table.find_genes(), table.used[0]) if at is not None)
    numeric = [at for at in table.used[:100] if at != gene and table.is_numeric(at)]
    length = table.find(*_LENGTH_COLUMNS)
    if length is None and len(numeric) != 1:
        raise table.error(
            "It is not clear which column holds the lengths.",
            "Give a gene and its length on each row, or name the column length.",
        )
    length = numeric[0] if length is None else length
    rows = table.read({"gene": gene, "length": length})
    if table.content.is_text_file:  # Lengths are whole, so 1.210 has a thousands separator.
        rows["length"] = relabel(rows["length"], ungrouped_ids)
    rows["length"] = values = table.numbers(rows["length"], length)
    rows = table.drop(rows, ~((values > 0) & np.isfinite(values)), "rows without a length")
    rows = table.drop(rows, rows["gene"] == "", "rows without a gene")
    if rows.empty:
        raise table.error("No gene has a length.", "Give a gene and its length on each row.")
    genes, found = to_symbols(
        labels(rows["gene"]).tolist(), names, table.provenance("gene lengths")
    )
    lengths = rows["length"].groupby(np.array(genes, object)[rows["gene"].cat.codes]).max()
    return lengths.rename_axis("gene"), found.adding(counts={"genes": len(lengths)})
