from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import hotways
from hotways.engine import cache
from hotways.engine.methods.hotnet import network_work
from hotways.engine.methods.hotnet.analysis import HotNetAnalysis

ARRAYS = [np.arange(100_003, dtype=np.float32), np.arange(6).reshape(2, 3), np.zeros((0, 4))]


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    """Ask for ARRAYS, check them, and say whether they had to be computed."""
    monkeypatch.setenv("HOTWAYS_CACHE_DIR", str(tmp_path))

    def computed(key="key"):
        calls = []
        found = cache.remembered(key, f"label {key}", lambda: calls.append(1) or ARRAYS)
        for got, wanted in zip(found, ARRAYS, strict=True):
            np.testing.assert_array_equal(got, wanted, strict=True)
        return bool(calls)

    return computed


def test_arrays_are_computed_once_and_can_be_seen_and_cleared(fetch, cli):
    assert [fetch(), fetch(), fetch("other")] == [True, False, True]
    assert cache.folder().stat().st_mode & 0o777 == 0o700
    assert "label other" in cli("cache").out
    assert "label" not in cli("cache", "--clear").out
    assert fetch()


@pytest.mark.parametrize("pattern", ["**/*.val", "cache.db"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda old: old[:999] + b"\x07" + old[1000:],
        lambda old: old[:500],
        lambda _: b"",
        lambda _: b"x" * 999,
    ],
)
def test_damage_changes_nothing_and_heals(fetch, pattern, damage):
    fetch()
    (file,) = cache.folder().glob(pattern)
    file.write_bytes(damage(file.read_bytes()))
    fetch(), fetch()
    assert not fetch()


def test_the_oldest_entry_makes_room(fetch, monkeypatch):
    monkeypatch.setenv("HOTWAYS_CACHE_GB", "0.001")
    for key in "abc":
        fetch(key)
    assert [label for label, _ in cache.contents()] == ["label b", "label c"]


@pytest.mark.parametrize(("name", "value"), [("GB", "0"), ("GB", "1e-6"), ("DIR", "/dev/null/x")])
def test_with_no_room_or_no_folder_all_is_computed(fetch, monkeypatch, name, value):
    monkeypatch.setenv(f"HOTWAYS_CACHE_{name}", value)
    assert fetch() and fetch()


def test_many_can_share_it(fetch):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(fetch, "abab" * 5))
    fetch("a")
    assert not fetch("a")


def test_a_stored_walk_gives_the_same_run_and_only_for_its_own_network(fetch, monkeypatch):
    monkeypatch.setattr(network_work, "_FEWEST_GENES_STORED", 0)
    graph = nx.relabel_nodes(nx.barabasi_albert_graph(150, 2, seed=1), "G{}".format)
    scores = {gene: 1 + k % 7 for k, gene in enumerate(graph)}
    analysis = HotNetAnalysis(graph, scores, permutations=19)
    cold_estimate, cold = analysis.estimate(), analysis.run()
    assert HotNetAnalysis(graph, scores, permutations=19).estimate() < cold_estimate
    with monkeypatch.context() as patch:
        patch.delattr(network_work, "influence_among")
        patch.delattr(network_work, "balanced_beta")
        warm = hotways.hotnet(graph, scores, permutations=19)
    for name, table in cold.tables.items():
        pd.testing.assert_frame_equal(warm.tables[name], table, check_exact=True)
    graph.add_edge("G148", "G149")
    hotways.hotnet(graph, scores, permutations=19)
    assert len(cache.contents()) == 4
