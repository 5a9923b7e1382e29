"""All methods, at their defaults, on the pan-cancer data and on twelve cohorts.

    python -m benchmarks.cohorts.rivals [pan-cancer] [cohorts] [null]

prints the tables of docs/studies/rivals.md.
"""

import sys
from typing import Any

import numpy as np
import pandas as pd

import hotways
from benchmarks.cohorts.data import COHORTS, SHARED, census, drivers_of, maf_of
from benchmarks.cohorts.networks import NETWORKS
from hotways.engine.data import Network
from hotways.engine.runs.run import Run

PAPER = SHARED / "data" / "driveways"
MUTSIG = SHARED / "data" / "networks" / "netmix2_gene_scores.tsv"
_AT_OWN_SIZE = ["genes", "modules", "known_precision", "known_gain", "candidate_precision"]
_AT_OWN_SIZE += ["median_degree", "odmss", "mmr_overlap"]


def runs_on(network: Network, mutations: Any, scores: Any) -> dict[str, Run]:
    """The methods that need no p-values."""
    return {
        "Hierarchical HotNet": hotways.hotnet(network, scores),
        "DriveWays": hotways.driveways(network, mutations),
        "HotNet2": hotways.hotnet2(network, scores),
        "MEXCOwalk": hotways.mexcowalk(network, mutations),
        "MEMCover": hotways.memcover(network, mutations),
        "ClusterONE": hotways.clusterone(network),
        "MUFFINN, DNmax": hotways.muffinn(network, scores),
        "MUFFINN, DNsum": hotways.muffinn(network, scores, neighbours="dnsum"),
    }


def pan_cancer() -> pd.DataFrame:
    """On IntAct. Methods that take scores have MutSig's p-values, as in the HotNet paper."""
    network = hotways.read_network(PAPER / "intAct_PPI.txt")
    mutations = hotways.read_mutations(PAPER / "gene_patients_Pan-cancer.txt")
    scores = hotways.read_scores(MUTSIG, transform="neglog10")
    runs = runs_on(network, mutations, scores)
    runs["DriveWays, as published"] = hotways.driveways(
        network, mutations, as_published=True, total_size=1173, permutations=0
    )
    runs |= {"heinz": hotways.heinz(network, scores), "NetSig": hotways.netsig(network, scores)}
    given: dict[str, Any] = {"network": network, "scores": scores, "mutations": mutations}
    evaluation = hotways.evaluate(runs, known=census(), pathways=PAPER / "kegg6.2.txt", **given)
    table = evaluation.table.set_index("name")[_AT_OWN_SIZE]
    table["largest"] = evaluation.modules.groupby("name")["size"].max()
    for count in 100, 300:
        sized = evaluation.at(count).table.set_index("name")
        table[f"odmss at {count}"] = sized["odmss"]
        table[f"known of first {count}"] = [
            len(census() & set(first))
            if len(first := evaluation.ranking(name, count)) == count
            else None
            for name in table.index
        ]
    return table


def cohorts() -> pd.DataFrame:
    """On HINT+HI2012, against each cohort's own drivers. Scores are the selection scores."""
    network, rows = _hint(), []
    for cohort in COHORTS:
        mutations, drivers = hotways.read_mutations(maf_of(cohort)), drivers_of(cohort)
        scores = hotways.read_scores(mutations)
        runs = runs_on(network, mutations, scores)
        own = scores.to_series().sort_index()
        top = own[own.index.isin(network.genes)].sort_values(ascending=False, kind="stable")
        found = {name: (run.gene_sets.genes, run.ranked_genes) for name, run in runs.items()}
        found["Score alone, 0.5 or more"] = tuple(top.index[top >= 0.5]), list(top.index)
        for name, (genes, ranking) in found.items():
            hits = len(drivers.intersection(genes))
            rows.append(
                {
                    "cohort": cohort,
                    "method": name,
                    "genes": len(genes),
                    "precision": hits / len(genes) if genes else np.nan,
                    "recall": hits / len(drivers),
                    "f1": 2 * hits / (len(genes) + len(drivers)),
                    "drivers in first 20": len(drivers.intersection(ranking[:20])),
                }
            )
        print(cohort, file=sys.stderr)
    by_method = pd.DataFrame(rows).drop(columns="cohort").groupby("method", sort=False)
    return by_method.mean().assign(genes=by_method["genes"].median())


def null(trials: int = 130) -> pd.DataFrame:
    """How often p is at most 0.05 on simulated scores that are unrelated to a real network."""
    whole = _hint()
    edges = whole.edges(among=np.random.default_rng(0).choice(whole.genes, 3000, replace=False))
    network = Network.from_edges(edges["gene_a"], edges["gene_b"]).largest_component()
    rows = []
    for seed in range(trials):
        random, count = np.random.default_rng(seed), len(network.genes)
        # One gene in twenty has a strong signal of its own.
        p = random.random(count) ** random.choice([1, 8], count, p=[0.95, 0.05])
        scores = pd.DataFrame({"gene": network.genes, "pvalue": p})
        walked = hotways.hotnet2(network, scores, seed=seed)
        ranked = hotways.netsig(network, scores, seed=seed)
        rows.append(
            {
                "HotNet2": (walked.summary.p_value or 1) <= 0.05,
                "NetSig, the run": (ranked.summary.p_value or 1) <= 0.05,
                "NetSig, single genes": (ranked.genes["p_value"] <= 0.05).mean(),
            }
        )
    return pd.DataFrame(rows).mean().to_frame(f"{trials} trials on {len(network.genes):,} genes")


def _hint() -> Network:
    edges, options = NETWORKS["HINT+HI2012"]
    return hotways.read_network(edges, **options)


if __name__ == "__main__":
    studies = {"pan-cancer": pan_cancer, "cohorts": cohorts, "null": null}
    for study in sys.argv[1:] or studies:
        print(studies[study]().round(3).to_string(), end="\n\n", flush=True)
