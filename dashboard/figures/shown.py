"""A run as the user sees it, which every explorer and export starts from."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

import pandas as pd

from hotways.dashboard.figures.annotations import Annotations, readable
from hotways.dashboard.figures.colours import Legend
from hotways.dashboard.figures.offers import Drawing, SelectionView, Table
from hotways.dashboard.figures.plugins import method_part, selection_parts
from hotways.dashboard.figures.scene import Scene
from hotways.dashboard.figures.view import View
from hotways.engine.data import GeneSets, Provenance
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.runs.run import Run
from hotways.engine.significance import SIGNIFICANT

OwnRun = TypeVar("OwnRun", bound=Run, covariant=True)
OwnView = TypeVar("OwnView", bound=View, covariant=True)


@dataclass(frozen=True)
class Shown(ABC, Generic[OwnRun, OwnView]):
    """Each folder of `dashboard/methods` has a subclass. A "group" is a cluster or a module."""

    VIEW: ClassVar[type[View]]
    # The report's headings for those of its columns whose names would not do.
    HEADINGS: ClassVar[Mapping[str, str]] = {}

    run: OwnRun
    view: OwnView
    annotations: Annotations = field(default_factory=Annotations)
    title: str = ""
    # The values of the selection views' options.
    options: Mapping[str, Any] = field(default_factory=dict)

    # What each method declares.

    @property
    @abstractmethod
    def colour_choices(self) -> dict[str, str]:
        """The values of `View.colour`, each with its label. The first is the default."""

    @abstractmethod
    def make_scene(self) -> Scene: ...

    @abstractmethod
    def caption(self) -> list[str]:
        """What the network's figure says beneath its legend."""

    @abstractmethod
    def gene_table(self) -> pd.DataFrame:
        """A row for each `gene` of each group, whose number is in the column named `noun`."""

    def group_table(self) -> pd.DataFrame:
        """A row for each group, without its genes."""
        members = self.groups.members
        return pd.DataFrame({self.noun: range(1, len(members) + 1), "size": map(len, members)})

    def edge_table(self) -> pd.DataFrame:
        """At least the edges within the groups."""
        return self.run.network.edges(self.groups.genes)

    def own_figures(self) -> dict[str, Drawing]:
        return {}

    def own_tables(self) -> dict[str, Table]:
        return {}

    def reported_tables(self) -> dict[str, str]:
        """The names of the tables in the report, by their headings."""
        return {f"{self.noun.capitalize()}s": f"{self.noun}s"}

    @property
    def result(self) -> OwnRun:
        """The run, or what the view makes of it."""
        return self.run

    @property
    def verdict(self) -> str:
        """What is shown, in one sentence."""
        return self.result.summary.verdict

    def significance(self) -> list[str]:
        """The p of the `subject`, for the caption of each figure of the selection's views."""
        return []

    def caveats(self) -> list[str]:
        """What every figure of this run must say, such as that nothing beat chance."""
        return []

    def paragraph(self) -> list[str]:
        return self.result.paragraph()

    @cached_property
    def groups(self) -> GeneSets:
        return self.result.gene_sets

    @cached_property
    def selected_group(self) -> int | None:
        return self.group_of(self.view.cluster_of)

    @property
    def first_group(self) -> int:
        """The one that is described while nothing is selected."""
        return 1

    def name_of(self, number: int) -> str:
        """What cards and captions call this group."""
        return self.groups.names[number - 1]

    def alone(self, number: int) -> Self:
        """With this group alone in its figures and tables."""
        return self.viewing(cluster_of=self.genes_of(number)[0], only=True)

    def as_exported(self) -> Self:
        """Check and complete a view that was made from export options."""
        return self

    def why_no_group(self) -> InputError:
        return InputError(f"There is no {self.noun} to draw.", self.verdict)

    # What follows from that.

    @property
    def noun(self) -> str:
        return self.run.NOUN

    def viewing(self, **changes: Any) -> Self:
        return replace(self, view=self.view.model_copy(update=changes))

    @cached_property
    def scene(self) -> Scene:
        scene = self.make_scene()
        if (own := self.selection_colours(scene.nodes["gene"].tolist())) is None:
            return scene
        legends = [legend for legend in scene.legends if not legend.explains_fill]
        nodes = scene.nodes.assign(colour=own[0], pie=[()] * len(scene.nodes))
        return replace(scene, nodes=nodes, legends=[own[1], *legends])

    @property
    def all_colour_choices(self) -> dict[str, str]:
        """The method's, and then those of the selection's views."""
        added = {name: label for view in selection_views() for name, label in view.COLOURS.items()}
        return self.colour_choices | added

    def selection_colours(self, genes: Sequence[str]) -> tuple[list[str], Legend] | None:
        """The genes' colours, if a view of the selection gives them and not the method."""
        giver = next((one for one in selection_views() if self.view.colour in one.COLOURS), None)
        return giver.colours(self, genes) if giver and genes else None

    def drawn_scene(self) -> Scene:
        """The scene, unless there is nothing in it."""
        if not self.scene.nodes.empty:
            return self.scene
        if len(self.groups):
            raise InputError(f"No {self.noun} is drawn.", "Choose one.")
        raise self.why_no_group()

    def group_of(self, gene: str | None) -> int | None:
        """The number of the first group that holds this gene."""
        if gene is None:
            return None
        return next((k for k, genes in enumerate(self.groups.members, 1) if gene in genes), None)

    def genes_of(self, number: int) -> tuple[str, ...]:
        if not 1 <= number <= len(self.groups):
            raise InputError(
                f"There is no cluster or module {number}: there are {len(self.groups):,}."
            )
        return self.groups.members[number - 1]

    @property
    def selected_genes(self) -> Sequence[str]:
        """A group that is drawn alone is not marked as well."""
        number = self.selected_group
        return self.view.genes or (self.genes_of(number) if number and not self.view.only else ())

    @property
    def subject_group(self) -> int | None:
        """The number of the `subject`, if it is a group: the selected group, else that of the one
        selected gene, else with nothing selected the first."""
        genes = self.view.genes
        if len(genes) > 1 or not len(self.groups):
            return None
        return self.selected_group or (self.group_of(genes[0]) if genes else self.first_group)

    @cached_property
    def subject(self) -> GeneSets:
        """The one set that the selection's views describe: a group, or else the selected genes."""
        if number := self.subject_group:
            return replace(self._just(number), names=(self.name_of(number),))
        genes = tuple(self.view.genes)
        names = ("Selection",) if len(genes) > 1 else genes
        return GeneSets(names, (genes,) if genes else (), Provenance("the selection"))

    @property
    def only(self) -> int | None:
        """The number of the one group that was asked for, if any."""
        return self.selected_group if self.view.only else None

    @cached_property
    def chosen(self) -> GeneSets:
        """The one that was asked for, or else all."""
        return self._just(self.only) if self.only else self.groups

    @property
    def gene_sets(self) -> GeneSets:
        if self.annotations.gene_sets is None:
            raise InputError(
                "Enrichment needs gene sets.",
                Note(
                    "Choose them in the Enrichment tab, or give a file with ",
                    Setting("gene_sets"),
                    ".",
                ),
            )
        return self.annotations.gene_sets

    def enrichment(self, groups: GeneSets) -> pd.DataFrame:
        from hotways.engine.evaluation.enrichment import enrich

        return enrich(groups, self.gene_sets, self.result.background)

    @cached_property
    def enrichment_of_all(self) -> pd.DataFrame:
        return self.enrichment(self.groups)

    @cached_property
    def labels(self) -> dict[str, str]:
        """Each group's most enriched gene set, where one is significant on more than one gene."""
        if self.annotations.gene_sets is None or not len(self.groups):
            return {}
        table = self.enrichment_of_all
        passing = table[(table["q_value"] <= SIGNIFICANT) & (table["overlap"] > 1)]
        best = passing.drop_duplicates("group")
        return dict(zip(best["group"], readable(best["gene_set"], self.gene_sets), strict=True))

    @cached_property
    def kept(self) -> dict[str, Any]:
        """Where a view of the selection keeps what several of its figures and tables need."""
        return {}

    def _just(self, number: int) -> GeneSets:
        part, groups = slice(number - 1, number), self.groups
        return GeneSets(groups.names[part], groups.members[part], groups.provenance)


AnyShown = Shown[Run, View]


def show(run: Run, **fields: Any) -> AnyShown:
    """The run with those of these fields that its method's view has."""
    kind = method_part(run.summary.method, "shown").SHOWN
    return kind(run, kind.VIEW.pick(fields), title=run.summary.name)


def selection_views() -> list[SelectionView]:
    return [module.VIEW for module in selection_parts("selection")]
