"""The patient views: their speed, and their p-values on data in which there is nothing to find.

`python -m benchmarks.patients` prints the second. The timed rows belong to `python -m benchmarks`.
"""

import statistics
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import hotways
from benchmarks import simulated
from benchmarks.cohorts.data import FOLDER, SHARED, driver_free, maf_of, passenger_rates
from benchmarks.measure import Bench, Row
from hotways.engine.data import Cohort
from hotways.engine.patients.study import Study

# The logarithm of the hazard, from each patient's number of mutations.
HAZARDS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "log burden": lambda burden: np.log1p(burden),
    "burden": lambda burden: burden / burden.std(),
    "burden above its median": lambda burden: 1.2 * (burden > np.median(burden)),
}
# Selects genes, and waits until the frame that shows their OncoPrint has been painted.
_CLICK = """async (genes) => {
  const plot = document.querySelector("#patients-plot .js-plotly-plot"), start = performance.now();
  const drawn = new Promise((done) => plot.once("plotly_afterplot", done));
  hotways.explorer.pickGenes(genes);
  await drawn;
  await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
  return (performance.now() - start) / 1000;
}"""


def clinical_table(patients: Any, seed: int = 0, log_hazard: Any = 0) -> pd.DataFrame:
    """Simulated survival, five quantities, and five categories of two to six levels."""
    rng, count = np.random.default_rng(seed), len(patients)
    death = rng.exponential(1000 * np.exp(np.median(log_hazard) - log_hazard), count)
    end = rng.uniform(100, 3000, count)
    table = {
        "patient": patients,
        "OS.time": np.ceil(np.minimum(death, end)),
        "OS": 1 * (death < end),
    }
    table |= {f"measure {k}": rng.normal(60, 10, count).round(k % 2) for k in range(5)}
    table |= {f"kind {k}": rng.choice(list("abcdef"[:k]), count) for k in range(2, 7)}
    return pd.DataFrame(table)


def random_sets(cohort: Cohort, count: int, sizes: tuple[int, int], seed: int) -> dict[str, Any]:
    """Of genes in proportion to their patients, as a search would favour them."""
    rng, chances = np.random.default_rng(seed), cohort.patient_counts / cohort.altered.nnz
    drawn = (rng.choice(cohort.genes, size, False, chances) for size in rng.integers(*sizes, count))
    return {f"set {k}": list(genes) for k, genes in enumerate(drawn)}


def on_shuffled_columns(
    cohort: Cohort, clinical: pd.DataFrame, rounds: int, sets: int = 10, group: str | None = None
) -> pd.Series:
    """Every p of the default analyses, with the rows given to other patients. Ids come first."""
    found = []
    for seed in range(rounds):
        shuffled = clinical.sample(frac=1, random_state=seed)
        shuffled.iloc[:, 0] = clinical.iloc[:, 0].to_numpy()
        chosen = random_sets(cohort, sets, (3, 30), seed)
        found.append(_p_values(hotways.patients(chosen, cohort, clinical=shuffled, group=group)))
    return pd.concat(found)


def on_burden_alone(cohort: Cohort, form: str, rounds: int, sizes: tuple[int, int]) -> pd.Series:
    """The survival p-values of large sets, where only the number of mutations shortens life."""
    found = []
    for seed in range(rounds):
        table = clinical_table(cohort.patients, seed, HAZARDS[form](cohort.burden)).iloc[:, :3]
        sets = random_sets(cohort, 5, sizes, seed)
        found.append(_p_values(hotways.patients(sets, cohort, clinical=table)))
    return pd.concat(found)


def on_cohorts_without_drivers(rounds: int, patients: int = 300) -> pd.Series:
    """Validation's p-values for the genes that looked best, or were most mutated, in another."""
    found = []
    for seed in range(rounds):
        first, second = (driver_free(2 * seed + k, patients) for k in (0, 1))
        second["Tumor_Sample_Barcode"] += "-second"
        cohort = hotways.read_mutations(first)
        best = hotways.read_scores(cohort)
        rankings = (
            best.genes[np.argsort(-best.values)],
            cohort.genes[np.argsort(-cohort.patient_counts)],
        )
        chosen = [genes[:60][k::10] for genes in rankings for k in range(10)]
        sets = {f"set {k}": list(genes) for k, genes in enumerate(chosen)}
        study = hotways.patients(sets, cohort, against=second, shuffles=199, seed=seed)
        found.append(_p_values(study, ["validation"]))
    return pd.concat(found)


def in_halves(name: str, seed: int, network: Path) -> pd.DataFrame | None:
    """The findings in a random half of a cohort, validated in the other."""
    cohort: Any = hotways.read_mutations(maf_of(name))
    patients = np.random.default_rng(seed).permutation(cohort.patients)
    first, second = (cohort.of_patients(half) for half in np.array_split(patients, 2))
    run = hotways.hotnet(network, first)
    if not len(run.gene_sets):
        return None
    study = hotways.patients(run, first, against=second)
    return study.coverage[["set", "genes"]].merge(study.validation)


def _p_values(study: Study, tables: Any = None) -> pd.Series:
    parts = {
        f"{name}: {column}": values.dropna()
        for name in tables or study.tables
        for column, values in getattr(study, name).filter(like="p_value").items()
    }
    return pd.concat(parts).droplevel(1)


def significant_shares(p_values: pd.Series) -> pd.DataFrame:
    return (p_values <= 0.05).groupby(level=0, sort=False).agg(tests="size", share="mean")


def _write_inputs(bench: Bench, patients: int, burden: float) -> Mapping[str, Path]:
    maf, paths = driver_free(0, patients, burden), {}
    clinical = clinical_table(maf["Tumor_Sample_Barcode"].unique())
    for name, table in {"mutations": maf, "clinical": clinical}.items():
        paths[name] = bench.scratch / f"{name}_{patients}.tsv"
        table.to_csv(paths[name], sep="\t", index=False)
    return paths


def _long_genes(count: int) -> np.ndarray:
    genes = passenger_rates()
    return genes["gene"][(genes["length"] * genes["rate"]).nlargest(count).index].to_numpy()


def patient_tables(bench: Bench) -> Iterator[Row]:
    files = _write_inputs(bench, 1000, 60)
    sets = simulated.write_gene_sets(bench.scratch / "modules.gmt", _long_genes(500), 100, (4, 20))
    inputs = "--mutations", files["mutations"], "--clinical", files["clinical"]
    cost = bench.command("patients", sets, *inputs, "--out", bench.scratch / "study", "--overwrite")
    job = "Survival and associations: 100 modules, 1,000 patients, 10 columns (simulated)"
    yield Row(job, cost, 0.15, 0.08, 0.5)


def oncoprint(bench: Bench) -> Iterator[Row]:
    from benchmarks.browser import dashboard
    from benchmarks.targets import HINT
    from tests.browser import explorer, steps

    files, genes = _write_inputs(bench, 10_000, 60), _long_genes(150).tolist()
    bench.analysis(*bench.real_hotnet(HINT, "mutsig"), repeats=1, out="mutsig")
    with dashboard(bench) as (server, (page,)):
        explorer.open_explorer(
            page, server, server.add_run(bench.scratch / "mutsig"), "?tab=patients"
        )
        steps.upload(page, "Upload Cohort", files["mutations"])
        page.locator("#patients-caption", has_text="patients").wait_for(timeout=120_000)
        seconds = []
        for start in range(5):
            page.wait_for_timeout(1500)
            seconds.append(page.evaluate(_CLICK, genes[start::5]))
    job = "An OncoPrint of 30 genes and 10,000 patients (simulated), from click to picture"
    yield Row(job, must=1, aim=0.4, value=statistics.median(seconds), unit="s")


def main() -> None:
    def report(title: str, table: pd.DataFrame | None) -> None:
        text = "No finding." if table is None else table.to_string(float_format="{:.3g}".format)
        print(f"\n{title}\n{text}", flush=True)

    for name in "LGG", "KIRC", "HNSC":
        cohort: Any = hotways.read_mutations(maf_of(name), max_mutations=0)
        clinical = pd.read_csv(FOLDER / f"{name}.clinical.tsv", sep="\t").iloc[:, 1:]
        clinical = clinical.drop_duplicates("Tumor_Sample_Barcode_min")
        p_values = on_shuffled_columns(cohort, clinical, 100)
        grouped = on_shuffled_columns(cohort, clinical, 5, group="CDR_gender").filter(like="groups")
        report(
            f"{name}, shuffled clinical rows", significant_shares(pd.concat([p_values, grouped]))
        )
    for form in HAZARDS:
        p_values = on_burden_alone(cohort, form, 200, (20, 100))
        report(f"HNSC, survival simulated from {form}", significant_shares(p_values))
    report("Pairs of simulated cohorts", significant_shares(on_cohorts_without_drivers(25)))
    for seed in range(3):
        network = SHARED / "data/networks/netmix2_edge_list.tsv.gz"
        report(f"Halves of HNSC, seed {seed}", in_halves("HNSC", seed, network))


if __name__ == "__main__":
    main()
