"""Which gene sets hold more of a cluster's or module's genes than chance would give."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from hotways.engine.data import GeneSets
from hotways.engine.evaluation.vocabulary import Vocabulary, no_shared_genes

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


def enrich(groups: GeneSets, gene_sets: GeneSets, background: Iterable[str]) -> pd.DataFrame:
    """Test each group against each gene set, both cut to the background.

    There is a row for each pair that shares a gene, by group and then by rising p: `group`,
    `gene_set`, `overlap`, `group_size`, `set_size`, `expected`, `fold`, `p_value`, `q_value`, and
    a tuple of the shared `genes`. p is the upper tail of the hypergeometric distribution. q is
    Benjamini–Hochberg's within each group, over all the sets that have a gene in the background,
    so a group gets the same q alone as among others.
    """
    vocabulary, in_sets = _within(gene_sets, tuple(sorted(background)))
    genes, in_groups = vocabulary.genes, vocabulary.membership(groups.members)
    if not in_sets.nnz:
        raise no_shared_genes(gene_sets.provenance.name, gene_sets.genes, "the analysis", genes)
    pairs = overlaps(in_groups, in_sets)
    shared_genes = _shared_genes(in_groups, in_sets, pairs.shared, genes)
    order = _by_rising_p(pairs.log_p, pairs.rows)
    pairs = Overlaps._make(column[order] for column in pairs)
    tests = int(np.count_nonzero(np.diff(in_sets.indptr)))
    log_q = benjamini_hochberg(pairs.log_p, tests, pairs.rows)
    expected = pairs.row_sizes * pairs.column_sizes / len(genes)
    return pd.DataFrame(
        {
            "group": pd.array(groups.names, "str").take(pairs.rows),
            "gene_set": pd.array(gene_sets.names, "str").take(pairs.columns),
            "overlap": pairs.shared,
            "group_size": pairs.row_sizes,
            "set_size": pairs.column_sizes,
            "expected": expected,
            "fold": pairs.shared / expected,
            "p_value": p_from_log(pairs.log_p),
            "q_value": p_from_log(log_q),
            "genes": shared_genes[order],
        },
        copy=False,
    )


class Overlaps(NamedTuple):
    """The pairs of sets that share a gene, by row and then by column."""

    rows: Integers
    columns: Integers
    shared: Integers
    row_sizes: Integers
    column_sizes: Integers
    log_p: Floats


def overlaps(rows: sparse.csr_array, columns: sparse.csr_array) -> Overlaps:
    """Test two membership matrices, whose genes are the background, against each other."""
    counts = (rows @ columns.T).sorted_indices().tocoo()
    row, column, shared = (np.asarray(part, np.int64) for part in (*counts.coords, counts.data))
    sizes = np.diff(rows.indptr)[row], np.diff(columns.indptr)[column]
    return Overlaps(row, column, shared, *sizes, log_upper_tail(shared, *sizes, rows.shape[1]))


def log_upper_tail(shared: ArrayLike, draws: ArrayLike, marked: ArrayLike, total: int) -> Floats:
    """ln P(X ≥ shared) for hypergeometric X. As a logarithm, a very small p is still exact."""
    from scipy.special import gammaln

    shape = (total + 1,) * 3
    repeat_of, cases = pd.factorize(np.ravel_multi_index((shared, draws, marked), shape))  # type: ignore[arg-type]
    k, n, m = np.unravel_index(cases, shape)
    # Terms are summed away from the mode, so that they only fall. Up to the mode, that gives the
    # lower tail P(X < k), which is P(Y > n − k) for Y, the number of unmarked genes drawn.
    lower = k <= (n + 1) * (m + 1) // (total + 2)
    k, m = np.where(lower, n - k + 1, k), np.where(lower, total - m, m)
    possible = k <= np.minimum(n, m)
    k = np.minimum(k, np.minimum(n, m))
    log_factorial = gammaln(np.arange(1, total + 2))

    def log_choose(among: Integers, chosen: Integers) -> Floats:
        return log_factorial[among] - log_factorial[chosen] - log_factorial[among - chosen]

    log_first = log_choose(m, k) + log_choose(total - m, n - k) - log_choose(np.array(total), n)
    sums, live, term = np.ones(len(k)), np.arange(len(k)), np.ones(len(k))
    while len(live):
        term = term * ((m - k) * (n - k)) / ((k + 1) * (total - m - n + k + 1))
        sums[live] += term
        going = term > 1e-17
        live, term, k, n, m = live[going], term[going], k[going] + 1, n[going], m[going]
    tail = np.where(possible, log_first + np.log(sums), -np.inf)
    tail[lower] = np.log1p(-np.exp(tail[lower]))
    return np.minimum(tail, 0)[repeat_of]


def benjamini_hochberg(log_p: Floats, tests: int, families: Integers | None = None) -> Floats:
    """ln q within each family of `tests` tests, of which those that are left out have p = 1."""
    families = np.zeros(len(log_p), np.int64) if families is None else families
    order = _by_rising_p(log_p, families)
    log_q = np.empty(len(log_p))
    for family in np.split(order, np.flatnonzero(np.diff(families[order])) + 1):
        scaled = log_p[family] + np.log(tests / np.arange(1, len(family) + 1))
        log_q[family] = np.minimum.accumulate(scaled[::-1])[::-1]
    return np.minimum(log_q, 0)


def p_from_log(logarithms: Floats) -> Floats:
    """No p is 0, and a plot takes its logarithm."""
    return np.maximum(np.exp(logarithms), np.finfo(float).tiny)


@lru_cache(maxsize=2)
def _within(
    gene_sets: GeneSets, background: tuple[str, ...]
) -> tuple[Vocabulary, sparse.csr_array]:
    """Which sets have which of these genes. An explorer asks again with every selection."""
    vocabulary = Vocabulary(background)
    return vocabulary, vocabulary.membership(gene_sets.members)


def _by_rising_p(log_p: Floats, families: Integers) -> NDArray[np.intp]:
    """The order by family and then by p. Many small sorts are quicker than one `lexsort`."""
    order = np.argsort(families, kind="stable")
    parts = np.split(order, np.flatnonzero(np.diff(families[order])) + 1)
    return np.concatenate([part[np.argsort(log_p[part], kind="stable")] for part in parts])


def _shared_genes(
    in_groups: sparse.csr_array, in_sets: sparse.csr_array, shared: Integers, genes: np.ndarray
) -> np.ndarray:
    """A tuple of genes for each pair, in the order of `overlaps`."""
    group, gene = in_groups.nonzero()
    entry, gene_set = in_sets.T.tocsr()[gene].nonzero()
    pair = group[entry].astype(np.int64) * in_sets.shape[0] + gene_set
    found = gene[entry[np.argsort(pair, kind="stable")]]
    starts = np.cumsum(shared) - shared
    # Most pairs share a single gene, and can share its tuple too.
    tuples = np.fromiter(zip(genes, strict=True), object)[found[starts]]
    several, names = np.flatnonzero(shared > 1), tuple(genes[found].tolist())
    spans = zip(starts[several].tolist(), shared[several].tolist(), strict=True)
    tuples[several] = np.fromiter((names[start : start + size] for start, size in spans), object)
    return tuples
