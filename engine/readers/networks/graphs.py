"""GraphML, CX, CX2 and networkx graphs, each turned into a table of edges."""

import json
import re
import warnings
from collections import defaultdict
from dataclasses import replace
from typing import Any

import pandas as pd

from hotways.engine.notes import Note, Setting
from hotways.engine.readers.networks.edge_tables import WEIGHT_WORDS
from hotways.engine.readers.tables.cells import key
from hotways.engine.readers.tables.content import Content
from hotways.engine.readers.tables.objects import Grid

# A tail, a head and the edge's attributes.
Edge = tuple[str, str, dict[str, Any]]
# As networkx writes an edge: A B {'weight': 2}
_EDGE_LIST = re.compile(r"[^\s#]+[ \t]\S+[ \t]\{('.*)?\}$", re.M)


def is_graph_document(content: Content) -> bool:
    named = content.extension in (".cx", ".cx2", ".json", ".graphml", ".xml")
    return content.is_text_file and bool(
        named
        or re.match(r"<(\?xml|!--|graphml)|\[\s*\{|\{", content.start)
        or _EDGE_LIST.match(content.start)
    )


def read_document(content: Content, directed: bool) -> tuple[list[Edge], str, list[str]]:
    """The edges of a GraphML, CX or CX2 file or a networkx edge list, which it is, and notes."""
    text = content.document()
    if _EDGE_LIST.match(text):
        return _parse_edge_list(text, content), "networkx edge list", []
    if text.startswith("<") or content.extension == ".graphml":
        graph = _parse_graphml(text, content)
        note = Note("Its edges have directions, which ", Setting("directed"), " keeps.")
        notes: list[str] = [note] if graph.is_directed() and not directed else []
        return from_networkx(graph, directed), "GraphML", notes
    try:
        aspects: dict[str, list[Any]] = defaultdict(list)
        for fragment in json.loads(text):
            for name, elements in fragment.items():
                aspects[name] += elements if isinstance(elements, list) else [elements]
        format = "CX2" if "CXVersion" in aspects else "CX"
        edges = _cx2_edges(aspects) if format == "CX2" else _cx_edges(aspects)
    except json.JSONDecodeError as error:
        raise content.error(
            f"This is not valid JSON: {error.msg}.", "Export the network again.", error.lineno
        ) from None
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
        raise content.error(
            "This JSON is not a CX or CX2 network, or an edge names a node that is not there.",
            "Export the network as CX2, GraphML or a table of edges.",
        ) from error
    return edges, format, []


def from_networkx(graph: Any, directed: bool) -> list[Edge]:
    names = _node_names(graph)
    edges = [(names[tail], names[head], data) for tail, head, data in graph.edges(data=True)]
    if directed and not graph.is_directed():
        edges += [(head, tail, data) for tail, head, data in edges]
    return edges


def as_table(edges: list[Edge], content: Content) -> Content:
    """A table with the ends first, and then the attribute that is most like a weight."""
    if not edges:
        raise content.error("The network has no edges.", "Give one that links some genes.")
    numbers = pd.DataFrame(
        {str(name): value for name, value in data.items() if _is_numeric(name, value)}
        for _, _, data in edges
    )
    if "weight" in numbers:
        numbers["weight"] = numbers["weight"].astype(object).fillna(1)  # As in networkx.
    order = sorted(numbers, key=lambda name: not WEIGHT_WORDS.search(key(name)))
    ends = pd.DataFrame([edge[:2] for edge in edges], columns=["source", "target"])
    return replace(content, grid=Grid.of(pd.concat([ends, numbers[order]], axis=1)))


def _is_numeric(name: object, value: object) -> bool:
    if key(str(name)) in {"suid", "id", "source", "target", "selected"}:
        return False
    return pd.api.types.is_number(value) or (name == "weight" and isinstance(value, str))


def _node_names(graph: Any) -> dict[Any, str]:
    """Cytoscape, igraph and Gephi number their nodes, and keep the gene in an attribute."""
    attributes = dict(graph.nodes(data=True))
    if all(re.fullmatch(r"n?\d+|\d+\.\S+", str(node)) for node in attributes):
        for name in ("display name", "name", "shared name", "symbol", "label", "Label"):
            if 2 * sum(bool(data.get(name)) for data in attributes.values()) > len(attributes):
                return {node: str(data.get(name) or node) for node, data in attributes.items()}
    return {node: str(node) for node in attributes}


def _parse_edge_list(text: str, content: Content) -> list[Edge]:
    import networkx

    try:
        graph = networkx.parse_edgelist(text.splitlines(), create_using=networkx.MultiDiGraph)
    except TypeError as error:
        raise content.error(
            f"This is not an edge list that networkx can read: {str(error)[:100]}",
            "Write it again with write_weighted_edgelist.",
        ) from error
    return list(graph.edges(data=True))


def _parse_graphml(text: str, content: Content) -> Any:
    import networkx

    # networkx needs the namespace, and adds it only to a bare root element.
    text = re.sub(
        r"<graphml(?![^>]*xmlns=)",
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns"',
        text,
        count=1,
    )
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about ports and key types.
            return networkx.parse_graphml(text, force_multigraph=True)
    except Exception as error:  # networkx passes on whatever its conversions raise.
        raise content.error(
            f"This is not GraphML that can be read: {str(error)[:100]}.",
            "Export the network again, as GraphML, CX2 or a table of edges.",
            getattr(error, "position", [None])[0],
        ) from error


def _cx_edges(aspects: dict[str, list[Any]]) -> list[Edge]:
    names = {node["@id"]: str(node.get("n") or node.get("r") or "") for node in aspects["nodes"]}
    for attribute in aspects["nodeAttributes"]:
        if attribute["n"] == "display name" and attribute["v"]:
            names[attribute["po"]] = str(attribute["v"])
    attributes: dict[int, dict[str, Any]] = defaultdict(dict)
    for attribute in aspects["edgeAttributes"]:
        value = attribute["v"]
        if attribute.get("d") in ("double", "integer", "long") and value is not None:
            value = float(value)
        attributes[attribute["po"]][attribute["n"]] = value
    return [(names[e["s"]], names[e["t"]], attributes[e["@id"]]) for e in aspects["edges"]]


def _cx2_edges(aspects: dict[str, list[Any]]) -> list[Edge]:
    declared = {
        kind: spec for part in aspects["attributeDeclarations"] for kind, spec in part.items()
    }

    def values(element: dict[str, Any], kind: str) -> dict[str, Any]:
        """An element's attributes under their full names, with the declared defaults."""
        given = element.get("v") or {}
        return given | {
            name: given.get(spec.get("a", name), given.get(name, spec.get("v")))
            for name, spec in declared.get(kind, {}).items()
        }

    names = {}
    for node in aspects["nodes"]:
        known = values(node, "nodes")
        names[node["id"]] = str(
            known.get("display name") or known.get("name") or known.get("represents") or ""
        )
    return [(names[e["s"]], names[e["t"]], values(e, "edges")) for e in aspects["edges"]]
