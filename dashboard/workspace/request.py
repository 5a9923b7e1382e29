"""What a job is to do, as plain data that outlasts the server."""

import math
from pathlib import Path
from typing import Any

from pydantic import BaseModel, model_validator

from hotways.dashboard.workspace.files import DataFiles
from hotways.dashboard.workspace.options import (
    FILE_OPTIONS,
    NO_FILE,
    batch_groups,
    file_inputs,
    files_named,
    own_groups,
)
from hotways.engine.errors import InputError
from hotways.engine.registry import Method, method_named
from hotways.engine.runs.loading import load
from hotways.engine.settings import Published, share_of, with_published


class ChosenFile(BaseModel):
    """A data file's id, and the options for reading it."""

    file: str
    options: dict[str, Any] = {}

    @property
    def file_ids(self) -> set[str]:
        return {self.file} | files_named(self.options)

    def resolve(self, files: DataFiles) -> tuple[Path, dict[str, Any]]:
        """The file and its options as the engine takes them."""
        return files.get(self.file).path, _with_paths(self.options, files)


class Request(BaseModel):
    method: str
    # By the roles that the method declares. More than one file in a role makes a batch.
    inputs: dict[str, list[ChosenFile]] = {}
    # Runs' folders by title: the voters of a consensus, or the one run whose inputs are used again.
    runs: dict[str, Path] = {}
    deltas: dict[str, float] = {}
    options: dict[str, Any] = {}

    @model_validator(mode="before")
    @classmethod
    def _with_roles(cls, given: Any) -> Any:
        """Jobs of HotWays 0.1 hold `networks` and `evidence`: the first and the second input."""
        if not (isinstance(given, dict) and given.get("networks")):
            return given
        roles = [wanted.role for wanted in method_named(str(given.get("method"))).inputs]
        files = given["networks"], given.get("evidence")
        return given | {"inputs": dict(zip(roles, files, strict=True))}

    @property
    def declared(self) -> Method:
        return method_named(self.method)

    @property
    def run_count(self) -> int:
        return math.prod(map(len, self.inputs.values()))

    @property
    def is_batch(self) -> bool:
        return self.run_count > 1

    @property
    def file_ids(self) -> set[str]:
        chosen = (one.file_ids for files in self.inputs.values() for one in files)
        return files_named(self.options).union(*chosen)

    def analysis(self, files: DataFiles) -> Any:
        """Read the inputs, and return the method's analysis or batch, which is ready to run."""
        method, options = self.declared, _with_paths(self.options, files)
        for title, folder in self.runs.items():
            if not folder.exists():
                raise InputError(
                    f"“{title}” is not in the workspace.", "Restore it from the trash."
                )
        if not file_inputs(method):
            given = {"runs": self.runs, "cuts": self.deltas}
            return method.analysis(*(given[wanted.kind] for wanted in method.inputs), **options)
        if self.runs:
            return method.analysis.from_run(load(*self.runs.values()), **options)
        inputs = [[one.resolve(files) for one in self.inputs[role]] for role, *_ in method.inputs]
        if self.is_batch:
            plans = ([{"file": path, **reading} for path, reading in one] for one in inputs)
            return method.batch(*plans, **options)
        for ((_, reading),) in inputs:
            options = reading | options
        return method.analysis(*(path for ((path, _),) in inputs), **options)

    def preview(self, read: dict[str, list[Any]], files: DataFiles) -> Any:
        """The analysis of inputs that are read already, for its matches and its estimate.

        It gets no reading option, not even through `as_published`: those have been applied.
        """
        method = self.declared
        groups = [*own_groups(method), *(batch_groups(method) if self.is_batch else ())]
        options = share_of(with_published(_with_paths(self.options, files), *groups), *groups)
        options = {k: v for k, v in options.items() if k not in Published.model_fields}
        inputs = [read[wanted.role] for wanted in method.inputs]
        if self.is_batch:
            return method.batch(*inputs, **options)
        return method.analysis(*(one for (one,) in inputs), **options)


def _with_paths(options: dict[str, Any], files: DataFiles) -> dict[str, Any]:
    def path(value: Any) -> Any:
        if isinstance(value, list):
            return [path(one) for one in value]
        return value if value == NO_FILE else files.get(value).path

    return {name: path(value) if name in FILE_OPTIONS else value for name, value in options.items()}
