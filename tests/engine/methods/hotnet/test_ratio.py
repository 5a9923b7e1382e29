import numpy as np
import pandas as pd
import pytest

import hotways
from hotways.engine.methods.hotnet.ratio import compare
from tests.engine.methods.hotnet import naive
from tests.engine.methods.hotnet.networks import heavy_tailed, random_scores


def random_curves(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(2, 42), rng.integers(2, 60)
    steps = rng.integers(0, 8, shape) if seed % 2 else rng.lognormal(0, 1, shape)
    return -np.sort(-steps.astype(np.float32), axis=1), int(rng.integers(1, 12))


@pytest.mark.parametrize("seed", range(30))
def test_agrees_with_the_definition(seed):
    curves, min_size = random_curves(seed)
    found = compare(curves, min_size, curves[0, :0])
    peaks, levels = naive.peak_ratios(curves, min_size)

    np.testing.assert_array_equal([found.peak, *found.null_peaks], peaks)
    assert found.peak_level == (levels[0] if peaks[0] else 0)
    sizes = (curves[:, :, None] >= found.levels).sum(axis=1)
    np.testing.assert_array_equal(found.sizes["observed"], sizes[0])
    np.testing.assert_allclose(found.sizes["expected"], sizes[1:].mean(axis=0))
    for name, share in ("null_q025", 0.025), ("null_q975", 0.975):
        np.testing.assert_array_equal(
            found.sizes[name], np.quantile(sizes[1:], share, 0, method="nearest")
        )


@pytest.fixture(scope="module")
def inputs():
    network = heavy_tailed(300, 800, 3)
    return network, pd.Series(random_scores("spread", len(network.genes), 3), network.genes)


def test_the_chosen_cut_has_the_least_adjusted_p(inputs):
    run = hotways.hotnet(*inputs, permutations=99, test="ratio")
    peaks = run.tables["permutations"]["peak_ratio"]
    assert run.summary.p_value == (1 + (peaks >= run.summary.ratio).sum()) / 100
    assert run.summary.p_value == run.sizes["p_value"].min()
    assert run.clusters()["cluster_p"].iloc[0] == run.summary.p_value
    assert run.sizes.loc[run.sizes["observed"] < 10, "p_value"].isna().all()


def test_a_cut_between_rows_is_within_a_fifth_of_a_percent(inputs):
    run = hotways.hotnet(*inputs, permutations=60)
    for delta in np.geomspace(run.sizes["delta"].min() / 2, run.sizes["delta"].max() * 2, 9):
        exact = hotways.hotnet(*inputs, permutations=60, delta=delta).summary
        assert exact.test == run.summary.test
        assert run.cut(delta).largest_cluster == exact.largest_cluster
        assert run.cut(delta).ratio == pytest.approx(exact.ratio, rel=0.002)


@pytest.mark.parametrize("test", ["envelope", "ratio"])
def test_equal_scores_are_not_significant(inputs, test):
    run = hotways.hotnet(inputs[0], pd.Series(2.0, inputs[0].genes), permutations=20, test=test)
    assert (run.summary.p_value, run.summary.ratio, len(run.findings)) == (1, 1, 0)


@pytest.mark.parametrize(
    ("options", "p_value", "why"),
    [({"permutations": 0}, None, "no permutations"), ({"min_size": 999}, 1, "999 or more")],
)
def test_no_cut_is_an_ordinary_result(inputs, options, p_value, why, tmp_path):
    run = hotways.load(hotways.hotnet(*inputs, **{"permutations": 9} | options).save(tmp_path))
    assert (run.summary.p_value, run.summary.delta) == (p_value, None)
    assert why in run.summary.notes[-1]
    assert len((tmp_path / "clusters.tsv").read_text().splitlines()) == 1
    assert len(run.hierarchy) == len(inputs[0].genes) - 1


def test_p_is_1_at_a_given_cut_too_where_no_cluster_is_large_enough(inputs):
    run = hotways.hotnet(*inputs, permutations=9, min_size=999, delta=0.01)
    assert (run.summary.p_value, run.summary.delta) == (1, 0.01)
    assert len(run.clusters())
