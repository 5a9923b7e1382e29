"""Refuses a file of another kind, where reading it as asked would give nonsense and no error."""

from hotways.engine.notes import Note, Setting
from hotways.engine.readers.cohorts.long_tables import is_long_table
from hotways.engine.readers.cohorts.matrices import has_patient_columns
from hotways.engine.readers.cohorts.vcf import is_vcf
from hotways.engine.readers.kinds import kind_of
from hotways.engine.readers.networks import edge_tables
from hotways.engine.readers.tables.cells import mostly
from hotways.engine.readers.tables.table import Table


def refuse_as_network(table: Table) -> None:
    """Stop where the first two columns would make a network that the file does not mean."""
    if "source_column" in table.options or (table.format and table.format.kind == "network"):
        return
    if table.format and table.format.refusal:
        raise table.error(*table.format.refusal)
    refuse_unsplit(table)
    firsts, columns = set(table.sample(0)), table.header[1:]
    ends = (firsts | set(table.sample(1))) - {""}
    is_square = len(columns) > 1 and {*columns[: len(table.head)]} <= firsts
    if is_square and not table.is_numeric(0) and table.is_numeric(1):
        found = "an adjacency matrix"
    elif edge_tables.named_ends(table):
        return
    elif is_vcf(table.content):
        found = "a VCF"
    elif table.format and table.format.kind != "names":
        found = f"{table.format.kind} ({table.format.name})"
    elif table.has("sharedname", "sharedinteraction"):
        raise table.error(
            "This is Cytoscape's table of edges, which has no two columns of genes.",
            "Export the network itself, as CX2, GraphML or SIF.",
        )
    elif table.content.extension == ".gmt":
        found = "lists of genes"
    elif edge_tables.is_sif(table):
        return
    elif is_long_table(table):
        found = "mutations"
    elif (
        not table.header
        and len({len(row) for row in table.head} - {1}) > 1
        and not table.is_numeric(2)
        and not ends.isdisjoint(table.sample(2))
    ):
        found = "lists of genes"
    else:
        return
    raise table.error(
        f"This looks like {found}, not a table of edges.",
        Note("Give two genes on each row, or choose the ", *edge_tables.BOTH_ENDS, "."),
    )


def refuse_as_mutations(table: Table) -> None:
    """Stop where scores, edges or gene sets would pass for genes and their patients."""
    refuse_unsplit(table)
    kind = kind_of(table)
    measured = any(map(table.has_fractions, table.used[:30]))
    if kind == "scores" and (len(table.used) == 2 or measured) and not has_patient_columns(table):
        found = "gene scores"
    elif kind == "network" and (measured or table.header or edge_tables.is_sif(table)):
        found = "a network"
    elif table.content.extension == ".gmt" or (table.format and table.format.kind == "sets"):
        found = "gene sets"
    else:
        return
    raise table.error(
        f"This looks like {found}, not mutations.",
        "Give a MAF, or another file that says which genes are altered in which patients.",
    )


def refuse_as_scores(table: Table, gene: int) -> None:
    """Stop where the weights of edges would pass for the scores of their first genes."""
    firsts, seconds = (set(table.sample(at)) for at in table.used[:2])
    repeats = len(set(table.sample(gene))) < len(table.head)
    if repeats and firsts & seconds and not table.is_numeric(gene) and kind_of(table) == "network":
        raise table.error(
            "This looks like a network, not scores: it pairs each gene with several others.",
            Note("Give a table of genes and scores, or name its ", Setting("score_column"), "."),
        )


def refuse_unsplit(table: Table) -> None:
    """Stop where a spreadsheet kept each line of names in one cell, which would be one name."""
    several = r"[A-Z\d]\S*( [A-Z\d]\S*)+"
    first, *others = table.used[:3]
    # Beside them may be a column of remarks, which have no capitals as a mouse's genes have.
    alone = not others or (len(others) == 1 and mostly(table.sample(others[0]), "[a-z ]{3,}"))
    if alone and mostly(table.sample(first), several):
        raise table.error(
            "Most rows have one cell that holds several names, with spaces between them.",
            "Put each name in a cell of its own, or give the text file that they came from.",
        )
