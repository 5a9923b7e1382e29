"""The best modules of δm to 2δm − 1 genes, by listing them all. For small inputs."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from hotways.engine.errors import InputError
from hotways.engine.methods.driveways.kernels import Cohort
from hotways.engine.methods.driveways.scoring import Modules, by_falling_ms, score
from hotways.engine.notes import Note, Setting

MOST_LISTED_GENES = 5_000_000
MOST_KNAPSACK_CELLS = 10_000_000
_INSTEAD = "Leave out ", Setting("exact"), ", or "

Genes = tuple[int, ...]


def best_modules(cohort: Cohort, sets: Sequence[Genes], total_size: int) -> Modules:
    """The distinct sets of total size at most δs with the highest ODMSS, by falling MS."""
    scored = score(cohort, sets)
    # Of each size, only as many as would fill δs can be needed.
    contenders: list[int] = []
    filled: Counter[int] = Counter()
    for k in by_falling_ms(scored.covered, scored.alterations).tolist():
        size = len(sets[k])
        if scored.covered[k] and filled[size] + size <= total_size:
            filled[size] += size
            contenders.append(k)
    covered, alterations = (counts[contenders].tolist() for counts in scored[1:])
    denominator = math.lcm(*alterations)
    values = [u * u * (denominator // t) for u, t in zip(covered, alterations, strict=True)]
    sizes = [len(sets[k]) for k in contenders]
    return score(
        cohort, [sorted(sets[contenders[k]]) for k in _knapsack(sizes, values, total_size)]
    )


def connected_sets(neighbours: sparse.csr_array, min_size: int, total_size: int) -> list[Genes]:
    """Every connected set of δm to 2δm − 1 genes that fits in δs, or a quick refusal."""
    largest = min(2 * min_size - 1, total_size)
    sets, listed = [], 0
    for genes in _each_connected_set(neighbours, largest):
        listed += len(genes)
        if listed > MOST_LISTED_GENES:
            raise InputError(
                f"The network has too many connected sets of up to {largest} genes for an exact "
                f"solution: together they hold more than {MOST_LISTED_GENES:,} genes.",
                Note(*_INSTEAD, "use a smaller network or ", Setting("min_size"), "."),
            )
        if len(genes) >= min_size:
            sets.append(genes)
    counts = Counter(map(len, sets))
    contenders = {size: min(count, total_size // size) for size, count in counts.items()}
    all_fit = sum(size * count for size, count in contenders.items()) <= total_size
    if not all_fit and sum(contenders.values()) * total_size > MOST_KNAPSACK_CELLS:
        raise InputError(
            f"There are too many ways to fill δs = {total_size:,} for an exact solution.",
            Note(*_INSTEAD, "lower ", Setting("total_size"), "."),
        )
    return sets


def _each_connected_set(neighbours: sparse.csr_array, largest: int) -> Iterator[Genes]:
    """Each set once, grown from its first gene (Wernicke's ESU).

    A set passes over its earlier options for good, and gains as options only the neighbours
    that none of its other genes has.
    """
    rows = [neighbours.indices[start:end] for start, end in pairwise(neighbours.indptr)]
    for first in range(len(rows)):
        stack: list[tuple[Genes, list[int], set[int]]] = [((), [first], {first})]
        while stack:
            genes, options, seen = stack[-1]
            if not options:
                stack.pop()
                continue
            gene = options.pop()
            yield (grown := (*genes, gene))
            if len(grown) < largest:
                fresh = [g for g in rows[gene].tolist() if g > first and g not in seen]
                stack.append((grown, options + fresh, seen.union(fresh)))


def _knapsack(sizes: list[int], values: list[int], capacity: int) -> list[int]:
    """The items to take, in order. Values are Python's integers, so that sums are exact."""
    if sum(sizes) <= capacity:
        return list(range(len(sizes)))
    best = np.zeros(capacity + 1, object)
    taken = np.zeros((len(sizes), capacity + 1), bool)
    for item, (size, value) in enumerate(zip(sizes, values, strict=True)):
        with_item = best[:-size] + value
        taken[item, size:] = with_item > best[size:]
        best[size:] = np.where(taken[item, size:], with_item, best[size:])
    chosen = []
    for item in reversed(range(len(sizes))):
        if taken[item, capacity]:
            chosen.append(item)
            capacity -= sizes[item]
    return chosen[::-1]
