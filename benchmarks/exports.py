"""Exports, as whole commands: of a real run, and of simulated ones as large as runs get."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import hotways
from benchmarks import simulated
from benchmarks.measure import Bench, Cost, Row
from benchmarks.patients import clinical_table
from hotways.engine.runs.sets import SetsRun, SetsSummary

GENES = 19_000


def write_modules_run(folder: Path, network_file: Path, count: int) -> Path:
    """A run of overlapping modules, each a gene and two to six of its neighbours."""
    network, rng = hotways.read_network(network_file), np.random.default_rng(count)
    links, rows = network.neighbours, []
    for number, seed in enumerate(rng.choice(np.flatnonzero(network.degrees >= 6), count), 1):
        neighbours = links.indices[links.indptr[seed] : links.indptr[seed + 1]]
        members = [seed, *rng.choice(neighbours, rng.integers(2, 7), replace=False)]
        rows += [(number, gene) for gene in network.genes[members]]
    modules = pd.DataFrame(rows, columns=["module", "gene"])
    found = pd.Index(modules["gene"].unique())
    genes = pd.DataFrame({"gene": network.genes, "score": np.nan})
    genes["rank"] = found.get_indexer(genes["gene"]) + 1
    summary = SetsSummary(
        method="clusterone",
        name="Simulated modules",
        settings={},
        inputs={"network": network.provenance},
        modules=count,
        genes=len(found),
    )
    tables = {"modules": modules, "genes": genes, "network": network.edges()}
    return SetsRun(summary, tables).save(folder, overwrite=True)


def exports(bench: Bench) -> Iterator[Row]:
    def export(run: Path, suffix: str, *options: object) -> Cost:
        return bench.command("export", run, "--out", bench.scratch / f"export.{suffix}", *options)

    network = simulated.write_clustered_network(bench.scratch / "clustered.tsv", GENES, 250_000)
    modules = write_modules_run(bench.scratch / "modules", network, 2000)
    genes = simulated.gene_names(GENES)
    sets = simulated.write_gene_sets(bench.scratch / "sets.gmt", genes, 20_000, (5, 500))
    cost = export(modules, "xlsx", "--gene-sets", sets)
    job = "The xlsx of 2,000 modules with their enrichment in 20,000 gene sets (simulated)"
    yield Row(job, cost, 0.40, 0.20, 1.0)

    cohort = simulated.write_cohort(bench.scratch / "cohort.tsv", GENES, 10_000)
    clinical = bench.scratch / "clinical.csv"
    clinical_table([f"P{k}" for k in range(10_000)]).to_csv(clinical, index=False)
    modules = write_modules_run(bench.scratch / "modules", network, 100)
    cost = export(modules, "html", "--mutations", cohort, "--clinical", clinical)
    yield Row("The report of 100 modules in 10,000 patients, with survival (simulated)", cost)

    dense = bench.data / "networks/netmix2_edge_list.tsv.gz"
    cohort = bench.data / "cohorts/HNSC.maf.gz"
    bench.analysis("hotnet", "--network", dense, "--scores", cohort, repeats=1, out="hnsc")
    pathways = "--gene-sets", bench.data / "formats/ReactomePathways.gmt"
    yield Row("The figure of HNSC's findings, as PDF", export(bench.scratch / "hnsc", "pdf"))
    cost = export(bench.scratch / "hnsc", "html", *pathways)
    yield Row("Their report, with enrichment in Reactome", cost)

    scores = simulated.write_scores(bench.scratch / "clustered_scores.tsv", GENES)
    bench.analysis("hotnet", "--network", network, "--scores", scores, repeats=1, out="large")
    cost = export(bench.scratch / "large", "html")
    yield Row(f"The report of a hierarchy of {GENES:,} genes (simulated)", cost)
