"""What summary.json says of a run of Hierarchical HotNet, and its verdict."""

from typing import Any, Literal, Self

import pandas as pd
from pydantic import BaseModel, Field

from hotways.engine.methods.hotnet.cuts import Cut, delta_text
from hotways.engine.provenance import counted
from hotways.engine.runs.run import Summary
from hotways.engine.significance import SIGNIFICANT, p_text


class Brief(BaseModel):
    """A cluster, by its strongest genes."""

    genes: list[str]
    size: int
    delta: float
    p_value: float = Field(gt=0, le=1)
    within: int | None = None

    @classmethod
    def each_of(cls, findings: pd.DataFrame, most_genes: int = 8) -> list[Self]:
        named = findings.groupby("finding")["gene"].agg(lambda own: list(own[:most_genes]))
        firsts = findings.drop_duplicates("finding").to_dict("records")
        return [cls.model_validate(row | {"genes": named[row["finding"]]}) for row in firsts]

    @property
    def names(self) -> str:
        more = self.size - len(self.genes)
        return ", ".join(self.genes) + f" and {more:,} more" * (more > 0)

    def __str__(self) -> str:
        return f"{self.names}: p = {p_text(self.p_value)}"


class HotNetSummary(Cut, Summary):
    """The fields of `Cut` are those of the cut at the run's `delta` setting, or else `test`."""

    method: Literal["hotnet"] = "hotnet"
    beta: float = Field(gt=0, lt=1)
    # The cut that the test chose, and the p of the run's best cluster, whatever δ was set by hand.
    test: Cut
    # The number of findings, and the one with the least p or else the cluster that came nearest.
    findings: int = 0
    best: Brief | None = None
    # A digest of the prepared inputs and the settings, by which a batch knows its finished runs.
    fingerprint: str
    # The lowest degree, the highest, and the number of genes, for each bin of the degree null.
    degree_bins: list[tuple[int, int, int]] = Field(default_factory=list)
    # How the scores were made from a cohort, if they were.
    gene_score: str | None = None
    # Whether the scores are frequencies, and whether they were shuffled among genes of like length.
    frequencies: bool = False
    length_bins: bool = False

    @classmethod
    def upgraded(cls, content: dict[str, Any]) -> dict[str, Any]:
        """Format 1 knew one test and one score, which are no longer the defaults."""
        settings = content["settings"] | {"test": "ratio", "gene_score": "frequency"}
        return content | {"settings": settings}

    @property
    def ignores_length(self) -> bool:
        return self.frequencies and not self.length_bins

    @property
    def length_remark(self) -> list[str]:
        """What must be said beside the p of frequencies."""
        tested = self.frequencies and self.test.p_value is not None
        return [f"Gene length was {'not ' * self.ignores_length}allowed for."] * tested

    @property
    def verdict(self) -> str:
        if self.best is None or self.settings.get("delta") or self.settings.get("test") == "ratio":
            verdict = self._of_the_cut()
        elif self.findings:
            more = counted(self.findings - 1, "more findings")
            verdict = f"{self.best}{f', and {more}' * (self.findings > 1)}."
        else:
            verdict = f"Not significant. The best cluster is {self.best}."
        return " ".join([verdict, *self.length_remark])

    def _of_the_cut(self) -> str:
        if self.delta is None:
            if self.p_value is None:
                return "Not tested: the hierarchy was built without permutations."
            return f"Not significant: no cluster is large enough to test (p = {self.p_value:.3g})."
        if self.largest_cluster == 1:
            return f"No genes cluster at δ = {delta_text(self.delta)}."
        found = f"{self.largest_cluster:,} genes cluster at δ = {delta_text(self.delta)}"
        if self.ratio is None:
            return f"{found} (not tested)."
        found += f", {self.ratio:.1f} × chance"
        if self.p_value is None:
            return f"{found} (too few to test)."
        # By the paper's test at its own cut, the best cluster is the largest.
        whose = "; the cut's best cluster has" if self.settings.get("delta") else ","
        found += f"{whose} p = {p_text(self.p_value)}"
        return f"{found}." if self.p_value <= SIGNIFICANT else f"Not significant: {found}."
