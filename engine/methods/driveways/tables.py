"""A run's tables, from what the kernels found. `names` are the network's genes."""

from itertools import chain, pairwise

import numpy as np
import pandas as pd
from scipy import sparse

from hotways.engine.methods.driveways.controls import Controls
from hotways.engine.methods.driveways.excess import excess_coverage
from hotways.engine.methods.driveways.kernels import Cohort
from hotways.engine.methods.driveways.scoring import Modules, module_scores
from hotways.engine.methods.driveways.settings import CONTROLS


def members_table(
    names: np.ndarray, cohort: Cohort, modules: Modules, controls: Controls | None, seeded: bool
) -> pd.DataFrame:
    """The rows of modules.tsv. If the modules are `seeded`, each one's first gene is its seed."""
    seeds = [names[genes[0]] if seeded else "" for genes in modules.members]
    table = pd.DataFrame(
        {
            "module": np.arange(1, len(seeds) + 1),
            "gene": pd.Series([names[list(genes)] for genes in modules.members], dtype=object),
            "seed": seeds,
            "covered": modules.covered,
            "cov": modules.covered / cohort.patients,
            "mex": modules.covered / modules.alterations,
            "ms": module_scores(modules.covered, modules.alterations, cohort.patients),
        }
    )
    if controls:
        counts = cohort.counts[[*chain.from_iterable(modules.members)]]
        sizes = table["gene"].map(len).to_numpy(int)
        scores = excess_coverage(counts, sizes, modules.covered, cohort.patients)
        for control in CONTROLS:
            table[f"{control}_p"] = controls.adjusted_p(control, scores)
    return table.explode("gene", ignore_index=True).astype({"gene": str, "seed": str})


def genes_table(
    names: np.ndarray, cohort: Cohort, modules: Modules, stability: np.ndarray
) -> pd.DataFrame:
    """The rows of genes.tsv: the modules' genes, and then those that only resamples found."""
    found = np.fromiter(chain.from_iterable(modules.members), int)
    by_stability = np.argsort(-stability, kind="stable")[: np.count_nonzero(stability > 0)]
    table = pd.DataFrame(
        {
            "gene": names,
            "patients": cohort.counts,
            "modules": np.bincount(found, minlength=len(names)),
            "stability": stability,
        }
    )
    return table.iloc[pd.unique(np.concatenate([found, by_stability]))].reset_index(drop=True)


def alterations_table(names: np.ndarray, altered: sparse.csr_array) -> pd.DataFrame:
    """The rows of alterations.tsv: each altered gene, with its patients' numbers."""
    numbers = np.arange(1, altered.shape[1] + 1).astype(str).astype(object)[altered.indices]
    rows = [" ".join(numbers[start:end]) for start, end in pairwise(altered.indptr.tolist())]
    table = pd.DataFrame({"gene": names, "patients": rows})
    return table[np.diff(altered.indptr) > 0].reset_index(drop=True)


def anonymous(altered: sparse.csr_array) -> sparse.csr_array:
    """Order the patients by a hash of their alterations.

    Their numbers then say nothing of their ids, and resamples do not depend on the ids either.
    """
    salt = np.random.default_rng(0).integers(2**63, size=altered.shape[0], dtype=np.uint64)
    return altered[:, np.argsort(salt @ altered, kind="stable")].sorted_indices()
