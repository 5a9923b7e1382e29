"""The part of a view that chooses among modules."""

from pydantic import Field, NonNegativeInt, PositiveInt

from hotways.dashboard.figures.view import View
from hotways.engine.settings import Options


class ModuleOptions(Options):
    # In the order of the palette. A 0 skips a colour, so that unticking a module recolours none.
    modules: list[NonNegativeInt] | None = Field(
        default=None,
        description="The modules to draw. If not given: each family's best for DriveWays, or else "
        "the first five.",
    )


class ModulesView(View, ModuleOptions):
    # The selected one.
    module: PositiveInt | None = None


OPTIONS = (ModuleOptions,)
