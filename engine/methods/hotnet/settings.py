"""The settings of Hierarchical HotNet."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from hotways.engine import limits
from hotways.engine.settings import Compute, Labels, Published, Seeded
from hotways.engine.settings.gene_scores import GeneScoreOptions
from hotways.engine.settings.reading import (
    EdgeOptions,
    MutationOptions,
    NetworkOptions,
    ScoreOptions,
)

Null = Literal["degree", "scores", "network"]
_NULL_LABELS = Labels(
    {
        "degree": "Scores, among genes of like degree",
        "scores": "Scores, among all genes",
        "network": "Edges, keeping each degree",
    }
)
_TEST_LABELS = Labels(
    {
        "envelope": "Envelope: each cluster size on its own scale",
        "ratio": "Ratio: observed over expected size, as in the paper",
    }
)


class HotNetSettings(Seeded):
    PUBLISHED: ClassVar[Mapping[str, Any]] = {"bin_size": 1000, "test": "ratio"}

    beta: float | None = Field(
        default=None,
        ge=0.01,
        le=0.99,
        title="Restart probability β",
        description="The walk's restart probability. Higher keeps a score nearer its gene. "
        "Chosen from the network if not given.",
    )
    permutations: int = Field(
        default=1000,
        ge=0,
        le=limits.PERMUTATIONS,
        title="Permutations",
        description="How many shuffles test the clusters. More allow a smaller p, "
        "and 0 builds the hierarchy without testing it.",
    )
    null: Annotated[Null, _NULL_LABELS] = Field(
        default="degree",
        title="Null model",
        description="What is shuffled: scores among genes of like degree, scores among all genes, "
        "or the network's edges.",
    )
    bin_size: int | None = Field(
        default=None,
        ge=1,
        title="Bin size",
        description="The fewest genes in a degree bin; larger bins make a laxer test. "
        "If not given, a bin's degrees differ by 10% at most.",
    )
    test: Annotated[Literal["envelope", "ratio"], _TEST_LABELS] = Field(
        default="envelope",
        title="Test",
        description="The envelope test judges clusters of every size. "
        "The paper's ratio test judges one cut.",
    )
    min_size: int | None = Field(
        default=None,
        ge=1,
        title="Smallest tested cluster",
        description="Smaller clusters get no p. If not given, 3, or 10 for the ratio test.",
    )
    delta: float | None = Field(
        default=None,
        gt=0,
        title="Cut δ",
        description="Answer with the clusters at this δ, in place of the findings.",
    )

    @property
    def least_tested(self) -> int:
        # The ratios of tiny clusters are mostly noise.
        return self.min_size or (10 if self.test == "ratio" else 3)


NETWORK_READING = (NetworkOptions, EdgeOptions)
SCORE_READING = (ScoreOptions, GeneScoreOptions, MutationOptions)
OPTIONS = (HotNetSettings, Published, *NETWORK_READING, *SCORE_READING, Compute)
