"""Plain tables of edges, and SIF."""

import re
from array import array

import numpy as np
import pandas as pd

from hotways.engine import limits
from hotways.engine.data.events import joined
from hotways.engine.notes import Note, Setting
from hotways.engine.provenance import listed
from hotways.engine.readers.tables.cells import as_call
from hotways.engine.readers.tables.column_names import is_column_word, placeholder_pattern
from hotways.engine.readers.tables.columns import categories, where
from hotways.engine.readers.tables.table import Table
from hotways.engine.settings.reading import EdgeOptions

BOTH_ENDS = (Setting("source_column"), " and ", Setting("target_column"))
WEIGHT_WORDS = re.compile(r"(?<!z)score|weight|confidence|strength|^w$|^conf$|^probability$")
_NO_WEIGHTS = Setting("no_weights")
_OPPOSITES = [("source", "target"), ("from", "to"), ("bait", "prey"), ("regulator", "target")]
_OPPOSITES += [("tf", "target"), ("1", "2"), ("a", "b")]
# Pathway Commons' relations that have no direction.
_MUTUAL = {"interacts-with", "in-complex-with", "neighbor-of", "reacts-with"}
# Whole numbers above this may be ids of papers or genes.
_LARGEST_PLAIN_WEIGHT = 1000
_RELATION = re.compile(
    r"p[pdrm]|ppi|gl|mp|rc|cr|interacts?|binds?|activates|inhibits|neighbor-of|chemical-affects"
    r"|catalysis-precedes|[a-z]+([-_ ][a-z]+)*[-_ ](with|of|by)",
    re.I,
)


def read_edges(table: Table, least: float | None, options: EdgeOptions) -> tuple[pd.DataFrame, str]:
    """The `tail`, `head` and any `weight` of each edge, and the format's name."""
    is_chosen = table.options.keys() & {"source_column", "target_column"}
    if not is_chosen and not table.is_format("Pathway Commons") and is_sif(table):
        _note_no_confidence(table, least)
        return _directed(_read_sif(table), options), "SIF"
    tail = table.column("source", lambda: _find_ends(table)[0])
    head = table.column("target", lambda: next(at for at in _find_ends(table)[::-1] if at != tail))
    if tail == head:
        raise table.error("Both ends of the edges are one column.", "Choose two columns.")
    others = [at for at in table.used if at not in (tail, head) and not table.has_row_names(at)]
    weight = None
    if not options.no_weights or least is not None:
        weight = table.optional("weight", lambda: _find_weight(table, others, max(tail, head)))
    found = {"weight": weight, "relation": table.known("relation")}
    if options.directed:
        found |= {"direction": table.find("direction"), "is_directed": table.find("isdirected")}
    columns = {"tail": tail, "head": head} | {k: at for k, at in found.items() if at is not None}

    def prepare(edges: pd.DataFrame) -> pd.DataFrame:
        run_together = where(edges["head"], lambda cell: not cell.strip())
        if run_together.any() and (run_together & where(edges["tail"], str.split)).any():
            _refuse_mixed_separators(table, edges[run_together])
        if weight is not None:
            edges = edges.assign(weight=read_weights(table, edges["weight"], weight))
            if least is not None:
                edges = table.drop(
                    edges, edges["weight"] < least, f"rows of weight below {least:g}"
                )
        return edges.drop(columns="weight", errors="ignore") if options.no_weights else edges

    edges = table.read(columns, prepare, strict=True)
    if table.is_format("Pathway Commons"):
        edges = _between_genes(table, edges)
    if weight is None:
        _note_no_confidence(table, least)
    elif "weight" in edges and (edges["weight"] != 1).any():
        table.notes.append(f"The edge weights are from {table.name(weight)}.")
    unused = [table.name(at) for at in others[:100] if at != weight and table.is_numeric(at)]
    if unused and not options.no_weights:
        left_out = f"Left out {listed(unused, 10)}; "
        table.notes.append(Note(left_out, Setting("weight_column"), " makes one the weight."))
    return _directed(edges, options), table.format_name("network", "edge table")


def read_weights(table: Table, cells: pd.Series, position: int) -> np.ndarray:
    weights = table.numbers(cells, position)
    if (bad := ~(np.isfinite(weights) & (weights >= 0))).any():
        cell = cells.iloc[bad.argmax()].strip()
        raise table.error(
            f"The weight in {table.name(position)} is {cell or 'missing'}.",
            Note("Give every edge a finite weight of zero or more, or use ", _NO_WEIGHTS, "."),
            cells.index[bad.argmax()],
        )
    return weights


def named_ends(table: Table) -> tuple[int, int] | None:
    """Two columns whose names are a pair, such as gene_a and gene_b. Symbols come before ids."""
    pairs = []
    for tail, word in enumerate(table.keys[:100]):
        for one, other in _OPPOSITES:
            before, found, after = word.rpartition(one)
            head = table.find(before + other + after) if found else None
            if (
                head is not None
                and ((word == one and one.isalpha()) or is_column_word(word))
                and "score" not in word
            ):
                pairs.append((tail, head))

    def precedence(pair: tuple[int, int]) -> tuple[bool, bool, int]:
        word = table.keys[pair[0]]
        return "symbol" not in word, bool(re.search("uniprot|entrez|ensembl", word)), min(pair)

    return min(pairs, key=precedence, default=None)


def is_sif(table: Table) -> bool:
    """Rows of a gene, a kind of interaction, and one or more partners."""
    linked = [row for row in table.head if len(row) > 1]
    if 2 * sum(len(row) == 2 for row in linked) >= len(linked) or table.has_fractions(3):
        return False
    if table.content.extension == ".sif" and len(table.header) <= 3:
        return not table.is_numeric(2) or table.is_numeric(0) > table.is_numeric(1)
    return not named_ends(table) and _holds_relations(table)


def _holds_relations(table: Table) -> bool:
    """The second column has known kinds of interaction, or a few words unlike the genes."""
    kinds, partners = (set(table.sample(at)) - {""} for at in (1, 2))
    if not kinds or max(map(len, kinds)) > 60:
        return False
    wordy = all(map(str.islower, kinds)) and not any(map(str.islower, partners))
    return all(map(_RELATION.fullmatch, kinds)) or (
        wordy and len(kinds) < len(partners) and not table.is_numeric(2)
    )


def _between_genes(table: Table, edges: pd.DataFrame) -> pd.DataFrame:
    """Pathway Commons has chemicals too, and a table of its nodes below that of its edges."""
    below = np.maximum.accumulate(edges["tail"].to_numpy() == "PARTICIPANT")
    edges = table.drop(edges, below, "rows of the table of nodes")
    chemical = [
        where(edges[end], lambda name: name.startswith("CHEBI:")) for end in ("tail", "head")
    ]
    return table.drop(edges, chemical[0] | chemical[1], "edges with a chemical")


def _directed(edges: pd.DataFrame, options: EdgeOptions) -> pd.DataFrame:
    """As arcs from tail to head, where the file says that some run backwards or both ways."""
    if not options.directed:
        return edges
    forward, backward = np.ones(len(edges), bool), np.zeros(len(edges), bool)
    if "direction" in edges:  # As in ->, <-, |-| and -, which has none.
        forward = ~where(edges["direction"], lambda cell: re.fullmatch(r"[<|]-+", cell.strip()))
        backward = where(
            edges["direction"], lambda cell: re.fullmatch(r"[<|]-+[>|]?|-+", cell.strip())
        )
    if "relation" in edges:
        backward |= edges["relation"].isin(_MUTUAL)
    if "is_directed" in edges:
        backward |= where(edges["is_directed"], lambda cell: as_call(cell) == "0")
    if not backward.any():
        return edges
    ends = edges.filter(["tail", "head", "weight"])
    turned = ends[backward].rename(columns={"tail": "head", "head": "tail"})
    return joined([ends[forward], turned]).set_axis(edges.index[forward].append(turned.index))


def _read_sif(table: Table) -> pd.DataFrame:
    fix = Note("Remove that column, or choose the ", *BOTH_ENDS, ".")
    table.refuse_remarks(range(2, min(table.width, 30)), fix)
    lines, tails, heads, mutual = array("I"), array("I"), array("I"), array("b")
    code: dict[str, int] = {}
    for line, cells in table.rows():
        if len(cells) == 2:
            raise table.error(
                "This row has an interaction but no partner.", "Add the second gene.", line
            )
        table.dropped["genes without an edge"] += len(cells) == 1
        for partner in filter(str.strip, cells[2:]):
            lines.append(line)
            mutual.append(cells[1] in _MUTUAL)
            tails.append(code.setdefault(cells[0], len(code)))
            heads.append(code.setdefault(partner, len(code)))
        if len(code) > limits.GENES or len(lines) > limits.ROWS:
            table.refuse_too_many(len(code))
            table.content.refuse_above(limits.ROWS, len(lines), "rows")
    table.counts["rows"] = len(lines)
    genes = categories(table.tidy_genes(list(code)))
    ends = {"tail": genes[np.asarray(tails)], "head": genes[np.asarray(heads)]}
    arrows = categories(["->", "-"])[np.asarray(mutual)]
    return pd.DataFrame(ends | {"direction": arrows}, np.asarray(lines))


def _find_ends(table: Table) -> tuple[int, int]:
    """The columns named as a pair, or else the first two that could both hold genes."""
    if ends := named_ends(table):
        return ends
    used = table.used[:30]
    if len(used) > 2 and table.has_row_names(used[0]):
        del used[0]
    if len(used) < 2:
        raise table.error(
            "There is only one column.",
            "Give two genes on each row, separated by a tab, comma, semicolon or space.",
        )
    if len(used) > 2 and _holds_relations(table):
        return used[0], used[2]
    text = [at for at in used if not table.is_numeric(at)]
    ends = None
    if used[0] not in text and used[1] not in text:
        ends = used[0], used[1]
    elif len(text) > 1:
        ends = text[0], text[1]
    elif len(used) > 2 and text == [used[1]] and not table.has_fractions(used[2]):
        ends = used[0], used[2]
    if not ends or any(table.has_fractions(at) for at in ends):
        raise table.error(
            "This does not look like a network: it has no two columns of genes.",
            "Give two genes on each row. Check that scores or a matrix were not given by mistake.",
        )
    return ends


def _find_weight(table: Table, others: list[int], last_end: int) -> int | None:
    if (named := table.find("weight", "edgeweight")) is not None and any(table.sample(named)):
        return named
    if not others or table.is_format("Reactome FI") or not table.is_numeric(third := others[0]):
        return None
    word = table.word(third)
    if not word or placeholder_pattern(list(filter(None, table.header))):
        # Whole numbers before or between the genes are row numbers or ids.
        if (
            third > last_end
            and table.largest_id(third) > _LARGEST_PLAIN_WEIGHT
            and not table.has_fractions(third)
        ):
            raise table.ask(
                f"The whole numbers in {table.name(third)} could be weights or ids.",
                Note("Choose it as the ", Setting("weight_column"), ", or use ", _NO_WEIGHTS, "."),
                "weight_column",
                [table.name(third), "none"],
            )
        return third if third > last_end or table.has_fractions(third) else None
    return third if WEIGHT_WORDS.search(word) else None


def _refuse_mixed_separators(table: Table, lone: pd.DataFrame) -> None:
    mixed = where(lone["tail"], lambda cell: re.search(r"\S[\s,;]+\S", cell))
    if mixed.any():
        raise table.error(
            f"“{lone['tail'].iloc[mixed.argmax()][:40]}” is in one cell, unlike the other rows.",
            "Use the same separator on every row, or remove the line.",
            lone.index[mixed.argmax()],
        )


def _note_no_confidence(table: Table, least: float | None) -> None:
    if least is not None:
        table.notes.append(
            Note("There is no confidence for ", Setting("min_confidence"), " to filter by.")
        )
