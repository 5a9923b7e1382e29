"""Options that come with an input that was read before are applied or refused, never ignored."""

import hashlib
import os
import pickle
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from hotways.engine.catalogue.names import file_of
from hotways.engine.data import Cohort, GeneSets, Network, Scores
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.readers.tables.objects import is_collection, items_of
from hotways.engine.settings import File, Options, fields_of, mark_of, refuse_unknown

Read = TypeVar("Read", Network, Scores, Cohort, GeneSets)


def checked(options: Mapping[str, Any], *groups: type[Options]) -> dict[str, Any]:
    """The options that were given, as their groups hold them."""
    refuse_unknown(options, *groups)
    given = {
        name: items_of(value) if is_collection(value) else value
        for name, value in options.items()
        if value is not None
    }
    held = {name: value for group in groups for name, value in group.pick(given) if name in given}
    for name, field in fields_of(*groups).items():
        if name in held and (file := mark_of(field, File)):  # It may name a catalogue entry.
            held[name] = (
                [file_of(one, file.kind) for one in held[name]]
                if file.several
                else file_of(held[name], file.kind)
            )
    return held


def remembering(data: Read, options: Mapping[str, Any], *groups: type[Options]) -> Read:
    """With a record of its options, so that the same ones can be given with it again."""
    known = fields_of(*groups)
    digests = {name: _digest(value) for name, value in options.items() if name in known}
    read_with = data.provenance.read_with | digests
    return replace(data, provenance=replace(data.provenance, read_with=read_with))


def changed_options(
    data: Read,
    options: Mapping[str, Any],
    groups: Sequence[type[Options]],
    applicable: Collection[str],
) -> dict[str, Any]:
    """The options that `data` was not read with. Any that is not `applicable` now is refused."""
    fields, before = fields_of(*groups), data.provenance.read_with
    planned = {name: _digest(value) for name, value in _as_options(data, groups).items()}
    changed = {
        name: value
        for name, value in options.items()
        if name in fields
        and _digest(value)
        not in (before.get(name, _digest(fields[name].default)), planned.get(name))
    }
    for name in changed.keys() - set(applicable):
        raise read_already(data, name)
    return changed


def read_already(data: Read, name: str) -> InputError:
    return InputError(
        Note("It has been read already, so ", Setting(name), " can no longer change it."),
        "Give the file itself, or give the setting when you read it.",
        data.provenance.name,
    )


def _as_options(data: Read, groups: Sequence[type[Options]]) -> dict[str, Any]:
    """The plan as options. Giving what was guessed anyway changes nothing, so it is allowed."""
    plan = data.provenance.plan
    return {name: value for group in groups for name, value in group.pick(plan) if name in plan}


def _digest(value: Any) -> str:
    if isinstance(value, list):
        value = "".join(map(_digest, value))
    elif isinstance(value, os.PathLike):
        value = os.path.abspath(Path(value))  # noqa: PTH100 (resolving links may fail)
    return hashlib.sha256(pickle.dumps(value)).hexdigest()
