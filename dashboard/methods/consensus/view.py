"""The part of a view that is the consensus's own."""

from pydantic import Field, PositiveFloat

from hotways.dashboard.figures.view import View
from hotways.engine.settings import Options


class VoteOptions(Options):
    min_votes: int | None = Field(
        default=None, ge=1, description="Count a consensus again, with this many votes needed."
    )


class ConsensusView(View, VoteOptions):
    # Other cuts for some of the runs, by name.
    deltas: dict[str, PositiveFloat] = Field(default={})


OPTIONS = (VoteOptions,)
