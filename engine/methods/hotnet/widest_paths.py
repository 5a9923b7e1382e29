"""The kernels of the exact hierarchy. They stay in one file, since numba's cache is per file.

A gene joins a pivot's cluster at the width of the narrower of its widest paths to and from the
pivot. Genes that join at one level may have clustered among themselves above it, so each such
group is split into its strong components, and these are treated in the same way.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from hotways.engine.methods.hotnet.shortlists import Shortlists

Genes = NDArray[np.uint32]
Levels = NDArray[np.float32]
# The floor of the whole hierarchy. Below it, a width of 0 marks the genes outside a search.
GROUND = np.finfo(np.float32).tiny
_TOP = np.finfo(np.float32).max
# A gene follows its arcs down to this share of the level reached, and the weaker ones later.
_BAND = np.float32(0.35)
# One source in this many, those with the highest scores, has its whole row read in advance.
_LOUD = 512
# A rough sort looks at a float's high half only.
_ROUGH_BITS = 16
_FETCHED_AHEAD = 16
# The core is one gene in this many, and at least so many.
_CORE, _LEAST_CORE = 16, 64
_SWEEP_DEPTH = 12
_UNSEEN, _FINISHED = -1, 2**31 - 1

# Only other kernels call these, and they allocate nothing. So they need no wrappers, which are
# slow to compile, and no reference counts, which are slow to run.
_BARE: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
inner = njit(**_BARE)
inlined = njit(inline="always")
# Genes are unsigned, which spares numba's check for negative indices, but sums need a sign.
signed: Any = np.int64
unsigned: Any = np.uint64


class Arcs(NamedTuple):
    """The arcs, followed one way or the other. One from source s to target t has the strength
    `flat[s * source_step + t * target_step] * source_scale[s] * target_scale[t]`."""

    flat: Levels
    source_step: int
    target_step: int
    source_scale: Levels
    target_scale: Levels
    sources: Shortlists  # by target
    strongest: Levels  # the first entry of each list, where they lie close together


class Scratch(NamedTuple):
    """Buffers that every search reuses. Each has an entry for each gene, unless it says not."""

    width: Levels  # of the widest path so far; 0 outside a search
    cap: Levels  # no path can be wider; 0 outside a search. Equal to the width once that is final.
    due: Levels  # the level at which the search comes back to a waiting gene
    level: Levels  # at which the gene joins the pivot
    loudest: Levels  # its strongest arc from a loud source
    loud_source: Genes
    via: Genes  # the gene before it on its path
    by_cap: Genes
    by_scale: Genes
    watchers: Genes  # the waiting genes that an unlisted arc could widen
    spare: Genes
    heap: Genes
    slot: NDArray[np.int32]  # its place in the heap, or _UNSEEN
    first_arc: NDArray[np.int32]  # of the kept arcs that leave it, or -1
    is_watcher: NDArray[np.bool_]
    is_watched: NDArray[np.bool_]  # as the source of such an arc
    next_arc: NDArray[np.int32]  # for each kept arc, as are the next two
    arc_target: Genes
    arc_strength: Levels
    digits: NDArray[np.int32]  # for each value of a byte

    @classmethod
    def sized(cls, genes: int, listed: int) -> "Scratch":
        per_gene = [np.float32] * 5 + [np.uint32] * 7 + [np.int32] * 2 + [np.bool_] * 2
        buffers: list[Any] = [np.zeros(genes, kind) for kind in per_gene]
        buffers += [np.empty(genes * listed, kind) for kind in (np.int32, np.uint32, np.float32)]
        return cls._make([*buffers, np.empty(256, np.int32)])


class Sources(NamedTuple):
    """A search's genes as sources: `Scratch.by_scale` has them, the loud ones first."""

    total: int
    loud: int
    top_scale: np.float32
    quiet_scale: np.float32  # the highest of those that are not loud


class Links(NamedTuple):
    """Arcs that are at least as strong as the level at which their two genes share a cluster."""

    genes: Genes
    partners: Genes
    levels: Levels


@njit(cache=True, nogil=True)
def split_around_pivots(
    forward: Arcs,
    backward: Arcs,
    genes: Genes,
    pivot: int,
    reach: Levels,
    links: Links,
    scratch: Scratch,
) -> int:
    """Set `reach[s]` to the highest level with a cluster of more than s genes, and fill `links`.

    Returns the number of links, which may be more than there is room for. With no room at all,
    only `reach` is wanted, and clusters that cannot be the largest are passed over.
    """
    level, via = scratch.level, scratch.via
    # Each task is a stretch of `genes` that is strongly connected above its floor.
    starts, ends = np.empty(len(genes), np.int64), np.empty(len(genes), np.int64)
    floors = np.empty(len(genes), np.float32)
    starts[0], ends[0], floors[0] = 0, len(genes), GROUND
    tasks, linked, chance = 1, 0, 1
    every_cluster = len(links.genes) > 0
    while tasks:
        tasks -= 1
        start, floor = starts[tasks], floors[tasks]
        members = genes[start : ends[tasks]]
        if len(members) < len(genes):
            # Random pivots halve a cluster every other step, whatever its shape.
            chance = chance * 48271 % 2147483647
            pivot = signed(members[chance % len(members)])
        for gene in members:
            scratch.cap[gene] = _TOP
        for arcs in backward, forward:
            _lower_caps_to_widths(arcs, members, pivot, floor, scratch)
        for gene in members:
            level[gene], scratch.cap[gene] = scratch.cap[gene], 0
        _sort_falling(members, level, 0, scratch)
        for size in range(1, len(members)):
            gene = members[size]
            if level[gene] > floor:
                reach[size] = max(reach[size], level[gene])
                if linked < len(links.genes):
                    links.genes[linked], links.partners[linked] = gene, via[gene]
                    links.levels[linked] = level[gene]
                linked += 1
        low = 1
        while low < len(members):
            above, high = level[members[low]], low + 1
            while high < len(members) and level[members[high]] == above:
                high += 1
            if high - low > 1:
                if not every_cluster:
                    above = max(above, reach[high - low - 1])
                found = _strong_components(backward, members[low:high], above, scratch)
                at = start + low
                for component in range(found):
                    size = scratch.watchers[component]
                    if size > 1:
                        starts[tasks], ends[tasks], floors[tasks] = at, at + size, above
                        tasks += 1
                    at += size
            low = high
    return linked


@inner
def _lower_caps_to_widths(
    arcs: Arcs, members: Genes, pivot: int, floor: np.float32, scratch: Scratch
) -> None:
    """Lower each member's cap to the width of its widest path from the pivot, or to the floor.

    The search is exact by itself. But once it has found the core, a sweep settles most other genes
    at a fraction of its cost.
    """
    width, cap = scratch.width, scratch.cap
    sources = _rank_sources(arcs, members, scratch)
    undecided = scratch.by_cap[: len(members)]
    for gene in members:
        quiet = arcs.strongest[gene] * sources.quiet_scale * arcs.target_scale[gene]
        cap[gene] = max(floor, min(cap[gene], max(quiet, scratch.loudest[gene])))
        width[gene], scratch.slot[gene] = floor, _UNSEEN
    width[pivot] = cap[pivot] = _TOP
    for enough in max(len(members) // _CORE, _LEAST_CORE), len(members):
        count = 0
        for gene in members:
            undecided[count] = gene
            count += width[gene] < cap[gene]
        if enough == len(members):
            count = _sweep(arcs, sources, undecided[:count], scratch)
        if _search(arcs, sources, undecided[:count], enough, scratch):
            break
    for gene in members:
        width[gene] = 0


@inner
def _sweep(arcs: Arcs, sources: Sources, genes: Genes, scratch: Scratch) -> int:
    """Raise each gene's width and lower its cap by its first few arcs, without a branch. Moves the
    genes for which the two still differ to the front, and returns their number."""
    partners, strengths = arcs.sources
    width, cap, via = scratch.width, scratch.cap, scratch.via
    undecided = 0
    for gene in genes:
        own, loud, best, best_source = (
            arcs.target_scale[gene],
            scratch.loudest[gene],
            width[gene],
            via[gene],
        )
        most = max(loud, strengths[gene, unsigned(_SWEEP_DEPTH)] * sources.quiet_scale * own)
        source = scratch.loud_source[gene]
        through = min(loud, width[source])
        best_source = source if through > best else best_source
        best = max(best, through)
        for k in range(unsigned(_SWEEP_DEPTH)):
            source = partners[gene, k]
            strength = strengths[gene, k] * arcs.source_scale[source] * own
            through = min(strength, width[source])
            best_source = source if through > best else best_source
            best, most = max(best, through), max(most, min(strength, cap[source]))
        cap[gene] = min(cap[gene], max(most, best))
        width[gene], via[gene] = min(best, cap[gene]), best_source
        genes[undecided] = gene
        undecided += width[gene] < cap[gene]
    return undecided


@inner
def _search(arcs: Arcs, sources: Sources, by_cap: Genes, enough: int, scratch: Scratch) -> bool:
    """Make the widths of these genes final, or of `enough` of them. Returns whether all are.

    This is Dijkstra's search, made lazy. The level falls, and a gene is first looked at when the
    level reaches its cap. By then its best source is usually final, so a few arcs settle it.
    Otherwise it waits in the heap, for its sources to settle or for its weaker arcs' turn.
    """
    width, cap, due, heap = scratch.width, scratch.cap, scratch.due, scratch.heap
    for gene in by_cap:
        scratch.slot[gene], scratch.first_arc[gene] = _UNSEEN, -1
        scratch.is_watcher[gene] = scratch.is_watched[gene] = False
    _sort_falling(by_cap, cap, _ROUGH_BITS, scratch)
    queued = taken = kept = watchers = 0
    while (taken < len(by_cap) or queued) and taken - queued < enough:
        if taken < len(by_cap) and not (queued and due[heap[0]] >= _ceiling(cap[by_cap[taken]])):
            if taken % _FETCHED_AHEAD == 0:
                _fetch(arcs.sources, by_cap[taken : taken + _FETCHED_AHEAD], scratch)
            gene = by_cap[taken]
            now = cap[gene]
            taken += 1
        else:
            gene = heap[0]
            now = due[gene]
            queued -= 1
            _pop(heap, scratch.slot, due, queued)
        if width[gene] < now:
            waits, kept, watchers = _look_at(arcs, sources, gene, now, kept, watchers, scratch)
            if waits:
                queued = _push(heap, scratch.slot, due, queued, gene)
                continue
        cap[gene] = width[gene]
        arc = scratch.first_arc[gene]
        while arc >= 0:
            at = np.uint32(arc)
            queued = _pass_on(
                gene, scratch.arc_target[at], scratch.arc_strength[at], queued, scratch
            )
            arc = scratch.next_arc[at]
        if scratch.is_watched[gene]:
            queued, watchers = _tell_watchers(arcs, gene, queued, watchers, scratch)
    return taken - queued == len(by_cap)


@inner
def _rank_sources(arcs: Arcs, members: Genes, scratch: Scratch) -> Sources:
    """A few scores tower over the rest, and would make every list's bound useless. So each gene's
    strongest arc from these loud sources is found first, which is quick as they lie in rows."""
    scale, by_scale, loudest = arcs.source_scale, scratch.by_scale[: len(members)], scratch.loudest
    top_scale, loud = np.float32(0), 0
    for k in range(len(members)):
        gene = by_scale[k] = members[k]
        top_scale, loudest[gene] = max(top_scale, scale[gene]), 0
    if arcs.target_step == 1:  # The other way, all sources have one scale.
        _sort_falling(by_scale, scale, _ROUGH_BITS, scratch)
        loud = len(members) // _LOUD
    for source in by_scale[:loud]:
        row, factor = arcs.flat[signed(source) * arcs.source_step :], scale[source]
        for gene in range(np.uint32(len(loudest))):
            louder = row[gene] * factor > loudest[gene]
            scratch.loud_source[gene] = source if louder else scratch.loud_source[gene]
            loudest[gene] = max(loudest[gene], row[gene] * factor)
    return Sources(len(members), loud, top_scale, min(top_scale, _ceiling(scale[by_scale[loud]])))


@inlined
def _look_at(
    arcs: Arcs,
    sources: Sources,
    gene: Any,
    now: np.float32,
    kept: int,
    watchers: int,
    scratch: Scratch,
) -> tuple[bool, int, int]:
    """Follow the gene's arcs of this band. If it must wait, keep those that may yet widen it.

    Returns whether it waits, and the new numbers of kept arcs and of watchers.
    """
    partners, strengths = arcs.sources
    width, cap, scale = scratch.width, scratch.cap, arcs.source_scale
    own, band, listed = arcs.target_scale[gene], now * _BAND, partners.shape[1]
    top, skipped = sources.quiet_scale, sources.loud
    if scratch.loudest[gene] > width[gene]:
        _follow(scratch.loud_source[gene], gene, scratch.loudest[gene], scratch)
        if width[gene] < scratch.loudest[gene]:
            top, skipped = sources.top_scale, 0
    # `hope` bounds what the followed arcs may yet bring, and `later` what the others may.
    best, followed, hope, later = width[gene], 0, np.float32(0), np.float32(0)
    while best < cap[gene]:
        later = strengths[gene, unsigned(min(followed, listed - 1))] * top * own
        if later <= max(best, band) or followed == listed:
            break
        source = partners[gene, unsigned(followed)]
        strength = strengths[gene, unsigned(followed)] * scale[source] * own
        followed += 1
        if strength > best:
            hope = max(hope, _follow(source, gene, strength, scratch))
            best = width[gene]
    if best < cap[gene] and later > max(best, band):
        if arcs.source_step == 1 and 8 * sources.total > len(width):
            unlisted, later = _follow_row(arcs, gene, band, scratch)
        else:
            candidates = scratch.by_scale[skipped : sources.total]
            unlisted, later = _follow_unlisted(arcs, candidates, top, gene, band, scratch)
        hope, best = max(hope, unlisted), width[gene]
        if unlisted > max(best, band) and not scratch.is_watcher[gene]:
            scratch.is_watcher[gene], scratch.watchers[watchers] = True, gene
            watchers += 1
    if best >= min(cap[gene], max(hope, later)):
        return False, kept, watchers
    for k in range(unsigned(followed)):
        source = partners[gene, k]
        strength = min(strengths[gene, k] * scale[source] * own, cap[source], cap[gene])
        if strength <= max(best, band):
            later = max(later, strength)
        elif strength <= now:  # A stronger one was kept in an earlier band.
            at = unsigned(kept)
            scratch.arc_target[at], scratch.arc_strength[at] = gene, strength
            scratch.next_arc[at], scratch.first_arc[source] = scratch.first_arc[source], kept
            kept += 1
    scratch.due[gene] = max(best, later)
    return True, kept, watchers


@inlined
def _follow(source: Any, gene: Any, strength: np.float32, scratch: Scratch) -> np.float32:
    """Widen a gene through an arc, and return the most that the arc could ever bring."""
    through = min(strength, scratch.width[source], scratch.cap[gene])
    if through > scratch.width[gene]:
        scratch.width[gene], scratch.via[gene] = through, source
    return min(strength, scratch.cap[source])


@inner
def _follow_unlisted(
    arcs: Arcs, by_scale: Genes, top: np.float32, gene: int, band: np.float32, scratch: Scratch
) -> tuple[np.float32, np.float32]:
    """Follow the arcs from the sources whose scale is high enough to matter, and mark those to
    watch. Returns the most that an arc of this band, and that a weaker one, could bring."""
    last, own = arcs.sources.strengths[gene, -1], arcs.target_scale[gene]
    hope, later = np.float32(0), np.float32(0)
    for source in by_scale:
        least = max(scratch.width[gene], band)
        bound = last * min(top, _ceiling(arcs.source_scale[source])) * own
        if bound <= least or least >= scratch.cap[gene]:
            return hope, max(later, bound)
        strength = _strength(arcs, signed(source), signed(gene))
        if strength > scratch.width[gene]:
            strength = _follow(source, gene, strength, scratch)
            if strength > max(scratch.width[gene], band):
                scratch.is_watched[source], hope = True, max(hope, strength)
            else:
                later = max(later, strength)
    return hope, later


@inner
def _follow_row(
    arcs: Arcs, gene: int, band: np.float32, scratch: Scratch
) -> tuple[np.float32, np.float32]:
    """The same for all arcs to the gene, where they lie in a row. Taking the largest by their
    bits lets the loop vectorise."""
    row, own = arcs.flat[signed(gene) * arcs.target_step :], arcs.target_scale[gene]
    width, least = scratch.width, max(scratch.width[gene], band)
    widest = hope = later = np.uint32(0)
    for source in range(np.uint32(len(width))):
        most = min(row[source] * own, scratch.cap[source])
        scratch.is_watched[source] |= most > least
        widest = max(widest, _bits(min(most, width[source])))
        hope = max(hope, _bits(most))
        later = max(later, _bits(most if most <= least else np.float32(0)))
    if widest > _bits(width[gene]):
        for source in range(np.uint32(len(width))):
            if _bits(min(row[source] * own, width[source])) == widest:
                _follow(source, gene, row[source] * own, scratch)
                break
    return np.uint32(hope).view(np.float32), np.uint32(later).view(np.float32)


@inlined
def _pass_on(source: Any, gene: Any, strength: np.float32, queued: int, scratch: Scratch) -> int:
    """Widen a waiting gene from a final one. Returns the length of the queue."""
    before = scratch.width[gene]
    _follow(source, gene, strength, scratch)
    if scratch.width[gene] > max(before, scratch.due[gene]):
        scratch.due[gene] = scratch.width[gene]
        return _push(scratch.heap, scratch.slot, scratch.due, queued, gene)
    return queued


@inner
def _tell_watchers(
    arcs: Arcs, source: int, queued: int, watchers: int, scratch: Scratch
) -> tuple[int, int]:
    """Pass a final gene's width to the watchers, and forget those that are final themselves."""
    width, waiting = scratch.width, 0
    for gene in scratch.watchers[:watchers]:
        if width[gene] < scratch.cap[gene]:
            scratch.watchers[waiting] = gene
            waiting += 1
            last = arcs.sources.strengths[gene, -1]
            bound = last * arcs.source_scale[source] * arcs.target_scale[gene]
            if min(width[source], bound) > width[gene]:
                strength = _strength(arcs, signed(source), signed(gene))
                queued = _pass_on(source, gene, strength, queued, scratch)
    return queued, waiting


@inner
def _strength(arcs: Arcs, source: int, target: int) -> np.float32:
    entry = arcs.flat[unsigned(source * arcs.source_step + target * arcs.target_step)]
    return entry * arcs.source_scale[unsigned(source)] * arcs.target_scale[unsigned(target)]


@inner
def _fetch(lists: Shortlists, genes: Genes, scratch: Scratch) -> None:
    """Touch these genes' lists, so that they come from memory together and not in turn."""
    touched = 0
    for gene in genes:
        touched += lists.partners[gene, 0] + (lists.strengths[gene, 0] > 0)
    scratch.digits[0] = touched


@inner
def _bits(value: np.float32) -> np.uint32:
    """Positive floats' bits are in their order."""
    return np.float32(value).view(np.uint32)


@inner
def _ceiling(value: np.float32) -> np.float32:
    """The most that can come after this value in a rough sort."""
    return np.uint32(_bits(value) | (2**_ROUGH_BITS - 1)).view(np.float32)


@inner
def _push(heap: Genes, slot: NDArray[np.int32], due: Levels, queued: int, gene: int) -> int:
    """Queue a gene, or move it up if it is queued. Returns the length of the queue."""
    at = signed(slot[gene])
    if at < 0:
        at, queued = queued, queued + 1
    while at > 0 and due[heap[(at - 1) >> 1]] < due[gene]:
        heap[at] = heap[(at - 1) >> 1]
        slot[heap[at]] = at
        at = (at - 1) >> 1
    heap[at], slot[gene] = gene, at
    return queued


@inner
def _pop(heap: Genes, slot: NDArray[np.int32], due: Levels, left: int) -> None:
    """Take the gene that is due first off the queue, which then has `left` genes."""
    first, gene, at = heap[0], heap[left], 0
    while 2 * at + 1 < left:
        child = 2 * at + 1
        child += due[heap[child + 1]] > due[heap[child]]
        if due[heap[child]] <= due[gene]:
            break
        heap[at] = heap[child]
        slot[heap[at]] = at
        at = child
    heap[at], slot[gene] = gene, at
    slot[first] = _UNSEEN


@inner
def _sort_falling(genes: Genes, key: Levels, ignored_bits: int, scratch: Scratch) -> None:
    """By insertion for a few genes, else by radix."""
    if len(genes) < 40:
        for k in range(1, len(genes)):
            gene, at = genes[k], k
            while at > 0 and key[genes[at - 1]] < key[gene]:
                genes[at] = genes[at - 1]
                at -= 1
            genes[at] = gene
        return
    bits, ends = key.view(np.uint32), scratch.digits
    source, target = genes, scratch.spare[: len(genes)]
    for shift in range(ignored_bits, 32, 8):
        for digit in range(256):
            ends[digit] = 0
        for gene in source:
            ends[(bits[gene] >> shift) & 255] += 1
        total = 0
        for digit in range(255, -1, -1):
            ends[digit], total = total, total + ends[digit]
        for gene in source:
            digit = (bits[gene] >> shift) & 255
            target[ends[digit]] = gene
            ends[digit] += 1
        source, target = target, source


@inner
def _strong_components(backward: Arcs, group: Genes, floor: np.float32, scratch: Scratch) -> int:
    """Tarjan's algorithm on the arcs above the floor. Reorders `group` by component, puts their
    sizes in `scratch.watchers`, and returns their number."""
    partners, strengths = backward.sources
    listed = partners.shape[1]
    inside, roots, path, waiting = scratch.width, scratch.spare, scratch.heap, scratch.by_cap
    found_at, lowest, cursor = scratch.slot, scratch.first_arc, scratch.next_arc
    for k in range(len(group)):
        gene = roots[k] = group[k]
        inside[gene], found_at[gene], cursor[gene] = 1, _UNSEEN, 0
    components = placed = depth = held = 0
    for root in roots[: len(group)]:
        if found_at[root] == _UNSEEN:
            path[0], depth = root, 1
        while depth:
            gene = path[depth - 1]
            if found_at[gene] == _UNSEEN:
                found_at[gene] = lowest[gene] = held
                waiting[held] = gene
                held += 1
            k, score = signed(cursor[gene]), backward.target_scale[gene]
            # The listed arcs first; if all are above the floor, every gene of the group.
            if k < listed + len(group) and strengths[gene, min(k, listed - 1)] * score > floor:
                cursor[gene] += 1
                other = partners[gene, k] if k < listed else roots[k - listed]
                if not inside[other] or found_at[other] >= lowest[gene]:
                    continue
                if k < listed or _strength(backward, signed(other), signed(gene)) > floor:
                    if found_at[other] == _UNSEEN:
                        path[depth] = other
                        depth += 1
                    else:
                        lowest[gene] = found_at[other]
                continue
            depth -= 1
            if lowest[gene] < found_at[gene]:
                lowest[path[depth - 1]] = min(lowest[path[depth - 1]], lowest[gene])
                continue
            scratch.watchers[components] = held - lowest[gene]
            components += 1
            while held > lowest[gene]:
                held -= 1
                group[placed] = waiting[held]
                found_at[waiting[held]] = _FINISHED
                placed += 1
    for gene in group:
        inside[gene] = 0
    return components
