"""The user's gene sets and known cancer genes, in the names that a run's network uses."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from hotways.engine.data import GeneSets, Network, Provenance
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, of_kind
from hotways.engine.provenance import counted
from hotways.engine.readers import match_names, to_symbols


class Annotations(NamedTuple):
    """The user's gene sets, which label clusters, and their list of known cancer genes."""

    gene_sets: GeneSets | None = None
    known: GeneSets | None = None
    # Why a file that the user chose is not here.
    problems: tuple[InputError, ...] = ()

    @property
    def matches(self) -> list[Note]:
        """How much of each list is in the run's network."""
        lists = [sets for sets in (self.gene_sets, self.known) if sets is not None]
        return [note for sets in lists for note in of_kind(sets.provenance.notes, "in the run")]


def matched(sets: GeneSets, network: Network, name_tables: Sequence[Path] = ()) -> GeneSets:
    """The sets as the network spells their genes. Either side may have the older symbol."""
    everyone = list(dict.fromkeys([*network.genes, *sets.genes]))
    symbol = dict(zip(everyone, to_symbols(everyone, name_tables, Provenance())[0], strict=True))
    called = defaultdict(list)
    for gene in network.genes:
        called[symbol[gene]].append(gene)
    spellings, renamed = {}, 0
    for gene, at in zip(sets.genes, match_names(sets.genes, network.genes), strict=True):
        spellings[gene] = [*network.genes[at : at + 1], *called[symbol[gene]]]
        renamed += bool(at < 0 and spellings[gene])
    respelt = {gene for gene, names in spellings.items() if set(names) - {gene}}
    members = tuple(
        genes
        if respelt.isdisjoint(genes)
        else tuple(dict.fromkeys(name for gene in genes for name in spellings[gene] or [gene]))
        for genes in sets.members
    )
    found = sum(map(bool, spellings.values()))
    note = Note(
        f"{sets.provenance.name}: {found:,} of {counted(len(spellings), 'genes')} ",
        f"in the network{f', {renamed:,} under another name' * bool(renamed)}.",
        kind="in the run",
    )
    return replace(sets, members=members, provenance=sets.provenance.adding(note))


def is_listed(genes: Sequence[str] | pd.Series | np.ndarray, listed: GeneSets) -> np.ndarray:
    return match_names(np.asarray(genes, object), np.array(listed.genes, object)) >= 0


def readable(names: pd.Series, gene_sets: GeneSets) -> pd.Series:
    """Names in MSigDB's style, without the prefix that they all share and with spaces."""
    prefix = gene_sets.names[0].partition("_")[0] + "_"
    if (
        len(gene_sets) > 1
        and prefix.isupper()
        and all(n.startswith(prefix) for n in gene_sets.names)
    ):
        return names.str.removeprefix(prefix).str.replace("_", " ")
    return names
