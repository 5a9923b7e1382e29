"""The evidence in words: its columns, its method, and the reason for one gene's score."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from hotways.engine.data import Cohort, Provenance, counted
from hotways.engine.notes import Note
from hotways.engine.selection.evidence import CALLED_AT, Evidence


class Column(NamedTuple):
    title: str
    meaning: str


COLUMNS = {
    "gene": Column("Gene", "The gene's symbol."),
    "score": Column("Score", "The probability that the gene is under selection."),
    "driver": Column("Driver", f"Whether the score is at least {CALLED_AT}."),
    "log10_bayes_factor": Column(
        "log10 Bayes factor",
        "How much better a driver explains the gene's mutations than a passenger does.",
    ),
    "patients": Column("Patients", "The patients in whom the gene is altered."),
    "missense": Column("Missense", "Missense, in-frame and unclassified mutations."),
    "expected_missense": Column("Expected missense", "How many a passenger like it would have."),
    "truncating": Column("Truncating", "Nonsense, frameshift, splice site, start and stop loss."),
    "expected_truncating": Column(
        "Expected truncating", "How many a passenger like it would have."
    ),
    "silent": Column("Silent", "Silent mutations, which show the gene's own mutation rate."),
    "noncoding": Column("Noncoding", "Mutations in its introns and untranslated regions."),
    "hotspot": Column("Hotspot", "The codon that is changed most often, if more than once."),
    "hotspot_mutations": Column("At the hotspot", "The mutations at that codon."),
    "length": Column("Length", "The protein's length in codons: given, or judged from positions."),
    "unclassified": Column(
        "Unclassified", "Of the missense count, fusions and mutations of no known class."
    ),
    "amplified": Column("Amplified", "The patients in whom the gene is amplified."),
    "deleted": Column("Deleted", "The patients in whom the gene is deeply deleted."),
    "copy_number_score": Column(
        "Copy number score", "The probability that the gene is the target of those changes."
    ),
}


def provenance_of(cohort: Cohort, evidence: Evidence, caveat: str = "") -> Provenance:
    """The cohort's, with which genes were scored and how."""
    provenance, table = cohort.provenance, evidence.table
    if silent := int((table["patients"] == 0).sum()):
        provenance = provenance.adding(
            f"{len(table):,} genes have a score: {len(table) - silent:,} altered, and "
            f"{silent:,} with only silent mutations."
        )
    return provenance.adding(_method_note(cohort, evidence, caveat))


def _method_note(cohort: Cohort, evidence: Evidence, caveat: str) -> Note:
    """How the scores were made, for a methods paragraph."""
    table = evidence.table
    grounds = {
        "its length": cohort.lengths is not None or cohort.events["protein_length"].any(),
        "the positions of its mutations": cohort.events["position"].any(),
        "its silent mutations": table["silent"].any(),
        "the cohort's mutation rates": True,
        "each patient's burden": True,
    }
    *first, last = (words for words, used in grounds.items() if used)
    classes = "missense and truncating mutations" if cohort.is_maf else "mutations"
    text = (
        "A gene's score is the posterior probability that it is under selection in the "
        f"{counted(len(cohort.patients), 'patients')}, from a Bayesian model that weighs the "
        f"number and recurrence of its {classes} against a passenger's, given "
        f"{', '.join(first)} and {last}."
    )
    if "copy_number_score" in table:
        text += (
            " A gene's score is raised to the probability that it is the target of a recurrent "
            "amplification or deep deletion, which the genes that change together share."
        )
    if evidence.is_panel:
        about = "" if cohort.panel_genes else "about "
        text += f" The cohort was taken as a panel of {about}{evidence.sequenced:,} genes."
    drivers = int(table["driver"].sum())
    return Note(
        text + caveat,
        kind="scoring",
        gene_score="selection",
        drivers=drivers,
        panel=evidence.is_panel,
    )


def reason_for(row: Mapping[str, Any]) -> str:
    """One sentence on a gene, from its row of the evidence. `gene` and `score` may be absent."""
    row = {name: value for name, value in dict(row).items() if not pd.isna(value)}
    factor, facts = row.get("log10_bayes_factor", 0), []
    for kind in ("truncating", "missense"):
        if count := int(row.get(kind, 0)):
            expected = row.get(f"expected_{kind}", 0)
            figure = f"{expected:.0f}" if expected >= 10 else f"{expected:.2g}"
            figure = figure if expected else "under 0.01"
            mixed = kind == "missense" and row.get("unclassified")
            what = "missense or unclassified mutations" if mixed else f"{kind} mutations"
            what = "alterations" if mixed == count else what
            facts.append(f"{count:,} {what if count > 1 else what[:-1]} ({figure} expected)")
    # In a gene with many mutations, some codon has two or three by chance.
    if row.get("hotspot_mutations", 0) >= min(5, 1 + (row.get("patients", 0) + 1) / 5):
        facts.append(f"{int(row['hotspot_mutations'])} at codon {int(row['hotspot'])}")
    for kind in ("amplified", "deleted"):
        if count := int(row.get(kind, 0)):
            facts.append(f"{kind} in {counted(count, 'patients')}")
    if not facts:
        return "No sign of selection: no mutation changes the protein."
    if row.get("driver"):
        verdict = "Under selection"
    elif factor > 0:
        notable = factor >= 2 and row.get("score", 1) >= 0.1
        verdict = f"{'Some' if notable else 'Weak'} evidence of selection"
    else:
        verdict = "No sign of selection"
    return f"{verdict}: {', '.join(facts)}."
