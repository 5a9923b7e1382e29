"""A finished DriveWays analysis: its modules, and all that is needed to draw them or run again."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
import pandas as pd
from scipy import sparse

from hotways.engine.data import GeneSets, Mutations, Provenance
from hotways.engine.errors import InputError
from hotways.engine.methods.driveways import wording
from hotways.engine.methods.driveways.checks import check_modules, check_run
from hotways.engine.methods.driveways.excess import excess_coverage
from hotways.engine.methods.driveways.families import (
    FAMILY_COLUMNS,
    LISTS,
    families_of,
    family_numbers,
    joined,
)
from hotways.engine.methods.driveways.settings import DriveWaysSettings
from hotways.engine.methods.driveways.summary import DriveWaysSummary
from hotways.engine.runs.run import Columns, Control, Resized, Run, Summary

if TYPE_CHECKING:
    import networkx as nx

    from hotways.engine.methods.driveways.regrowth import Regrowth


_FORMAT_1: dict[str, Columns] = {
    "modules": {
        "module": int,
        "gene": str,
        "seed": str,
        "covered": int,
        "cov": float,
        "mex": float,
        "ms": float,
    },
    "genes": {"gene": str, "patients": int, "modules": int, "stability": float},
    "search": {
        "t": float,
        "d": float,
        "modules": int,
        "total_size": int,
        "genes": int,
        "odmss": float,
    },
    "alterations": {"gene": str, "patients": str},
    "network": {"gene_a": str, "gene_b": str},
}
_JUDGED = {"excess": float, "exclusivity_p": float, "network_p": float, "family": int}


class DriveWaysRun(Run):
    """`families` of `modules`, their `genes`, and the `search` over t and d, as DataFrames.

    So are the `passengers` that were left out, and the controls' `shuffles`.
    """

    summary: DriveWaysSummary
    SUMMARY = DriveWaysSummary
    FOUND = "modules"
    PRIVATE = ("alterations",)
    TABLES: ClassVar[Mapping[str, Columns]] = {
        **_FORMAT_1,
        "modules": {**_FORMAT_1["modules"], **_JUDGED},
        "families": FAMILY_COLUMNS,
        "evidence": {"gene": str, "patients": int, "log10_bayes_factor": float, "role": str},
        "shuffles": {"control": str, "score": float, "score_at_own_setting": float},
    }

    @classmethod
    def completed(cls, summary: Summary, tables: Mapping[str, pd.DataFrame]) -> Self:
        """The run, with what follows from its modules: their excess coverage and families.

        The controls' p-values are blank, and their table empty, unless they are given.
        """
        assert isinstance(summary, DriveWaysSummary)
        empty = {name: pd.DataFrame(columns=[*of]).astype(of) for name, of in cls.TABLES.items()}
        run = cls(summary, empty | dict(tables))
        modules, patients = run.modules, run.genes.set_index("gene")["patients"]
        counts, sizes = (
            run.members["gene"].map(patients).to_numpy(float),
            modules["size"].to_numpy(),
        )
        derived = {
            "excess": excess_coverage(
                counts, sizes, modules["covered"].to_numpy(), summary.patients
            ),
            "family": family_numbers(modules["genes"].tolist(), modules["ms"].tolist()),
        }
        members = run.members.assign(**{k: np.repeat(v, sizes) for k, v in derived.items()})
        members = members.reindex(columns=[*cls.TABLES["modules"]])
        run = cls(summary, run.tables | {"modules": members})
        families = run.families.assign(
            **{name: run.families[name].map(joined) for name in LISTS}
        ).astype(FAMILY_COLUMNS)
        counted_too = summary.model_copy(update={"families": len(families)})
        return cls(counted_too, run.tables | {"families": families})

    @classmethod
    def stored_tables(cls, summary: Summary) -> Mapping[str, Columns]:
        return _FORMAT_1 if summary.format == 1 else cls.TABLES

    @classmethod
    def restored(cls, summary: Summary, tables: Mapping[str, pd.DataFrame]) -> Self:
        if summary.format > 1:
            return cls(summary, tables)
        check_modules(cls(summary, tables))
        return cls.completed(summary, tables)

    @property
    def settings(self) -> DriveWaysSettings:
        """The settings as they were asked for; the summary has the t and d that were chosen."""
        return DriveWaysSettings.pick(self.summary.settings)

    @property
    def members(self) -> pd.DataFrame:
        """A row for each gene of each module, the seed first, as in modules.tsv."""
        return self.tables["modules"]

    @cached_property
    def modules(self) -> pd.DataFrame:
        """A row for each module, in order of acceptance, with a tuple of its `genes`."""
        table = self.members.drop_duplicates("module", ignore_index=True).drop(columns="gene")
        table.insert(2, "size", np.array([len(genes) for genes in self.gene_sets.members], int))
        return table.assign(genes=pd.Series(self.gene_sets.members, dtype=object))

    @cached_property
    def families(self) -> pd.DataFrame:
        """A row for each family, with tuples of its `core`, `interchangeable` genes and `modules`.

        Its `ms` is that of its `best_module`, and each p the least among its modules.
        """
        return families_of(self.modules, self.genes.set_index("gene")["patients"])

    @property
    def evidence(self) -> pd.DataFrame:
        """Each altered gene's evidence of selection and its `role`. Empty if none was judged."""
        return self.tables["evidence"]

    @property
    def passengers(self) -> pd.DataFrame:
        """The rows of `evidence` for the genes that were left out, from the most altered."""
        return self.evidence[self.evidence["role"] == "passenger"]

    @property
    def shuffles(self) -> pd.DataFrame:
        """Each control's best `score` in each shuffle, to compare with the summary's."""
        return self.tables["shuffles"]

    @property
    def genes(self) -> pd.DataFrame:
        """The genes that were found, in order, and then those that only resamples found."""
        return self.tables["genes"]

    @property
    def search(self) -> pd.DataFrame:
        """A row for each setting of t and d that was tried."""
        return self.tables["search"]

    @cached_property
    def mutations(self) -> Mutations:
        """The alterations of the network's genes, passengers too. Patients count from 1."""
        table, cohort = self.tables["alterations"], self.summary.patients
        rows = [np.array(numbers.split(), np.int32) - 1 for numbers in table["patients"]]
        altered = sparse.csr_array(
            (
                np.ones(sum(map(len, rows)), bool),
                np.concatenate(rows),
                np.cumsum([0, *map(len, rows)]),
            ),
            shape=(len(rows), cohort),
        )
        altered.check_format()
        altered.sum_duplicates()
        return Mutations(
            table["gene"].to_numpy(object),
            np.arange(1, cohort + 1).astype(str).astype(object),
            altered,
            self.summary.inputs.get("mutations", Provenance()),
        )

    def module_genes(self, module: int) -> tuple[str, ...]:
        """The genes of the module with this number, its seed first."""
        if not 1 <= module <= len(self.gene_sets):
            raise InputError(f"There is no module {module}: the run has {len(self.gene_sets):,}.")
        return self.gene_sets.members[module - 1]

    def oncoprint(self, genes: int | Iterable[str]) -> pd.DataFrame:
        """Whether each gene of a module, or of a list, is altered in each patient who has any.

        Genes run from the most altered, and patients are sorted gene by gene into a staircase.
        """
        names = self.module_genes(int(genes)) if isinstance(genes, int | np.integer) else genes
        index = pd.Index(sorted(set(names)), name="gene", dtype=object)
        rows = pd.Index(self.mutations.genes).get_indexer(index)
        altered = self.mutations.altered[rows].toarray() & (rows >= 0)[:, None]
        by_count = np.argsort(-altered.sum(axis=1), kind="stable")
        altered = altered[by_count]
        patients = np.flatnonzero(altered.any(axis=0))
        patients = patients[np.lexsort([patients, *~altered[::-1, patients]])]
        columns = pd.Index(patients + 1, name="patient")
        return pd.DataFrame(altered[:, patients], index[by_count], columns)

    @cached_property
    def gene_sets(self) -> GeneSets:
        modules: dict[str, list[str]] = {}
        for module, gene in zip(self.members["module"], self.members["gene"], strict=True):
            modules.setdefault(f"Module {module}", []).append(gene)
        members = tuple(map(tuple, modules.values()))
        return GeneSets(tuple(modules), members, Provenance(self.summary.name))

    @property
    def ranked_genes(self) -> list[str]:
        return list(self.gene_sets.genes)

    @property
    def background(self) -> list[str]:
        # A gene that no patient has altered never raises MS, but can link an exact module.
        exact = self.summary.stopped == "exact"
        return (self.network.genes if exact else self.tables["alterations"]["gene"]).tolist()

    def to_networkx(self) -> "nx.Graph":
        import networkx as nx

        graph = nx.Graph()
        numbers = self.members.groupby("gene")["module"].agg(lambda own: " ".join(map(str, own)))
        seeds = set(self.members["seed"])
        for row in self.genes[self.genes["modules"] > 0].itertuples():
            graph.add_node(
                row.gene, patients=row.patients, modules=numbers[row.gene], seed=row.gene in seeds
            )
            if not np.isnan(row.stability):
                graph.nodes[row.gene]["stability"] = row.stability
        graph.add_edges_from(self.network.edges(graph).itertuples(index=False))
        return graph

    def paragraph(self) -> list[str]:
        return wording.paragraph(self)

    def details(self) -> list[str]:
        return wording.family_lines(self)

    @property
    def held_inputs(self) -> dict[str, Any]:
        from hotways.engine.selection import frequencies

        scores = frequencies(self.mutations)
        return {"network": self.network, "scores": scores, "mutations": self.mutations}

    def with_genes(self, count: int) -> Resized:
        if self.summary.stopped == "exact":
            return super().with_genes(count)
        return self._in_order.with_genes(count)

    def control(self, seed: int) -> Control | None:
        if self.summary.stopped == "exact":
            return None
        shuffled = self._regrowth(seed)
        modules = shuffled.modules(self.settings.total_size)
        return Control("seeds in random order", modules, shuffled.with_genes)

    @cached_property
    def _in_order(self) -> "Regrowth":
        return self._regrowth(None)

    def _regrowth(self, shuffle: int | None) -> "Regrowth":
        from hotways.engine.methods.driveways.regrowth import Regrowth

        return Regrowth(self, shuffle)

    def check(self) -> None:
        check_run(self)

    def _preview(self) -> pd.DataFrame:
        return self.tables["families"]
