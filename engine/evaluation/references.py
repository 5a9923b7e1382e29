"""What results are measured against, laid out over one vocabulary of genes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from hotways.engine.data import GeneSets, Mutations, Network, Scores
from hotways.engine.errors import InputError
from hotways.engine.evaluation.enrichment import Floats, log_upper_tail, p_from_log
from hotways.engine.evaluation.vocabulary import GeneNames, Vocabulary
from hotways.engine.notes import Note, Setting

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class References:
    """Each input may be missing, and the measures that need it are then left out."""

    # Any other genes that will be looked up: those of the results.
    others: Iterable[GeneNames] = ()
    pathways: GeneSets | None = None
    known: GeneSets | None = None
    # A set of genes for each GO term at level 5.
    go: GeneSets | None = None
    background: GeneSets | None = None
    network: Network | None = None
    scores: Scores | None = None
    mutations: Mutations | None = None

    @property
    def given(self) -> dict[str, GeneSets | Network | Scores | Mutations]:
        roles = ("network", "background", "scores", "mutations", "pathways", "known", "go")
        return {role: value for role in roles if (value := getattr(self, role)) is not None}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(*(value.genes for value in self.given.values()), *self.others)

    def with_pathways_cut(self, min_size: int) -> "References":
        """Keep the known genes of each pathway, and the pathways that still have enough."""
        if self.pathways is None or self.is_known is None:
            raise InputError(
                Note(
                    Setting("cut_pathways"),
                    " needs both ",
                    Setting("pathways"),
                    " and ",
                    Setting("known"),
                    ".",
                )
            )
        known, names, members = self.is_known, [], []
        for name, genes in zip(self.pathways.names, self.in_pathways.tolil().rows, strict=True):
            if len(kept := [gene for gene in genes if known[gene]]) >= min_size:
                names.append(name)
                members.append(tuple(self.vocabulary.genes[kept]))
        if not names:
            raise InputError(
                f"No pathway has {min_size} known genes.",
                Note("Check ", Setting("known"), ", or lower ", Setting("min_size"), "."),
                self.pathways.provenance.name,
            )
        provenance = self.pathways.provenance.adding(
            f"{len(names):,} pathways have {min_size} or more known genes, and were cut to them."
        )
        return replace(self, pathways=GeneSets(tuple(names), tuple(members), provenance))

    @cached_property
    def in_pathways(self) -> sparse.csr_array:
        return self.vocabulary.membership(self.pathways.members if self.pathways else ())

    @cached_property
    def pathways_in_background(self) -> sparse.csr_array:
        """`in_pathways`, with only the columns of the background's genes."""
        return self.in_pathways[:, self.in_background]

    @cached_property
    def terms_of_genes(self) -> sparse.csr_array:
        return self.vocabulary.membership(self.go.members if self.go else ()).T.tocsr()

    @cached_property
    def terms_of_pathways(self) -> sparse.csr_array:
        return (self.in_pathways @ self.terms_of_genes).astype(bool)

    @cached_property
    def is_known(self) -> Mask | None:
        return None if self.known is None else self.vocabulary.mask(self.known.genes)

    @cached_property
    def in_background(self) -> Mask | None:
        return None if self.background is None else self.vocabulary.mask(self.background.genes)

    @cached_property
    def degrees(self) -> Floats | None:
        """NaN for a gene that is not in the network."""
        if self.network is None:
            return None
        return self.vocabulary.spread(self.network.genes, self.network.degrees)

    @cached_property
    def gene_scores(self) -> Floats | None:
        """NaN for a gene that has no score."""
        if self.scores is None:
            return None
        return self.vocabulary.spread(self.scores.genes, self.scores.values)

    @cached_property
    def is_candidate(self) -> Mask | None:
        """Scored genes that are neither known nor well connected: what fame alone cannot find."""
        if self.is_known is None or self.gene_scores is None or self.degrees is None:
            return None
        return ~self.is_known & (self.gene_scores > 0) & (self.degrees < np.nanmedian(self.degrees))

    @cached_property
    def degree_bias_p(self) -> float | None:
        """The chance of the top 1% by score sharing so many genes with the top 1% by degree."""
        if self.gene_scores is None or self.degrees is None:
            return None
        values = np.stack([self.gene_scores, self.degrees])
        values = values[:, ~np.isnan(values).any(axis=0)]
        if not (total := values.shape[1]):
            return None
        # Genes that tie with the last of the 1% are in it too.
        top = values >= np.sort(values)[:, [-((total + 99) // 100)]]
        log_p = log_upper_tail([top.all(axis=0).sum()], [top[0].sum()], [top[1].sum()], total)
        return float(p_from_log(log_p)[0])
