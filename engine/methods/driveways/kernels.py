"""The compiled loops of DriveWays, on bit sets of patients.

MS is U² / (n T), so two scores are compared as U² T' against U'² T. That fits in 64 bits: a seed
has U² / T ≥ n / 100 and every move raises it, so T ≤ 101 n, and 101 n³ < 2⁶³ up to n = 450,000.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit, types
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Bits = NDArray[np.uint64]
# t and d are taken to nine decimals, as whole numbers.
SCALE = 10**9
_ONE = np.uint64(1)
_NO_GENE = -1

# The callers allocate every array, and loops stand in for slices: both compile much faster.
# It also lets numba leave out its reference counting, which took a sixth of the time.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_kernel = njit(nogil=True, cache=True, **_OPTIONS)
_helper = register_jitable(forceinline=True, **_OPTIONS)


class Cohort(NamedTuple):
    """The network's genes, in order of name, each with its patients and its neighbours."""

    patients: int
    bits: Bits
    rows: Integers  # Each gene's row of `bits`, so that genes can swap patients without a copy.
    counts: Integers
    # Gene g's neighbours are ends[starts[g] : starts[g + 1]]. Unsigned indices, here and below,
    # spare numba's check for negative ones.
    starts: NDArray[np.uint32]
    ends: NDArray[np.uint32]
    by_count: Integers  # The genes, from the most often altered.
    falling_counts: Integers  # Their counts in that order.
    place: Integers  # Each gene's position in `by_count`.


class Module(NamedTuple):
    """The module that is growing."""

    members: Integers
    inside: Integers  # 1 for each member
    links: Integers  # Each gene's number of neighbours among the members,
    links_missing: Integers  # and how many beyond the first it needs to be added.
    most_nearby: Integers  # The highest count among each gene's neighbours, or 0 until needed.
    parent: Integers  # Room to join the members into connected parts.
    edges: NDArray[np.int32]  # The edges between members, as pairs.
    covered: Bits
    covered_twice: Bits
    eligible: Bits  # The neighbours that have the links they need, in the order of `by_count`,
    frontier: Bits  # and of these, those that may still raise MS.


class Accepted(NamedTuple):
    genes: Integers  # Room for δs genes.
    measures: Integers  # Rows of the modules' sizes, U and T.
    modules_of: Integers  # For each gene, the modules that it is in,
    links_of: Integers  # and the sum of its numbers of neighbours in them.


def words_for(count: int) -> int:
    return (count + 63) // 64


@_kernel
def seed_and_extend(
    cohort: Cohort,
    module: Module,
    accepted: Accepted,
    seeds: Integers,
    t: int,
    d: int,
    min_size: int,
) -> int:
    """Fill `accepted`, and return the number of modules."""
    found = used = 0
    for seed in seeds:
        room = len(accepted.genes) - used
        if room < min_size:
            break
        if accepted.modules_of[seed]:
            continue
        size, covered, alterations = _grow(cohort, module, seed, t, room)
        if min_size <= size <= room:
            accepted.measures[0, found] = size
            accepted.measures[1, found] = covered
            accepted.measures[2, found] = alterations
            for k in range(size):
                gene = module.members[k]
                accepted.genes[used + k] = gene
                accepted.modules_of[gene] += 1
                accepted.links_of[gene] += module.links[gene]
                # d · links > the mean, so links > ⌊the mean / d⌋.
                module.links_missing[gene] = (
                    accepted.links_of[gene] * SCALE // (accepted.modules_of[gene] * d)
                )
            found += 1
            used += size
        _clear(cohort, module, size)
    return found


@_kernel
def measure_sets(
    cohort: Cohort,
    starts: Integers,
    genes: NDArray[np.int32],
    union: Bits,
    covered: Integers,
    alterations: Integers,
) -> None:
    """Add up U and T for each set genes[starts[k] : starts[k + 1]]."""
    for k in range(len(covered)):
        for position in range(starts[k], starts[k + 1]):
            alterations[k] += _unite(cohort, genes[position], union)
        covered[k] = _count_and_clear(union)


@_kernel
def measure_neighbourhoods(
    cohort: Cohort, genes: Integers, union: Bits, covered: Integers, alterations: Integers
) -> None:
    """Add up U and T for each of these genes together with all its neighbours."""
    for k in range(len(genes)):
        alterations[k] = _unite(cohort, genes[k], union)
        for position in range(cohort.starts[genes[k]], cohort.starts[genes[k] + 1]):
            alterations[k] += _unite(cohort, cohort.ends[position], union)
        covered[k] = _count_and_clear(union)


@_kernel
def set_bits(bits: Bits, starts: Integers, genes: NDArray[np.int32], tile: Bits) -> None:
    """Patient p's altered genes are genes[starts[p] : starts[p + 1]].

    `tile` is a few empty columns of `bits`. Unlike the whole, it stays in the processor's cache.
    """
    words, width = bits.shape[1], tile.shape[1]
    for first in range(0, words, width):
        for patient in range(64 * first, min(64 * (first + width), len(starts) - 1)):
            for position in range(starts[patient], starts[patient + 1]):
                tile[np.uint32(genes[position]), (patient >> 6) - first] |= _bit(patient)
        for gene in range(len(bits)):
            for word in range(min(width, words - first)):
                bits[gene, first + word], tile[gene, word] = tile[gene, word], 0


@_helper
def _grow(cohort: Cohort, module: Module, seed: int, t: int, room: int) -> tuple[int, int, int]:
    """Make the best move until none raises MS. Return the module's size, U and T.

    Once little room is left, every seed is tried and nearly all outgrow it. Removals might shrink
    such a module again, but not after its MS has passed that of any module that would fit.
    """
    gene, size, edges = seed, 0, 0
    covered = alterations = cohort.counts[seed]
    before = ceiling = 0  # `before` is U before the move.
    while gene != _NO_GENE:
        if module.inside[gene]:
            edges = _remove(cohort, module, size, edges, gene)
            size -= 1
        else:
            edges = _add(cohort, module, size, edges, gene)
            size += 1
        if size > room:
            ceiling = ceiling or _most_covered(cohort, module, seed, room)
            if covered * covered > ceiling * alterations:
                break
        if covered < before or 13 * alterations > 18 * covered:  # See `_is_hopeless`.
            for word in range(len(module.frontier)):
                module.frontier[word] = module.eligible[word]
        before = covered
        best = _best_addition(cohort, module, covered, alterations, t)
        best = _best_removal(cohort, module, size, edges, covered, alterations, best)
        gene, covered, alterations = best
    return size, covered, alterations


@_helper
def _most_covered(cohort: Cohort, module: Module, seed: int, room: int) -> int:
    """No connected set of the seed and `room` genes in all has a higher U, which bounds U² / T.

    It holds a neighbour of the seed, and a neighbour of either. Its other genes may be any.
    """
    near = 0
    for position in range(cohort.starts[seed], cohort.starts[seed + 1]):
        gene = cohort.ends[position]
        beyond = max(_most_nearby(cohort, module, seed), _most_nearby(cohort, module, gene))
        near = max(near, cohort.counts[gene] + beyond)
    anywhere = last_two = 0
    for k in range(room - 1):
        if k < room - 3:
            anywhere += cohort.counts[cohort.by_count[k]]
        else:
            last_two += cohort.counts[cohort.by_count[k]]
    return cohort.counts[seed] + anywhere + min(near, last_two)


@_helper
def _most_nearby(cohort: Cohort, module: Module, gene: int) -> int:
    if not module.most_nearby[gene]:
        for position in range(cohort.starts[gene], cohort.starts[gene + 1]):
            count = cohort.counts[cohort.ends[position]]
            module.most_nearby[gene] = max(module.most_nearby[gene], count)
    return module.most_nearby[gene]


@_helper
def _best_addition(
    cohort: Cohort, module: Module, covered: int, alterations: int, t: int
) -> tuple[int, int, int]:
    """The neighbour that raises MS most, if any does, with U and T after adding it."""
    best, best_covered, best_alterations = _NO_GENE, covered, alterations
    too_few = t * alterations // SCALE
    for word in range(len(module.frontier)):
        waiting = module.frontier[word]
        while waiting:
            lowest = waiting & ~(waiting - _ONE)
            waiting ^= lowest
            place = np.uint64(64 * word + popcount(lowest - _ONE))
            gene, count = cohort.by_count[place], cohort.falling_counts[place]
            total = alterations + count
            # U² T' must reach this: a tie is enough only for an earlier name.
            bar = best_covered * best_covered * total + (gene > best)
            # If it falls short with all its patients new, so does every gene after it.
            union = covered + count
            if union <= too_few or union * union * best_alterations < bar:
                return best, best_covered, best_alterations
            new = _count_outside(cohort, gene, module.covered)
            union = covered + new
            if union > too_few and union * union * best_alterations >= bar:
                best, best_covered, best_alterations = gene, union, total
            module.frontier[word] ^= lowest * np.uint64(_is_hopeless(new, count, covered))
    return best, best_covered, best_alterations


@_helper
def _is_hopeless(new: int, count: int, covered: int) -> bool:
    """Whether a gene, with `new` of its patients uncovered, need not be counted again.

    If a third at most are new and it has at most U / 2, adding it can raise MS only when
    13 T > 18 U. That stays so for as long as the module loses no patient.
    """
    return (3 * new <= count) & (2 * count <= covered)


@_helper
def _best_removal(
    cohort: Cohort,
    module: Module,
    size: int,
    edges: int,
    covered: int,
    alterations: int,
    addition: tuple[int, int, int],
) -> tuple[int, int, int]:
    """The member whose removal beats the addition by most, or else the addition."""
    best, best_covered, best_alterations = addition
    removing = False
    for k in range(1, size):
        gene = module.members[k]
        total = alterations - cohort.counts[gene]
        if covered * covered * best_alterations < best_covered * best_covered * total:
            continue  # It would not win even if it took no patient with it.
        union = covered - _count_outside(cohort, gene, module.covered_twice)
        lead = union * union * best_alterations - best_covered * best_covered * total
        wins = lead > 0 or (lead == 0 and removing and gene < best)
        if wins and _stays_connected(module, size, edges, gene):
            best, best_covered, best_alterations, removing = gene, union, total, True
    return best, best_covered, best_alterations


@_helper
def _add(cohort: Cohort, module: Module, size: int, edges: int, gene: int) -> int:
    """Return the new number of edges between members."""
    module.members[size] = gene
    module.inside[gene] = 1
    _withdraw(cohort, module, gene)
    _cover(cohort, module, gene)
    for position in range(cohort.starts[gene], cohort.starts[gene + 1]):
        other = cohort.ends[position]
        if module.inside[other]:
            module.edges[edges, 0], module.edges[edges, 1] = gene, other
            edges += 1
        else:
            _offer(cohort, module, other, module.links[other] == module.links_missing[other])
        module.links[other] += 1
    return edges


@_helper
def _remove(cohort: Cohort, module: Module, size: int, edges: int, gene: int) -> int:
    """Return the new number of edges between members."""
    module.inside[gene] = 0
    _offer(cohort, module, gene, module.links[gene] > module.links_missing[gene])
    for position in range(cohort.starts[gene], cohort.starts[gene + 1]):
        other = cohort.ends[position]
        module.links[other] -= 1
        if module.links[other] == module.links_missing[other]:
            _withdraw(cohort, module, other)
    for word in range(len(module.covered)):
        module.covered[word] = module.covered_twice[word] = 0
    kept = 0
    for k in range(size):
        if module.members[k] != gene:
            module.members[kept] = module.members[k]
            _cover(cohort, module, module.members[k])
            kept += 1
    kept = 0
    for k in range(edges):
        one, other = module.edges[k, 0], module.edges[k, 1]
        if gene != one and gene != other:
            module.edges[kept, 0], module.edges[kept, 1] = one, other
            kept += 1
    return kept


@_helper
def _offer(cohort: Cohort, module: Module, gene: int, ready: bool) -> None:
    """Make the gene eligible if it is `ready`. A branch on that would often be mispredicted."""
    place = np.uint64(cohort.place[gene])
    word, bit = place >> np.uint64(6), np.uint64(ready) << (place & np.uint64(63))
    module.eligible[word] |= bit
    module.frontier[word] |= bit


@_helper
def _withdraw(cohort: Cohort, module: Module, gene: int) -> None:
    place = cohort.place[gene]
    module.eligible[place >> 6] &= ~_bit(place)
    module.frontier[place >> 6] &= ~_bit(place)


@_helper
def _cover(cohort: Cohort, module: Module, gene: int) -> None:
    row = np.uint64(cohort.rows[gene])
    for word in range(len(module.covered)):
        module.covered_twice[word] |= module.covered[word] & cohort.bits[row, word]
        module.covered[word] |= cohort.bits[row, word]


@_helper
def _clear(cohort: Cohort, module: Module, size: int) -> None:
    for k in range(size):
        gene = module.members[k]
        module.inside[gene] = 0
        for position in range(cohort.starts[gene], cohort.starts[gene + 1]):
            module.links[cohort.ends[position]] = 0
    for word in range(len(module.covered)):
        module.covered[word] = module.covered_twice[word] = 0
    for word in range(len(module.frontier)):
        module.eligible[word] = module.frontier[word] = 0


@_helper
def _stays_connected(module: Module, size: int, edges: int, without: int) -> bool:
    """Whether the other members' edges join them into one part."""
    if module.links[without] == 1:
        return True
    parts = size - 1
    if edges - module.links[without] < parts - 1:
        return False
    for k in range(size):
        module.parent[module.members[k]] = module.members[k]
    for k in range(edges):
        one, other = module.edges[k, 0], module.edges[k, 1]
        if without != one and without != other:
            one_root, other_root = _root(module.parent, one), _root(module.parent, other)
            module.parent[one_root] = other_root
            parts -= one_root != other_root
    return parts == 1


@_helper
def _root(parent: Integers, gene: int) -> int:
    while parent[gene] != gene:
        parent[gene] = parent[parent[gene]]
        gene = parent[gene]
    return gene


@_helper
def _count_outside(cohort: Cohort, gene: int, patients: Bits) -> int:
    count, row = 0, np.uint64(cohort.rows[gene])
    for word in range(len(patients)):
        count += popcount(cohort.bits[row, word] & ~patients[word])
    return count


@_helper
def _unite(cohort: Cohort, gene: int, union: Bits) -> int:
    """Add the gene's patients to the union, and return how many it has."""
    row = np.uint64(cohort.rows[gene])
    for word in range(len(union)):
        union[word] |= cohort.bits[row, word]
    return cohort.counts[gene]


@_helper
def _count_and_clear(patients: Bits) -> int:
    count = 0
    for word in range(len(patients)):
        count += popcount(patients[word])
        patients[word] = 0
    return count


@_helper
def _bit(position: int) -> np.uint64:
    return _ONE << np.uint64(position & 63)


def _count_ones(_context: Any, _word: Any) -> Any:
    return types.int64(types.uint64), lambda _, builder, __, words: builder.ctpop(words[0])


popcount: Any = intrinsic(_count_ones)
