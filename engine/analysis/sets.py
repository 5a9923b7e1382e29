"""All that a method which only returns gene sets needs, besides its own `find`."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from hotways.engine.analysis import Analysis, Estimate, log
from hotways.engine.data import Mutations, Network, Provenance, Scores
from hotways.engine.errors import InputError
from hotways.engine.readers import (
    match_mutations,
    match_scores,
    read_mutations,
    read_network,
    read_scores,
)
from hotways.engine.readers.matching import altered_in
from hotways.engine.runs.run import Run
from hotways.engine.runs.sets import SetsRun, SetsSummary
from hotways.engine.settings import Compute, share_of
from hotways.engine.settings.gene_scores import GeneScoreOptions
from hotways.engine.settings.reading import (
    EdgeOptions,
    MutationOptions,
    NetworkOptions,
    ScoreOptions,
)
from hotways.engine.workers import Workers

# What follows a method's own settings in its options, by the inputs that it takes.
WITH_NETWORK = (NetworkOptions, EdgeOptions, Compute)
WITH_MUTATIONS = (NetworkOptions, EdgeOptions, MutationOptions, Compute)
WITH_SCORES = (
    NetworkOptions,
    EdgeOptions,
    ScoreOptions,
    MutationOptions,
    GeneScoreOptions,
    Compute,
)


@dataclass(frozen=True)
class Found:
    """Modules of the network's genes, the best first. The other fields are `SetsSummary`'s."""

    modules: Sequence[Sequence[str]]
    # Distinct genes from the surest down, if that is not simply their order in the modules.
    ranking: Sequence[str] | None = None
    p_value: float | None = None
    results: Mapping[str, float] = field(default_factory=dict)
    description: Sequence[str] = ()
    notes: Sequence[str] = ()
    is_list: bool = False
    # More columns for the run's `genes`, with a value for each gene of the network.
    columns: Mapping[str, np.ndarray] = field(default_factory=dict)
    # The further tables of a method that has a run of its own.
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)


class SetsAnalysis(Analysis[SetsRun]):
    """Reads the `network`, and the `scores` or `mutations` that its method declares."""

    network: Network
    scores: Scores
    mutations: Mutations

    def __init__(self, network: Any, *evidence: Any, **options: Any) -> None:
        super().__init__(**options)
        with self.timed("reading"):
            self.network = read_network(network, **self._share(NetworkOptions, EdgeOptions))
            self._inputs = {"network": self.network.provenance}
            self._strength = pd.Series(np.nan, self.network.genes)
            for wanted, source in zip(self.METHOD.inputs[1:], evidence, strict=True):
                read = self._read_scores if wanted.kind == "scores" else self._read_mutations
                self._inputs[wanted.role] = read(source)

    @classmethod
    def from_run(cls, run: Run, **changes: Any) -> Self:
        """The method on the inputs that any run holds, of whatever method."""
        held, read = run.held_inputs, run.summary.inputs
        inputs = []
        for role, kind, _ in cls.METHOD.inputs:
            if kind not in held:
                raise InputError(f"{cls.METHOD.title} needs {kind}, and this run holds none.")
            # Scores that were taken from a cohort go by its name.
            origin = read.get(role) or read.get("mutations" if kind == "scores" else role)
            inputs.append(replace(held[kind], provenance=origin) if origin else held[kind])
        if run.method is cls.METHOD:
            changes = share_of(run.summary.settings, cls.METHOD.options[0]) | changes
        return cls(*inputs, **changes)

    @abstractmethod
    def find(self, workers: Workers) -> Found: ...

    @property
    def inputs(self) -> dict[str, Provenance]:
        return self._inputs

    def estimate(self) -> Estimate:
        """Starting, reading and saving. A method that does much more adds its own share."""
        edges = len(self.network.tails)
        return Estimate(0.7 + self.timings["reading"] + 5e-7 * edges, 3 * 10**8 + 250 * edges)

    @property
    def gene_scores(self) -> NDArray[np.float64]:
        """Each network gene's score, or its share of the patients; NaN where it has none."""
        return self._strength.to_numpy()

    @property
    def altered(self) -> sparse.csr_array:
        """The mutations, with a row for each gene of the network."""
        return altered_in(self.network, self.mutations)

    def named(self, modules: Iterable[Iterable[int]]) -> list[list[str]]:
        """Modules of positions in the network, as modules of genes."""
        return [self.network.genes[list(module)].tolist() for module in modules]

    def _share(self, *groups: Any) -> dict[str, Any]:
        return share_of(self.options, *groups)

    def _scores_from(self, source: Any) -> Scores:
        return read_scores(source, **self._share(ScoreOptions, MutationOptions, GeneScoreOptions))

    def _read_scores(self, source: Any) -> Provenance:
        self.scores = match_scores(self._scores_from(source), self.network)
        self._strength[self.scores.genes] = self.scores.values
        return self.scores.provenance

    def _read_mutations(self, source: Any) -> Provenance:
        read = read_mutations(source, **self._share(MutationOptions))
        cohort = self.mutations = match_mutations(read, self.network)
        self._strength[cohort.genes] = cohort.patient_counts / len(cohort.patients)
        return cohort.provenance

    def _run(self, workers: Workers) -> SetsRun:
        with self.timed("modules"):
            found = self.find(workers)
        rows = [(number, gene) for number, genes in enumerate(found.modules, 1) for gene in genes]
        modules = pd.DataFrame(rows, columns=["module", "gene"]).astype(SetsRun.TABLES["modules"])
        ranking = modules["gene"].unique() if found.ranking is None else found.ranking
        genes = self._strength.rename_axis("gene").rename("score").reset_index()
        genes["rank"] = pd.Index(ranking).get_indexer(genes["gene"]) + 1
        for note in found.notes:
            log.info("%s", note)
        fields = self.summary_fields()
        fields["settings"]["directed"] = self.network.directed  # A DiGraph needs no option.
        summary = SetsSummary(
            **fields,
            method=self.METHOD.name,
            modules=len(found.modules),
            genes=modules["gene"].nunique(),
            p_value=found.p_value,
            results=dict(found.results),
            description=list(found.description),
            notes=list(found.notes),
            is_list=found.is_list,
        )
        tables = {
            "modules": modules,
            "genes": genes.assign(**found.columns),
            "network": self.network.edges(),
        }
        return cast(type[SetsRun], self.METHOD.run)(summary, {**tables, **found.tables})


def confidences(network: Network) -> sparse.csr_array:
    """The weights without their directions, as shares of the largest if that is above 1."""
    weights = network.adjacency.maximum(network.adjacency.T).tocsr()
    return weights / max(weights.data.max(), 1)
