"""Named sets of genes."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from hotways.engine.data.checks import UNKNOWN_ORIGIN
from hotways.engine.provenance import Provenance


@dataclass(frozen=True, eq=False, repr=False)
class GeneSets:
    """Named sets of genes in the order given: pathways, modules, or one list of genes."""

    names: tuple[str, ...]
    members: tuple[tuple[str, ...], ...]
    provenance: Provenance = UNKNOWN_ORIGIN

    def __post_init__(self) -> None:
        if len(self.names) != len(self.members):
            raise ValueError("Each gene set needs one name.")

    @cached_property
    def genes(self) -> tuple[str, ...]:
        """The distinct genes, in order of first appearance."""
        return tuple(dict.fromkeys(chain.from_iterable(self.members)))

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return f"<GeneSets {self.provenance.name}: {len(self):,} sets, {len(self.genes):,} genes>"
