"""What summary.json says of a DriveWays run, and its verdict."""

from typing import Any, Literal

from pydantic import Field

from hotways.engine import limits
from hotways.engine.provenance import counted
from hotways.engine.runs.run import Summary
from hotways.engine.significance import SIGNIFICANT, p_text


class DriveWaysSummary(Summary):
    method: Literal["driveways"] = "driveways"
    # Neither applies to an exact solution.
    t: float | None
    d: float | None
    odmss: float
    modules: int
    # Format 1 did not store them: they are counted when the run is opened.
    families: int | None = None
    total_size: int
    genes: int
    patients: int = Field(ge=1, le=limits.PATIENTS)
    seeds: int
    # Less than δm of δs was left, the seeds ran out, or the modules were not grown at all.
    stopped: Literal["full", "seeds", "exact"]
    # The network's genes that were left out as passengers, if the cohort was filtered.
    passengers: int | None = None
    # The genes that swap patients in the network control. Only an exome speaks for all of them.
    shuffled_genes: Literal["network", "altered"] = "altered"
    # Who trades alterations in the control of exclusivity.
    shuffled_patients: Literal["all", "like burden"] = "all"
    # The best excess coverage at the controls' fixed setting, and how it fares against each.
    score: float | None = None
    exclusivity_p: float | None = Field(default=None, gt=0, le=1)
    network_p: float | None = Field(default=None, gt=0, le=1)

    @classmethod
    def upgraded(cls, content: dict[str, Any]) -> dict[str, Any]:
        then = {"permutations": 0, "keep_passengers": True}
        return content | {"settings": then | content["settings"]}

    @property
    def significant(self) -> bool | None:
        """Whether the modules beat either control, or None if they were not tested."""
        if self.exclusivity_p is None or self.network_p is None:
            return None
        return min(self.exclusivity_p, self.network_p) <= SIGNIFICANT

    @property
    def judgement(self) -> str:
        """What the controls say, in one sentence."""
        if self.exclusivity_p is None or self.network_p is None:
            return "Not tested against chance."
        one, other = f"p = {p_text(self.exclusivity_p)}", f"p = {p_text(self.network_p)}"
        return {
            (True, True): f"More exclusive than chance ({one}), and the network matters ({other}).",
            (True, False): f"More exclusive than chance ({one}), "
            f"but a shuffled network does as well ({other}).",
            (False, True): f"The network matters ({other}), "
            f"but exclusivity is no better than chance ({one}).",
            (False, False): f"Nothing beats chance (exclusivity {one}, network {other}).",
        }[self.exclusivity_p <= SIGNIFICANT, self.network_p <= SIGNIFICANT]

    @property
    def verdict(self) -> str:
        return f"{self.judgement} {self.found}" if self.modules else self.found

    @property
    def found(self) -> str:
        if not self.modules:
            return "No module was found."
        grouped = {None: "", 1: " in 1 family"}.get(self.families, f" in {self.families} families")
        found = (
            f"{counted(self.modules, 'modules')} of {counted(self.genes, 'distinct genes')}"
            f"{grouped} (total size {self.total_size:,})"
        )
        how = (
            "exact solution" if None in (self.t, self.d) else f"t = {self.t:.9g}, d = {self.d:.9g}"
        )
        return f"{found}, ODMSS = {self.odmss:.2f}, {how}."
