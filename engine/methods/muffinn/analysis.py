"""MUFFINN, from the user's files to a run."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from hotways.engine.analysis.sets import WITH_SCORES, Found, SetsAnalysis
from hotways.engine.methods.muffinn import METHOD
from hotways.engine.methods.muffinn.neighbours import dn_max, dn_sum
from hotways.engine.settings import Labels, Options, Published
from hotways.engine.workers import Workers

_RULES = {
    "dnmax": "DNmax: the largest of the neighbours' scores",
    "dnsum": "DNsum: the sum of the neighbours' scores, each over its degree",
}


class MUFFINNSettings(Options):
    neighbours: Annotated[Literal["dnmax", "dnsum"], Labels(_RULES)] = Field(
        default="dnmax",
        title="Neighbours' score",
        description="Add the largest neighbour's score to a gene's own (dnmax), or each "
        "neighbour's score over its degree (dnsum).",
    )
    total_size: int = Field(
        default=100,
        ge=1,
        title="Total size",
        description="How many genes to take from the top. The run ranks them all.",
    )


OPTIONS = (MUFFINNSettings, Published, *WITH_SCORES)


class MUFFINNAnalysis(SetsAnalysis):
    """Rank genes by their own score plus their neighbours'. There is no test.

    run = hotways.muffinn("network.tsv", "scores.tsv", neighbours="dnsum")
    """

    METHOD = METHOD

    def find(self, workers: Workers) -> Found:
        settings, own = MUFFINNSettings.pick(self.options), np.nan_to_num(self.gene_scores)
        values = (dn_max if settings.neighbours == "dnmax" else dn_sum)(self.network, own)
        ranking = self.network.genes[np.lexsort((-own, -values))[: np.count_nonzero(values)]]
        name, added = _RULES[settings.neighbours].split(": ")
        return Found(
            [ranking[: settings.total_size].tolist()],
            ranking.tolist(),
            description=[f"Each gene's score was added to {added} ({name})."],
            is_list=True,
            columns={settings.neighbours: values},
        )
