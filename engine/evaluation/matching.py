"""How like the reference pathways a result's modules are."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from hotways.engine.errors import InputError
from hotways.engine.evaluation.enrichment import Floats, Integers, benjamini_hochberg, overlaps
from hotways.engine.evaluation.references import References
from hotways.engine.notes import Note, Setting
from hotways.engine.significance import SIGNIFICANT

SIMILARITIES = ("overlap", "q", "go")
MEASURES = ("mmr", "precision", "recall", "f1", "product")
MOST_PAIRS = 50_000_000


class Matching(NamedTuple):
    """The measures of one similarity, and the matched pairs whose mean weight is the MMR."""

    measures: dict[str, float]
    modules: Integers
    pathways: Integers
    weights: Floats


def match_pathways(modules: sparse.csr_array, references: References) -> dict[str, Matching]:
    """A matching for each similarity that the references allow."""
    pathways = references.in_pathways
    refuse_too_many_pairs(modules, pathways)
    matchings = {"overlap": match(overlap_scores(modules, pathways).toarray())}
    if (inside := references.in_background) is not None:
        matchings["q"] = match(q_weights(modules[:, inside], references.pathways_in_background))
    if references.go is not None:
        terms = (modules @ references.terms_of_genes).astype(bool)
        matchings["go"] = match(jaccard(terms, references.terms_of_pathways))
    return matchings


def match(similarity: Floats) -> Matching:
    """Summarise a modules × pathways table of similarities."""
    from scipy.optimize import linear_sum_assignment

    modules, pathways = linear_sum_assignment(similarity, maximize=True)
    weights = similarity[modules, pathways]
    precision, recall = similarity.max(axis=1).mean(), similarity.max(axis=0).mean()
    f1 = 2 * precision * recall / (precision + recall) if precision else 0
    values = weights.mean(), precision, recall, f1, precision * recall
    return Matching(
        dict(zip(MEASURES, map(float, values), strict=True)), modules, pathways, weights
    )


def overlap_scores(sets: sparse.csr_array, others: sparse.csr_array) -> sparse.coo_array:
    """|M ∩ R|² / (|M| |R|)."""
    shared = (sets @ others.T).astype(float).tocoo()
    shared.data **= 2
    shared.data /= sets.sum(axis=1)[shared.row] * others.sum(axis=1)[shared.col]
    return shared


def q_weights(modules: sparse.csr_array, pathways: sparse.csr_array) -> Floats:
    """−log10 q over all pairs, or 0 where q > 0.05. The columns are the background."""
    pairs, weights = overlaps(modules, pathways), np.zeros((modules.shape[0], pathways.shape[0]))
    log_q = benjamini_hochberg(pairs.log_p, weights.size)
    # A q of exactly 0.05 is significant, however its logarithm was rounded.
    significant = log_q <= np.log(SIGNIFICANT) + 1e-10
    weights[pairs.rows, pairs.columns] = np.where(significant, -log_q / np.log(10), 0)
    return weights


def jaccard(sets: sparse.csr_array, others: sparse.csr_array) -> Floats:
    # Most pairs share some GO term, so a dense product is far quicker. Counts are exact in it.
    used = np.unique(sets.indices)
    dense, other_dense = (rows[:, used].astype(np.float32).toarray() for rows in (sets, others))
    shared = (dense @ other_dense.T).astype(float)
    return shared / np.maximum(np.add.outer(sets.sum(axis=1), others.sum(axis=1)) - shared, 1)


def refuse_too_many_pairs(sets: sparse.csr_array, others: sparse.csr_array) -> None:
    if sets.shape[0] * others.shape[0] > MOST_PAIRS:
        raise InputError(
            f"Comparing {sets.shape[0]:,} gene sets with {others.shape[0]:,} makes more than "
            f"{MOST_PAIRS:,} pairs, which is the most that HotWays takes.",
            Note(
                "Check that these are the right files, or use ", Setting("genes"), " or fewer sets."
            ),
        )
