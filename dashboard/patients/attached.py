"""Which of the workspace's files are a run's cohort and clinical table.

A run names its cohort by checksum only. What the user attaches is kept beside it, never in it.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from hotways.dashboard.workspace import Workspace
from hotways.dashboard.workspace.disk import is_id, write_whole
from hotways.dashboard.workspace.files import DataFile, file_id_of
from hotways.engine.data import Provenance
from hotways.engine.errors import InputError
from hotways.engine.private import private_folder
from hotways.engine.runs.run import Run

FILES = ("mutations", "clinical", "against")
# These say how to read one clinical table, and go when another takes its place.
COLUMNS = ("endpoint", "time", "event", "event_value")


def attached(workspace: Workspace, run_id: str, run: Run) -> dict[str, str]:
    """The ids of those files that are still there, and the choice of columns."""
    found = _own_files(workspace, run)
    for owner in dict.fromkeys([run_id.partition("--")[0], run_id]):  # A batch's, then the run's.
        found |= _stored(workspace, owner)
    return {name: v for name, v in found.items() if name not in FILES or file_of(workspace, v)}


def remember(workspace: Workspace, run_id: str, fields: Mapping[str, Any]) -> None:
    """An empty field keeps its stored value, or the browser's Back button would erase it."""
    given = {name: fields[name] for name in (*FILES, *COLUMNS) if fields.get(name)}
    old = _stored(workspace, run_id)
    replaced = given.get("clinical", old.get("clinical")) != old.get("clinical")
    new = {name: v for name, v in old.items() if not (replaced and name in COLUMNS)} | given
    if new != old:
        with suppress(OSError):  # The views work all the same, and the address holds the choice.
            private_folder(_record(workspace, run_id).parent)
            write_whole(_record(workspace, run_id), json.dumps(new))


def read_with(workspace: Workspace, run: Run, cohort: str) -> dict[str, Any]:
    """The files that the run read along with this cohort, if it is the run's own."""
    own = next((one for one in run.summary.inputs.values() if _id_of(one) == cohort), None)
    files = (file_of(workspace, _id_of(other)) for other in (own.companions if own else ()))
    paths, settings = {file.name: file.path for file in files if file}, run.summary.settings
    found: dict[str, Any] = {
        name: paths[settings[name]]
        for name in ("copy_number", "samples")
        if settings.get(name) in paths
    }
    names = [paths[name] for name in settings.get("names") or () if name in paths]
    return found | ({"names": names} if names else {})


def file_of(workspace: Workspace, file_id: object) -> DataFile | None:
    with suppress(InputError):
        return workspace.files.get(str(file_id))
    return None


def _own_files(workspace: Workspace, run: Run) -> dict[str, str]:
    origin = _cohort_of(run)
    if origin is None or not (cohort := file_of(workspace, _id_of(origin))):
        return {}
    # A run has its clinical table's checksum only if it read it, for a subset.
    ids = [*map(_id_of, origin.companions), cohort.options.get("clinical")]
    tables = [*filter(None, (file_of(workspace, one) for one in ids)), *workspace.files.listing()]
    named = [table.id for table in tables if table.name == run.summary.settings.get("clinical")]
    return {"mutations": cohort.id} | ({"clinical": named[0]} if named else {})


def _cohort_of(run: Run) -> Provenance | None:
    """The run's own, or else the one cohort of the runs that it was made from."""
    inputs = run.summary.inputs.values()
    if own := [one for one in inputs if "patients" in one.counts]:
        return own[0]
    theirs = [one for source in inputs for one in source.companions if "patients" in one.counts]
    # With a companion, such as the clinical table of a subset, the file alone is another cohort.
    if len({one.sha256 for one in theirs}) == 1 and not any(one.companions for one in theirs):
        return theirs[0]
    return None


def _id_of(provenance: Provenance) -> str:
    return file_id_of(provenance.sha256 or "", provenance.name)


def _stored(workspace: Workspace, run_id: str) -> dict[str, str]:
    with suppress(OSError, ValueError, AttributeError):
        record = json.loads(_record(workspace, run_id).read_bytes())
        return {name: str(value) for name, value in record.items() if name in FILES + COLUMNS}
    return {}


def _record(workspace: Workspace, run_id: str) -> Path:
    if not is_id(run_id):
        raise InputError("There is no such run.")
    return workspace.root / "attached" / f"{run_id}.json"
