"""Turns gene and protein ids into current symbols, with HGNC's table and STRING's protein.info."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from hotways.engine.catalogue.names import file_of
from hotways.engine.provenance import Provenance, listed
from hotways.engine.readers.tables.table import Table

_SYMBOL = ("approvedsymbol", "symbol")
# The columns of the complete set and of a custom download. A name in an earlier group is
# never looked up in a later one.
_OTHER_NAMES = (
    (
        *("hgncid", "entrezid", "ncbigeneid", "entrezgeneid", "ncbigeneidsuppliedbyncbi"),
        *("ensemblgeneid", "ensemblidsuppliedbyensembl", "uniprotids", "uniprotaccession"),
        "uniprotidsuppliedbyuniprot",
    ),
    ("prevsymbol", "previoussymbols", "previoussymbol"),
    ("aliassymbol", "aliassymbols", "synonyms"),
)
_VERSION = re.compile(r"(?<=^ENS[GP]\d{11})\.\d+$|(?<=^[A-Z]\d[A-Z\d]{3}\d)-(\d+|PRO_\d+)$")
_HUMAN_SYMBOL = re.compile(r"(?:[A-Z\d._-]|orf)+(?<!\.)")
# TCGA writes TP53|7157, DepMap TP53 (7157), and dNdScv names CDKN2A's two proteins.
_TAG = re.compile(r"(?<=\w)(\|\d+| \(\d+\))$|(?<=^CDKN2A)\.p(14arf|16INK4a)$")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]?"
_DATE = re.compile(
    rf"^(\d\d?[-. ]{_MONTH}(-\d+)?|{_MONTH}-\d\d|\d{{4}}-\d\d-\d\d.*|\d\d?/\d\d?/\d+)$", re.I
)


@dataclass(frozen=True)
class NameTable:
    # Each known name's symbol, or None where the name belongs to several genes.
    symbols: dict[str, str | None]
    provenance: Provenance

    def rename(self, names: Sequence[str]) -> tuple[list[str], list[str]]:
        """The names as symbols where they are known, and those that are ambiguous."""
        folded = _unique((name.casefold(), symbol) for name, symbol in self.symbols.items())
        spellings = Counter(name.casefold() for name in names)
        renamed, ambiguous = [], []
        for name in names:
            known = name if name in self.symbols else _VERSION.sub("", name)
            symbol = self.symbols.get(known, name)
            if known not in self.symbols and spellings[name.casefold()] == 1:
                other = folded.get(name.casefold())
                symbol = other if other and other.casefold() != name.casefold() else name
            if symbol is None:
                ambiguous.append(name)
            renamed.append(symbol or name)
        return renamed, ambiguous


def untagged(gene: str) -> str:
    return gene if gene.isalnum() else _TAG.sub("", gene)


def spelt_alike(names: Iterable[str]) -> list[list[str]]:
    """The groups of names that differ only in letter case or a final full stop."""
    first: dict[str, str] = {}
    groups: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        if (other := first.setdefault(name.casefold().rstrip("."), name)) != name:
            groups.setdefault(other, [other]).append(name)
    return list(groups.values())


def in_one_spelling(
    names: Sequence[str], provenance: Provenance
) -> tuple[Sequence[str], Provenance]:
    """C10ORF10, myc and MYC. take the spelling of a C10orf10 or MYC beside them.

    Only a human symbol draws others to it: a fly's Dl and dl are two genes.
    """
    usual: dict[str, str] = {}
    for group in spelt_alike(names):
        if symbols := list(filter(_HUMAN_SYMBOL.fullmatch, group)):
            symbol = max(symbols)  # orf sorts after ORF.
            usual |= {name: symbol for name in group if name != symbol}
    if not usual:
        return names, provenance
    merged = listed([f"{name} as {symbol}" for name, symbol in sorted(usual.items())], 10)
    note = f"Some genes are spelt in two ways, and count as one: {merged}."
    return [usual.get(name, name) for name in names], provenance.adding(note)


def to_symbols(
    names: Sequence[str], tables: Iterable[Any], provenance: Provenance
) -> tuple[Sequence[str], Provenance]:
    """Distinct names as current symbols, with a report of what changed and what looks damaged."""
    read = [read_name_table(Table.open(file_of(path, "names"))) for path in tables]
    # STRING's names may be earlier symbols, so HGNC's table has the last word.
    for table in sorted(read, key=lambda table: table.provenance.format == "HGNC table"):
        renamed, ambiguous = table.rename(names)
        changed = sum(old != new for old, new in zip(names, renamed, strict=True))
        note = f"{table.provenance.name} gave {changed:,} of {len(names):,} names a new symbol."
        if ambiguous:
            note += f" Left as they are, since each fits several genes: {listed(ambiguous, 10)}."
        names, provenance = renamed, provenance.adding(note, companions=[table.provenance])
    if dates := [name for name in names if not name.isalnum() and _DATE.match(name)]:
        provenance = provenance.adding(
            f"A spreadsheet seems to have turned these symbols into dates: {listed(dates, 10)}. "
            "They will match no gene; restore them from the original file."
        )
    return names, provenance


def is_name_table(table: Table) -> bool:
    return table.find(*_SYMBOL) is not None and (
        table.has("approvedsymbol")
        or table.find(*_OTHER_NAMES[1], *_OTHER_NAMES[2][:2]) is not None
        or (table.has("hgncid") and table.find("status", "locusgroup", "name") is not None)
    )


def read_name_table(table: Table) -> NameTable:
    if table.is_format("STRING protein.info"):
        return _read_protein_info(table)
    symbol = table.find(*_SYMBOL)
    groups = [[word for word in group if table.has(word)] for group in _OTHER_NAMES]
    if symbol is None or not any(groups):
        raise table.error(
            "This is neither an HGNC table nor STRING's protein.info.",
            "The catalogue of public data has both, named hgnc and string.",
        )
    wanted = [word for group in [*groups, ["status"]] for word in group if table.has(word)]
    rows = table.read({"gene": symbol} | {word: table.keys.index(word) for word in wanted})
    if "status" in rows:
        rows = table.drop(rows, rows["status"].str.contains("ithdrawn"), "withdrawn genes")
    rows = rows[rows["gene"] != ""]
    symbols: dict[str, str | None] = {gene: gene for gene in rows["gene"]}
    table.counts["genes"] = len(symbols)
    for group in groups:
        symbols = _unique(pair for word in group for pair in _pairs(rows, word)) | symbols
    return NameTable(symbols, table.provenance("HGNC table"))


def _read_protein_info(table: Table) -> NameTable:
    rows = table.read({role: table.known(role) or 0 for role in ("id", "gene")})
    pairs = list(_pairs(rows[rows["gene"] != ""], "id"))
    without_organism = [(name.partition(".")[2], gene) for name, gene in pairs if ".ENS" in name]
    table.counts["genes"] = len({gene for _, gene in pairs})
    return NameTable(_unique(pairs + without_organism), table.provenance("STRING protein.info"))


def _pairs(rows: pd.DataFrame, column: str) -> Iterable[tuple[str, str]]:
    for cell, gene in zip(rows[column].tolist(), rows["gene"].tolist(), strict=True):
        for name in cell.replace(", ", "|").split("|"):
            if name := name.strip(' "').removesuffix(".0"):  # 7157.0 is a float column's 7157.
                yield name, gene


def _unique(pairs: Iterable[tuple[str, str | None]]) -> dict[str, str | None]:
    found: dict[str, str | None] = {}
    for name, symbol in pairs:
        found[name] = symbol if found.get(name, symbol) == symbol else None
    return found
