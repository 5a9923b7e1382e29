"""Runs the whole method again on shuffled data, to ask whether its modules beat chance.

t and d are tuned on the real cohort, so the tests do not use them: they compare the real and the
shuffled data at one setting that is fixed in advance. That makes them exact.
"""

from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from hotways.engine.data import Network
from hotways.engine.methods.driveways.excess import excess_coverage
from hotways.engine.methods.driveways.growth import Setting, grow_flat
from hotways.engine.methods.driveways.kernels import Cohort
from hotways.engine.methods.driveways.passengers import Sieve, Sifted
from hotways.engine.methods.driveways.scoring import Counts, bits_of, laid_out, pack, ranked_seeds
from hotways.engine.methods.driveways.settings import (
    CONTROLS,
    TESTED_D,
    TESTED_T,
)
from hotways.engine.shuffles.bins import Bins, narrow_bins
from hotways.engine.shuffles.margins import MarginShuffles
from hotways.engine.workers import Workers

Scores = NDArray[np.float64]
_Settings = tuple[Setting, Setting]  # the fixed one, and the run's own
_CHUNK = 20


class Controls(NamedTuple):
    score: float  # the real cohort's best, at the fixed setting
    shuffles: pd.DataFrame  # as in shuffles.tsv

    def p(self, control: str) -> float:
        return float(self._p(control, "score", np.array([self.score]))[0])

    def summary_fields(self) -> dict[str, Any]:
        return {"score": self.score, **{f"{control}_p": self.p(control) for control in CONTROLS}}

    def adjusted_p(self, control: str, scores: Scores) -> Scores:
        """Modules against each shuffle's best at their own setting.

        None gets less than the run's p, which is what keeps a tuned t or d from flattering them.
        """
        return np.maximum(self._p(control, "score_at_own_setting", scores), self.p(control))

    def _p(self, control: str, column: str, scores: Scores) -> Scores:
        shuffled = np.sort(self.shuffles.loc[self.shuffles["control"] == control, column])
        return (1 + len(shuffled) - np.searchsorted(shuffled, scores)) / (1 + len(shuffled))


def run_controls(
    network: Network,
    sifted: Sifted,
    altered: sparse.csr_array,
    own: Setting,
    *,
    count: int,
    seed: int,
    workers: Workers,
) -> Controls:
    """`count` shuffles of each kind. `altered` has a row for each gene of `sifted.mutations`."""
    names, neighbours, evidence = sifted.mutations.genes, network.neighbours, sifted.evidence
    # A gene with no patient could never join a module, so the network is cut down to the others.
    genes = network.positions(names)
    among_altered = _among(neighbours, genes)
    taking_part = np.flatnonzero(sifted.taking_part)
    real = pack(_among(among_altered, taking_part), altered[taking_part])
    settings = own._replace(t=TESTED_T, d=TESTED_D), own
    like_burden = sifted.shuffled_patients == "like burden"
    patients = real, MarginShuffles.of(altered[taking_part], seed, like_burden), settings
    pool = np.arange(len(network.genes)) if sifted.shuffled_genes == "network" else genes
    places = _GeneControl(
        pack(among_altered, altered),
        among_altered if evidence is None else neighbours,
        _GeneShuffles.of(np.diff(neighbours.indptr), pool, genes, seed),
        None if evidence is None else Sieve.of(evidence.set_index("gene").loc[names]),
        settings,
    )
    chunks = [
        *workers.map("Shuffling patients", _with_patients_shuffled, patients, count, _CHUNK),
        *workers.map("Shuffling genes", _with_genes_shuffled, places, count, _CHUNK),
    ]
    at_fixed, at_own = np.vstack([scores for _, scores in chunks]).T
    shuffles = {
        "control": np.repeat(CONTROLS, count),
        "score": at_fixed,
        "score_at_own_setting": at_own,
    }
    return Controls(_best_scores(real, settings)[0], pd.DataFrame(shuffles))


class _GeneShuffles(NamedTuple):
    """Moves genes to the places of others of like degree. Shuffle k has its own generator."""

    pool: Counts  # sorted by bin
    bins: Bins
    moved: Counts  # as positions in the pool
    seed: int

    @classmethod
    def of(cls, degrees: np.ndarray, pool: Counts, genes: Counts, seed: int) -> Self:
        bins = narrow_bins(degrees[pool].astype(np.int64))
        by_bin = np.argsort(bins, kind="stable")
        moved = pd.Index(pool[by_bin]).get_indexer(pd.Index(genes))
        return cls(pool[by_bin], bins[by_bin], moved.astype(np.int64), seed)

    def draw(self, k: int) -> Counts:
        rng = np.random.default_rng([self.seed, 3, k])
        return self.pool[np.argsort(self.bins + rng.random(len(self.pool)) / 2)[self.moved]]


class _GeneControl(NamedTuple):
    cohort: Cohort  # of every altered gene, the passengers too
    # With a sieve, the whole network. Without, the altered genes swap places among themselves.
    neighbours: sparse.csr_array
    shuffles: _GeneShuffles
    sieve: Sieve | None
    settings: _Settings


def _with_patients_shuffled(job: tuple[Cohort, MarginShuffles, _Settings], chunk: range) -> Scores:
    cohort, shuffles, settings = job
    shuffled = (cohort._replace(bits=bits_of(shuffles.draw(k))) for k in chunk)
    return np.array([_best_scores(one, settings) for one in shuffled])


def _with_genes_shuffled(job: _GeneControl, chunk: range) -> Scores:
    """Which genes stay depends on their neighbours, so each shuffle is sifted afresh."""
    cohort, scores = job.cohort, []
    for k in chunk:
        places, neighbours = job.shuffles.draw(k), job.neighbours
        rows = np.argsort(places)
        if job.sieve:
            rows = rows[job.sieve.passes(neighbours, places)[rows]]
            neighbours = _among(neighbours, places[rows])
        moved = laid_out(neighbours, cohort.patients, cohort.bits, rows, cohort.counts[rows])
        scores.append(_best_scores(moved, job.settings))
    return np.array(scores)


def _best_scores(cohort: Cohort, settings: _Settings) -> list[float]:
    """The score of the best module at each setting, or 0 if none is higher."""
    seeds, best = ranked_seeds(cohort), {}
    for setting in set(settings):
        members, (sizes, covered, _) = grow_flat(cohort, setting, seeds)
        scores = excess_coverage(cohort.counts[members], sizes, covered, cohort.patients)
        best[setting] = scores.max(initial=0)
    return [best[setting] for setting in settings]


def _among(neighbours: sparse.csr_array, genes: Counts) -> sparse.csr_array:
    return neighbours[genes][:, genes]
