"""Several networks × several score sets, and then their consensus."""

import os
import re
import shutil
from collections.abc import Iterable
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hotways.engine.analysis import Estimate, log, short_name
from hotways.engine.data import Provenance
from hotways.engine.errors import InputError
from hotways.engine.methods.consensus.analysis import ConsensusAnalysis
from hotways.engine.methods.consensus.run import ConsensusRun
from hotways.engine.methods.consensus.settings import ConsensusSettings
from hotways.engine.methods.hotnet.analysis import HotNetAnalysis, prepare_network, prepare_scores
from hotways.engine.methods.hotnet.run import HotNetRun
from hotways.engine.methods.hotnet.settings import OPTIONS as HOTNET_OPTIONS
from hotways.engine.notes import Note, Setting
from hotways.engine.readers import levels_of
from hotways.engine.runs.folder import (
    CONSENSUS,
    SUMMARY,
    check_destination,
    finish_commit,
    remove_run,
    writing,
)
from hotways.engine.runs.loading import load
from hotways.engine.settings import refuse_unknown, share_of, takes, with_published
from hotways.engine.workers import Progress

MARKER = "batch.json"
_MARK = b'{"hotways": "batch"}\n'
_CHECKPOINTS = ".checkpoints"


class Batch(NamedTuple):
    runs: dict[str, HotNetRun]  # by folder name
    consensus: ConsensusRun | None
    no_consensus: str | None  # the reason


@takes(*HOTNET_OPTIONS, ConsensusSettings)
def batch(
    networks: Iterable[Any],
    scores: Iterable[Any],
    out: str | os.PathLike[str],
    *,
    progress: Progress | None = None,
    overwrite: bool = False,
    **settings: Any,
) -> Batch:
    """Run Hierarchical HotNet on each network with each score set, and form their consensus.

    An input is whatever `hotnet` takes, or a dict of its `file`, a `name` and options of its own.
    A cohort's `each` names a clinical column, and makes a score set of each of its levels.
    Each run is saved under `out` as it finishes, and the same call goes on from those.
    """
    return BatchAnalysis(networks, scores, **settings).run(out, progress, overwrite)


class BatchAnalysis:
    """Creating one reads and matches every input, so that no fault waits for hours to show."""

    def __init__(self, networks: Iterable[Any], scores: Iterable[Any], **settings: Any) -> None:
        refuse_unknown(settings, *HOTNET_OPTIONS, ConsensusSettings)
        self._voting = dict(ConsensusSettings.pick(settings))
        common = share_of(settings, *HOTNET_OPTIONS)
        score_sets = [
            (
                given,
                prepare_scores(
                    given.source, with_published(common | given.options, *HOTNET_OPTIONS)
                ),
            )
            for given in _inputs(scores, "score set", common)
        ]
        self.analyses: dict[str, HotNetAnalysis] = {}
        for network in _inputs(networks, "network", common):
            work = prepare_network(network.source, common | network.options)
            for given, values in score_sets:
                analysis = HotNetAnalysis(work, values, **common | network.options | given.options)
                analysis.name = f"{network.name} × {given.name}"
                self._add(f"{_folder_name(network.name)}__{_folder_name(given.name)}", analysis)

    @property
    def inputs(self) -> dict[str, Provenance]:
        return {
            f"{analysis.name}: {role}": provenance
            for analysis in self.analyses.values()
            for role, provenance in analysis.inputs.items()
        }

    def estimate(self) -> Estimate:
        pairs = pairwise([None, *self.analyses.values()])
        each = [own.estimate(walked=_walk_alike(own, before)) for before, own in pairs if own]
        seconds, memory = zip(*each, strict=True)
        return Estimate(sum(seconds), max(memory))

    def check_memory(self) -> None:
        for analysis in self.analyses.values():
            analysis.check_memory()

    def run(
        self, out: str | os.PathLike[str], progress: Progress | None = None, overwrite: bool = False
    ) -> Batch:
        folder = Path(out).expanduser()
        finish_commit(folder)
        if not _is_batch(folder):
            check_destination(folder, overwrite=False, holding="batch")
        runs = {name: run for name in self.analyses if (run := self._done(folder, name, overwrite))}
        self.check_memory()
        if not _is_batch(folder):
            with writing(folder, overwrite=False) as draft:
                (draft / MARKER).write_bytes(_MARK)
        waiting = [name for name in self.analyses if name not in runs]
        for name, following in zip_longest(waiting, waiting[1:]):
            analysis = self.analyses[name]
            analysis.work.keeps_walk = _walk_alike(analysis, self.analyses.get(following))
            label = f"Run {len(runs) + 1} of {len(self.analyses)}"
            log.info("%s: %s", label, analysis.name)
            checkpoints = folder / _CHECKPOINTS / analysis.fingerprint
            runs[name] = analysis.run(_labelled(progress, label), checkpoints)
            remove_run(folder / CONSENSUS)  # It was formed from runs that are being replaced.
            runs[name].save(folder / name, overwrite=True)
            shutil.rmtree(checkpoints.parent, ignore_errors=True)
        runs = {name: runs[name] for name in self.analyses}
        try:
            agreed = ConsensusAnalysis(
                {self.analyses[k].name: run for k, run in runs.items()}, **self._voting
            ).run()
        except InputError as error:
            remove_run(folder / CONSENSUS)
            return Batch(runs, None, error.note)
        agreed.save(folder / CONSENSUS, overwrite=True)
        return Batch(runs, agreed, None)

    def _add(self, name: str, analysis: HotNetAnalysis) -> None:
        for other_name, other in self.analyses.items():
            if other_name.casefold() == name.casefold() or other.name == analysis.name:
                raise InputError(
                    f"Two runs would be named {name}.", "Give each input a `name` of its own."
                )
            if other.fingerprint == analysis.fingerprint:
                raise InputError(
                    f"{other.name} and {analysis.name} are the same run, which would vote twice.",
                    "Remove the repeated input.",
                )
        self.analyses[name] = analysis

    def _done(self, folder: Path, name: str, overwrite: bool) -> HotNetRun | None:
        """The run that an earlier go at this batch finished."""
        check_destination(folder / name, overwrite=True)
        if overwrite or not (folder / name / SUMMARY).exists():
            return None
        run = load(folder / name)
        if (
            isinstance(run, HotNetRun)
            and run.summary.fingerprint == self.analyses[name].fingerprint
        ):
            log.info("%s is finished already.", run.summary.name)
            return run
        raise InputError(
            "This run was made with other inputs or settings.",
            Note(
                "Choose another folder, or replace the batch's runs with ",
                Setting("overwrite"),
                ".",
            ),
            str(folder / name),
        )


def _walk_alike(analysis: HotNetAnalysis, other: HotNetAnalysis | None) -> bool:
    """A walk among other genes too would change the last digits of a single run's result."""
    return (
        other is not None
        and (other.work, other.settings.beta) == (analysis.work, analysis.settings.beta)
        and np.array_equal(other.genes_needing_columns, analysis.genes_needing_columns)
    )


class _Input(NamedTuple):
    name: str
    source: Any
    options: dict[str, Any]


def _inputs(given: Iterable[Any], kind: str, common: dict[str, Any]) -> list[_Input]:
    if not isinstance(given, list | tuple) or not given:
        raise InputError(f"A batch needs a list of at least one {kind}.")
    inputs: list[_Input] = []
    for number, entry in enumerate(given, 1):
        options = dict(entry) if isinstance(entry, dict) and "file" in entry else {"file": entry}
        source, name = options.pop("file"), options.pop("name", None)
        column = options.pop("each", None) if kind == "score set" else None
        refuse_unknown(options, *HOTNET_OPTIONS)
        if name is None:
            is_file = isinstance(source, str | os.PathLike)
            name = short_name(Path(source).name) if is_file else f"{kind} {number}"
            if any(_folder_name(name) == _folder_name(other.name) for other in inputs):
                name += f" {number}"
        whole = _Input(str(name), source, options)
        inputs += [whole] if column is None else _each_level(whole, str(column), common)
    return inputs


def _each_level(cohort: _Input, column: str, common: dict[str, Any]) -> list[_Input]:
    """A score set for the patients of each level of a clinical column."""
    clinical = (common | cohort.options).get("clinical")
    if clinical is None:
        raise InputError(
            f"{cohort.name} is to be split by {column}, and has no clinical table.",
            Note("Give it one as ", Setting("clinical"), "."),
        )
    return [
        _Input(
            f"{cohort.name} {level}",
            cohort.source,
            cohort.options | {"subset": f"{column}={level}"},
        )
        for level in levels_of(clinical, column)
    ]


def _folder_name(name: str) -> str:
    return re.sub(r"[^\w+.-]+", "_", name).strip(".")[:50]


def _labelled(progress: Progress | None, label: str) -> Progress | None:
    return progress and (lambda stage, done, total: progress(f"{label}: {stage}", done, total))


def _is_batch(folder: Path) -> bool:
    return (folder / MARKER).is_file() and (folder / MARKER).read_bytes() == _MARK
