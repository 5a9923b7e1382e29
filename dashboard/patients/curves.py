"""What a Kaplan–Meier figure says and where, on the page and on paper."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hotways.dashboard.figures.colours import Key, Legend
from hotways.dashboard.patients.glyphs import GROUPS
from hotways.dashboard.patients.rows import lacking
from hotways.engine.errors import InputError
from hotways.engine.patients.study import Study
from hotways.engine.patients.survival import Curve
from hotways.engine.patients.wording import named_p, ratio_text
from hotways.engine.provenance import listed

# Where the numbers may stand, as shares of the axes, and which of their corners is there.
_CORNERS = ((0.03, 0.04, "left", "bottom"), (0.99, 0.99, "right", "top"))


@dataclass(frozen=True)
class Curves:
    groups: dict[str, Curve]
    lines: list[str]
    time_title: str
    title: str
    caption: str

    @property
    def legend(self) -> Legend:
        keys = [
            Key(f"{name} (n = {curve.at_risk[0]:,})", GROUPS[name], "thick line")
            for name, curve in self.groups.items()
        ]
        return Legend("", keys)

    @property
    def end(self) -> float:
        return max(curve.time[-1] for curve in self.groups.values()) or 1.0

    def ticks(self, most: int) -> NDArray[np.float64]:
        """Round times, for the axis and the numbers at risk. Months go by the year."""
        steps = np.outer(10.0 ** np.arange(-3, 12), [1, 2, 5]).ravel()
        if self.time_title.endswith("(months)"):
            steps = np.array([1, 3, 6, 12, 24, 36, 60, *steps[steps >= 10] * 12])
        step = next((step for step in steps if self.end / step < most), self.end)
        return step * np.arange(self.end // step + 1)

    @property
    def corner(self) -> tuple[float, float, str, str]:
        """The lower left, unless a band runs through it and the upper right has more room."""
        edge = 0.5 * self.end
        low = min(curve.low[curve.time <= edge].min(initial=1) for curve in self.groups.values())
        high = max(curve.high[curve.time >= edge].max(initial=0) for curve in self.groups.values())
        return _CORNERS[bool(low < 0.25 and 1 - high > low)]


def curves_of(study: Study, position: int = 0) -> Curves:
    if study.outcome is None or study.survival is None:
        raise lacking(study, "survival")
    outcome, row = study.outcome, study.survival.iloc[position]
    groups = outcome.curves(study.sets.members[position])
    if not groups:
        raise InputError("No patient with a survival time was profiled for all of these genes.")
    untested = np.isnan(row["p_value"])
    lines = [f"No p: {row['note']}" if untested else f"Log-rank {named_p(row['p_value'])}"]
    caption = "Bands are 95% intervals, and ticks are censored patients."
    if not np.isnan(row["hazard_ratio"]):
        lines.append(f"HR {ratio_text(row, 'hazard_ratio')}")
    if not np.isnan(row["adjusted_hazard_ratio"]):
        tail = "" if np.isnan(p := row["adjusted_p_value"]) else f", {named_p(p)}"
        lines.append(f"Adjusted HR {ratio_text(row, 'adjusted_hazard_ratio')}{tail}")
        caption += f" The adjusted hazard ratio (HR) allows for {listed(outcome.adjusted_for)}."
    endpoint = outcome.endpoint
    time = f"Time ({endpoint.unit})" if endpoint.unit else endpoint.columns.time
    return Curves(groups, lines, time, endpoint.columns.title, caption)
