"""A run of modules, some of which are drawn."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Self, TypeVar

import numpy as np
import pandas as pd

from hotways.dashboard.figures.colours import colour_of
from hotways.dashboard.figures.scene import Scene
from hotways.dashboard.figures.shown import OwnRun, Shown
from hotways.dashboard.figures.theme import heading_of
from hotways.dashboard.methods.sets.scene import modules_scene
from hotways.dashboard.methods.sets.view import ModulesView
from hotways.engine.runs.sets import SetsRun

OwnView = TypeVar("OwnView", bound=ModulesView, covariant=True)
MODULES_AT_FIRST = 5


class ModulesShown(Shown[OwnRun, OwnView]):
    """A subclass's `colour_choices` are "module", and then columns of its `genes`."""

    VIEW = ModulesView

    @property
    @abstractmethod
    def genes(self) -> pd.DataFrame:
        """A row for each `gene` that was found, with its data, the foremost first."""

    def genes_to_draw(self) -> pd.DataFrame:
        """The rows of `genes` for the network. Among the equally shared, the first come first."""
        return self.genes

    def modules_at_first(self) -> list[int]:
        """Those to draw while the view names none."""
        return list(range(1, MODULES_AT_FIRST + 1))

    @cached_property
    def module_colours(self) -> dict[int, str]:
        """Of the drawn modules, by rising number."""
        given = self.view.modules
        wanted = self.modules_at_first() if given is None else given
        numbers = sorted({number for number in wanted if 0 < number <= len(self.groups)})
        return {number: colour_of(wanted.index(number)) for number in numbers}

    @property
    def drawn_modules(self) -> list[int]:
        return list(self.module_colours)

    def modules_of(self, gene: str) -> list[int]:
        return [k for k, genes in enumerate(self.groups.members, 1) if gene in genes]

    def group_of(self, gene: str | None) -> int | None:
        """A gene can be in many modules, and only a drawn one may stand for it."""
        return next((k for k in self.drawn_modules if gene in self.genes_of(k)), None)

    @property
    def marked_genes(self) -> Sequence[str]:
        """Those that the network shows as selected."""
        number = self.view.module
        return self.view.genes or (
            self.genes_of(number) if number and number in self.module_colours else ()
        )

    @cached_property
    def selected_group(self) -> int | None:
        number = self.view.module
        return number if number and number <= len(self.groups) else None

    @property
    def first_group(self) -> int:
        return min(self.drawn_modules, default=1)

    def alone(self, number: int) -> Self:
        self.genes_of(number)  # It refuses a module that the run does not have.
        return self.viewing(modules=[number], module=number, only=True)

    def as_exported(self) -> Self:
        for number in self.view.modules or ():
            self.genes_of(number)
        return self

    def make_scene(self) -> Scene:
        return modules_scene(self)

    def caption(self) -> list[str]:
        shared = self.scene.nodes["size"].nunique() > 1
        return ["A gene that is in more modules is drawn larger."] * shared


class SetsShown(ModulesShown[SetsRun, ModulesView]):
    @cached_property
    def genes(self) -> pd.DataFrame:
        run = self.run
        counts = run.modules["gene"].value_counts().rename("modules")
        genes = run.genes.merge(counts.reset_index())
        genes["degree"] = run.network.degrees[run.network.positions(genes["gene"])]
        genes["rank"] = genes["rank"].replace(0, np.nan).astype("Int64")
        genes = genes.sort_values("rank", kind="stable", ignore_index=True)
        return genes if self.score_label else genes.drop(columns="score")

    @property
    def own_columns(self) -> dict[str, str]:
        """The method's further columns of `genes`, each with its label."""
        names = self.run.genes.columns.drop(list(self.run.TABLES["genes"]))
        return {name: heading_of(name) for name in names}

    @cached_property
    def score_label(self) -> str | None:
        """What the genes' `score` is, if they have one."""
        if self.run.genes["score"].isna().all():
            return None
        from_cohort = self.run.method.inputs[-1].kind == "mutations"
        return "Share of patients" if from_cohort else "Score"

    @property
    def colour_choices(self) -> dict[str, str]:
        scored = {"score": self.score_label} if self.score_label else {}
        return {"module": "Module", **scored, "degree": "Degree"}

    def gene_table(self) -> pd.DataFrame:
        return self.run.modules[["module", "gene"]].merge(self.genes, on="gene", how="left")


SHOWN = SetsShown
