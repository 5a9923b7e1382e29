"""A DriveWays run with some modules drawn: its figures and tables."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

import pandas as pd

from hotways.dashboard.figures.offers import Drawing, Table
from hotways.dashboard.figures.theme import PALETTE
from hotways.dashboard.methods.driveways.view import FamiliesView
from hotways.dashboard.methods.sets.shown import ModulesShown
from hotways.engine.data import GeneSets
from hotways.engine.errors import InputError
from hotways.engine.methods.driveways.run import DriveWaysRun
from hotways.engine.notes import Note, Setting


class DriveWaysShown(ModulesShown[DriveWaysRun, FamiliesView]):
    VIEW = FamiliesView
    HEADINGS: ClassVar[Mapping[str, str]] = {
        "cov": "COV",
        "mex": "MEX",
        "ms": "MS",
        "covered": "Patients",
        "exclusivity_p": "Exclusivity p",
        "network_p": "Network p",
    }

    @property
    def tested(self) -> bool:
        return self.run.summary.significant is not None

    @cached_property
    def family(self) -> dict[Any, Any] | None:
        """The selected one's row."""
        rows = self.run.families[self.run.families["family"] == self.view.family]
        return next(iter(rows.to_dict("records")), None)

    def best_of(self, family: int) -> list[int]:
        """Its modules by falling MS, as many as there are colours."""
        own = self.run.modules[self.run.modules["family"] == family]
        return own.sort_values("ms", ascending=False, kind="stable")["module"].tolist()[
            : len(PALETTE)
        ]

    def modules_at_first(self) -> list[int]:
        if self.family:
            return self.best_of(self.family["family"])
        return self.run.families["best_module"].tolist()[: len(PALETTE)]

    @property
    def first_group(self) -> int:
        """The best of the drawn modules."""
        return max(self.drawn_modules, key=lambda k: self.run.modules["ms"][k - 1], default=1)

    @property
    def marked_genes(self) -> Sequence[str]:
        return super().marked_genes or (self.family["core"] if self.family else ())

    @property
    def subject_group(self) -> int | None:
        is_family = self.family and not (self.view.genes or self.selected_group)
        return None if is_family else super().subject_group

    @cached_property
    def subject(self) -> GeneSets:
        if not self.family or self.view.genes or self.subject_group:
            return super().subject
        genes = self.family["core"] + self.family["interchangeable"]
        return GeneSets((f"Family {self.view.family}",), (genes,), self.groups.provenance)

    def as_exported(self) -> Self:
        if self.view.family and not self.family:
            count = len(self.run.families)
            raise InputError(f"There is no family {self.view.family}: there are {count:,}.")
        return super().as_exported()

    def caveats(self) -> list[str]:
        return [] if self.run.summary.significant else [self.run.summary.judgement]

    def caption(self) -> list[str]:
        return super().caption() + ([] if self.caveats() else [self.run.summary.judgement])

    @property
    def resampled(self) -> bool:
        return bool(self.run.genes["stability"].notna().any())

    @property
    def searched(self) -> bool:
        return len(self.run.search) > 1

    @property
    def genes(self) -> pd.DataFrame:
        return self.run.genes if self.resampled else self.run.genes.drop(columns="stability")

    def genes_to_draw(self) -> pd.DataFrame:
        seeds = [self.genes_of(number)[0] for number in self.drawn_modules]
        genes = self.genes.sort_values("patients", ascending=False, kind="stable")
        return genes.assign(seed=genes["gene"].isin(seeds))

    @property
    def colour_choices(self) -> dict[str, str]:
        choices = {"module": "Module", "patients": "Altered patients"}
        return choices | ({"stability": "Stability"} if self.resampled else {})

    def own_figures(self) -> dict[str, Drawing]:
        paper = f"{__package__}.paper"
        no_resamples = Note("its patients were not resampled (", Setting("bootstrap"), ")")
        return {
            "controls": Drawing("Controls", f"{paper}:draw_controls", self._no_controls),
            "overlap": Drawing("Module overlap", f"{paper}:draw_overlap"),
            "search": Drawing("t × d search", f"{paper}:draw_search", self._no_search),
            "stability": Drawing(
                "Stability", f"{paper}:draw_stability", "" if self.resampled else no_resamples
            ),
        }

    def own_tables(self) -> dict[str, Table]:
        run = self.run
        unjudged = "its genes were not judged" * (run.summary.passengers is None)
        return {
            "families": Table(self.family_table),
            "search": Table(lambda: run.search, self._no_search),
            "shuffles": Table(lambda: run.shuffles, self._no_controls),
            "evidence": Table(lambda: run.evidence, unjudged),
        }

    def reported_tables(self) -> dict[str, str]:
        return {"Families": "families"} | super().reported_tables()

    def family_table(self) -> pd.DataFrame:
        families = self.run.families.drop(columns=self._blank_columns)
        if self.only:
            return families[families["family"] == self.run.modules["family"][self.only - 1]]
        return families

    def gene_table(self) -> pd.DataFrame:
        members = self.run.members[["module", "gene", "seed"]]
        return members.merge(self.genes, on="gene", how="left")

    def group_table(self) -> pd.DataFrame:
        return self.run.modules.drop(columns=["genes", *self._blank_columns])

    @property
    def _blank_columns(self) -> list[str]:
        return [] if self.tested else ["exclusivity_p", "network_p"]

    @property
    def _no_controls(self) -> str:
        return "" if self.tested else "it was not tested against chance"

    @property
    def _no_search(self) -> str:
        return "" if self.searched else "it did not search t and d"


SHOWN = DriveWaysShown
