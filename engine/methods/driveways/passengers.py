"""Leaves out the genes of a MAF whose mutations look like passengers'.

A single threshold either lets in the many genes of a high-burden cohort about which little can be
said, or loses the drivers whose link to the others is a rarely mutated gene. So a gene needs strong
evidence of its own, or else to connect genes that have it.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from hotways.engine.data import Cohort, Mutations, Network
from hotways.engine.data.events import COPY_NUMBER, HARMLESS, has_effect
from hotways.engine.methods.driveways.settings import PassengerOptions
from hotways.engine.notes import Note, Setting
from hotways.engine.provenance import counted, listed
from hotways.engine.readers import match_mutations, match_names
from hotways.engine.selection import can_weigh, without_long_genes
from hotways.engine.selection.evidence import weigh

Flags = NDArray[np.bool_]
# Bayes factors, as log10: enough to stay, to vouch for a neighbour, and to be vouched for.
_STRONG, _DECISIVE, _NOT_RULED_OUT = 1, 2, -1
_VOUCHERS = 2
_STRUCTURAL = (*COPY_NUMBER, "fusion")
_RULE = (
    f"A gene took part if its Bayes factor for selection was above {10**_STRONG}, or if it was "
    f"above {10**_NOT_RULED_OUT} and the gene was a neighbour of at least {_VOUCHERS} genes with a "
    f"factor above {10**_DECISIVE}."
)
_STRUCTURAL_RULE = (
    " Amplifications, deletions and fusions always took part, and with them a gene's point "
    "mutations if it had such evidence or they were its minority."
)
_UNFILTERED = Note(
    "Genes were not judged by their evidence of selection, so modules may hold passengers, and the "
    "controls do not allow for gene length.",
    kind="unfiltered",
)


class Sieve(NamedTuple):
    """For some genes, all that the rule needs besides their places in the network."""

    stays: Flags
    vouches: Flags
    may_connect: Flags

    @classmethod
    def of(cls, evidence: pd.DataFrame) -> Self:
        factors = evidence["log10_bayes_factor"].to_numpy()
        stays = (factors > _STRONG) | (evidence["role"] == "structural").to_numpy()
        return cls(stays, factors > _DECISIVE, factors > _NOT_RULED_OUT)

    def passes(self, neighbours: sparse.csr_array, places: NDArray[np.intp]) -> Flags:
        vouchers = neighbours[places[self.vouches]].indices
        vouched = np.bincount(vouchers, minlength=neighbours.shape[0])[places] >= _VOUCHERS
        return self.stays | (self.may_connect & vouched)


class Sifted(NamedTuple):
    mutations: Mutations  # of the network's genes, the passengers too
    evidence: pd.DataFrame | None  # as in evidence.tsv, unless the cohort is taken as given
    shuffled_genes: Literal["network", "altered"]

    @property
    def shuffled_patients(self) -> Literal["all", "like burden"]:
        """Who may trade alterations in the control of exclusivity.

        Where genes with no evidence of selection hold most alterations, they make up a patient's
        count, which drivers need not follow.
        """
        if self.evidence is None:
            return "like burden"
        held = self.evidence.groupby("role")["patients"].sum().drop("passenger", errors="ignore")
        return "like burden" if 2 * held.get("structural", 0) > held.sum() else "all"

    @property
    def taking_part(self) -> Flags:
        """For each gene of `mutations`."""
        if self.evidence is None:
            return np.ones(len(self.mutations.genes), bool)
        passengers = self.evidence["gene"][self.evidence["role"] == "passenger"]
        return ~pd.Index(self.mutations.genes).isin(passengers)


def sift(cohort: Cohort, network: Network, options: Mapping[str, Any]) -> Sifted:
    """A file that gives nothing to judge by is taken as it is."""
    keep_all = str(options.get("exclude_genes", "")).lower() == "none"
    judged = can_weigh(cohort) and (cohort.is_maf or cohort.lengths is not None)
    if PassengerOptions.pick(options).keep_passengers or keep_all or not judged:
        mutations = match_mutations(without_long_genes(cohort, options), network)
        return Sifted(_saying(mutations, _UNFILTERED), None, "altered")
    # Copy number stays in any case, and must not speak for a gene's point mutations.
    weighed = weigh(replace(cohort, events=cohort.events[~has_effect(cohort.events, COPY_NUMBER)]))
    factors = weighed.table.set_index("gene")["log10_bayes_factor"].round(4)
    cohort, structural = _with_structural_changes(cohort, factors)
    mutations = match_mutations(cohort, network)
    own_names = cohort.genes[match_names(mutations.genes, cohort.genes)]
    evidence = pd.DataFrame(
        {
            "gene": mutations.genes,
            "patients": mutations.patient_counts,
            "log10_bayes_factor": factors.reindex(own_names).to_numpy(),
            "role": np.where(pd.Index(own_names).isin(structural), "structural", ""),
        }
    )
    sieve = Sieve.of(evidence)
    passes = sieve.passes(network.neighbours, network.positions(mutations.genes))
    evidence["role"] = np.select(
        [evidence["log10_bayes_factor"] > _STRONG, sieve.stays, passes],
        ["selected", "structural", "connector"],
        "passenger",
    )
    evidence = evidence.sort_values("patients", ascending=False, kind="stable", ignore_index=True)
    note = _what_was_left_out(evidence, _RULE + _STRUCTURAL_RULE * bool(len(structural)))
    return Sifted(_saying(mutations, note), evidence, "altered" if weighed.is_panel else "network")


def _with_structural_changes(cohort: Cohort, factors: pd.Series) -> tuple[Cohort, pd.Index]:
    """The genes that are amplified, deleted or fused, which stay whatever their point mutations.

    Most long genes are amplified in someone, and that must not bring their passengers back.
    """
    events = cohort.events
    is_structural = has_effect(events, _STRUCTURAL)
    is_point = ~is_structural & ~has_effect(events, HARMLESS)
    structural, point = (
        events[rows].groupby("gene", observed=False)["patient"].nunique()
        for rows in (is_structural, is_point)
    )
    has_evidence = factors.reindex(structural.index) > _STRONG
    mostly_passengers = structural.index[(structural > 0) & (point > structural) & ~has_evidence]
    if (unwanted := is_point & events["gene"].isin(mostly_passengers)).any():
        lost = {"point mutations of passengers that keep their other changes": unwanted.sum()}
        provenance = cohort.provenance.adding(dropped=lost)
        cohort = Cohort.from_events(events[~unwanted], cohort.patients, provenance)
    return cohort, structural.index[structural > 0]


def _saying(mutations: Mutations, note: Note) -> Mutations:
    return replace(mutations, provenance=mutations.provenance.adding(note))


def _what_was_left_out(evidence: pd.DataFrame, rule: str) -> Note:
    passengers = evidence["gene"][evidence["role"] == "passenger"].tolist()
    roles = evidence["role"].value_counts()
    reasons = {
        "selected": "with strong evidence of selection",
        "connector": "that connect such genes",
        "structural": "amplified, deleted or fused",
    }
    kept = ", ".join(f"{roles[role]:,} {why}" for role, why in reasons.items() if role in roles)
    return Note(
        f"Left out {counted(len(passengers), 'genes')} of the network as likely passengers (",
        Setting("keep_passengers"),
        f" keeps them){f': {listed(passengers, 10)}' if passengers else ''}. ",
        f"Kept {kept or 'none'}. evidence.tsv lists them all.",
        kind="passengers",
        rule=f"{rule} That left out {len(passengers):,} of {len(evidence):,} altered genes.",
    )
