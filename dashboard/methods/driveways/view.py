"""The part of a view that is DriveWays' own, which is the choice of a family and of modules."""

from pydantic import Field, PositiveInt

from hotways.dashboard.methods.sets.view import ModuleOptions, ModulesView
from hotways.engine.settings import Options


class FamilyOptions(Options):
    family: PositiveInt | None = Field(
        default=None, description="Draw the best modules of the DriveWays family with this number."
    )


class FamiliesView(ModulesView, FamilyOptions):
    pass


OPTIONS = (ModuleOptions, FamilyOptions)
