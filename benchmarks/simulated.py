"""Seeded, simulated inputs of any size."""

from pathlib import Path

import numpy as np
import pandas as pd


def gene_names(count: int) -> np.ndarray:
    return np.array([f"SIM{k}" for k in np.random.default_rng(count).permutation(count)], object)


def write_network(path: Path, genes: int, edges: int, weighted: bool = False) -> Path:
    """Connected, heavy-tailed, with just so many genes and edges, which point either way."""
    rng = np.random.default_rng(edges)
    pull = (np.arange(genes) + 20.0) ** -0.75
    later = np.arange(1, genes)
    pairs = (rng.random(genes - 1) ** 2 * later).astype(np.int64) * genes + later  # a spanning tree
    while len(pairs) < edges:
        a, b = np.sort(rng.choice(genes, (2, edges), p=pull / pull.sum()), axis=0)
        pairs = pd.unique(np.concatenate([pairs, (a * genes + b)[a != b]]))[:edges]
    ends = gene_names(genes)[rng.permuted(np.stack(np.divmod(pairs, genes)), axis=0)]
    table = pd.DataFrame({"source": ends[0], "target": ends[1]})
    if weighted:
        table["weight"] = rng.uniform(0.15, 1, edges).round(3)
    table.to_csv(path, sep="\t", index=False)
    return path


def write_clustered_network(path: Path, genes: int, edges: int) -> Path:
    """As complexes make real networks: four edges in five lie within a group of 5 to 100 genes."""
    rng = np.random.default_rng(edges)
    sizes = np.exp(rng.uniform(np.log(5), np.log(100), genes)).astype(int)
    group = np.repeat(np.arange(genes), sizes)[:genes]
    first, size = np.searchsorted(group, group), np.bincount(group)[group]
    pull = rng.lognormal(0, 0.8, genes)
    later = np.arange(1, genes)
    pairs = (rng.random(genes - 1) * later).astype(np.int64) * genes + later  # a spanning tree
    while len(pairs) < edges:
        a, far = rng.choice(genes, (2, edges), p=pull / pull.sum())
        near = first[a] + (rng.random(edges) * size[a]).astype(int)
        a, b = np.sort([a, np.where(rng.random(edges) < 0.8, near, far)], axis=0)
        pairs = pd.unique(np.concatenate([pairs, (a * genes + b)[a != b]]))[:edges]
    return _write_edges(path, genes, *np.divmod(pairs, genes))


def write_star(path: Path, genes: int) -> Path:
    return _write_edges(path, genes, np.zeros(genes - 1, int), np.arange(1, genes))


def write_grid(path: Path, side: int) -> Path:
    cells = np.arange(side * side).reshape(side, side)
    tails, heads = (
        np.concatenate([cells[part].ravel(), cells.T[part].ravel()])
        for part in (slice(-1), slice(1, None))
    )
    return _write_edges(path, side * side, tails, heads)


def _write_edges(path: Path, genes: int, tails: np.ndarray, heads: np.ndarray) -> Path:
    names = gene_names(genes)
    table = pd.DataFrame({"source": names[tails], "target": names[heads]})
    table.to_csv(path, sep="\t", index=False)
    return path


def write_scores(path: Path, genes: int, scored: int | None = None, tied: bool = False) -> Path:
    rng = np.random.default_rng(genes)
    names = rng.permutation(gene_names(genes))[:scored]
    values = rng.integers(1, 3, len(names)) if tied else rng.lognormal(0, 1, len(names)).round(4)
    pd.DataFrame({"gene": names, "score": values}).to_csv(path, sep="\t", index=False)
    return path


def write_cohort(path: Path, genes: int, patients: int, each: int = 60) -> Path:
    """Patients with about `each` altered genes, of which a few genes are altered often."""
    rng = np.random.default_rng(patients)
    rate = (np.arange(genes) + 1.0) ** -0.5
    altered = rng.choice(rng.permutation(gene_names(genes)), patients * each, p=rate / rate.sum())
    samples = pd.Series(rng.integers(0, patients, len(altered))).map("P{}".format)
    pd.DataFrame({"sample": samples, "gene": altered}).to_csv(path, sep="\t", index=False)
    return path


def write_gene_sets(path: Path, genes: np.ndarray, count: int, sizes: tuple[int, int]) -> Path:
    rng = np.random.default_rng(count)
    lengths = np.exp(rng.uniform(np.log(sizes[0]), np.log(sizes[1]), count)).astype(int)
    sets = ("\t".join(rng.choice(genes, length, replace=False)) for length in lengths)
    path.write_text("".join(f"set {k}\tsimulated\t{line}\n" for k, line in enumerate(sets)))
    return path
