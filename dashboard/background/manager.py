"""Answers Dash's questions about background work, and starts its processes."""

import multiprocessing
import multiprocessing.util
import os
import shutil
import stat
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from dash import DiskcacheManager, no_update
from dash._callback_context import context_value
from diskcache import Cache

from hotways.dashboard.background.process import perform
from hotways.dashboard.background.task import Cancelled, Task, Work
from hotways.dashboard.workspace import Workspace
from hotways.dashboard.workspace.faults import explained
from hotways.engine.errors import InputError

# How long a page's question waits for the result, so that a quick one arrives without delay.
_HOLD_SECONDS = 0.15


class Manager(DiskcacheManager):
    """Unlike Dash's own, it notices a process that died and a page that was closed, and cannot
    miss a result that arrives between two of its looks."""

    def __init__(
        self, workspace: Workspace, report: Callable[[InputError], None], preload: str
    ) -> None:
        """`report` shows a failure, and the fork server imports the module `preload`."""
        self._workspace, self._report = workspace, report
        self._calls: dict[str, Task] = {}
        self._starting = threading.Lock()
        self._temporary = tempfile.gettempdir()
        multiprocessing.util.get_temp_dir()  # The fork server's socket must be local too.
        can_fork = "forkserver" in multiprocessing.get_all_start_methods()
        self._processes: Any = multiprocessing.get_context("forkserver" if can_fork else "spawn")
        if can_fork:
            self._processes.set_forkserver_preload([preload])
        super().__init__(self._new_cache())

    def warm_up(self) -> None:
        if self._processes.get_start_method() == "forkserver":
            resolve_name("multiprocessing.forkserver:ensure_running")()

    def task_named(self, name: str) -> Task | None:
        tasks = list(self._calls.values())
        return next((one for one in tasks if one.name == name and not one.ended.is_set()), None)

    def stop(self, name: str) -> None:
        with self._starting:
            if task := self.task_named(name):
                task.stop(Cancelled())

    def make_job_fn(self, fn: Any, progress: bool, key: str | None = None) -> Work:
        return fn.work

    def call_job_fn(self, key: str, job_fn: Work, args: Sequence[Any], context: Any) -> str:
        name = job_fn.named(*args) if job_fn.named else None
        with self._starting:
            running = self.task_named(name) if name else None
            task = running or self._start(key, job_fn, name, args, context)
            with task.lock:
                task.props[key], task.asked = dict(task.all_props), time.monotonic()
            self._calls[key] = task
        if not running and not task.ended.is_set():
            threading.Thread(target=task.supervise, daemon=True).start()
        return key

    def job_running(self, job: str) -> bool:
        """Until its page has the result, however long ago the process ended."""
        return job in self._calls

    def terminate_job(self, job: str) -> None:
        if (task := self._calls.get(job)) and task.name is None:
            self._forget(job)
            task.stop(Cancelled())

    def get_progress(self, key: str) -> Any:
        if task := self._calls.get(key):
            task.asked = time.monotonic()
            task.collect()
        return task and task.progress

    def get_result(self, key: str, job: str) -> Any:
        if not (task := self._calls.get(key)):
            return self.UNDEFINED
        task.asked = time.monotonic()
        has_ended = task.ended.wait(_HOLD_SECONDS)
        task.collect()
        with task.lock:
            if key in task.props:
                self.get_updated_props(key).update(task.props[key])
                task.props[key] = {}
        # A call that was cancelled while this request waited has no result to give.
        if not has_ended or self._calls.get(key) is not task:
            return self.UNDEFINED
        outcome = task.outcome
        self._forget(key)
        return self._outputs(task.work, outcome)

    def get_updated_props(self, key: str) -> dict[str, Any]:
        """Those of this request, so that `then` and `failed` may use `set_props` too."""
        return context_value.get()["updated_props"]

    def _outputs(self, work: Work, outcome: Any) -> Any:
        try:
            if isinstance(outcome, InputError):
                raise outcome
            return work.then(outcome) if work.then else outcome
        except InputError as error:
            if work.failed:
                return work.failed(error)
            self._report(error)
            return no_update

    def _forget(self, key: str) -> None:
        if task := self._calls.pop(key, None):
            with task.lock:
                task.props.pop(key, None)

    def _start(
        self, key: str, work: Work, name: str | None, args: Sequence[Any], context: Any
    ) -> Task:
        task = Task(work, name, key, self.handle)
        try:
            if not _is_private(Path(self.handle.directory)):  # Systems clear old temporary files.
                task.cache = self.handle = self._new_cache()
            given = (self.handle.directory, self._workspace, work.place, work.has_progress)
            task.process = self._processes.Process(
                target=perform, args=(*given, key, args, context), daemon=True
            )
            task.process.start()
        except Exception as error:  # Dash would have the page try again without end.
            task.outcome = explained(error)
            task.ended.set()
        return task

    def _new_cache(self) -> Cache:
        """Each server has its own, on the local disk: SQLite is not safe on NFS."""
        folder = tempfile.mkdtemp(prefix="hotways-", dir=self._temporary)
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        # Each value is a file that goes when it is read, so none lingers in the database.
        cache = Cache(folder, disk_min_file_size=0, eviction_policy="none")
        if not _is_private(Path(folder)):
            raise InputError(
                "A folder in here cannot be kept private.",
                "Set TMPDIR to a folder on a local disk.",
                self._temporary,
            )
        return cache


def _is_private(folder: Path) -> bool:
    """diskcache unpickles what it finds, so nobody else may be able to write there."""
    if not (folder / "cache.db").exists():
        return False
    found = folder.lstat()
    return sys.platform == "win32" or (
        found.st_uid == os.getuid() and found.st_mode == stat.S_IFDIR | 0o700
    )
