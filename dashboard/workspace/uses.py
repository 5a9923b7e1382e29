"""What would miss a file or a run, to warn of before it is deleted."""

from hotways.dashboard.workspace.entries import Listed, list_entries
from hotways.dashboard.workspace.files import DataFile, file_id_of
from hotways.dashboard.workspace.options import files_named
from hotways.dashboard.workspace.workspace import Workspace


def users_of_file(workspace: Workspace, file: DataFile) -> list[str]:
    users = [
        f"{other.name} is read with it."
        for other in workspace.files.listing()
        if file.id in files_named(other.options)
    ]
    entries = list_entries(workspace)
    for entry in entries:
        if file.id in _files_of(entry):
            need = "to finish" if entry.unfinished else "to run again"
            views = " and for its patient views" * (file.kind in ("mutations", "clinical"))
            users.append(f"“{entry.title}” needs it {need}{views}.")
        elif file.id in _attached_to(workspace, entry):
            users.append(f"“{entry.title}” needs it for its patient views.")
    # Views name these files only in their addresses, so nothing here records who uses them.
    if file.kind in ("sets", "names", "ontology", "results") and any(one.run for one in entries):
        users.append("Explorers, comparisons and their bookmarks may be showing it.")
    return users


def users_of_run(workspace: Workspace, run_id: str) -> list[str]:
    """Only unfinished jobs, since a finished run has its own copy of what it took."""
    titles = {entry.id: entry.title for entry in list_entries(workspace)}
    return [f"“{titles.get(job.id)}” needs it to finish." for job in workspace.jobs_needing(run_id)]


def _files_of(entry: Listed) -> set[str]:
    summaries = [one.run.summary for one in (entry, *entry.members) if one.run and one.run.summary]
    inputs = [one for summary in summaries for one in summary.inputs.values()]
    read = [file for one in inputs for file in (one, *one.companions)]
    asked = entry.job.request.file_ids if entry.job else set()
    return asked | {file_id_of(one.sha256 or "", one.name) for one in read}


def _attached_to(workspace: Workspace, entry: Listed) -> str:
    records = workspace.root.glob(f"attached/{entry.id}*.json")
    return "".join(record.read_text("utf-8", "replace") for record in records)
