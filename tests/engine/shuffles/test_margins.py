from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy import sparse, stats

from hotways.engine.shuffles.margins import MarginShuffles


@pytest.mark.parametrize("shape", [(1, 1), (1, 7), (9, 1), (30, 41), (200, 12)])
@pytest.mark.parametrize("like_burden", [False, True])
def test_every_count_is_kept(shape, like_burden):
    rng = np.random.default_rng(0)
    altered = rng.random(shape) < np.outer(rng.random(shape[0]), rng.random(shape[1]))
    drawn = MarginShuffles.of(sparse.csr_array(altered), 0, like_burden).draw(3)
    assert drawn.toarray().sum() == drawn.nnz  # No patient has a gene twice.
    for axis in (0, 1):
        assert drawn.toarray().sum(axis).tolist() == altered.sum(axis).tolist()


def test_every_matrix_with_those_counts_is_equally_likely():
    altered = np.array([[1, 1, 1, 0, 0], [1, 0, 0, 1, 0], [0, 1, 0, 0, 1]], bool)
    every = (np.array(cells).reshape(3, 5) for cells in product([False, True], repeat=15))
    possible = {
        matrix.tobytes()
        for matrix in every
        if all((matrix.sum(axis) == altered.sum(axis)).all() for axis in (0, 1))
    }
    shuffles = MarginShuffles.of(sparse.csr_array(altered), seed=0)
    seen = Counter(shuffles.draw(k).toarray().tobytes() for k in range(1500))
    assert seen.keys() == possible
    assert stats.chisquare(list(seen.values())).pvalue > 0.01


def test_among_like_burdens_a_gene_keeps_its_own_relation_to_burden():
    rng = np.random.default_rng(0)
    altered = rng.random((400, 301)) < 0.05 * rng.lognormal(0, 0.7, 301)
    burdens = altered.sum(axis=0)
    altered[0] = burdens < np.quantile(burdens, 0.3)
    free, alike = (
        MarginShuffles.of(sparse.csr_array(altered), 0, like_burden).draw(0).toarray()
        for like_burden in (False, True)
    )
    assert burdens[free[0]].mean() > 2 * burdens[altered[0]].mean()
    assert burdens[alike[0]].mean() == pytest.approx(burdens[altered[0]].mean(), rel=0.05)
    assert (alike & altered).sum() < altered.sum() / 4  # And yet the others have moved.


def test_a_shuffle_depends_on_its_seed_and_number_alone():
    altered = sparse.csr_array(np.random.default_rng(0).random((20, 30)) < 0.3)
    before = altered.toarray()
    first, again, other = (MarginShuffles.of(altered, seed) for seed in (0, 0, 1))
    assert (first.draw(4) != first.draw(5)).nnz and (first.draw(5) != other.draw(5)).nnz
    assert not (first.draw(5) != again.draw(5)).nnz
    assert (altered.toarray() == before).all()
