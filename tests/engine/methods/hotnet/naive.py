"""Hierarchical HotNet as its definition reads, in float64, to check the fast one against."""

import itertools

import numpy as np
from scipy.optimize import brentq
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components


def walk(network, beta):
    arcs = network.adjacency.toarray()
    sums = arcs.sum(axis=0)
    steps = arcs / np.where(sums > 0, sums, 1)
    return beta * np.linalg.inv(np.eye(len(arcs)) - (1 - beta) * steps)


def beta_root(network):
    linked = network.adjacency.toarray() > 0
    others = ~linked & ~np.eye(len(linked), dtype=bool)

    def balance(beta):
        mass = walk(network, beta)
        return mass[linked].sum() - mass[others].sum()

    return brentq(balance, 0.01, 0.99, xtol=1e-4) if balance(0.01) * balance(0.99) < 0 else None


def components(similarity, delta):
    return connected_components(similarity >= delta, connection="strong")[1]


def meeting_heights(similarity):
    """The highest δ at which each two genes are in one strong component, or 0."""
    heights = np.zeros(similarity.shape)
    for delta in np.unique(similarity[similarity > 0]):
        labels = components(similarity, delta)
        heights[labels[:, None] == labels] = delta
    np.fill_diagonal(heights, 0)
    return heights


def meeting_heights_by_closure(similarity):
    """The same from all widest paths, which is quick enough for some hundred genes."""
    widest = similarity.copy()
    for k in range(len(widest)):
        widest = np.maximum(widest, np.minimum(widest[:, [k]], widest[[k], :]))
    heights = np.minimum(widest, widest.T)
    np.fill_diagonal(heights, 0)
    return heights


def largest_cluster_curve(heights):
    """Entry s is the highest δ with a cluster of more than s genes."""
    with_itself = heights + np.diag(np.full(len(heights), np.inf))
    return (-np.sort(-with_itself, axis=1)).max(axis=0)


def peak_ratios(curves, min_size):
    """Each curve's Y, and the largest δ at which it is reached."""
    deltas = np.unique(curves[curves > 0])[::-1]
    sizes = (curves[:, :, None] >= deltas).sum(axis=1)
    others = (sizes.sum(axis=0) - sizes).astype(float)
    ratios = np.where(sizes >= min_size, sizes * (len(curves) - 1) / others, 0)
    return ratios.max(axis=1), deltas[ratios.argmax(axis=1)]


def best_bins(degrees, least):
    """The least sum of ranges, and the most bins with it, over every split."""
    distinct, best = np.unique(degrees), (np.ptp(degrees), -1)
    for opens in itertools.product([0, 1], repeat=len(distinct) - 1):
        labels = np.cumsum([0, *opens])[np.searchsorted(distinct, degrees)]
        bins = [degrees[labels == label] for label in range(labels.max() + 1)]
        if min(map(len, bins)) >= least:
            best = min(best, (sum(map(np.ptp, bins)), -len(bins)))
    return best[0], -best[1]


def envelope_peaks(curves, min_size):
    """Each curve's highest z, where every curve reaches every size and none tie."""
    first = max(min_size, 2)
    curves = curves[:, : max(50, curves.shape[1] // 2)]
    logs = np.log(curves[:, first - 1 :].astype(float))
    median, high = np.quantile(logs, [0.5, 0.9], axis=0)
    tail = np.minimum(np.quantile(logs, 0.99, axis=0), np.sort(logs, axis=0)[-4])
    spread = np.maximum(high - median, (tail - median) / 3)
    for size in range(51, curves.shape[1] + 1):
        spread[size - first] = max(spread[size - first], spread[50 - first])
    return ((logs - median) / spread).max(axis=1)


def largest_component(arcs):
    return np.bincount(connected_components(csr_array(arcs), connection="strong")[1]).max()
