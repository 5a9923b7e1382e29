"""The part of a view that chooses among modules."""

from pydantic import Field, NonNegativeInt, PositiveInt

from hotways.dashboard.figures.view import View
from hotways.engine.settings import Options


class ModuleOptions(Options):
    # In the order of their colours. A 0 keeps a colour free.
    modules: list[NonNegativeInt] | None = Field(
        default=None,
        description="The modules to draw. If not given: each family's best for DriveWays, or else "
        "the first five.",
    )


class ModulesView(View, ModuleOptions):
    # The selected one.
    module: PositiveInt | None = None


OPTIONS = (ModuleOptions,)
