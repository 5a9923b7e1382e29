"""The time and memory that a run will take. The constants are fitted to the benchmarks."""

from hotways.engine.analysis import Estimate
from hotways.engine.data import Network
from hotways.engine.methods.hotnet.settings import HotNetSettings
from hotways.engine.methods.hotnet.shortlists import list_length

_USUAL_BETA = 0.4


def cost_of(
    network: Network,
    columns: int,
    positive: int,
    settings: HotNetSettings,
    threads: int,
    walked: bool,
) -> Estimate:
    """Of solving so many `columns` of P, unless it is `walked`, with so many `positive` scores."""
    genes, arcs, permutations = len(network.genes), network.adjacency.nnz, settings.permutations
    beta = settings.beta or _USUAL_BETA
    walking = walk_seconds(network, beta, columns)
    beta_seconds = 0 if settings.beta else 5000 * _column_seconds(network, beta)
    listed = list_length(network, columns)
    walk_bytes = columns * (4 * columns + 16 * listed)

    permutation_seconds, thread_bytes = 5e-4 + 5e-7 * positive, 1500 * genes
    if settings.null == "network" and permutations:
        permutation_seconds += 3 * walking + 2e-6 * len(network.tails)
        thread_bytes += walk_bytes + genes**2 // 8 + 60 * arcs
    shared = (not walked) * (beta_seconds + walking) + permutations * permutation_seconds

    curve_bytes = 4 * positive * (permutations + 1)
    peak = max(2 * curve_bytes, walk_bytes + threads * thread_bytes)
    return Estimate(0.9 + 5e-7 * arcs + shared / threads, 60_000_000 + 60 * arcs + peak)


def walk_seconds(network: Network, beta: float, columns: int) -> float:
    """On one thread."""
    return columns * _column_seconds(network, beta) + 8e-9 * columns**2


def _column_seconds(network: Network, beta: float) -> float:
    seconds = 1.7e-10 * (network.adjacency.nnz + 6 * len(network.genes)) / beta**0.5
    return 3 * seconds if network.directed else seconds  # No entry can be mirrored.
