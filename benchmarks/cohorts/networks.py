"""The two real networks, each walked once for all the runs on it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.cohorts.data import SHARED
from hotways.engine.methods.hotnet.analysis import prepare_network
from hotways.engine.methods.hotnet.network_work import NetworkWork
from hotways.engine.workers import Workers

_HINT = SHARED / "data" / "hotnet" / "hint+hi2012"
NETWORKS: dict[str, tuple[str, dict[str, Any]]] = {
    "HINT+HI2012": (f"{_HINT}_edge_list", {"index": f"{_HINT}_index_gene"}),
    "NetMix2": (str(SHARED / "data" / "networks" / "netmix2_edge_list.tsv.gz"), {}),
}


def walked(name: str) -> NetworkWork:
    work = prepare_network(*NETWORKS[name])
    work.keeps_walk, beta = True, work.balanced_beta(Workers())
    assert beta is not None
    work.influence(beta, np.arange(len(work.network.genes)), Workers())
    return work


def each_network() -> Iterator[tuple[str, NetworkWork]]:
    return ((name, walked(name)) for name in NETWORKS)
