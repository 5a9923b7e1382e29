"""How many sites a passenger gene has in each class, fitted to the cohort.

A gene's load is its size times its own relative rate. Each class's count is negative binomial
around the load times the class's rate, so every class is evidence of what to expect in the others.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from hotways.engine.selection.sites import MISSENSE, NONCODING, SILENT, TRUNCATED, Floats, Integers
from hotways.engine.selection.territory import SIZES, STEP, Territory, student

LOADS = np.exp(np.arange(-24, 30) * STEP)
# Where the fit starts, and what a cohort with few mutations keeps: the spread of log rates
# between genes, and each class's shape, which is lower where the class follows the load less.
_SPREAD = 0.35
_SHAPES = (60.0, 3.0, 30.0, 15.0)
_SPREAD_FACTORS = np.exp(np.arange(-1, 5) * 0.2)
_SHAPE_FACTORS = 2.0 ** np.arange(-5, 1)
_TINY = 1e-300


@dataclass(frozen=True)
class Passengers:
    """The fitted model, and each gene's terms in it as genes × `LOADS`."""

    rates: Floats  # of each class, in a gene of load 1
    shapes: tuple[float, ...]
    # The chance of the load and of the silent and noncoding counts, which selection leaves alone.
    neutral: Floats
    # The chance of each other count, given the load.
    missense: Floats
    truncating: Floats

    @property
    def expected(self) -> Floats:
        """Genes × classes: the sites that a passenger with such neutral counts would have."""
        return np.outer(self.neutral @ LOADS / (self.neutral.sum(axis=1) + _TINY), self.rates)


def fit_passengers(counts: Integers, territory: Territory, driver_share: float) -> Passengers:
    """Fit the spread, and then two shapes, by empirical Bayes with a penalty on straying."""
    rates = _rates(counts, territory)
    # One last row stands for all the genes without a mutation.
    weights = np.append(np.ones(len(counts)), territory.sequenced - len(counts))
    sizes = np.vstack([territory.chances, territory.unknown])
    tallies = [np.unique(np.append(column, 0), return_inverse=True) for column in counts.T]

    def table(kind: int, shape: float, drivers: float = 0) -> Floats:
        """Distinct counts × `LOADS`. Without room for the drivers, they would pass for spread."""
        values = tallies[kind][0]
        chances = np.exp(log_negative_binomial(values, rates[kind] * LOADS, shape))
        return chances + (kind >= MISSENSE) * drivers / (values[:, None] + 1.0) ** 1.2

    def term(kind: int, shape: float, drivers: float = 0) -> Floats:
        return table(kind, shape, drivers)[tallies[kind][1]]

    others = term(SILENT, _SHAPES[SILENT]) * term(MISSENSE, _SHAPES[MISSENSE], driver_share)
    coding = others * term(TRUNCATED, _SHAPES[TRUNCATED], driver_share)
    fits = [np.einsum("gl,gl->g", sizes @ _blur(_SPREAD * f), coding) for f in _SPREAD_FACTORS]
    fitness = np.log(np.array(fits) + _TINY) @ weights - 8 * np.log(_SPREAD_FACTORS) ** 2
    prior = sizes @ _blur(_SPREAD * _SPREAD_FACTORS[fitness.argmax()])

    others *= prior
    shapes = list(_SHAPES)
    for kind in NONCODING, TRUNCATED:
        tables = np.stack([table(kind, shapes[kind] * f, driver_share) for f in _SHAPE_FACTORS], 2)
        fitness = -2 * np.log(_SHAPE_FACTORS) ** 2
        for value, choices in enumerate(tables):
            genes = np.flatnonzero(tallies[kind][1] == value)
            fitness += weights[genes] @ np.log(others[genes] @ choices + _TINY)
        shapes[kind] *= float(_SHAPE_FACTORS[fitness.argmax()])

    prior *= term(SILENT, shapes[SILENT])
    prior *= term(NONCODING, shapes[NONCODING])
    missense, truncating = (term(kind, shapes[kind])[:-1] for kind in (MISSENSE, TRUNCATED))
    return Passengers(rates, tuple(shapes), prior[:-1], missense, truncating)


def log_negative_binomial(counts: Integers, means: ArrayLike, shape: float) -> Floats:
    """The log chance of each count, along the first axis, at each of the means."""
    ratio = np.asarray(means) / shape
    ways = [math.lgamma(n + shape) - math.lgamma(shape) - math.lgamma(n + 1) for n in counts]
    axes = (-1, *[1] * ratio.ndim)
    n = counts.reshape(axes)
    return np.reshape(ways, axes) + n * np.log(ratio) - (n + shape) * np.log1p(ratio)


def _rates(counts: Integers, territory: Territory) -> Floats:
    """Each class's sites in a mean gene, with a cap on what one driver can add."""
    sizes = territory.means
    # A panel's genes are longer than most, so its size is summed, and an exome's is known.
    total = territory.sequenced + (sizes.sum() - len(sizes) if territory.is_panel else 0)
    rates = counts.sum(axis=0) / total
    for _ in range(4):
        rates = np.minimum(counts, 5 * np.outer(sizes, rates) + 3).sum(axis=0) / total
    return np.maximum(rates, 1e-9)


def _blur(spread: float) -> Floats:
    """`SIZES` × `LOADS`: the chance of each load, given the size."""
    chances = student((np.log(LOADS) - SIZES[:, None] + spread**2 / 2) / spread, 40)
    return chances / chances.sum(axis=1, keepdims=True)
