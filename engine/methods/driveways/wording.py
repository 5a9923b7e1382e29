"""A run in words: its methods paragraph, its families, and why it stopped."""

from typing import TYPE_CHECKING

from hotways.engine.methods.driveways import PAPER
from hotways.engine.methods.driveways.settings import TESTED_D, TESTED_T, DriveWaysSettings
from hotways.engine.methods.driveways.summary import DriveWaysSummary
from hotways.engine.notes import Note, Setting, of_kind
from hotways.engine.provenance import Provenance, counted, listed
from hotways.engine.runs.wording import input_name, preparation
from hotways.engine.shuffles.bins import DEGREE_PERCENT
from hotways.engine.significance import SIGNIFICANT, p_text

if TYPE_CHECKING:
    from hotways.engine.methods.driveways.run import DriveWaysRun

_FAMILIES_PRINTED = 12


def paragraph(run: "DriveWaysRun") -> list[str]:
    summary, settings = run.summary, run.settings
    sentences = [
        f"Possibly overlapping driver modules were found with DriveWays ({PAPER.short}), as "
        f"implemented in HotWays {summary.version}, from the alterations of {summary.patients:,} "
        f"patients in {input_name(run.summary, 'mutations')} and the network "
        f"{input_name(run.summary, 'network')} "
        f"({len(run.network.genes):,} genes and {len(run.tables['network']):,} edges).",
        *preparation(run.summary, "mutations"),
        *_passenger_rule(summary),
        "A module's score was the product of its coverage and its mutual exclusivity, and ODMSS "
        "is the sum of these scores.",
        f"Modules had at least δm = {settings.min_size} genes, and a total size of at most "
        f"δs = {settings.total_size:,}.",
    ]
    if settings.exact:
        sentences.append(
            f"The best such modules of up to {2 * settings.min_size - 1} genes were found exactly."
        )
    else:
        ranges = " and ".join(
            f"{name} from {tried.min():g} to {tried.max():g}"
            for name, tried in run.search[["t", "d"]].items()
            if tried.nunique() > 1
        )
        best = f", which gave the highest ODMSS of {len(run.search):,} settings ({ranges})"
        grown = f"They were grown from seeds with t = {summary.t:g} and d = {summary.d:g}"
        sentences.append(f"{grown}{best * bool(ranges)}.")
    sentences.append(
        f"This gave {counted(summary.modules, 'modules')} of "
        f"{counted(summary.genes, 'distinct genes')} (ODMSS = {summary.odmss:.2f})."
    )
    if summary.modules:
        sentences.append(
            "Modules that shared a core of genes were grouped into families, "
            f"of which there {'was' if summary.families == 1 else 'were'} {summary.families}."
        )
    sentences += _controls(summary, settings)
    if settings.bootstrap:
        sentences.append(
            f"A gene's stability is the share of {counted(settings.bootstrap, 'resamples')} "
            f"of the patients (seed {settings.seed}) in which it was in a module."
        )
    return sentences


def family_lines(run: "DriveWaysRun") -> list[str]:
    lines = []
    for row in run.families.head(_FAMILIES_PRINTED).to_dict("records"):
        others = f" + {listed(row['interchangeable'], 5)}" if row["interchangeable"] else ""
        facts = [counted(len(row["modules"]), "modules")]
        if run.summary.significant:
            facts += [
                f"exclusivity p = {p_text(row['exclusivity_p'])}",
                f"network p = {p_text(row['network_p'])}",
            ]
        lines.append(
            f"Family {row['family']}: {listed(row['core'], 8)}{others} ({', '.join(facts)})"
        )
    more = len(run.families) - len(lines)
    return lines + [f"families.tsv has {more:,} more."] * bool(more)


def why_it_stopped(summary: DriveWaysSummary, settings: DriveWaysSettings, greedy: float) -> str:
    smallest, filled = settings.min_size, f"{summary.total_size:,} of δs = {settings.total_size:,}"
    if summary.stopped == "exact":
        return (
            f"These are the best modules of {smallest} to {2 * smallest - 1} genes. "
            f"Seed-and-extend reaches an ODMSS of {greedy:.2f}. An exact solution is not tested."
        )
    if summary.stopped == "full":
        return f"Stopped at a total size of {filled}, which leaves no room for another module."
    if summary.modules:
        return f"The seeds ({summary.seeds:,}) ran out at a total size of {filled}."
    if summary.passengers:
        return (
            "Too few genes with evidence of selection are neighbours in this network to make a "
            f"module of {smallest} genes. A larger cohort or a denser network may give some."
        )
    return Note(
        f"No seed (of {summary.seeds:,}) grew into a module of {smallest} to ",
        *(f"{settings.total_size:,} genes. Lower ", Setting("min_size"), " or ", Setting("t")),
        *(", or raise ", Setting("total_size"), "."),
    )


def _passenger_rule(summary: DriveWaysSummary) -> list[str]:
    notes = summary.inputs.get("mutations", Provenance()).notes
    rules = [note.values["rule"] for note in of_kind(notes, "passengers")]
    return rules + of_kind(notes, "unfiltered")


def _controls(summary: DriveWaysSummary, settings: DriveWaysSettings) -> list[str]:
    if summary.exclusivity_p is None or summary.network_p is None:
        return ["The modules were not tested against chance."]
    among = "the network's" if summary.shuffled_genes == "network" else "the altered"
    between = " among patients with like counts" * (summary.shuffled_patients == "like burden")
    sentences = [
        f"Two controls each ran the method on {counted(settings.permutations, 'shuffles')} (seed "
        f"{settings.seed}): of the alterations{between}, keeping each gene's and each patient's "
        f"count, and of the genes' patient sets, among {among} genes with degrees within "
        f"{DEGREE_PERCENT}%.",
        "Their statistic was the best module's excess coverage, the patients that it covered "
        f"beyond those expected of independent genes, at t = {TESTED_T:g} and d = {TESTED_D:g}, "
        "which were fixed in advance.",
        f"The first gave p = {p_text(summary.exclusivity_p)} "
        f"and the second p = {p_text(summary.network_p)}"
        + ("." if summary.significant else f", so nothing beat chance at p ≤ {SIGNIFICANT}."),
    ]
    adjusted = (
        "A module's adjusted p compared it with each shuffle's best module at its own t and d, "
        "and was never below the control's p."
    )
    return sentences + [adjusted] * bool(summary.modules)
