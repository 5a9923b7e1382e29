"""The settings of DriveWays."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import Field, model_validator

from hotways.engine import limits
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.settings import Compute, Options, Published, Seeded
from hotways.engine.settings.gene_scores import GeneLengthOptions
from hotways.engine.settings.reading import MutationOptions, NetworkOptions

T_STEP, D_STEP = 0.01, 0.25  # of the search
CONTROLS = ("exclusivity", "network")
# The setting at which the controls compare the real data with the shuffled.
TESTED_T, TESTED_D = 1.03, 3.0


class PassengerOptions(Options):
    PUBLISHED: ClassVar[Mapping[str, Any]] = {"keep_passengers": True}

    keep_passengers: bool = Field(
        default=False,
        title="Keep passengers",
        description="Keep a MAF's genes that show no sign of selection. Only 20 long genes are "
        "then left out.",
    )


class DriveWaysSettings(Seeded):
    total_size: int = Field(
        default=500,
        ge=1,
        le=limits.GENES,
        title="Total size δs",
        description="δs, the sum of the modules' sizes. A shared gene counts in each module.",
    )
    min_size: int = Field(
        default=3, ge=1, title="Smallest module δm", description="δm, the fewest genes in a module."
    )
    t: float | None = Field(
        default=None,
        gt=0,
        le=100,
        title="Coverage gain t",
        description="How many new patients an added gene must bring. Higher makes modules "
        "smaller. Searched if not given.",
    )
    d: float | None = Field(
        default=None,
        gt=0,
        le=1000,
        title="Overlap d",
        description="How easily a gene joins further modules. Higher gives more overlap. "
        "Searched if not given.",
    )
    d_range: tuple[float, float] = Field(
        default=(3.0, 5.0),
        title="Range of d",
        description="The lowest and highest d to search, in steps of 0.25.",
    )
    permutations: int = Field(
        default=500,
        ge=0,
        le=limits.PERMUTATIONS,
        title="Permutations",
        description="Shuffles for each control. More allow a smaller p; 0 tests nothing.",
    )
    bootstrap: int = Field(
        default=0,
        ge=0,
        le=limits.PERMUTATIONS,
        title="Resamples",
        description="Resample the patients this many times to measure each gene's stability.",
    )
    exact: bool = Field(
        default=False,
        title="Exact solution",
        description="In place of growing modules, find the best ones of δm to 2δm − 1 genes. "
        "For small inputs only.",
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.total_size < self.min_size:
            raise InputError(
                Note(
                    Setting("total_size"),
                    f" (δs = {self.total_size}) is below ",
                    Setting("min_size"),
                    f" (δm = {self.min_size}), so no module fits.",
                ),
                "Raise the one or lower the other.",
            )
        if not 0 < self.d_range[0] <= self.d_range[1] <= 100:
            raise InputError(
                Note(Setting("d_range"), " needs LOW and HIGH with 0 < LOW ≤ HIGH ≤ 100.")
            )
        return self


READING = (PassengerOptions, Published, NetworkOptions, MutationOptions, GeneLengthOptions)
OPTIONS = (DriveWaysSettings, *READING, Compute)
