"""The worker process: runs each job named on its standard input, and ends with the server."""

import errno
import logging
import os
import shutil
import sys
import threading
import time
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from hotways.dashboard.resources import SAMPLE_DATA
from hotways.dashboard.workspace.disk import write_whole
from hotways.dashboard.workspace.example import EXAMPLE_INPUTS
from hotways.dashboard.workspace.faults import explained
from hotways.dashboard.workspace.files import DataFiles
from hotways.dashboard.workspace.jobs import Job, Jobs, Report, State
from hotways.dashboard.workspace.options import main_methods
from hotways.dashboard.workspace.processes import wait_for_end
from hotways.engine.analysis import Analysis
from hotways.engine.notes import as_note
from hotways.engine.runs.folder import SUMMARY, finish_commit
from hotways.engine.runs.run import Run
from hotways.engine.settings import share_of

_REPORT_SECONDS = 0.2
# Each method takes those of these that it has, for a run that only loads its kernels.
_QUICK = {"permutations": 1, "t": 1, "d": 3, "threads": 1}
log = logging.getLogger("hotways")


def main(root: Path, server: int) -> None:
    jobs, files = Jobs(root / "jobs"), DataFiles(root / "data", root / "scratch")
    threading.Thread(target=_end_with, args=[server], daemon=True).start()
    _load_kernels(jobs)
    # No other thread may wait on this pipe: on Windows, that hangs the loading of scipy's DLLs.
    for line in sys.stdin:
        if job := jobs.get(line.strip()):
            job.move(State.RUNNING, perform(job, files, root / "runs" / job.id))


def perform(job: Job, files: DataFiles, out: Path) -> State:
    """Do a job, or the rest of it, and return the state in which it ends."""
    reporter = _Reporter(job)
    log.setLevel(logging.INFO)
    log.addHandler(reporter)
    try:
        _analyse(job, files, out, reporter)
        return State.DONE
    except Exception as error:
        if _is_full_disk(error):
            return State.DISK_FULL
        reporter.report.error = explained(error).note
        return State.FAILED
    finally:
        log.removeHandler(reporter)
        job.save_report(reporter.report)


def _analyse(job: Job, files: DataFiles, out: Path, reporter: "_Reporter") -> None:
    finish_commit(out)
    if (out / SUMMARY).exists():  # It was stopped between saving the run and saying so.
        reporter.report = job.report
        return
    reporter.progress("Reading the inputs", 0, 1)
    analysis = job.request.analysis(files)
    if job.request.is_batch:
        why_not = analysis.run(out, reporter.progress).no_consensus
        reporter.report.no_consensus = why_not and as_note(why_not)
    else:
        _drop_stale_checkpoints(job.checkpoints, analysis)
        run = analysis.run(reporter.progress, job.checkpoints)
        reporter.progress("Saving", 0, 1)
        run.save(out)


def _drop_stale_checkpoints(checkpoints: Path, analysis: Analysis[Run]) -> None:
    """Finished chunks count only for the same inputs, to the byte, settings and program."""
    settings = analysis.summary_fields()["settings"]
    origin = f"{version('hotways')}\n{analysis.inputs}\n{settings}"
    record = checkpoints / "origin.txt"
    if not record.exists() or record.read_text("utf-8") != origin:
        shutil.rmtree(checkpoints, ignore_errors=True)
        checkpoints.mkdir()
        write_whole(record, origin)


class _Reporter(logging.Handler):
    """Keeps the engine's progress and notes with the job."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self.report, self._job, self._saved = Report(), job, 0.0

    def emit(self, record: logging.LogRecord) -> None:
        # Formatting would reduce a note to its text.
        given = record.args[0] if record.msg == "%s" and isinstance(record.args, tuple) else None
        self.report.notes.append(as_note(given if isinstance(given, str) else record.getMessage()))

    def progress(self, stage: str, done: int, total: int) -> None:
        due = stage != self.report.stage or time.monotonic() - self._saved > _REPORT_SECONDS
        self.report.stage, self.report.done, self.report.total = stage, done, total
        if due:
            self._job.save_report(self.report)
            self._saved = time.monotonic()


def _is_full_disk(error: BaseException | None) -> bool:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return True
    return error is not None and _is_full_disk(error.__cause__)


def _end_with(server: int) -> None:
    """Without its server, nobody could cancel a job or record its end."""
    wait_for_end(server)
    os._exit(0)


def _load_kernels(jobs: Jobs) -> None:
    """Run the main methods on the sample data, for as long as there is nothing better to do."""

    def give_way(*_: object) -> None:
        if jobs.any_running():
            raise InterruptedError

    for method in main_methods():
        with suppress(Exception):  # A job that meets the same fault reports it.
            give_way()
            inputs = (SAMPLE_DATA / EXAMPLE_INPUTS[wanted.kind] for wanted in method.inputs)
            method.analysis(*inputs, **share_of(_QUICK, *method.options)).run(give_way)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
