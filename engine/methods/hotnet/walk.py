"""The random walk with restart: columns of P = β (I − (1 − β) W)⁻¹, without inverting anything."""

import math
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray
from scipy import sparse

# Columns solved together. The inner loops run over them, and vectorise.
BLOCK = 64
# Columns come multiplied by this power of two, which lets float32 hold entries down to 1e-48.
HEADROOM = 2.0**60
_NEGLIGIBLE = np.float32(1e-30)
# A hub's arcs are summed in stretches of this many, or its rounding errors would add up.
_SUMMED_IN_FLOAT32 = 128
# More than a walk at β = 0.01 takes to fade to nothing along a path.
_MOST_SWEEPS = 20_000
# Its callers leave out the first argument, which type checkers cannot know.
_untyped_intrinsic: Any = intrinsic


class Known(NamedTuple):
    """Entries that need no solving: `mass[k]` is HEADROOM × P[genes[k], sources]."""

    genes: NDArray[np.intp]
    mass: NDArray[np.float32]
    # Of the steps into the other genes, the share that come from among them.
    openness: float


class Walk(NamedTuple):
    """W in sparse rows, with the genes renumbered by falling degree."""

    place: NDArray[np.intp]  # each gene's new number
    starts: NDArray[np.uint32]
    origins: NDArray[np.uint32]
    steps: NDArray[np.float32]
    reversible: bool

    @classmethod
    def over(cls, transitions: sparse.csr_array, reversible: bool) -> "Walk":
        # Hubs then share cache lines, and rows of one length follow one another.
        order = np.argsort(-np.diff(transitions.indptr), kind="stable")
        place = np.argsort(order)
        rows = transitions[order]
        return cls(
            place,
            rows.indptr.astype(np.uint32),
            place[rows.indices].astype(np.uint32),
            rows.data.astype(np.float32),
            reversible,
        )

    def columns(
        self,
        beta: float,
        sources: NDArray[np.intp],
        rows: NDArray[np.intp],
        error: float = 5e-5,
        known: Known | None = None,
    ) -> NDArray[np.float32]:
        """HEADROOM × P[rows, sources], for up to BLOCK distinct sources, to this relative error."""
        restarts = np.full(len(self.place), -1, np.int32)
        restarts[self.place[sources]] = np.arange(len(sources))
        mass = _aligned_zeros(len(self.place))
        is_open, onward = np.ones(len(self.place), bool), 1 - beta
        if known is not None:
            is_open[self.place[known.genes]] = False
            mass[self.place[known.genes], : len(sources)] = known.mass
            onward *= known.openness
        # Over-relaxation, a little short of Young's, saves a third of the sweeps or more. It can
        # diverge on a directed walk, and stir up rounding errors for ever, so it lasts a while.
        boost = 1 + 0.85 * (2 / (1 + math.sqrt(1 - onward**2)) - 1)
        boosted_sweeps = int(25 / math.sqrt(beta)) if self.reversible else 0
        # The slower the sweeps converge, the less a small change says about the error.
        change = error * (beta**0.75 if self.reversible else beta)
        _sweep_until_settled(
            self.starts,
            self.origins,
            self.steps,
            np.flatnonzero(is_open).astype(np.uint32),
            restarts,
            np.float32(beta * HEADROOM),
            np.float32(1 - beta),
            np.float32(boost),
            np.float32(change),
            boosted_sweeps,
            mass,
        )
        return mass.take(self.place[rows], axis=0)[:, : len(sources)]


def transitions(adjacency: sparse.csr_array) -> sparse.csr_array:
    """W: each column divided by its sum. A column without arcs stays zero."""
    weights = adjacency.data / adjacency.data.max()  # so that no sum overflows
    sums = np.bincount(adjacency.indices, weights)[adjacency.indices]
    steps = np.divide(weights, sums, out=np.zeros(len(sums)), where=sums > 0)
    return sparse.csr_array((steps, adjacency.indices, adjacency.indptr), shape=adjacency.shape)


def _aligned_zeros(rows: int) -> NDArray[np.float32]:
    """Rows that start on cache lines, which makes the sweeps a third faster."""
    buffer = np.zeros(rows * BLOCK + 16, np.float32)
    skip = -buffer.ctypes.data % 64 // 4
    return buffer[skip : skip + rows * BLOCK].reshape(rows, BLOCK)


@njit(cache=True, nogil=True, fastmath=True)
def _sweep_until_settled(
    starts: NDArray[np.uint32],
    origins: NDArray[np.uint32],
    steps: NDArray[np.float32],
    open_genes: NDArray[np.uint32],
    restarts: NDArray[np.int32],
    restart: np.float32,
    onward: np.float32,
    boost: np.float32,
    change: np.float32,
    boosted_sweeps: int,
    mass: NDArray[np.float32],
) -> None:
    """Gauss–Seidel on x = β e + (1 − β) W x. No term is negative, so small ones are accurate."""
    inflow, subtotal = np.zeros(BLOCK, np.float32), np.zeros(BLOCK, np.float64)
    boosts = np.zeros(BLOCK, np.float32)
    moving = np.ones(BLOCK, np.int32)
    for sweep in range(_MOST_SWEEPS):
        stride = boost if sweep < boosted_sweeps else np.float32(1)
        # A settled column stands still, so that it is the same in whichever block it is solved.
        for k in range(BLOCK):
            boosts[k], moving[k] = stride * moving[k], 0
        for gene in open_genes:
            start, end = np.int64(starts[gene]), np.int64(starts[gene + 1])
            if end - start <= _SUMMED_IN_FLOAT32:
                _sum_inflow(mass, origins, steps, start, end, inflow)
            else:
                for arc in range(start, end, _SUMMED_IN_FLOAT32):
                    stop = min(arc + _SUMMED_IN_FLOAT32, end)
                    _sum_inflow(mass, origins, steps, arc, stop, inflow)
                    for k in range(BLOCK):
                        subtotal[k] += inflow[k]
                for k in range(BLOCK):
                    inflow[k], subtotal[k] = subtotal[k], 0
            if restarts[gene] >= 0:
                inflow[restarts[gene]] += restart / onward
            for k in range(BLOCK):
                target = onward * inflow[k]
                gap = target - mass[gene, k]
                moved = mass[gene, k] + boosts[k] * gap
                # Subnormal numbers are very slow, so the faintest mass is dropped.
                mass[gene, k] = moved if abs(moved) > _NEGLIGIBLE else np.float32(0)
                moving[k] |= abs(gap) > change * target + np.float32(8) * _NEGLIGIBLE
        for k in range(BLOCK):
            moving[k] &= boosts[k] > 0
        if not moving.any():
            return


@_untyped_intrinsic
def _sum_inflow(
    _context: Any, mass: Any, origins: Any, steps: Any, start: Any, end: Any, inflow: Any
) -> Any:
    """inflow[:] = the sum of steps[arc] * mass[origins[arc]], for each arc from start to end.

    Written as a loop, the sum goes through memory. As one vector it stays in registers, and the
    sweeps take a third less time.
    """

    def write(context: Any, code: Any, signature: Any, values: Any) -> Any:
        def data(k: int) -> Any:
            return context.make_array(signature.args[k])(context, code, values[k]).data

        row, lane = ir.VectorType(ir.FloatType(), BLOCK), ir.IntType(32)
        rows, total = code.bitcast(data(0), row.as_pointer()), cgutils.alloca_once(code, row)
        code.store(row([0] * BLOCK), total)
        with cgutils.for_range(code, values[4], start=values[3]) as arc:
            origin, step = (code.load(code.gep(data(k), [arc.index])) for k in (1, 2))
            step = code.insert_element(row(None), step, lane(0))
            step = code.shuffle_vector(step, step, ir.VectorType(lane, BLOCK)([0] * BLOCK))
            there = code.load(code.gep(rows, [code.zext(origin, ir.IntType(64))]), align=4)
            flow = code.fmul(step, there, flags=["fast"])
            code.store(code.fadd(code.load(total), flow, flags=["fast"]), total)
        code.store(code.load(total), code.bitcast(data(5), row.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.void(mass, origins, steps, start, end, inflow), write
