"""Whether a stored run's files agree with one another. A ValueError says how they do not."""

from typing import TYPE_CHECKING

from hotways.engine.methods.driveways.settings import CONTROLS

if TYPE_CHECKING:
    from hotways.engine.methods.driveways.run import DriveWaysRun


def check_run(run: "DriveWaysRun") -> None:
    check_modules(run)
    summary = run.summary
    judged = [] if summary.passengers is None else run.mutations.genes.tolist()
    if sorted(run.evidence["gene"]) != sorted(judged):
        raise ValueError("evidence.tsv does not list the altered genes")
    if not run.members["family"].nunique() == len(run.tables["families"]) == summary.families:
        raise ValueError("families.tsv does not list the modules' families")
    tested = summary.significant is not None and summary.score is not None
    shuffled = set(run.shuffles["control"]) == set(CONTROLS if tested else ())
    if not shuffled or run.shuffles.isna().any(axis=None):
        raise ValueError("shuffles.tsv does not fit the controls' p-values")


def check_modules(run: "DriveWaysRun") -> None:
    """The part of the check that also applies to format 1."""
    members, summary = run.members, run.summary
    numbers = members["module"]
    counts_from_one = numbers.unique().tolist() == list(range(1, numbers.nunique() + 1))
    if not (
        counts_from_one and numbers.is_monotonic_increasing and numbers.nunique() == summary.modules
    ):
        raise ValueError("modules.tsv does not count its modules from 1")
    incomplete = members[["gene", "seed", "covered", "cov", "mex", "ms"]].isna().any(axis=None)
    if members.duplicated(["module", "gene"]).any() or incomplete:
        raise ValueError("modules.tsv has a repeated or incomplete row")
    if run.genes.loc[run.genes["modules"] > 0, "gene"].tolist() != run.ranked_genes:
        raise ValueError("genes.tsv does not list the modules' genes")
    if (run.network.positions([*members["gene"], *run.tables["alterations"]["gene"]]) < 0).any():
        raise ValueError("a gene is not in network.tsv")
    if run.settings.exact != (summary.t is None or summary.d is None):
        raise ValueError("t and d do not fit the settings")
    try:
        run.mutations  # noqa: B018
    except (OverflowError, ValueError) as error:
        raise ValueError("alterations.tsv does not list the cohort's patients") from error
