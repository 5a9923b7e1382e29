"""What every run has: a summary, some tables, and the network and gene sets that it found."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from html import escape
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self

import pandas as pd
from pydantic import BaseModel, ConfigDict, Field

from hotways.engine.data import GeneSets, Network, Provenance
from hotways.engine.notes import Sentence
from hotways.engine.registry import Method, method_named
from hotways.engine.runs import folder, stored_notes
from hotways.engine.runs.tsv import tsv_of

if TYPE_CHECKING:
    import networkx as nx
    from matplotlib.figure import Figure

FORMAT = 2
# A table's required columns, each with its type: str, int or float.
Columns = Mapping[str, type]


class Summary(BaseModel):
    """The part of summary.json that all methods share."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    format: Literal[1, 2] = 2
    method: str
    version: str = Field(default_factory=lambda: version("hotways"))
    created: datetime = Field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))
    name: str
    settings: dict[str, Any]
    inputs: dict[str, Provenance]
    timings: dict[str, float] = {}
    notes: list[Sentence] = []
    # Each table's number of rows, by which a file that was cut short is noticed.
    tables: dict[str, int] = {}

    @classmethod
    def upgraded(cls, content: dict[str, Any]) -> dict[str, Any]:
        """The content of format 1's summary.json, as this class holds it."""
        return content

    @property
    @abstractmethod
    def verdict(self) -> str:
        """The result in one sentence."""


class Resized(NamedTuple):
    """A result taken to some number of genes, for comparison with others."""

    sets: GeneSets
    # What was moved to reach that number, such as "δs = 800".
    setting: str | None = None
    # The genes from the surest down, if they are not those of the run.
    ranking: tuple[str, ...] | None = None


class Control(NamedTuple):
    """The method with the part that it claims matters taken away."""

    description: str
    sets: GeneSets
    with_genes: Callable[[int], Resized]


class Run(ABC):
    """A finished analysis. Each of its `tables` is saved as NAME.tsv."""

    SUMMARY: ClassVar[type[Summary]]
    # Columns that are not named here are read back as text.
    TABLES: ClassVar[Mapping[str, Columns]]
    # The table whose `gene` column holds the result, and the word for one of its sets.
    FOUND: ClassVar[str]
    NOUN: ClassVar[str] = "module"
    # The tables with rows about individuals, which only their owner may read.
    PRIVATE: ClassVar[tuple[str, ...]] = ()

    def __init__(self, summary: Summary, tables: Mapping[str, pd.DataFrame]) -> None:
        rows = {name: len(table) for name, table in tables.items()}
        self.summary = summary.model_copy(update={"tables": rows, "format": FORMAT})
        self.tables = dict(tables)

    @classmethod
    def stored_tables(cls, summary: Summary) -> Mapping[str, Columns]:
        """The tables in a folder of this summary's format."""
        return cls.TABLES

    @classmethod
    def restored(cls, summary: Summary, tables: Mapping[str, pd.DataFrame]) -> Self:
        """The run from its `stored_tables`. An earlier format gains here what it lacks."""
        return cls(summary, tables)

    @property
    def method(self) -> Method:
        return method_named(self.summary.method)

    @cached_property
    def network(self) -> Network:
        """The prepared network, from the table that `Network.edges` made."""
        edges = self.tables["network"]
        weights = edges["weight"].astype(float) if "weight" in edges else None
        directed = bool(self.summary.settings.get("directed"))
        return Network.from_edges(edges["gene_a"], edges["gene_b"], weights, directed)

    @property
    @abstractmethod
    def gene_sets(self) -> GeneSets:
        """The run's clusters or modules, the first-ranked first."""

    @property
    @abstractmethod
    def ranked_genes(self) -> list[str]:
        """Distinct genes, from the one that the method is surest of."""

    @property
    @abstractmethod
    def background(self) -> list[str]:
        """The genes that the analysis could have returned."""

    @abstractmethod
    def paragraph(self) -> list[str]:
        """The sentences of a paper's methods, from the run's real settings."""

    def details(self) -> list[str]:
        """Lines that the command prints under the verdict."""
        return []

    @property
    def held_inputs(self) -> dict[str, Any]:
        """Whichever of its `network`, `scores` and `mutations` the run holds, as checked inputs."""
        return {"network": self.network}

    def with_genes(self, count: int) -> Resized:
        """The result at the first point where it has `count` distinct genes, or at its end."""
        return Resized(leading(self.gene_sets, count))

    def control(self, seed: int) -> Control | None:
        return None

    def plot(self, figure: str | None = None, **options: Any) -> "Figure":
        """Any paper figure of the run, as a matplotlib figure. The options are `export`'s."""
        # The engine does not draw, and loads nothing that does until a figure is asked for.
        return resolve_name("hotways.dashboard.export.api:plot")(self, figure, **options)

    @abstractmethod
    def to_networkx(self) -> "nx.Graph":
        """The genes that were found, with their attributes, and the edges between them."""

    @abstractmethod
    def check(self) -> None:
        """Raise ValueError, with the reason, if tables read from a folder do not fit together."""

    def save(self, path: str | os.PathLike[str], overwrite: bool = False) -> Path:
        """Write the run to a new or empty folder, or over another run with `overwrite`."""
        destination = Path(path).expanduser()
        with folder.writing(destination, overwrite) as draft:
            for name, table in self.tables.items():
                file = draft / f"{name}.tsv"
                if name in self.PRIVATE:
                    file.touch(0o600)
                file.write_bytes(tsv_of(table))
            summary = stored_notes.dumps(self.summary)
            (draft / folder.SUMMARY).write_text(summary, encoding="utf-8")
        return destination

    def to_record(self) -> dict[str, Any]:
        """The summary, the verdict and the gene sets as plain data, which `--json` prints."""
        sets = dict(zip(self.gene_sets.names, map(list, self.gene_sets.members), strict=True))
        return self.summary.model_dump(mode="json") | {
            "verdict": self.summary.verdict,
            "gene_sets": sets,
        }

    def _graph(self, genes: pd.DataFrame) -> "nx.Graph":
        """The network among the genes of this table, whose other columns become attributes."""
        import networkx as nx

        edges = self.network.edges(among=genes["gene"])
        graph = nx.DiGraph() if self.network.directed else nx.Graph()
        graph.add_nodes_from(genes.set_index("gene").to_dict("index").items())
        graph.add_edges_from(
            (edge.pop("gene_a"), edge.pop("gene_b"), edge) for edge in edges.to_dict("records")
        )
        return graph

    def _as_sets(self, clusters: pd.DataFrame) -> GeneSets:
        members = clusters.groupby("cluster")["gene"].agg(tuple)
        names = tuple(f"Cluster {number}" for number in members.index)
        return GeneSets(names, tuple(members), Provenance(self.summary.name))

    def _preview(self) -> pd.DataFrame:
        """The table whose first rows a notebook shows."""
        found = self.gene_sets
        genes = [", ".join(members[:12]) + ", …" * (len(members) > 12) for members in found.members]
        return pd.DataFrame({"": found.names, "size": map(len, found.members), "genes": genes})

    def _repr_html_(self) -> str:
        table = self._preview().head(10).to_html(index=False, float_format="{:.3f}".format)
        verdict = escape(self.summary.verdict)
        return f"<p><b>{escape(self.summary.name)}</b><br>{verdict}</p>{table}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.summary.name}: {self.summary.verdict}>"


def leading(sets: GeneSets, count: int) -> GeneSets:
    """The first sets, as many as it takes to hold `count` distinct genes."""
    seen: set[str] = set()
    for taken, genes in enumerate(sets.members, 1):
        seen.update(genes)
        if len(seen) >= count:
            return replace(sets, names=sets.names[:taken], members=sets.members[:taken])
    return sets
