"""The study of a run as it is shown. Files are read once, since a slider asks at every step."""

import os
import threading
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from hotways.dashboard.figures.shown import AnyShown
from hotways.engine.data import GeneSets, Mutations
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.patients.reading import read_cohort
from hotways.engine.patients.roster import Roster
from hotways.engine.patients.settings import CohortOptions, StudySettings
from hotways.engine.patients.study import Study
from hotways.engine.runs.loading import is_folder
from hotways.engine.runs.run import Run
from hotways.engine.settings import share_of
from hotways.engine.settings.reading import NameOptions

_one_at_a_time = threading.Lock()


def study_of(shown: AnyShown) -> Study:
    """Of every cluster or module, and before them of any genes that are selected."""
    if "study" not in shown.kept:
        sets, subject = shown.chosen, shown.subject
        if not shown.subject_group:
            names, members = subject.names + sets.names, subject.members + sets.members
            sets = GeneSets(names, members, sets.provenance)
        shown.kept["study"] = _study(shown, sets)
    return shown.kept["study"]


def study_of_selection(shown: AnyShown, or_held: bool = False) -> Study:
    """With `or_held` and no cohort at hand, the alterations that the run holds serve."""
    if or_held and not has_cohort(shown) and (held := _held(shown.run)) is not None:
        if not len(shown.subject):
            raise shown.why_no_group()
        return Study(shown.subject, held)
    return replace(_study(shown, shown.subject), genes=shown.subject.genes)


def has_cohort(shown: AnyShown) -> bool:
    return shown.options.get("mutations") is not None


def _study(shown: AnyShown, sets: GeneSets) -> Study:
    if not has_cohort(shown):
        cause = Note("The patient views need the cohort's mutations.", kind="no_cohort")
        raise InputError(cause, Note("Give them as ", Setting("mutations"), "."))
    if not len(sets):
        raise shown.why_no_group()
    if "rosters" not in shown.kept:  # A table in memory would be read again each time.
        shown.kept["rosters"] = rosters_of(shown)
    roster, second, notes = shown.kept["rosters"]
    return Study(sets, roster, StudySettings.pick(shown.options), second, read=notes)


def rosters_of(shown: AnyShown) -> tuple[Roster, Roster | None, list[str]]:
    """The cohort, any second one, and what reading them had to say."""
    options, second = shown.options, None
    with _one_at_a_time:
        reading = _Given(share_of(options, CohortOptions) | {"file": options["mutations"]})
        roster, notes = _roster(reading, shown.run)
        if options.get("against") is not None:
            reading = _Given(share_of(options, NameOptions) | {"file": options["against"]})
            second = _roster(reading, None)[0]
    read = [roster.cohort, roster.clinical, *([] if second is None else [second.cohort])]
    lines = [line for one in read if one is not None for line in one.provenance.report()]
    return roster, second, notes + lines


class _Given(dict[str, Any]):
    """Options as a cache key. It changes when a file is edited. A table in memory could change
    unnoticed, so it never matches."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self._key = tuple((name, _stamp(value)) for name, value in sorted(options.items()))

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Given) and self._key == other._key


def _stamp(value: Any) -> object:
    if isinstance(value, list | tuple):
        return tuple(map(_stamp, value))
    if isinstance(value, str | os.PathLike) and os.path.isfile(path := os.path.expanduser(value)):  # noqa: PTH111, PTH113
        return Path(path).resolve(), Path(path).stat().st_mtime_ns
    if is_folder(value):
        return _stamp(sorted(filter(Path.is_file, Path(value).expanduser().iterdir())))
    return value if isinstance(value, str | int | float | Mutations) else object()


@lru_cache(maxsize=3)
def _roster(given: _Given, run: Run | None) -> tuple[Roster, list[str]]:
    # Another clinical table changes the cohort only where it chooses a subset.
    subset = given.get("subset") or (run and run.summary.settings.get("subset"))
    reading = {name: value for name, value in given.items() if name != "clinical" or subset}
    cohort, notes = _cohort(_Given(reading), run)
    return Roster.of(cohort, given.get("clinical")), notes


@lru_cache(maxsize=3)
def _cohort(given: _Given, run: Run | None) -> tuple[Mutations, list[str]]:
    return read_cohort(given["file"], share_of(given, CohortOptions), run)


@lru_cache(maxsize=2)
def _held(run: Run) -> Roster | None:
    mutations = run.held_inputs.get("mutations")
    return None if mutations is None else Roster.of(mutations)
