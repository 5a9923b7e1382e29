"""Reads pathways, modules and gene lists."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain, compress, zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from hotways.engine import limits
from hotways.engine.catalogue.names import file_of
from hotways.engine.data import GeneSets
from hotways.engine.errors import InputError
from hotways.engine.provenance import Provenance
from hotways.engine.readers import kinds
from hotways.engine.readers.gene_names import to_symbols
from hotways.engine.readers.mistakes import refuse_unsplit
from hotways.engine.readers.rereading import changed_options, checked, remembering
from hotways.engine.readers.tables.cells import (
    counts_up,
    is_missing,
    is_number,
    key,
    listed_in,
    tidy_names,
    ungrouped_ids,
    unnamed,
)
from hotways.engine.readers.tables.column_names import GENE_COLUMNS, SET_COLUMNS
from hotways.engine.readers.tables.columns import where
from hotways.engine.readers.tables.content import open_content, unpacked_name
from hotways.engine.readers.tables.objects import holds_collections, is_collection, items_of
from hotways.engine.readers.tables.table import Table
from hotways.engine.settings import takes
from hotways.engine.settings.reading import SetOptions

NamedSets = list[tuple[str, list[str]]]


_SOURCE = (
    "A file: GMT, GMX, one set on each line, a table of set and gene, a gene list (one set), genes "
    "followed by their GO terms, GAF, or the lists of CancerMine, OncoKB and the Cancer Gene "
    "Census. A DataFrame, a dict of sets, a list of genes, or a list of sets."
)


@takes(SetOptions, explain={"source": _SOURCE})
def read_gene_sets(source: Any, **options: Any) -> GeneSets:
    """Read named sets of genes, such as pathways or modules. A list of genes is one set.

    The result has `names` and `members`. `provenance.report()` says what was read and dropped,
    and `provenance.plan` how, as keywords of this function.

    >>> pathways = hotways.read_gene_sets("kegg.gmt", names="hgnc_complete_set.txt")
    """
    options, source = checked(options, SetOptions), file_of(source, "sets")
    if isinstance(source, GeneSets):
        if not (changed := changed_options(source, options, [SetOptions], ["names"])):
            return source
        sets = list(zip(source.names, map(list, source.members), strict=True))
        renamed = gene_sets_of(sets, changed["names"], source.provenance)
        return remembering(renamed, changed, SetOptions)
    if is_collection(source):
        items = items_of(source)
        are_sets = any(is_collection(item) or isinstance(item, pd.Series) for item in items)
        source = {f"Set {n}": s for n, s in enumerate(items, 1)} if are_sets else {"Genes": items}
    if isinstance(source, Mapping) or holds_collections(source):
        sets = [(str(name), _members(genes)) for name, genes in source.items()]
        found = gene_sets_of(sets, options.get("names", []), Provenance())
        return remembering(found, options, SetOptions)
    content = open_content(source, SetOptions.pick(options))
    return gene_sets_from(kinds.table_of(content, "gene sets", options))


def gene_sets_from(table: Table) -> GeneSets:
    format = table.format_name("sets", "")
    if format == "GAF":
        sets = _read_gaf(table)
    elif format == "GISTIC's peak genes":
        # Its first column names the rows, and no row is a header.
        table = Table(table.content, table.options | {"header": "none", "first_row": 1})
        sets = _read_peaks(table)
    elif format == "one bracketed set per line":
        sets = _read_bracketed(table)
    elif table.known("gene") is not None:
        sets, plain = _read_plain(table)
        format = format or plain
    elif kinds.lists_go_terms(table):
        sets = grouped((term, row[0]) for row in _rows(table) for term in row[1:] if term)
        format = "gene followed by GO terms"
    elif _has_sets_in_columns(table):
        sets, format = _read_columns(table), "one set per column"
    elif kinds.is_gmt(table):
        sets, format = [(row[0], _unweighted(row[2:])) for row in _rows(table)], "GMT"
    else:
        sets, format = _read_plain(table)
    found = gene_sets_of(sets, SetOptions.pick(table.options).names, table.provenance(format))
    return remembering(found, table.options, SetOptions)


def gene_sets_of(sets: NamedSets, tables: list[Path], provenance: Provenance) -> GeneSets:
    """Sets in the order given, each without repeats. Empty ones are dropped."""
    uses = Counter(chain.from_iterable(genes for _, genes in sets))
    del uses[""]
    # Influenza has a gene NA, which many pathways list. Where one set repeats it, it is a gap.
    marks = [gene for gene in uses if is_missing(gene)]
    most = {mark: max(genes.count(mark) for _, genes in sets) for mark in marks}
    missing = unnamed(list(uses), np.array([most.get(gene, 1) for gene in uses], int))
    counts = np.array(list(uses.values()), int)
    provenance = provenance.adding(dropped={"missing values": counts[missing].sum()})
    distinct = list(compress(uses, ~missing))
    symbols, provenance = to_symbols(distinct, tables, provenance)
    symbol = dict(zip(distinct, symbols, strict=True))
    named = [
        (name, tuple(dict.fromkeys(filter(None, map(symbol.get, genes))))) for name, genes in sets
    ]
    kept = [(name, genes) for name, genes in named if genes]
    if not kept:
        raise InputError("No set has any gene.", "Give each set its genes.", provenance.name)
    provenance = provenance.adding(
        counts={"sets": len(kept), "genes": len(set(symbols))},
        dropped={"empty sets": len(named) - len(kept)},
    )
    return GeneSets(tuple(name for name, _ in kept), tuple(genes for _, genes in kept), provenance)


def _members(genes: Any) -> list[str]:
    return list(tidy_names(list(map(str, items_of(genes)))))


def _unweighted(genes: list[str]) -> list[str]:
    """Enrichr writes each gene of a set as TP53,1.0."""
    weighted = genes and re.search(r",\d\.\d+$", genes[0])
    return [gene.partition(",")[0] for gene in genes] if weighted else genes


def _read_plain(table: Table) -> tuple[NamedSets, str]:
    """A table of sets and genes, a list of genes, or a set on each line; and which it is."""
    gene, group = table.known("gene"), table.known("set")
    if gene is not None or (gene := table.find(*GENE_COLUMNS)) is not None:
        table.plan["gene_column"] = gene + 1
        group = table.optional("set", lambda: table.find(*SET_COLUMNS))
    elif group is not None and len(table.used) == 2:
        gene = next(at for at in table.used if at != group)
    if gene is not None and group is not None:
        return _read_set_table(table, gene, group), "set table"
    if _pairs_sets_with_genes(table):
        return _read_set_table(table, table.used[1], table.used[0]), "set table"
    refuse_unsplit(table)
    name = Path(unpacked_name(table.content.name)).stem
    if (gene := _listed_column(table) if gene is None else gene) is not None:
        return [(name, _listed_genes(table, gene))], "gene list"
    rows = [list(filter(None, row[table.used[0] :])) for row in _rows(table)]
    if sum(len(row) == 1 for row in rows) >= 0.9 * len(rows):
        # A name such as "5S rRNA" is one gene.
        return [(name, [" ".join(row) for row in rows])], "gene list"
    if all(_is_set_name(row[0]) and not any(map(_is_set_name, row[1:2])) for row in rows if row):
        return [(row[0], listed_in(row[1:])) for row in rows if row], "one named set per line"
    if _is_numbered(table) and not table.is_numeric(table.used[1]):
        rows = [listed_in(row[1:]) for row in rows]
    table.refuse_remarks(table.used[1:30], "Remove that column.")
    return [(f"Set {number}", row) for number, row in enumerate(rows, 1)], "one set per line"


def _listed_genes(table: Table, gene: int) -> list[str]:
    if (citations := table.known("citations")) is None:
        return table.read({"gene": gene})["gene"].tolist()
    rows = table.read({"gene": gene, "cited": citations})
    table.plan["min_citations"] = least = SetOptions.pick(table.options).min_citations
    few = ~(table.numbers(rows["cited"], citations) >= least)
    return table.drop(rows, few, f"rows with fewer than {least} citations")["gene"].tolist()


def _read_bracketed(table: Table) -> NamedSets:
    """As DOMINO writes its modules: [TP53, MDM2]."""
    for line, row in table.rows():
        if not (row[0].lstrip().startswith("[") and row[-1].rstrip().endswith("]")):
            cause = "Most lines are a set in square brackets, but this has text outside them."
            raise table.error(cause, "Remove that text, or put a # before the line.", line)
    rows = ([gene.strip("[]'\" ") for gene in listed_in(row)] for row in _rows(table))
    return [(f"Set {number}", genes) for number, genes in enumerate(rows, 1)]


def _read_peaks(table: Table) -> NamedSets:
    """A column for each peak. A gene in brackets is only the nearest to a peak that has none."""
    rows = _rows(table)
    names = next((row for row in rows if key(row[0]) == "cytoband"), rows[0])
    start = next(at for at, row in enumerate(rows) if key(row[0]) == "genesinwidepeak")
    _, *peaks = zip_longest(names, *rows[start:], fillvalue="")
    return [(name, [gene for gene in genes if not gene.startswith("[")]) for name, *genes in peaks]


def _read_set_table(table: Table, gene: int, group: int) -> NamedSets:
    """A row for each gene of a set, or one for each set with its genes in a cell or beyond."""
    spills = table.width > len(table.header) == gene + 1
    if not (spills or table.word(gene) == "genes" or _holds_lists(table, gene)):
        frame = table.read({"gene": gene, "set": group})
        return grouped(zip(table.tidy(frame["set"].tolist()), frame["gene"].tolist(), strict=True))
    return grouped(
        (row[group], name)
        for row in _rows(table)
        if len(row) > max(gene, group)
        for name in re.split("[ ,;]+", " ".join(row[gene : None if spills else gene + 1]))
    )


def _pairs_sets_with_genes(table: Table) -> bool:
    """Two columns with no names, of which the first repeats words or ids, such as hsa04110."""
    if table.header or len(table.used) != 2 or table.is_numeric(table.used[0]):
        return False
    sets, genes = (set(table.sample(at)) for at in table.used)
    worded = not any(name.replace("orf", "").isupper() and name.isalnum() for name in sets)
    return worded and 2 * len(sets) <= len(table.head) and sets.isdisjoint(genes)


def _has_sets_in_columns(table: Table) -> bool:
    """A row of sets' names over their genes, as in GMX and in many spreadsheets."""
    if table.content.extension in (".gmx", ".gmt") or table.find(*GENE_COLUMNS) is not None:
        return table.content.extension == ".gmx"
    names, *rows = filter(None, [table.header, *table.head])
    named = len(names) == table.width > 1 and all(map(_is_set_name, names))
    below = [cell for row in rows for cell in row if cell]
    return named and 10 * sum(_is_set_name(cell) or is_number(cell) for cell in below) < len(below)


def _read_columns(table: Table) -> NamedSets:
    names, *rows = filter(None, [table.header, *_rows(table)])
    described = table.content.extension == ".gmx"
    columns = zip_longest(names, *rows[described:], fillvalue="")
    return [(name, genes) for name, *genes in columns]


def _listed_column(table: Table) -> int | None:
    """The genes of a list that has a header, or an index, measurements or remarks beside them."""
    text = [at for at in table.used[:30] if not table.is_numeric(at)]
    if len(text) == 2 and table.remark_columns(text) == text[1:]:
        del text[1]
    if not text and len(table.used) == 2:
        ids = [at for at in table.used if not table.has_fractions(at)]
        if len(ids) == 1 or (ids and (_is_numbered(table) or table.has_row_names(ids[0]))):
            return max(ids, key=table.largest_id)
    if (len(table.used) > 1 or table.header) and len(text) == 1 and kinds.is_rectangular(table):
        return None if _is_numbered(table) and _holds_lists(table, text[0]) else text[0]
    return None


def _is_numbered(table: Table) -> bool:
    firsts = tidy_names(table.sample(table.used[0]))
    return min(len(table.used), len(firsts)) > 1 and firsts[0] in ("0", "1") and counts_up(firsts)


def _holds_lists(table: Table, position: int) -> bool:
    return 10 * sum(len(listed_in([cell])) > 1 for cell in table.sample(position)) > len(table.head)


def _is_set_name(cell: str) -> bool:
    return " " in cell or "_" in cell


def _read_gaf(table: Table) -> NamedSets:
    def prepare(rows: pd.DataFrame) -> pd.DataFrame:
        denied = where(rows["qualifier"], lambda cell: "NOT" in cell.upper().strip().split("|"))
        rows = table.drop(rows, denied, "NOT annotations")
        return table.drop(
            rows, where(rows["evidence"], lambda c: c.strip() == "ND"), "ND annotations"
        )

    rows = table.read({"gene": 2, "qualifier": 3, "term": 4, "evidence": 6}, prepare)
    rows = table.drop(rows, rows["gene"] == "", "rows without a gene")
    return grouped(zip(table.tidy(rows["term"].tolist()), rows["gene"].tolist(), strict=True))


def _rows(table: Table) -> list[list[str]]:
    """All rows, with each distinct cell tidied and held once."""
    rows, total = [], 0
    distinct: dict[str, str] = {}
    for _, cells in table.rows():
        rows.append(list(map(distinct.setdefault, cells, cells)))
        total += len(cells)
        table.content.refuse_above(limits.GENE_SETS, len(rows), "gene sets")
        table.content.refuse_above(limits.ROWS, total, "genes in sets")
    # Sets' names stand among the cells, so only the numbers show whether they are grouped ids.
    numbers = [cell for cell in distinct if re.fullmatch(r"\d[\d\W]*", cell)]
    spelt = distinct | dict(zip(numbers, ungrouped_ids(numbers), strict=True))
    tidied = dict(zip(spelt, table.tidy(list(spelt.values())), strict=True))
    for row in rows:
        row[:] = map(tidied.__getitem__, row)
    return rows


def grouped(pairs: Iterable[tuple[str, str]]) -> NamedSets:
    sets: dict[str, list[str]] = {}
    for name, gene in pairs:
        sets.setdefault(name, []).append(gene)
    return list(sets.items())
