"""The evidence that a gene is the target of recurrent amplification or deep deletion."""

import numpy as np
import pandas as pd
from scipy import sparse

from hotways.engine.data import Cohort
from hotways.engine.data.events import COPY_NUMBER, has_effect
from hotways.engine.selection.passengers import log_negative_binomial
from hotways.engine.selection.sites import Floats, codes

_SHARES = np.geomspace(0.01, 0.4, 20)  # of the patients, in which a target is selected


def copy_number_evidence(
    cohort: Cohort, log_odds: pd.Series, sequenced: int, prior: float
) -> pd.DataFrame:
    """By gene: the patients with each kind of event, and the `chance` that it is their target.

    `log_odds` is each gene's evidence from its point mutations, and `prior` a gene's without any.
    """
    events = cohort.events
    genes = events["gene"].cat.categories
    # Among the genes of one segment, the target is likelier to be one that is also mutated.
    favour = np.exp(log_odds.reindex(genes).fillna(prior).to_numpy().clip(prior, 0))
    panels = [panel for panel in cohort.panels if panel.copy_number]
    if panels and not any(panel.all_but for panel in panels):
        sequenced = len(frozenset().union(*(panel.genes for panel in panels)))
    table, spared = pd.DataFrame(index=genes), np.ones(len(genes))
    for effect in COPY_NUMBER:
        rows = has_effect(events, [effect])
        pairs = (codes(events["gene"])[rows], codes(events["patient"])[rows])
        shape = (len(genes), len(cohort.patients))
        altered = sparse.csr_array((np.ones(rows.sum(), bool), pairs), shape=shape).astype(np.int32)
        table[effect] = np.diff(altered.indptr)
        if altered.nnz:
            spared *= 1 - _targets(altered, favour, sequenced, prior)
    return table.assign(chance=1 - spared)[table.any(axis=1)]


def _targets(altered: sparse.csr_array, favour: Floats, sequenced: int, prior: float) -> Floats:
    """One event spans many genes, so the genes that change together share one target's chance."""
    counts = np.diff(altered.indptr)
    mean = counts.sum() / max(sequenced, np.count_nonzero(counts))
    values, value_of = np.unique(counts, return_inverse=True)
    selected = mean + _SHARES * altered.shape[1]
    as_target = np.logaddexp.reduce(log_negative_binomial(values, selected, 10), axis=1)
    by_chance = log_negative_binomial(values, mean, 1)
    log_factors = (as_target - np.log(len(_SHARES)) - by_chance)[value_of]
    chances = np.zeros(len(counts))
    left = np.flatnonzero((log_factors > 0) & (counts > max(mean, 1)))
    while len(left):
        peak = left[np.argmax(counts[left])]
        together = 2 * (altered[left] @ altered[[peak]].toarray()[0]) > counts[left]
        segment, left = left[together], left[~together]
        # Each of the segment's events that misses a gene counts against its being the target.
        weights = favour[segment] * np.exp(counts[segment] - counts[peak])
        chances[segment] = logistic(log_factors[peak] + prior) * weights / weights.sum()
    return chances


def logistic(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -log_odds))
