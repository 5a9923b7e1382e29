"""Matches the gene names of one input with those of another."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from hotways.engine.data import Mutations, Names, Network, Scores
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.provenance import Provenance
from hotways.engine.readers.tables.cells import mostly

_ID_KINDS = {
    "STRING protein ids": r"\d+\.\S*[A-Z]\S*",
    "Ensembl ids": r"ENS[A-Z]*\d{6,}(\.\d+)?",
    "HGNC ids": r"HGNC:\d+",
    "UniProt ids": r"([OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d([A-Z][A-Z\d]{2}\d){1,2})(-\d+)?",
    "numbers": r"\d+",
}


def match_scores(scores: Scores, network: Network) -> Scores:
    """The scores of the network's genes, in its spelling and order."""
    rows, genes, provenance = _match(
        scores.genes, scores.values, scores.provenance, network, "top-scoring"
    )
    if not scores.values[rows].any():
        raise InputError(
            f"Every gene that is also in {network.provenance.name} has a score of zero.",
            "Check the score column, or use a network that has the top-scoring genes.",
            provenance.name,
        )
    columns = None if scores.columns is None else scores.columns.iloc[rows].reset_index(drop=True)
    if not scores.rest_are_zero:
        return Scores(genes, scores.values[rows], columns, provenance)
    positions, values = network.positions(genes), np.zeros(len(network.genes))
    values[positions] = scores.values[rows]
    if columns is not None:
        columns = columns.set_axis(positions).reindex(range(len(values)))
    return Scores(network.genes, values, columns, provenance)


def match_mutations(mutations: Mutations, network: Network) -> Mutations:
    """The mutations of the network's genes, in its spelling and order. The cohort stays whole."""
    rows, genes, provenance = _match(
        mutations.genes, mutations.patient_counts, mutations.provenance, network, "most altered"
    )
    return Mutations(genes, mutations.patients, mutations.altered[rows], provenance)


def match_names(names: Iterable[str], reference: Iterable[str]) -> NDArray[np.intp]:
    """Each name's position in `reference`, or -1.

    Names match exactly first. Those left over match in any letter case, where just one on each
    side has that spelling.
    """
    wanted = [name.strip() for name in names]
    position: dict[str, int] = {}
    for at, name in enumerate(reference):
        position.setdefault(name.strip(), at)
    distinct = set(wanted)
    theirs = _unambiguous(position.keys() - distinct)
    for folded, name in _unambiguous(distinct - position.keys()).items():
        if folded in theirs:
            position[name] = position[theirs[folded]]
    return np.array([position.get(name, -1) for name in wanted], np.intp)


def id_kind(genes: Names) -> str:
    """What most of these names are, such as "Ensembl ids"."""
    sample = genes[:: len(genes) // 200 + 1].tolist()
    for kind, pattern in _ID_KINDS.items():
        if mostly(sample, pattern):
            return kind
    return "gene symbols"


def _unambiguous(names: Iterable[str]) -> dict[str, str]:
    spellings: dict[str, list[str]] = {}
    for name in names:
        spellings.setdefault(name.casefold(), []).append(name)
    return {folded: same[0] for folded, same in spellings.items() if len(same) == 1}


def _match(
    genes: Names, strength: np.ndarray, provenance: Provenance, network: Network, strongest: str
) -> tuple[NDArray[np.intp], Names, Provenance]:
    positions = match_names(genes, network.genes)
    rows = np.flatnonzero(positions >= 0)
    if 10 * len(rows) < min(len(genes), len(network.genes)):
        raise _too_few(len(rows), genes, provenance, network)
    rows = rows[np.argsort(positions[rows])]
    spelling = network.genes[positions[rows]]
    note = f"{len(rows):,} of its {len(genes):,} genes are in the network"
    if by_case := (spelling != genes[rows]).sum():
        note += f", {by_case:,} of them in another letter case"
    missed = (positions < 0) & (strength > 0)
    top = pd.Series(strength[missed], genes[missed]).sort_index().nlargest(10).index
    note += f". The {strongest} that are not: {', '.join(top)}." if len(top) else "."
    return (
        rows,
        spelling,
        provenance.adding(
            note,
            counts={"matched genes": len(rows)},
            dropped={"genes not in the network": len(genes) - len(rows)},
        ),
    )


def _too_few(matched: int, genes: Names, provenance: Provenance, network: Network) -> InputError:
    def described(ids: Names) -> str:
        return f"{id_kind(ids)} (such as {ids[len(ids) // 2]})"

    kinds, names = {id_kind(genes), id_kind(network.genes)}, Setting("names")
    if len(kinds) == 1:
        fix = (
            "Check that both files are of one organism, and that the genes are in the first column."
        )
    elif "STRING protein ids" in kinds:
        fix = Note("Give STRING's protein.info file with ", names, ".")
    elif id_kind(network.genes) == "numbers":
        fix = Note(
            "Give its index file with ",
            Setting("index"),
            ", or for Entrez ids an HGNC table with ",
            names,
            ".",
        )
    else:
        fix = Note(
            "Give an HGNC table with ",
            names,
            " to turn the ids into symbols (the catalogue has one, named hgnc).",
        )
    share = f"Only {matched:,}" if matched else "None"
    return InputError(
        f"{share} of its {len(genes):,} genes match the {len(network.genes):,} in the network. "
        f"It has {described(genes)}, and {network.provenance.name} has {described(network.genes)}.",
        fix,
        provenance.name,
    )


def altered_in(network: Network, mutations: Mutations) -> sparse.csr_array:
    """Mutations that were matched to the network, with a row for each of its genes."""
    rows, patients = mutations.altered.nonzero()
    return sparse.csr_array(
        (np.ones(len(rows), bool), (network.positions(mutations.genes)[rows], patients)),
        shape=(len(network.genes), len(mutations.patients)),
    )
