"""DriveWays from end to end: a network and a cohort's mutations in, a run out."""

from functools import partial
from typing import Any, Self

import numpy as np

from hotways.engine import notes
from hotways.engine.analysis import Analysis, Estimate, log
from hotways.engine.data import Mutations, Network, Provenance
from hotways.engine.errors import InputError
from hotways.engine.methods.driveways import METHOD, wording
from hotways.engine.methods.driveways.controls import run_controls
from hotways.engine.methods.driveways.cost import cost_of
from hotways.engine.methods.driveways.exact import best_modules, connected_sets
from hotways.engine.methods.driveways.growth import grow_modules
from hotways.engine.methods.driveways.passengers import Sifted, sift
from hotways.engine.methods.driveways.run import DriveWaysRun
from hotways.engine.methods.driveways.scoring import (
    pack,
    ranked_seeds,
    without_rows,
)
from hotways.engine.methods.driveways.search import grid_of, search
from hotways.engine.methods.driveways.settings import READING, DriveWaysSettings
from hotways.engine.methods.driveways.stability import Bootstrap, stability
from hotways.engine.methods.driveways.summary import DriveWaysSummary
from hotways.engine.methods.driveways.tables import (
    alterations_table,
    anonymous,
    genes_table,
    members_table,
)
from hotways.engine.readers import read_mutations, read_network
from hotways.engine.readers.matching import altered_in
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
        seconds, memory = cost_of(
            self.network,
            self.sifted,
            searched=len(self._grid),
            permutations=self._permutations,
            resamples=self.settings.bootstrap,
            exact_sets=len(self._sets),
            threads=Workers(self.compute.threads).thread_count,
        )
        return Estimate(self.timings["reading"] + self.timings["passengers"] + seconds, memory)

    def _run(self, workers: Workers) -> DriveWaysRun:
        settings, neighbours, sifted = self.settings, self.network.neighbours, self.sifted
        with self.timed("search"):
            everything = anonymous(altered_in(self.network, self.mutations))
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

        names = self.network.genes
        members = members_table(names, cohort, modules, controls, seeded=not settings.exact)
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
            "genes": genes_table(names, cohort, modules, shares),
            "search": table,
            "alterations": alterations_table(names, everything),
            "network": self.network.edges(),
            **({} if sifted.evidence is None else {"evidence": sifted.evidence}),
            **({"shuffles": controls.shuffles} if controls else {}),
        }
        return DriveWaysRun.completed(summary, tables)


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
