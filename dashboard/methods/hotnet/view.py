"""The part of a view that is HotNet's own."""

from pydantic import Field, PositiveFloat

from hotways.dashboard.figures.view import View
from hotways.engine.settings import Options


class CutOptions(Options):
    delta: float | None = Field(
        default=None, gt=0, description="Cut a HotNet run at this δ, in place of its findings."
    )


class HotNetView(View, CutOptions):
    # The δ whose clusters the layout is made for. Other genes fit in around them.
    anchor: PositiveFloat | None = None
    # The selected finding. A gene cannot name it, since one finding may lie within another.
    finding: int | None = None
    # Draw the genes that carry the selected cluster's similarity links.
    explain: bool = False
    # The part of the dendrogram that is zoomed into, from 0 at its top to 1.
    window: tuple[float, float] = (0, 1)


OPTIONS = (CutOptions,)
