"""Jobs as they lie on disk, which is all that any page, tab or server knows of them.

A job's state is the name of an empty file. Renaming it is atomic, fails if someone else changed
the state first, and needs no room on a full disk.
"""

import shutil
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from pydantic import BaseModel

from hotways.dashboard.workspace.disk import is_id, new_id, write_whole
from hotways.dashboard.workspace.request import Request
from hotways.engine.notes import Note
from hotways.engine.private import private_folder


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    CANCELLED = "cancelled"
    FAILED = "failed"
    DISK_FULL = "disk-full"
    WORKER_STOPPED = "worker-stopped"
    SERVER_STOPPED = "server-stopped"


class Report(BaseModel):
    """How far a job has come, and what it has to say."""

    stage: str = "Starting"
    done: int = 0
    total: int = 1
    notes: list[Note] = []
    error: Note = Note()
    # Why a batch ended without a consensus.
    no_consensus: Note | None = None


@dataclass(frozen=True)
class Job:
    """A job, in the state in which it was found. Its run has the same id."""

    folder: Path
    request: Request
    state: State
    created: datetime

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def active(self) -> bool:
        return self.state in (State.QUEUED, State.RUNNING)

    @property
    def checkpoints(self) -> Path:
        return self.folder / "checkpoints"

    @property
    def report(self) -> Report:
        try:
            return Report.model_validate_json((self.folder / "report.json").read_bytes())
        except (OSError, ValueError):
            return Report()

    def save_report(self, report: Report) -> None:
        with suppress(OSError):  # On a full disk, the state alone must do.
            write_whole(self.folder / "report.json", report.model_dump_json())

    def is_now(self, state: State) -> bool:
        return (self.folder / state).exists()

    def move(self, old: State, new: State) -> bool:
        """Change the state, if it is still `old`."""
        try:
            (self.folder / old).rename(self.folder / new)
        except FileNotFoundError:
            return False
        return True

    def cancel(self) -> None:
        if not self.move(State.QUEUED, State.CANCELLED):
            self.move(State.RUNNING, State.CANCELLED)

    def queue_again(self) -> None:
        if not self.active and self.state != State.DONE:
            self.move(self.state, State.QUEUED)


class Jobs:
    def __init__(self, folder: Path) -> None:
        self.folder = private_folder(folder)
        self._adding = threading.Lock()

    def listing(self) -> list[Job]:
        """The oldest first, which is the order in which they run."""
        found = (self.get(folder.name) for folder in self.folder.iterdir())
        return sorted(filter(None, found), key=lambda job: job.created)

    def any_running(self) -> bool:
        return any(self.folder.glob(f"*/{State.RUNNING}"))

    def get(self, job_id: str) -> Job | None:
        with suppress(OSError, ValueError):
            if is_id(job_id):
                folder = self.folder / job_id
                names = {path.name for path in folder.iterdir()}
                record = _Record.model_validate_json((folder / "job.json").read_bytes())
                for state in State:
                    if state in names:
                        return Job(folder, record.request, state, record.created)
        return None

    def add(self, request: Request) -> Job:
        with self._adding:
            for job in self.listing():
                if job.active and job.request == request:
                    return job
            folder = private_folder(self.folder / new_id())
            record = _Record(request=request, created=datetime.now(UTC))
            try:
                write_whole(folder / "job.json", record.model_dump_json(indent=2))
                (folder / State.QUEUED).touch()
            except OSError:
                shutil.rmtree(folder)
                raise
            return Job(folder, request, State.QUEUED, record.created)


class _Record(BaseModel):
    request: Request
    created: datetime
