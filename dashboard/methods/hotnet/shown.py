"""A HotNet run at its findings or at one cut: its scene, figures and tables."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import starmap
from typing import ClassVar, Self

import numpy as np
import pandas as pd

from hotways.dashboard.figures.colours import OTHER, Key, Legend, Mark, colour_of
from hotways.dashboard.figures.offers import Drawing, Table
from hotways.dashboard.figures.scene import Scene, group_keys
from hotways.dashboard.figures.shown import Shown
from hotways.dashboard.methods.hotnet.scene import COLUMN, hotnet_scene
from hotways.dashboard.methods.hotnet.view import HotNetView
from hotways.engine.data import GeneSets
from hotways.engine.errors import InputError
from hotways.engine.methods.hotnet.cuts import delta_text
from hotways.engine.methods.hotnet.findings import Clusters
from hotways.engine.methods.hotnet.run import HotNetRun
from hotways.engine.methods.hotnet.summary import Brief
from hotways.engine.provenance import counted
from hotways.engine.significance import SIGNIFICANT, p_text

_GENES_WITHOUT_A_CUT = 100


class HotNetShown(Shown[HotNetRun, HotNetView]):
    VIEW = HotNetView
    HEADINGS: ClassVar[Mapping[str, str]] = {"delta": "δ"}

    @property
    def opens_on_findings(self) -> bool:
        return self.run.answers_with_findings and self.run.summary.findings > 0

    @property
    def on_findings(self) -> bool:
        """Whether the groups are the findings, each at its own δ, and not one cut's clusters."""
        return self.opens_on_findings and self.view.delta is None

    @cached_property
    def first_delta(self) -> float:
        """The run's cut, or for a run without one a δ with something to look at."""
        joins = self.run.scores["joins_at"].nlargest(_GENES_WITHOUT_A_CUT).dropna()
        return self.run.summary.delta or (float(joins.min()) if len(joins) else 1.0)

    @property
    def delta(self) -> float:
        """The cut, or among the findings the δ of the selected one or the first."""
        if self.on_findings:
            return float(self.deltas[(self.selected_group or 1) - 1])
        return self.view.delta or self.first_delta

    @cached_property
    def clusters(self) -> Clusters:
        return self.run.best if self.on_findings else self.run.cuts.tree.at(self.delta)

    @property
    def deltas(self) -> np.ndarray:
        """The δ at which each group is cut."""
        if self.on_findings:
            return self.run.cuts.tree.deltas[self.clusters]
        return np.full(len(self.clusters), self.delta)

    @property
    def p_values(self) -> np.ndarray:
        return self.run.cuts.p_values[self.clusters]

    @cached_property
    def muted(self) -> np.ndarray:
        """Marks the groups that are not significant, if the run was tested."""
        return ~(self.p_values <= SIGNIFICANT) & bool(self.run.settings.permutations)

    @cached_property
    def groups(self) -> GeneSets:
        return self.run.finding_sets if self.on_findings else self.run.gene_sets_at(self.delta)

    @cached_property
    def selected_group(self) -> int | None:
        if self.on_findings and self.view.finding:
            return min(self.view.finding, len(self.groups))
        return self.group_of(self.view.cluster_of)

    @property
    def first_group(self) -> int:
        """The best cluster, whose p is the cut's."""
        return 1 + int(np.append(np.nan_to_num(self.p_values, nan=2), 3).argmin())

    def alone(self, number: int) -> Self:
        return super().alone(number).viewing(finding=number)

    def finding_of(self, number: int) -> int | None:
        """The number of the finding that this group is, if it is one."""
        same = np.flatnonzero(self.run.best == self.clusters[number - 1])
        return int(same[0]) + 1 if len(same) and self.run.summary.findings else None

    def name_of(self, number: int) -> str:
        finding = self.finding_of(number)
        return f"Finding {finding}" if finding else f"Cluster {number}"

    def p_of(self, number: int) -> str:
        if not self.run.settings.permutations:
            return "not tested"
        p = self.p_values[number - 1]
        return "too small to test" if np.isnan(p) else f"p = {p_text(p)}"

    @property
    def verdict(self) -> str:
        """Of the selected cluster, or else the best. assets/explorer/hotnet says the same."""
        summary = self.run.summary
        if self.on_findings and not self.selected_group:
            return summary.verdict
        at = f"at δ = {delta_text(self.delta)}"
        if not len(self.clusters):
            return f"No genes cluster {at}."
        number, cut = self.selected_group or self.first_group, self.run.cut(self.delta)
        name, size = self.name_of(number), len(self.genes_of(number))
        words = f"{name}: " * (name != "Cluster 1") + f"{size:,} genes cluster {at}"
        if cut.ratio and size == cut.largest_cluster:
            words += f", {cut.ratio:.1f} × chance"
        words += f", {self.p_of(number)}."
        words += " Not significant." * bool(self.p_values[number - 1] > SIGNIFICANT)
        return " ".join([words, *summary.length_remark])

    def significance(self) -> list[str]:
        if not (number := self.subject_group):
            return []
        name = self.name_of(number)
        delta, muted = delta_text(self.deltas[number - 1]), self.p_values[number - 1] > SIGNIFICANT
        return [f"{name}: at δ = {delta}, {self.p_of(number)}{', not significant' * int(muted)}."]

    def paragraph(self) -> list[str]:
        return self.run.paragraph(None if self.on_findings else self.delta)

    def outline_of(self, number: int) -> str:
        return OTHER if self.muted[number - 1] else colour_of(number - 1)

    def group_legend(self, numbers: Iterable[int], mark: Mark) -> Legend:
        """A key with its p for each of these groups that has a colour, and one for each rest."""
        numbers, keys = sorted(set(numbers)), []
        plain = group_keys(self.groups.names, self.labels, mark)
        for number in numbers:
            if not self.muted[number - 1]:
                key = plain[min(number, len(plain)) - 1]
                if self.run.settings.permutations and key.label != "others":
                    finding = None if self.on_findings else self.finding_of(number)
                    about = f"finding {finding}, " * bool(finding) + self.p_of(number)
                    label = key.label.replace(str(number), f"{number} ({about})", 1)
                    key = replace(key, label=label)
                keys.append(key)
        keys += [Key("not significant", OTHER, mark)] * any(self.muted[k - 1] for k in numbers)
        return Legend("Finding" if self.on_findings else "Cluster", list(dict.fromkeys(keys)))

    @property
    def colour_choices(self) -> dict[str, str]:
        own = {COLUMN + name: name for name in self.run.tables["score_columns"].columns[1:]}
        return {"score": "Score", "cluster": "Cluster", "degree": "Degree"} | own

    def make_scene(self) -> Scene:
        return hotnet_scene(self)

    def caption(self) -> list[str]:
        lines, permutations = [self.verdict], self.run.settings.permutations
        if self.on_findings and not self.only:
            found = enumerate(Brief.each_of(self.run.findings), 1)
            lines = [" ".join(starmap(_finding_line, found)), *self.run.summary.length_remark]
        tested = f"p allows for a search of all clusters ({counted(permutations, 'permutations')})."
        return lines + [tested] * bool(permutations)

    def as_exported(self) -> Self:
        return self.viewing(anchor=self.view.delta)

    def why_no_group(self) -> InputError:
        return InputError(f"No genes cluster at δ = {delta_text(self.delta)}.", "Choose a lower δ.")

    def own_figures(self) -> dict[str, Drawing]:
        return {
            "dendrogram": Drawing("Dendrogram", f"{__package__}.paper:draw_dendrogram"),
            "curve": Drawing("Size curve", f"{__package__}.paper:draw_curve"),
        }

    def own_tables(self) -> dict[str, Table]:
        untested = "" if self.run.settings.permutations else "it was not tested"
        return {
            "findings": Table(lambda: self.run.findings, lacking=untested),
            "best_clusters": Table(self._best_table, lacking=untested),
            "left_out": Table(lambda: self.run.left_out, lacking=untested),
            "sizes": Table(lambda: self.run.sizes),
            "hierarchy": Table(lambda: self.run.hierarchy),
        }

    def reported_tables(self) -> dict[str, str]:
        own = {"Findings" if self.on_findings else "Clusters": "clusters"}
        if self.only or not self.run.settings.permutations:
            return own
        best = "Findings" if self.run.summary.findings else "Best clusters, none significant"
        return (
            {best: "best_clusters"}
            | own
            | {"Strongest genes in no finding, with their best clusters": "left_out"}
        )

    def gene_table(self) -> pd.DataFrame:
        return self.run.cuts.members(self.clusters, self.run.scores)

    def group_table(self) -> pd.DataFrame:
        formed = self.run.cuts.tree.deltas[self.clusters]
        table = super().group_table().assign(delta=formed, p_value=self.p_values)
        if self.on_findings:
            table["within"] = self.run.findings.drop_duplicates("finding")["within"].array
        return table

    def edge_table(self) -> pd.DataFrame:
        direct = self.run.edge_heights.assign(kind="interaction", until=0.0)
        edges = pd.concat([direct, self.run.link_spans.assign(kind="similarity")])
        return self.within_groups(edges).drop(columns="until")

    def within_groups(self, edges: pd.DataFrame) -> pd.DataFrame:
        """Of edges that hold from their `delta` down to their `until`, those of what is shown."""
        numbers = [self.only] if self.only else range(len(self.groups), 0, -1)
        cut_at = {
            gene: delta
            for k, delta in zip(numbers, self.deltas[np.array(numbers, int) - 1], strict=True)
            for gene in self.genes_of(k)
        }
        delta = edges["gene_a"].map(cut_at).astype(float)
        return edges[(edges["until"] < delta) & (delta <= edges["delta"])]

    def _best_table(self) -> pd.DataFrame:
        rows = self.run.best_clusters
        table = rows.drop_duplicates("finding", ignore_index=True).drop(columns=["gene", "score"])
        table["genes"] = rows.groupby("finding")["gene"].agg(tuple).to_numpy()
        if self.run.summary.findings:
            return table
        return table.drop(columns="within").rename(columns={"finding": "rank"})


def _finding_line(number: int, finding: Brief) -> str:
    core = f", the core of {finding.within}" if finding.within else ""
    figures = f"δ = {delta_text(finding.delta)}, p = {p_text(finding.p_value)}"
    return f"Finding {number}{core}: {finding.size:,} genes, {figures}."


SHOWN = HotNetShown
