"""Reads a network in any format, and prepares it."""

from collections.abc import Mapping, Set
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from hotways.engine.catalogue.names import with_companions
from hotways.engine.data import Network
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.provenance import Provenance
from hotways.engine.readers.gene_names import to_symbols
from hotways.engine.readers.matching import id_kind
from hotways.engine.readers.mistakes import refuse_as_network
from hotways.engine.readers.networks import databases, edge_tables, graphs
from hotways.engine.readers.networks.index import read_index, unreached
from hotways.engine.readers.rereading import changed_options, checked, read_already, remembering
from hotways.engine.readers.tables.cells import unnamed
from hotways.engine.readers.tables.columns import relabel
from hotways.engine.readers.tables.content import Content, open_content
from hotways.engine.readers.tables.objects import is_collection, items_of
from hotways.engine.readers.tables.table import Table
from hotways.engine.settings import takes
from hotways.engine.settings.reading import (
    NETWORK_PREFIX,
    EdgeOptions,
    NetworkOptions,
    TableOptions,
)

GROUPS = (NetworkOptions, EdgeOptions, TableOptions)
# multinet's gene NA has this many edges. With more, such a name is R's mark for a missing one.
_MOST_EDGES_OF_NA = 3
_SOURCE = (
    "A file: a table of edges, numbered edges with an `index`, SIF, GraphML, CX, CX2, or a "
    "download from STRING, BioGRID, Reactome FI, Pathway Commons, HIPPIE or a MITAB database. A "
    "DataFrame of edges, pairs or triples, a dict of each gene's partners, or a networkx graph."
)


@takes(*GROUPS, explain={"source": _SOURCE})
def read_network(source: Any, **options: Any) -> Network:
    """Read a network of genes. Self-loops and repeated edges are dropped.

    The result has `genes` and `edges()`. `provenance.report()` says what was read and dropped,
    and `provenance.plan` how, as keywords of this function. Here `header` and `network_header`
    are the same, and so on. A file that could mean two things raises an InputError that names
    the keyword to settle it.

    >>> network = hotways.read_network("edges.tsv", source_column=2, target_column=4)
    """
    source, options = with_companions(source, "network", checked(options, *GROUPS))
    if isinstance(source, Network):
        return _changed(source, options)
    if hasattr(type(source), "is_directed"):
        options.setdefault("directed", source.is_directed())
        edges = graphs.from_networkx(source, options["directed"])
        return _from_edges(edges, Content("Graph"), options, "networkx graph")
    if isinstance(source, Set):  # First, as networkx's `graph.edges` is both a set and a mapping.
        source = items_of(source)
    elif isinstance(source, Mapping):
        source = [
            (gene, partner, partners[partner] if isinstance(partners, Mapping) else {})
            for gene, partners in source.items()
            for partner in items_of(partners)
        ]
    if is_collection(source):
        edges = list(map(_edge, items_of(source)))
        return _from_edges(edges, Content("Edges"), options, "edge table")
    return network_from(open_content(source, TableOptions.pick(for_network(options))), options)


def for_network(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options with `network_header` as `header`, and so on."""
    own = {name: options.get(NETWORK_PREFIX + name) for name in TableOptions.model_fields}
    return {**options, **{name: value for name, value in own.items() if value is not None}}


def network_from(content: Content, options: Mapping[str, Any]) -> Network:
    if graphs.is_graph_document(content):
        edges, format, notes = graphs.read_document(content, EdgeOptions.pick(options).directed)
        return _from_edges(edges, content, options, format, *notes)
    table = Table(content, for_network(options), NETWORK_PREFIX)
    refuse_as_network(table)
    return _from_table(table)


def fits_index(network: Any, index: Any, **options: Any) -> bool:
    """Whether the index is this network's own: it names every number, and has few to spare."""
    try:
        numbers = set(read_network(network, **options | {"no_weights": True, "index": None}).genes)
        genes = read_index(index)[0]
    except InputError:
        return False
    return numbers <= genes.keys() and not unreached(numbers, genes)


def _changed(network: Network, options: Mapping[str, Any]) -> Network:
    """A network that was read before, with the options that it was not read with."""
    options = {
        NETWORK_PREFIX + name if name in TableOptions.model_fields else name: value
        for name, value in options.items()
    }
    changed = changed_options(network, options, GROUPS, ("names", "no_weights", "directed"))
    if options.get("directed", network.directed) != network.directed:
        raise read_already(network, "directed")
    if changed.get("no_weights") is False:
        raise read_already(network, "no_weights")
    if not (changed.get("names") or (changed.get("no_weights") and network.weights is not None)):
        return network
    genes, provenance = to_symbols(
        network.genes.tolist(), changed.get("names", ()), network.provenance
    )
    weights = None if changed.get("no_weights") else network.weights
    new = Network.from_codes(
        genes, network.tails, network.heads, weights, network.directed, provenance
    )
    return remembering(new, changed, *GROUPS)


def _edge(given: Any) -> graphs.Edge:
    """Two genes, and perhaps a weight or a dict of attributes."""
    cells = list(given) if is_collection(given) else []
    if len(cells) < 2:
        raise InputError(f"{given!r:.40} is not an edge.", "Give pairs of genes.", "Edges")
    tail, head = ("".join(map(str, items_of(gene))) for gene in cells[:2])
    detail = cells[2] if len(cells) > 2 else {}
    return tail, head, dict(detail) if isinstance(detail, Mapping) else {"weight": detail}


def _from_edges(
    edges: list[graphs.Edge], content: Content, options: Mapping[str, Any], format: str, *notes: str
) -> Network:
    table = Table(graphs.as_table(edges, content), for_network(options), NETWORK_PREFIX)
    table.notes += notes
    return _from_table(table, format)


def _from_table(table: Table, format: str | None = None) -> Network:
    given, edge = NetworkOptions.pick(table.options), EdgeOptions.pick(table.options)
    if not format and (read := databases.reader_for(table)):
        edges, found = read(table, given.min_confidence, edge), table.format_name("network", "")
    else:
        edges, found = edge_tables.read_edges(table, given.min_confidence, edge)
    names, tails, heads = _coded(edges)
    uses = np.bincount(np.concatenate([tails, heads]), minlength=len(names))
    missing = unnamed(names, uses, _MOST_EDGES_OF_NA)
    if (lost := missing[tails] | missing[heads]).any():
        edges = table.drop(edges, lost, "rows without two genes")
        names, tails, heads = _coded(edges)
    provenance = table.provenance(format or found)
    if given.index is not None:
        names, provenance = _look_up(names, given, edges, table, provenance)
    symbols, provenance = to_symbols(names, given.names, provenance)
    provenance = provenance.adding(*_advice(np.array(symbols, object), given.index is not None))
    network = Network.from_codes(
        symbols, tails, heads, edges.get("weight"), edge.directed, provenance
    )
    return remembering(network, table.options, *GROUPS)


def _coded(edges: pd.DataFrame) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The names that the edges use, and the positions of each edge's two ends among them."""
    tails, heads = (relabel(edges[end], list) for end in ("tail", "head"))
    names = tails.categories.tolist()
    position = tails.categories.get_indexer(heads.categories)
    new = position < 0
    position[new] = len(names) + np.arange(new.sum())
    return names + heads.categories[new].tolist(), tails.codes, position[heads.codes]


def _look_up(
    numbers: list[str],
    given: NetworkOptions,
    edges: pd.DataFrame,
    table: Table,
    provenance: Provenance,
) -> tuple[list[str], Provenance]:
    genes, index = read_index(given.index)
    if unknown := set(numbers) - genes.keys():
        row = edges[edges["tail"].isin(unknown) | edges["head"].isin(unknown)].iloc[0]
        raise table.error(
            f"{row['tail'] if row['tail'] in unknown else row['head']} is not a number in "
            f"{index.name}.",
            "Give the index file that belongs to this network, or none if its edges have names.",
            row.name,
        )
    if not given.partial_index and (spare := unreached(numbers, genes)):
        raise table.ask(
            f"No edge uses the last {spare:,} of the {len(genes):,} entries of {index.name}. If it "
            "is another network's index, every gene would get a wrong name.",
            Note("Give this network's own index or, if it is, use ", Setting("partial_index"), "."),
            "partial_index",
            ["yes"],
        )
    provenance = replace(provenance, format="numbered edges").adding(companions=[index])
    return [genes[number] for number in numbers], provenance


def _advice(genes: np.ndarray, indexed: bool) -> list[str]:
    kind, names = id_kind(genes), Setting("names")
    if kind == "STRING protein ids":
        return [
            Note("Its genes are STRING's protein ids; ", names, " with protein.info gives symbols.")
        ]
    if kind == "numbers" and not indexed:
        either = Note(Setting("index"), " names them, or ", names, " if they are Entrez ids.")
        return [Note("Its genes are numbers; ", either)]
    return []
