"""Plants modules in simulated scores on HINT+HI2012, and counts what Hierarchical HotNet finds.

    python -m benchmarks.planted                                  all of it, on one thread
    python -m benchmarks.planted --keep FOLDER --seconds 60       a part; repeat to go on

Every trial has a seed of its own, so the tables do not depend on how the work was divided.
docs/studies/accuracy.md explains the method.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from scipy import stats

import hotways
from benchmarks.cohorts.tables import markdown, significant
from hotways.engine.data import Network, Scores
from hotways.engine.methods.hotnet.analysis import prepare_network
from hotways.engine.methods.hotnet.curves import ScoredGenes, observed_hierarchy
from hotways.engine.methods.hotnet.envelope import envelope_of
from hotways.engine.methods.hotnet.hierarchy import HierarchyBuilder
from hotways.engine.methods.hotnet.influence import influence_among
from hotways.engine.methods.hotnet.network_work import NetworkWork
from hotways.engine.methods.hotnet.rewiring import attempts_needed, rewired
from hotways.engine.methods.hotnet.run import HotNetRun
from hotways.engine.methods.hotnet.settings import HotNetSettings
from hotways.engine.shuffles.bins import narrow_bins
from hotways.engine.workers import Workers

Rows = Iterator[dict[str, Any]]

BETA, SCORED, MODULES, MODULE_SIZE = 0.43, 1500, 3, 15
STRENGTHS = (0, 1, 2, 3, 4)
PERMUTATIONS, REWIRINGS = 99, 19
DEFAULT = "the defaults"
SHUFFLES: dict[str, dict[str, Any]] = {
    DEFAULT: {},
    "bins of 10, ratio test": {"bin_size": 10, "test": "ratio"},
    "as published": {"as_published": True},
    "scores null": {"null": "scores"},
}
NETWORK = "network null"
# Trials that draw their scores for the same genes, and so share one walk.
TRIALS_PER_WALK = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="the real data")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the finished trials")
    parser.add_argument("--seconds", type=float, default=np.inf, help="start no trial after this")
    given = parser.parse_args()
    if given.seconds < np.inf and not given.keep:
        parser.error("--seconds needs --keep, or the finished trials would be lost")
    stop, files = time.monotonic() + given.seconds, given.data / "hotnet" / "hint+hi2012"
    try:
        network = prepare_network(f"{files}_edge_list", {"index": f"{files}_index_gene"}).network
    except hotways.InputError as error:
        parser.error(f"{error} --data is the folder that holds hotnet/hint+hi2012_edge_list.")
    parts = {planted: 40, degree_alone: 5, null_shuffles: 10, null_network: 10}
    found: dict[str, list[dict[str, Any]]] = {part.__name__: [] for part in parts}
    with tempfile.TemporaryDirectory() as scratch:
        (folder := given.keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        for number, (part, count) in enumerate(parts.items()):
            for trial in range(count):
                file = folder / f"{given.seed}-{part.__name__}-{trial}.json"
                if not file.exists():
                    if time.monotonic() > stop:
                        parser.exit(3, f"Stopped before {file.stem}. Run it again to go on.\n")
                    rows = part(network, np.random.default_rng([given.seed, number, trial]))
                    file.with_suffix(".part").write_text(json.dumps(list(rows)))
                    file.with_suffix(".part").replace(file)
                found[part.__name__] += json.loads(file.read_text())
    print(report({name: pd.DataFrame(rows) for name, rows in found.items()}))


def planted(network: Network, random: np.random.Generator) -> Rows:
    """One placing of the modules and one draw of noise, at every strength and setting."""
    inside = plant(network, random)
    others = np.setdiff1d(np.arange(len(network.genes)), inside)
    genes = np.union1d(inside, random.choice(others, SCORED - len(inside), replace=False))
    noise, truth = random.normal(size=len(genes)), list(network.genes[inside])
    draws = [_minus_log_p(noise + strength * np.isin(genes, inside)) for strength in STRENGTHS]
    work = _sharing(network, genes)
    for strength, scores in zip(STRENGTHS, draws, strict=True):
        runs = {null: _run(work, genes, scores, random, **own) for null, own in SHUFFLES.items()}
        for null, run in runs.items():
            row = {"name": null, "strength": strength, "p": run.summary.p_value}
            found = set(run.gene_sets.genes)
            yield row | {"table": "nulls"}
            if run.summary.findings:
                yield row | {"table": "answers", "genes": len(found), "hits": len(found & {*truth})}
        if not runs[DEFAULT].summary.findings:
            continue
        evaluation = hotways.evaluate(
            {"Hierarchical HotNet": runs[DEFAULT]}, known=truth, genes=SCORED
        )
        for table, size in ("cut", len(runs[DEFAULT].gene_sets.genes)), ("planted", len(truth)):
            for row in evaluation.at(size).table.to_dict("records"):
                counts = {"genes": row["genes"], "hits": row["known_genes"]}
                yield {"table": table, "name": row["name"], "strength": strength} | counts


def degree_alone(network: Network, random: np.random.Generator) -> Rows:
    """Scores that are degree times noise: nothing is planted, so every finding is false."""
    genes = np.sort(random.choice(len(network.genes), SCORED, replace=False))
    draws = [network.degrees[genes] * _noise(genes, random) for _ in range(TRIALS_PER_WALK)]
    work, rewirings = _sharing(network, genes), network_tests(network, genes, draws, _seed(random))
    for scores, p in zip(draws, rewirings, strict=True):
        for null, own in SHUFFLES.items():
            yield {"name": null, "p": _run(work, genes, scores, random, **own).summary.p_value}
        yield {"name": NETWORK, "p": p}


def null_shuffles(network: Network, random: np.random.Generator) -> Rows:
    """Scores that are exchangeable within the default bins, and among all genes."""
    genes = np.sort(random.choice(len(network.genes), SCORED, replace=False))
    degrees, work = pd.Series(network.degrees[genes]), _sharing(network, genes)
    bins = narrow_bins(degrees.to_numpy())
    scales = {DEFAULT: degrees.groupby(bins).transform("mean").to_numpy(), "scores null": 1}
    for null, scale in list(scales.items()) * TRIALS_PER_WALK:
        run = _run(work, genes, scale * _noise(genes, random), random, **SHUFFLES[null])
        yield {"name": null, "p": run.summary.p_value}


def null_network(_: Network, random: np.random.Generator) -> Rows:
    """Small networks that are themselves random for their degrees, which their scores follow."""
    for _trial in range(TRIALS_PER_WALK):
        graph = nx.barabasi_albert_graph(120, 3, seed=_seed(random))
        # Not the engine's own rewiring, whose faults would then cancel out.
        nx.double_edge_swap(graph, 10 * graph.number_of_edges(), 10**6, seed=_seed(random))
        network = hotways.read_network(nx.relabel_nodes(graph, "G{}".format))
        genes = np.arange(len(network.genes))
        scores = network.degrees * _noise(genes, random)
        run = _run(NetworkWork(network), genes, scores, random, null="network", permutations=39)
        yield {"name": NETWORK, "p": run.summary.p_value}


def plant(network: Network, random: np.random.Generator) -> np.ndarray:
    """Disjoint connected modules, each grown by adding a random neighbour of a random member."""
    rows = network.neighbours
    taken: list[int] = []
    while len(taken) < MODULES * MODULE_SIZE:
        module = [int(random.integers(len(network.genes)))]
        while len(module) < MODULE_SIZE:
            member = random.choice(module)
            gene = int(random.choice(rows.indices[rows.indptr[member] : rows.indptr[member + 1]]))
            module += [gene] * (gene not in module)
        taken += module if set(taken).isdisjoint(module) else []
    return np.array(taken)


def network_tests(
    network: Network, genes: np.ndarray, draws: Sequence[np.ndarray], seed: int
) -> list[float]:
    """The p of the `network` null for each draw of positive scores.

    Rewiring and walking are nearly all its cost, so the draws share them.
    """
    workers, attempts = Workers(threads=1), attempts_needed(network)
    scored = [ScoredGenes.of(network, genes, scores) for scores in draws]
    curves = np.zeros((len(draws), 1 + REWIRINGS, len(genes)), np.float32)
    observed = influence_among(network, BETA, scored[0].positions, workers)
    curves[:, 0] = [observed_hierarchy(observed, one)[1] for one in scored]
    for k, own_seed in enumerate(np.random.SeedSequence(seed).spawn(REWIRINGS), 1):
        other = rewired(network, attempts, np.random.default_rng(own_seed))
        influence = influence_among(other, BETA, scored[0].positions, workers)
        builder = HierarchyBuilder(influence)
        for one, curve in zip(scored, curves[:, k], strict=True):
            builder.curve(one.gene_weights[influence.genes], curve)
    peaks = [envelope_of(own, HotNetSettings().least_tested).peaks for own in curves]
    return [float(np.mean(own >= own[0])) for own in peaks]


def report(found: dict[str, pd.DataFrame]) -> str:
    trials = dict(list(found["planted"].groupby("table")))
    truly_null = pd.concat([found["null_shuffles"], found["null_network"]])
    tables = {
        "Planted modules: runs with p ≤ 0.05": _by_strength(trials["nulls"], _significant),
        "Recall / precision (median genes) of the significant runs": _by_strength(
            trials["answers"], _recovered
        ),
        "The same, at the findings' number of genes": _by_strength(trials["cut"], _recovered),
        "The same, at the planted number of genes": _by_strength(trials["planted"], _recovered),
        "Scores that follow degree alone": _by_null(found["degree_alone"]),
        "Scores that are truly null": _by_null(truly_null),
    }
    return "\n\n".join(f"{title}\n\n{markdown(rows)}" for title, rows in tables.items())


def _by_strength(trials: pd.DataFrame, summary: Any) -> list[list[str]]:
    return [["", *(f"μ = {strength}" for strength in STRENGTHS)]] + [
        [str(name), *(summary(rows[rows["strength"] == own]) for own in STRENGTHS)]
        for name, rows in trials.groupby("name", sort=False)
    ]


def _by_null(trials: pd.DataFrame) -> list[list[str]]:
    rows = [[str(name), _significant(own)] for name, own in trials.groupby("name", sort=False)]
    return [["Settings", "Runs with p ≤ 0.05"], *rows]


def _significant(trials: pd.DataFrame) -> str:
    return significant(trials["p"])


def _recovered(trials: pd.DataFrame) -> str:
    if trials.empty:
        return "–"
    recall = trials["hits"].mean() / (MODULES * MODULE_SIZE)
    precision = (trials["hits"] / trials["genes"]).mean()
    return f"{recall:.2f} / {precision:.2f} ({trials['genes'].median():.0f})"


def _sharing(network: Network, genes: np.ndarray) -> NetworkWork:
    work = NetworkWork(network)
    work.keeps_walk = True
    work.influence(BETA, genes, Workers())
    return work


def _run(
    work: NetworkWork,
    genes: np.ndarray,
    values: np.ndarray,
    random: np.random.Generator,
    **settings: Any,
) -> HotNetRun:
    usual: Any = {"beta": BETA, "permutations": PERMUTATIONS, "seed": _seed(random), "threads": 1}
    return hotways.hotnet(work, Scores(work.network.genes[genes], values), **(usual | settings))


def _minus_log_p(z: np.ndarray) -> np.ndarray:
    return -stats.norm.logsf(z) / np.log(10)


def _noise(genes: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return random.lognormal(0, 0.5, len(genes))


def _seed(random: np.random.Generator) -> int:
    return int(random.integers(2**31))


if __name__ == "__main__":
    main()
