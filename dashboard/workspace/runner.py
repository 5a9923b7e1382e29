"""Runs the queued jobs one at a time, in a worker process that a cancel can end at once."""

import logging
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hotways.dashboard.workspace.jobs import Job, Jobs, State

_WORKER = "hotways.dashboard.workspace.worker"
_WATCH_SECONDS = 0.05
# How often to look for work that another server on this workspace has left.
_IDLE_SECONDS = 2


class Runner:
    def __init__(self, jobs: Jobs, root: Path) -> None:
        self._jobs, self._root = jobs, root
        self._worker: subprocess.Popen[bytes] | None = None
        self._starting = threading.Lock()
        self._woken, self._stopping = threading.Event(), threading.Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._serve, name="jobs", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            self.wake()
            thread.join()
            self._end_worker()

    def wake(self) -> None:
        self._woken.set()

    def warm_up(self) -> subprocess.Popen[bytes]:
        """Have the worker load the engine now, because a job is likely to follow."""
        with self._starting:
            if self._worker is None or self._worker.poll() is not None:
                self._close_worker()
                self._worker = subprocess.Popen(
                    [sys.executable, "-P", "-m", _WORKER, self._root, str(os.getpid())],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    bufsize=0,
                    start_new_session=True,  # Ctrl-C is for the server, which records it.
                )
            return self._worker

    def _serve(self) -> None:
        while not self._stopping.is_set():
            self._woken.clear()
            try:
                if self._take_turn():
                    continue
            except OSError:
                logging.getLogger(__name__).exception("The queue of jobs cannot be read.")
            self._woken.wait(_IDLE_SECONDS)

    def _take_turn(self) -> bool:
        """Run the next job, unless there is none or another server is running one."""
        if not any(job.active for job in self._jobs.listing()):
            return False
        # The system lifts this lock when its process ends, however that happens.
        with suppress(Timeout), FileLock(self._jobs.folder / "turn.lock", timeout=0):
            jobs = self._jobs.listing()
            for job in jobs:  # With the lock free, whichever server ran these has gone.
                job.move(State.RUNNING, State.SERVER_STOPPED)
            for job in jobs:
                if job.move(State.QUEUED, State.RUNNING):
                    self._watch(job)
                    return True
        return False

    def _watch(self, job: Job) -> None:
        """The worker ends the running state when it has finished, and the user by cancelling."""
        worker = self.warm_up()
        assert worker.stdin
        with suppress(OSError):  # It has just died, which the loop finds.
            worker.stdin.write(f"{job.id}\n".encode())
        while job.is_now(State.RUNNING):
            if worker.poll() is not None:
                job.move(State.RUNNING, State.WORKER_STOPPED)
            elif self._stopping.wait(_WATCH_SECONDS):
                job.move(State.RUNNING, State.SERVER_STOPPED)
        if job.is_now(State.DONE):
            shutil.rmtree(job.checkpoints, ignore_errors=True)
        elif not job.is_now(State.FAILED):
            self._end_worker()

    def _end_worker(self) -> None:
        with self._starting:
            self._close_worker()

    def _close_worker(self) -> None:
        if self._worker:
            with self._worker:
                self._worker.kill()
            self._worker = None
