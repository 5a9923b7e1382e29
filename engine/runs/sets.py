"""The run of any method that only returns gene sets."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

import pandas as pd

from hotways.engine.data import GeneSets, Provenance, Scores
from hotways.engine.provenance import counted, listed
from hotways.engine.runs.run import Columns, Resized, Run, Summary
from hotways.engine.runs.wording import input_name, preparation
from hotways.engine.significance import SIGNIFICANT, p_text

if TYPE_CHECKING:
    import networkx as nx


class SetsSummary(Summary):
    modules: int
    genes: int
    # None where the method has no test.
    p_value: float | None = None
    # What the method chose or measured, by name.
    results: dict[str, float] = {}  # noqa: RUF012
    # What it did with these settings, as sentences of a paper's methods.
    description: list[str] = []  # noqa: RUF012
    # Whether the method only ranks genes, so that its one module is the top of a list.
    is_list: bool = False

    @property
    def verdict(self) -> str:
        if not self.modules:
            return "No gene stands out." if self.is_list else "No module was found."
        found = f"{counted(self.modules, 'modules')} of {counted(self.genes, 'distinct genes')}"
        if self.is_list:
            found = f"A list of {counted(self.genes, 'genes')}"
        if self.p_value is None:
            return f"{found} (not tested)."
        found += f", p = {p_text(self.p_value)}."
        return found if self.p_value <= SIGNIFICANT else f"Not significant: {found}"


class SetsRun(Run):
    """`modules` has a row for each gene of each module, and `genes` those that it could return."""

    summary: SetsSummary
    SUMMARY = SetsSummary
    FOUND = "modules"
    TABLES: ClassVar[Mapping[str, Columns]] = {
        "modules": {"module": int, "gene": str},
        # `rank` counts from the gene that the method is surest of, and is 0 for the unranked.
        "genes": {"gene": str, "score": float, "rank": int},
        "network": {"gene_a": str, "gene_b": str},
    }

    @classmethod
    def restored(cls, summary: Summary, tables: Mapping[str, pd.DataFrame]) -> Self:
        """A method's further columns of `genes` are numbers, but were read as text."""
        genes = tables["genes"]
        further = genes.drop(columns=list(cls.TABLES["genes"])).replace("", "nan").astype(float)
        return cls(summary, {**tables, "genes": genes.assign(**further)})

    @property
    def modules(self) -> pd.DataFrame:
        return self.tables["modules"]

    @property
    def genes(self) -> pd.DataFrame:
        return self.tables["genes"]

    @cached_property
    def gene_sets(self) -> GeneSets:
        return self._numbered(self.modules.groupby("module")["gene"].agg(tuple))

    @property
    def ranked_genes(self) -> list[str]:
        return self.genes.query("rank > 0").sort_values("rank")["gene"].tolist()

    @property
    def background(self) -> list[str]:
        return self.genes["gene"].tolist()

    @property
    def held_inputs(self) -> dict[str, Any]:
        scored = self.genes.dropna(subset="score")
        if not scored["score"].any():
            return super().held_inputs
        scores = Scores(scored["gene"].to_numpy(object), scored["score"].to_numpy(copy=True))
        return super().held_inputs | {"scores": scores}

    def with_genes(self, count: int) -> Resized:
        if not self.summary.is_list:
            return super().with_genes(count)
        return Resized(self._numbered([self.ranked_genes[:count]]))

    def details(self) -> list[str]:
        found = zip(self.gene_sets.names[:5], self.gene_sets.members, strict=False)
        return [f"{name}: {listed(genes, 12)}" for name, genes in found]

    def _numbered(self, modules: Iterable[Iterable[str]]) -> GeneSets:
        members = tuple(filter(None, map(tuple, modules)))
        names = tuple(f"Module {number}" for number in range(1, len(members) + 1))
        return GeneSets(names, members, Provenance(self.summary.name))

    def paragraph(self) -> list[str]:
        method, summary = self.method, self.summary
        cited = "; ".join(citation.short for citation in method.citations)
        files = " and ".join(input_name(summary, given.role) for given in method.inputs)
        return [
            f"{'Genes were ranked' if summary.is_list else 'Modules were found'} with "
            f"{method.title} ({cited}), as implemented in HotWays "
            f"{summary.version}, from {files}.",
            *(line for given in method.inputs[1:] for line in preparation(summary, given.role)),
            *summary.description,
            f"The result: {summary.verdict}",
        ]

    def to_networkx(self) -> "nx.Graph":
        numbers = self.modules.groupby("gene")["module"].agg(lambda own: " ".join(map(str, own)))
        found = self.genes.merge(numbers.rename("modules").reset_index())
        return self._graph(found.dropna(axis="columns"))

    def check(self) -> None:
        numbers = self.modules["module"].unique().tolist()
        if numbers != list(range(1, self.summary.modules + 1)):
            raise ValueError("modules.tsv does not count its modules from 1")
        if not (self.genes["gene"].is_unique and self.modules["gene"].isin(self.background).all()):
            raise ValueError("genes.tsv does not list each of the modules' genes once")
        if (self.network.positions(self.background) < 0).any():
            raise ValueError("a gene is not in network.tsv")
