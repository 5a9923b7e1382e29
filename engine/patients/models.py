"""The regression models: Cox's, and a logistic one that allows for mutation burden.

They are fitted here because a table needs hundreds of fits and a slider needs them at once, and
statsmodels takes some fifty times as long over each. The tests hold both to its results.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

Floats = NDArray[np.float64]
# The log-likelihood, its gradient and the information, at some coefficients.
Likelihood = Callable[[Floats], tuple[float, Floats, Floats]]
Z_95 = float(special.ndtri(0.975))
# With fewer events or carriers than this, burden gets a straight line and not a curve.
_ENOUGH_FOR_A_CURVE = 20
# With less left after burden, a tested column says nothing of its own.
_LEAST_VARIANCE = 1e-6


class Ratio(NamedTuple):
    """A hazard ratio, with Wald's 95% interval and p."""

    value: float = np.nan
    low: float = np.nan
    high: float = np.nan
    p_value: float = np.nan


def burden_terms(burdens: NDArray[np.int64], outcomes: int) -> Floats:
    """A natural cubic spline of each column's logarithm, with knots at Harrell's quantiles.

    A straight line would leave some of burden's effect to any large set, which follows burden.
    """
    terms = []
    for logged in np.log1p(burdens.T):
        terms.append(logged)
        knots = np.unique(np.quantile(logged, [0.05, 0.35, 0.65, 0.95]))
        if outcomes >= _ENOUGH_FOR_A_CURVE and len(knots) > 2:
            cubes = np.maximum(logged - knots[:, None], 0) ** 3
            slopes = (cubes[:-1] - cubes[-1]) / (knots[-1] - knots[:-1, None])
            terms += list(slopes[:-1] - slopes[-1])
    return np.column_stack(terms)


def hazard_ratio(time: Floats, event: NDArray, altered: NDArray, covariates: Floats) -> Ratio:
    """Cox's model with Efron's handling of ties. Empty where the data do not bound the ratio."""
    others = _basis(covariates)
    own = altered - altered.mean()
    if np.abs(own - others @ (others.T @ own) / len(own)).max() < 1e-6:
        return Ratio()
    design = np.column_stack([own, others])
    coefficients, information = _maximum(_cox(time, event, design), design.shape[1])
    estimate, error = coefficients[0], np.sqrt(np.linalg.pinv(information, 1e-14)[0, 0])
    if not 0 < error < 30 or abs(estimate) > 15:
        return Ratio()
    value, low, high = np.exp(estimate + Z_95 * error * np.array([0, -1, 1]))
    return Ratio(value, low, high, 2 * special.ndtr(-abs(estimate / error)))


class AllowingForBurden:
    """Each patient's chance to be altered by burden alone, against which the rest is tested."""

    def __init__(self, altered: NDArray[np.bool_], burdens: NDArray[np.int64]) -> None:
        fewer = int(min(altered.sum(), (~altered).sum()))
        design = np.column_stack([np.ones(len(altered)), _basis(burden_terms(burdens, fewer))])

        def likelihood(coefficients: Floats) -> tuple[float, Floats, Floats]:
            odds = design @ coefficients
            chance = special.expit(odds)
            information = design.T @ (design * (chance * (1 - chance))[:, None])
            value = odds @ altered - np.logaddexp(0, odds).sum()
            return value, design.T @ (altered - chance), information

        chance = special.expit(design @ _maximum(likelihood, design.shape[1])[0])
        self._residuals, self._spread = altered - chance, np.sqrt(chance * (1 - chance))[:, None]
        # Orthonormal columns that span what burden already explains.
        directions, sizes, _ = np.linalg.svd(design * self._spread, full_matrices=False)
        self._explained = directions[:, sizes > sizes[0] * len(design) * np.finfo(float).eps]

    def p_value(self, tested: Floats) -> float:
        """Rao's score test of adding these columns to the model."""
        weighted = tested * self._spread
        left = weighted - self._explained @ (self._explained.T @ weighted)
        variances, directions = np.linalg.eigh(left.T @ left)
        free = variances > _LEAST_VARIANCE
        scores = (directions.T @ (tested.T @ self._residuals))[free]
        if not free.any():
            return np.nan
        return float(special.chdtrc(free.sum(), (scores**2 / variances[free]).sum()))

    def p_value_of_each(self, rows: sparse.csr_array) -> Floats:
        """The same test for each boolean row by itself."""
        explained = rows @ (self._explained * self._spread)
        variances = rows @ self._spread[:, 0] ** 2 - (explained**2).sum(axis=1)
        variances[variances <= _LEAST_VARIANCE] = np.nan
        return special.chdtrc(1, (rows @ self._residuals) ** 2 / variances)


def _basis(columns: Floats) -> Floats:
    """Centred, uncorrelated columns that span the same, without any constant or repeated one."""
    varied = columns[:, np.ptp(columns, axis=0) > 0]
    scaled = (varied - varied.mean(axis=0)) / varied.std(axis=0)
    directions, sizes, _ = np.linalg.svd(scaled, full_matrices=False)
    return directions[:, sizes > 1e-7] * np.sqrt(len(columns))


def _cox(time: Floats, event: NDArray[np.bool_], design: Floats) -> Likelihood:
    # From the last time back, and events last among ties, so each risk set is a running sum.
    order = np.lexsort((event, -time))
    time, design, dead = time[order], design[order], np.flatnonzero(event[order])
    _, first, tie, size = np.unique(
        -time[dead], return_index=True, return_inverse=True, return_counts=True
    )
    # Efron: the kth of d tied events sees the risk set less k / d of those d.
    gone = (np.arange(len(dead)) - first[tie]) / size[tie]
    last = dead[first + size - 1][tie]
    terms = np.column_stack([np.ones(len(time)), design])

    def likelihood(coefficients: Floats) -> tuple[float, Floats, Floats]:
        log_risk = design @ coefficients
        log_risk = np.maximum(log_risk - log_risk.max(), -600)
        risk = np.exp(log_risk)
        weighted = terms * risk[:, None]
        tied = np.add.reduceat(weighted[dead], first)[tie]
        sums = weighted.cumsum(axis=0)[last] - gone[:, None] * tied
        total, means = sums[:, 0], sums[:, 1:] / sums[:, :1]
        exposure = np.bincount(last, 1 / total, len(time))[::-1].cumsum()[::-1]
        exposure[dead] -= np.add.reduceat(gone / total, first)[tie]
        information = design.T @ (design * (risk * exposure)[:, None]) - means.T @ means
        gradient = design[dead].sum(axis=0) - means.sum(axis=0)
        return (log_risk[dead] - np.log(total)).sum(), gradient, information

    return likelihood


def _maximum(likelihood: Likelihood, size: int) -> tuple[Floats, Floats]:
    """Newton's method, which halves a step that overshoots. Returns the information there too."""
    coefficients = np.zeros(size)
    value, gradient, information = likelihood(coefficients)
    for _ in range(60):
        step = np.linalg.lstsq(information, gradient)[0]
        if step @ gradient < 1e-12:
            break
        while (tried := likelihood(coefficients + step))[0] < value - 1e-9:
            step /= 2
        coefficients, (value, gradient, information) = coefficients + step, tried
    return coefficients, information
