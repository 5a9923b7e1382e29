"""Coverage and exclusivity of gene sets, and the order of the seeds."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from hotways.engine.methods.driveways import kernels
from hotways.engine.methods.driveways.kernels import Bits, Cohort

Counts = NDArray[np.int64]


class Modules(NamedTuple):
    """Sets of genes, as positions in the network, with each set's U and T."""

    members: Sequence[Sequence[int]]
    covered: Counts  # U: the patients with an alteration in the set
    alterations: Counts  # T: the sum of its genes' patient counts


def without_rows(altered: sparse.csr_array, genes: NDArray[np.intp]) -> sparse.csr_array:
    """The same matrix, in which these genes have no patient."""
    kept = np.ones((altered.shape[0], 1), bool)
    kept[genes] = False
    emptied = sparse.csr_array(altered.multiply(kept))
    emptied.eliminate_zeros()
    return emptied


def pack(neighbours: sparse.csr_array, altered: sparse.csr_array) -> Cohort:
    """Lay out a network, and a row of `altered` for each of its genes, for the kernels."""
    genes, patients = altered.shape
    counts = np.diff(altered.indptr).astype(np.int64)
    return laid_out(neighbours, patients, bits_of(altered.tocsc()), np.arange(genes), counts)


def bits_of(altered: sparse.csc_array) -> Bits:
    """Each gene's patients as a bit set."""
    genes, patients = altered.shape
    words = kernels.words_for(patients)
    bits, tile = np.empty((genes, words), np.uint64), np.zeros((genes, min(words, 8)), np.uint64)
    starts, rows = altered.indptr.astype(np.int64), np.asarray(altered.indices, np.int32)
    kernels.set_bits(bits, starts, rows, tile)
    return bits


def laid_out(
    neighbours: sparse.csr_array, patients: int, bits: Bits, rows: Counts, counts: Counts
) -> Cohort:
    """A cohort in which gene g has the `counts[g]` patients of `bits[rows[g]]`."""
    genes = np.arange(len(rows))
    # One key for falling count and then name sorts ten times as fast as a stable sort.
    by_count, place = np.argsort(genes - counts * len(genes)), np.empty_like(genes)
    place[by_count] = genes
    starts = neighbours.indptr.astype(np.uint32)
    ends = np.asarray(neighbours.indices, np.int32).view(np.uint32)
    return Cohort(patients, bits, rows, counts, starts, ends, by_count, counts[by_count], place)


def score(cohort: Cohort, members: Sequence[Sequence[int]]) -> Modules:
    starts = np.cumsum([0, *map(len, members)], dtype=np.int64)
    genes = np.fromiter(chain.from_iterable(members), np.int32, starts[-1])
    return Modules(members, *_measure(kernels.measure_sets, cohort, len(members), starts, genes))


def ranked_seeds(cohort: Cohort) -> Counts:
    """The genes altered in 1% of the patients, by falling MS of each with all its neighbours."""
    seeds = np.flatnonzero(100 * cohort.counts >= cohort.patients)
    return seeds[
        by_falling_ms(*_measure(kernels.measure_neighbourhoods, cohort, len(seeds), seeds))
    ]


def by_falling_ms(covered: Counts, alterations: Counts) -> Counts:
    """The exact order of U² / T, which keeps ties as they are."""
    # Different fractions of T < 2³¹ differ by more than 2⁻⁶², so 62 binary places tell them apart.
    divisor = np.maximum(alterations, 1)
    whole, rest = np.divmod(covered**2, divisor)
    high, rest = np.divmod(rest << 31, divisor)
    return np.lexsort((-((high << 31) + (rest << 31) // divisor), -whole))


def module_scores(covered: Counts, alterations: Counts, patients: int) -> NDArray[np.float64]:
    """MS, to show. Choices are made on the exact values."""
    return covered**2 / (patients * np.maximum(alterations, 1))


def exact_odmss(covered: Counts, alterations: Counts, patients: int) -> Fraction:
    pairs = zip(covered.tolist(), alterations.tolist(), strict=True)
    return sum((Fraction(u * u, t) for u, t in pairs if t), Fraction()) / patients


def _measure(
    kernel: Callable[..., None], cohort: Cohort, count: int, *sets: np.ndarray
) -> tuple[Counts, Counts]:
    covered, alterations = np.zeros((2, count), np.int64)
    kernel(cohort, *sets, np.zeros(cohort.bits.shape[1], np.uint64), covered, alterations)
    return covered, alterations
