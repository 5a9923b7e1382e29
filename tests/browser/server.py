"""A `hotways serve` process for tests."""

import os
import secrets
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from hotways.dashboard.workspace.jobs import Jobs


class Server:
    def __init__(self, workspace, runs=(), **environment):
        self.workspace = Path(workspace)
        program = [sys.executable, "-c", "from hotways.dashboard.cli import main; main()"]
        options = ["--workspace", workspace, "--no-browser", "--port", "0"]
        self.process = subprocess.Popen(
            [*program, "serve", *runs, *options],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | environment,
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, "the server did not start"
        self.origin, _, self.token = self.address.partition("/?token=")

    def url(self, path="/"):
        """The address of a page, with the token."""
        return f"{self.origin}{path}{'&' if '?' in path else '?'}token={self.token}"

    def add_run(self, run):
        """Put a run, or a copy of its folder, in the workspace. Returns its id."""
        folder = self.run_folder(secrets.token_hex(5))
        if isinstance(run, Path):
            shutil.copytree(run, folder)
        else:
            run.save(folder)
        return folder.name

    def run_folder(self, run_id):
        return self.workspace / "runs" / run_id

    def workers(self):
        """The processes that run jobs."""
        children = psutil.Process(self.process.pid).children()
        return [one for one in children if "workspace.worker" in " ".join(one.cmdline())]

    def background_processes(self):
        children = psutil.Process(self.process.pid).children()
        return [one for child in children for one in child.children()]

    def empty(self):
        """Leave the workspace as it was at the start, with no work under way."""
        psutil.wait_procs(self.background_processes(), timeout=10)
        jobs = [job for job in Jobs(self.workspace / "jobs").listing() if job.active]
        for job in jobs:
            job.cancel()
        for worker in self.workers() if jobs else ():
            with suppress(psutil.NoSuchProcess):
                worker.kill()
        for part in "jobs", "runs", "titles", "attached", "data", "catalogue", "trash":
            for path in self.workspace.glob(f"{part}/*"):
                shutil.rmtree(path) if path.is_dir() else path.unlink()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.terminate()
