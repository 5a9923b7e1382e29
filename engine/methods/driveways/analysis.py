"""DriveWays from end to end: a network and a cohort's mutations in, a run out."""

from functools import partial
from itertools import chain
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from hotways.engine import notes
from hotways.engine.analysis import Analysis, Estimate, log
from hotways.engine.data import Mutations, Network, Provenance
from hotways.engine.errors import InputError
from hotways.engine.methods.driveways import METHOD, wording
from hotways.engine.methods.driveways.controls import Controls, run_controls
from hotways.engine.methods.driveways.exact import best_modules, connected_sets
from hotways.engine.methods.driveways.excess import excess_coverage
from hotways.engine.methods.driveways.growth import grow_modules
from hotways.engine.methods.driveways.passengers import Sifted, sift
from hotways.engine.methods.driveways.run import DriveWaysRun, alterations_table
from hotways.engine.methods.driveways.scoring import (
    Modules,
    altered_in,
    module_scores,
    pack,
    ranked_seeds,
    without_rows,
)
from hotways.engine.methods.driveways.search import grid_of, search
from hotways.engine.methods.driveways.settings import CONTROLS, READING, DriveWaysSettings
from hotways.engine.methods.driveways.stability import Bootstrap, stability
from hotways.engine.methods.driveways.summary import DriveWaysSummary
from hotways.engine.readers import read_mutations, read_network
from hotways.engine.runs.run import Run
from hotways.engine.settings import Compute, refuse_unknown, share_of
from hotways.engine.settings.gene_scores import GeneLengthOptions
from hotways.engine.settings.reading import MutationOptions, NetworkOptions
from hotways.engine.workers import Workers


class DriveWaysAnalysis(Analysis[DriveWaysRun]):
    """Find overlapping, connected modules of genes whose alterations are frequent and exclusive.

    A MAF first loses the genes that look like passengers. Unless `t` and `d` are given, 369
    settings are tried, and the one with the highest total score (ODMSS) is kept. Two controls then
    run the method on shuffled patients and on shuffled genes, to say whether it beats chance.
    """

    METHOD = METHOD

    def __init__(self, network: Any, mutations: Any, **options: Any) -> None:
        super().__init__(**options)
        options = self.options
        self.settings = DriveWaysSettings.pick(options)
        with self.timed("reading"):
            self.network = _read_plain_network(network, share_of(options, NetworkOptions))
            cohort = read_mutations(
                mutations, **share_of(options, MutationOptions, GeneLengthOptions)
            )
        with self.timed("passengers"):
            self.sifted = sift(cohort, self.network, options)
        self.mutations = self.sifted.mutations
        _check_cohort(self.mutations, self.settings.exact)
        self._inputs = {"network": self.network.provenance, "mutations": self.mutations.provenance}
        self._grid = grid_of(self.settings)
        self._sets = (
            connected_sets(
                self.network.neighbours, self.settings.min_size, self.settings.total_size
            )
            if self.settings.exact
            else []
        )

    @classmethod
    def from_run(cls, run: Run, **changes: Any) -> Self:
        assert isinstance(run, DriveWaysRun)
        refuse_unknown(changes, DriveWaysSettings, Compute)
        if changes.keys() & {"t", "d"}:  # They apply only to grown modules.
            changes = {"exact": False} | changes
        analysis = cls(run.network, run.mutations, **run.settings.model_dump() | changes)
        # The inputs were read long ago: the record of them, and of how, is the run's.
        summary = run.summary
        evidence = None if summary.passengers is None else run.evidence
        analysis.sifted = Sifted(analysis.mutations, evidence, summary.shuffled_genes)
        analysis._inputs = dict(summary.inputs)
        analysis._groups += [group.pick(summary.settings) for group in READING]
        return analysis

    @property
    def inputs(self) -> dict[str, Provenance]:
        return self._inputs

    @property
    def _permutations(self) -> int:
        """The controls grow their modules, which would be no fair match for an exact solution."""
        return 0 if self.settings.exact else self.settings.permutations

    def estimate(self) -> Estimate:
        genes, edges = len(self.network.genes), len(self.network.tails)
        patients = len(self.mutations.patients)
        counts = self.mutations.patient_counts[self.sifted.taking_part]
        alterations = int(counts.sum())
        resamples, threads = self.settings.bootstrap, Workers(self.compute.threads).thread_count
        seeds = int(np.count_nonzero(100 * counts >= patients))
        # Where no gene is frequent, modules grow too large to fill δs, and every seed is tried.
        all_seeds = 3e-9 * seeds**2 * (1 - counts.max(initial=0) / patients) ** 4
        per_setting = 1e-3 + 1e-7 * patients + 1e-9 * edges + all_seeds
        per_cohort = 3e-8 * alterations + 2e-6 * len(self._sets)
        spread = per_setting * (len(self._grid) + resamples) + per_cohort * resamples
        spread += self._permutations * (1.5e-7 * alterations + 2e-6 * seeds)
        # Python's own share of a shuffle is not divided among threads.
        serial = 0.8 + 1e-6 * edges + 1e-3 * self._permutations
        copies = 1 + min(threads, resamples + self._permutations)
        cohort_bytes = (
            genes * patients // 8 + 30 * alterations + 100 * edges + 300 * len(self._sets)
        )
        return Estimate(serial + spread / threads, 10**8 + copies * cohort_bytes)

    def _run(self, workers: Workers) -> DriveWaysRun:
        settings, neighbours, sifted = self.settings, self.network.neighbours, self.sifted
        with self.timed("search"):
            everything = _anonymous(altered_in(self.network, self.mutations))
            left_out = self.network.positions(self.mutations.genes[~sifted.taking_part])
            altered = without_rows(everything, left_out)
            cohort = pack(neighbours, altered)
            seeds = ranked_seeds(cohort)
            best, table = search(cohort, seeds, self._grid, workers)
        find_modules = (
            partial(best_modules, sets=self._sets, total_size=settings.total_size)
            if settings.exact
            else partial(grow_modules, setting=best)
        )
        with self.timed("modules"):
            modules = find_modules(cohort)
        shares = np.full(len(self.network.genes), np.nan)
        if settings.bootstrap:
            with self.timed("stability"):
                bootstrap = Bootstrap(neighbours, altered, find_modules, settings.seed)
                shares = stability(bootstrap, settings.bootstrap, workers)
        controls = None
        if self._permutations:
            with self.timed("controls"):
                rows = everything[self.network.positions(self.mutations.genes)]
                controls = run_controls(
                    self.network,
                    sifted,
                    rows,
                    best,
                    count=self._permutations,
                    seed=settings.seed,
                    workers=workers,
                )

        members = self._members_table(modules, cohort.counts, controls)
        full = settings.total_size - len(members) < settings.min_size
        summary = DriveWaysSummary(
            **self.summary_fields(),
            **(controls.summary_fields() if controls else {}),
            t=None if settings.exact else best.t,
            d=None if settings.exact else best.d,
            odmss=members.drop_duplicates("module")["ms"].sum(),
            modules=len(modules.members),
            total_size=len(members),
            genes=members["gene"].nunique(),
            patients=cohort.patients,
            seeds=len(seeds),
            stopped="exact" if settings.exact else "full" if full else "seeds",
            passengers=None if sifted.evidence is None else len(left_out),
            shuffled_genes=sifted.shuffled_genes,
            shuffled_patients=sifted.shuffled_patients,
        )
        summary.notes.append(wording.why_it_stopped(summary, settings, table["odmss"].max()))
        log.info("%s", summary.notes[-1])
        tables = {
            "modules": members,
            "genes": self._genes_table(modules, cohort.counts, shares),
            "search": table,
            "alterations": alterations_table(self.network.genes, everything),
            "network": self.network.edges(),
            **({} if sifted.evidence is None else {"evidence": sifted.evidence}),
            **({"shuffles": controls.shuffles} if controls else {}),
        }
        return DriveWaysRun.completed(summary, tables)

    def _members_table(
        self, modules: Modules, counts: np.ndarray, controls: Controls | None
    ) -> pd.DataFrame:
        names, patients = self.network.genes, len(self.mutations.patients)
        seeds = ["" if self.settings.exact else names[genes[0]] for genes in modules.members]
        table = pd.DataFrame(
            {
                "module": np.arange(1, len(seeds) + 1),
                "gene": pd.Series([names[list(genes)] for genes in modules.members], dtype=object),
                "seed": seeds,
                "covered": modules.covered,
                "cov": modules.covered / patients,
                "mex": modules.covered / modules.alterations,
                "ms": module_scores(modules.covered, modules.alterations, patients),
            }
        )
        if controls:
            members, sizes = [*chain.from_iterable(modules.members)], table["gene"].map(len)
            scores = excess_coverage(
                counts[members], sizes.to_numpy(int), modules.covered, patients
            )
            for control in CONTROLS:
                table[f"{control}_p"] = controls.adjusted_p(control, scores)
        return table.explode("gene", ignore_index=True).astype({"gene": str, "seed": str})

    def _genes_table(
        self, modules: Modules, counts: np.ndarray, shares: np.ndarray
    ) -> pd.DataFrame:
        found = np.fromiter(chain.from_iterable(modules.members), int)
        by_stability = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares > 0)]
        table = pd.DataFrame(
            {
                "gene": self.network.genes,
                "patients": counts,
                "modules": np.bincount(found, minlength=len(counts)),
                "stability": shares,
            }
        )
        return table.iloc[pd.unique(np.concatenate([found, by_stability]))].reset_index(drop=True)


def _read_plain_network(source: Any, options: dict[str, Any]) -> Network:
    """A weight of 0 still means that there is no edge, but no other weight matters here."""
    try:
        network = read_network(source, **options)
    except InputError as error:
        if "no_weights" not in error.note.settings:
            raise
        network = read_network(source, no_weights=True, **options)
    if network.weights is None and not network.directed:
        return network
    provenance = network.provenance.adding("DriveWays uses neither weights nor directions.")
    return Network.from_codes(network.genes, network.tails, network.heads, provenance=provenance)


def _check_cohort(mutations: Mutations, exact: bool) -> None:
    patients, file = len(mutations.patients), mutations.provenance.name
    if patients < 2:
        raise InputError(
            "There is only one patient, so no alterations can be mutually exclusive.",
            "Give the mutations of a whole cohort.",
            file,
        )
    if 100 * (most := mutations.patient_counts.max()) < patients and not exact:
        raise InputError(
            f"No gene of the network is altered in 1% of the {patients:,} patients (the most is "
            f"{most:,}), so there is no seed to grow a module from.",
            notes.Note(
                "Check the file and its filters, or choose one cancer type with ",
                notes.Setting("samples"),
                ".",
            ),
            file,
        )


def _anonymous(altered: sparse.csr_array) -> sparse.csr_array:
    """Order the patients by a hash of their alterations.

    Their numbers then say nothing of their ids, and resamples do not depend on the ids either.
    """
    salt = np.random.default_rng(0).integers(2**63, size=altered.shape[0], dtype=np.uint64)
    return altered[:, np.argsort(salt @ altered, kind="stable")].sorted_indices()
