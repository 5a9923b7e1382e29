"""Networks as STRING, BioGRID and MITAB databases publish them. Confidence filters the edges."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from hotways.engine.notes import Note, Setting
from hotways.engine.readers.networks.edge_tables import read_weights
from hotways.engine.readers.tables.cells import is_number, key
from hotways.engine.readers.tables.columns import categories, relabel, where
from hotways.engine.readers.tables.table import Table
from hotways.engine.settings.reading import EdgeOptions

# From a table, a least confidence and the options to each edge's `tail`, `head` and any `weight`.
Reader = Callable[[Table, float | None, EdgeOptions], pd.DataFrame]

_STRING_CONFIDENCE = 700
# Each column's place in the standard, and its names at IntAct and BioGRID.
_MITAB_COLUMNS: dict[str, tuple[int, *tuple[str, ...]]] = {
    "tail id": (0, "idsinteractora", "idinteractora"),
    "head id": (1, "idsinteractorb", "idinteractorb"),
    "tail ids": (2, "altidsinteractora"),
    "head ids": (3, "altidsinteractorb"),
    "tail aliases": (4, "aliasesinteractora"),
    "head aliases": (5, "aliasesinteractorb"),
    "tail organism": (9, "taxidinteractora"),
    "head organism": (10, "taxidinteractorb"),
    "type": (11, "interactiontypes"),
    "confidence": (14, "confidencevalues"),
    "negative": (35, "negative"),
}
_TAXON = re.compile(r"\s*(?:taxid:)?(\d+)")
_HUMAN = "9606"
_NOT_PHYSICAL = re.compile(
    "genetic|synthetic|suppress|epista|phenotyp|enhance|colocali|predicted|functional|regulat"
    "|dosage|rescue|lethal|MI:(0208|0403|0794|0796|0799|1110|23[6-9]\\d|240[0-2])",
    re.I,
)
_MITAB_SYMBOL = re.compile(
    r':"?([^|:"]+)"?\(gene name\)'
    r"|(?:^|\|)(?:entrez gene/locuslink|hgnc):(?!HGNC:)([A-Za-z][^|(]*)(?:$|\|)"
)


def reader_for(table: Table) -> Reader | None:
    readers = {
        **dict.fromkeys(("STRING links", "STRING export"), _read_string),
        "BioGRID tab3": _read_biogrid,
        "MITAB": _read_mitab,
        "HIPPIE": _read_scored,
    }
    return readers.get(table.format.name) if table.format else None


def _read_string(table: Table, least: float | None, options: EdgeOptions) -> pd.DataFrame:
    score = table.known("confidence") or 0
    sample = pd.Series(categories([cell for cell in table.sample(score) if is_number(cell)]))
    out_of_one = not (table.numbers(sample, score) > 1).any()
    least = _STRING_CONFIDENCE if least is None else least
    # Downloads count to 1,000 and the website to 1. The user may give either.
    if out_of_one and least > 1:
        least /= 1000
    elif not out_of_one and least < 1:
        least = round(least * 1000, 6)
    return _read_scored(table, least, options)


def _read_scored(table: Table, least: float | None, options: EdgeOptions) -> pd.DataFrame:
    score = table.known("confidence") or 0

    def prepare(edges: pd.DataFrame) -> pd.DataFrame:
        confidence = table.numbers(edges.pop("confidence"), score)
        return _weighted(table, _confident(table, edges, confidence, least or 0), options)

    edges = table.read(
        _ends(table) | {"confidence": score} | _weight_column(table, options), prepare
    )
    if edges.empty:
        raise table.error(
            f"No link reaches a confidence of {least or 0:g}.",
            Note("Lower ", Setting("min_confidence"), "."),
        )
    return edges


def _ends(table: Table) -> dict[str, int]:
    return {"tail": table.column("source", lambda: 0), "head": table.column("target", lambda: 1)}


def _read_biogrid(table: Table, least: float | None, options: EdgeOptions) -> pd.DataFrame:
    columns = _ends(table) | {"type": table.keys.index("experimentalsystemtype")}
    for end, side in (("tail", "a"), ("head", "b")):
        organism = table.find(f"organismidinteractor{side}", f"organisminteractor{side}")
        if organism is None:
            raise table.error(
                f"The column Organism ID Interactor {side.upper()} is missing.",
                "Give the file as BioGRID publishes it, or only its two columns of symbols.",
            )
        columns[f"{end} organism"] = organism
    if least is not None:
        columns["confidence"] = table.choose("Score")

    def prepare(edges: pd.DataFrame) -> pd.DataFrame:
        physical = where(edges.pop("type"), lambda kind: key(kind) == "physical")
        edges = table.drop(edges, ~physical, "non-physical interactions")
        if least is not None:
            confidence = table.numbers(edges.pop("confidence"), columns["confidence"])
            edges = _confident(table, edges, confidence, least)
        return _weighted(table, edges, options)

    edges = table.read(columns | _weight_column(table, options), prepare)
    return _one_organism(table, edges)


def _read_mitab(table: Table, least: float | None, options: EdgeOptions) -> pd.DataFrame:
    columns = _mitab_columns(table)
    for end, role in (("tail", "source"), ("head", "target")):
        if f"{role}_column" in table.options:
            chosen = table.column(role, lambda: 0)
            columns |= dict.fromkeys((f"{end} id", f"{end} ids", f"{end} aliases"), chosen)

    def prepare(rows: pd.DataFrame) -> pd.DataFrame:
        other = where(rows["type"], _NOT_PHYSICAL.search)
        rows = table.drop(rows, other, "non-physical interactions")
        if "negative" in rows:
            negative = where(rows["negative"], lambda cell: key(cell) == "true")
            rows = table.drop(rows, negative, "negative results")
        if least is not None:
            scores = relabel(rows["confidence"], lambda cells: map(_mitab_confidence, cells))
            confidence = table.numbers(pd.Series(scores, rows.index), columns["confidence"])
            rows = _confident(table, rows, confidence, least)
        rows = _weighted(table, rows, options)
        edges = rows.filter(["weight", "tail organism", "head organism"])
        return edges.assign(tail=_mitab_genes(rows, "tail"), head=_mitab_genes(rows, "head"))

    edges = table.read(columns | _weight_column(table, options), prepare)
    return _one_organism(table, edges)


def _mitab_columns(table: Table) -> dict[str, int]:
    """By name where the header has it, and otherwise where the standard puts it."""
    columns = {}
    for name, (usual, *words) in _MITAB_COLUMNS.items():
        named = table.find(*words)
        columns[name] = usual if named is None else named
    if columns["negative"] >= table.width:
        del columns["negative"]
    for position in (columns["tail organism"], columns["head organism"]):
        if not any(_TAXON.match(cell) for cell in table.sample(position)):
            raise table.error(
                f"This looks like MITAB, but {table.name(position)} holds no organism's taxid.",
                "Keep the columns in the order in which the database gives them, or its header.",
            )
    return columns


def _mitab_genes(rows: pd.DataFrame, end: str) -> pd.Categorical:
    """The gene name among the aliases or other ids, or else the interactor's own id."""

    def symbol(cell: str) -> str:
        found = _MITAB_SYMBOL.search(cell)
        return (found[1] or found[2]) if found else ""

    def bare_id(cell: str) -> str:
        return cell.partition("|")[0].split(":", 1)[-1].strip('"')

    genes = np.asarray(relabel(rows[f"{end} id"], lambda cells: map(bare_id, cells)), object)
    for column in (f"{end} ids", f"{end} aliases"):
        symbols = np.asarray(relabel(rows[column], lambda cells: map(symbol, cells)), object)
        genes = np.where(symbols == "", genes, symbols)
    return categories(genes)


def _mitab_confidence(cell: str) -> str:
    found = re.search(r"miscore:([\d.]+)", cell) or re.search(
        r"(?:^|\|)(?:mentha-)?score:([\d.]+)", cell
    )
    return found[1] if found else ""


def _one_organism(table: Table, edges: pd.DataFrame) -> pd.DataFrame:
    """The edges within human if there are any, and otherwise within the commonest organism."""

    def taxon(cell: str) -> str:
        found = _TAXON.match(cell)
        return found[1] if found else ""

    edges = table.drop(
        edges, (edges["tail"] == "-") | (edges["head"] == "-"), "rows without two genes"
    )
    tails, heads = (
        np.asarray(relabel(edges[f"{end} organism"], lambda cells: map(taxon, cells)), object)
        for end in ("tail", "head")
    )
    within = pd.Series(tails[(tails == heads) & (tails != "")]).value_counts().sort_index()
    if within.empty:
        raise table.error(
            "No physical interaction within one organism is left.",
            Note("Check the file, and any ", Setting("min_confidence"), "."),
        )
    organism = _HUMAN if _HUMAN in within else within.idxmax()
    table.notes.append(
        "Kept the human interactions."
        if organism == _HUMAN
        else f"There is no human interaction, so kept those of the commonest taxon, {organism}."
    )
    return table.drop(edges, (tails != organism) | (heads != organism), "rows of other organisms")


def _confident(
    table: Table, edges: pd.DataFrame, confidence: np.ndarray, least: float
) -> pd.DataFrame:
    unknown = np.isnan(confidence) & (least > 0)
    edges = table.drop(edges, unknown, "rows without a confidence")
    return table.drop(edges, confidence[~unknown] < least, f"rows of confidence below {least:g}")


def _weight_column(table: Table, options: EdgeOptions) -> dict[str, int]:
    chosen = None if options.no_weights else table.optional("weight")
    return {} if chosen is None else {"weight": chosen}


def _weighted(table: Table, edges: pd.DataFrame, options: EdgeOptions) -> pd.DataFrame:
    if "weight" not in edges:
        return edges
    position = _weight_column(table, options)["weight"]
    return edges.assign(weight=read_weights(table, edges["weight"], position))
