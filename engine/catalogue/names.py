"""Lets an entry's name stand for its file. Asking by name is the request to download it."""

import difflib
import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hotways.engine.catalogue.downloads import download
from hotways.engine.catalogue.entries import Entry, entries
from hotways.engine.errors import InputError

if TYPE_CHECKING:
    from hotways.engine.workers import Progress

# The kinds of file that serve for another. STRING's protein.info has lengths beside its names.
_SERVED_BY = {"scores": ("scores", "mutations"), "lengths": ("lengths", "names")}
_progress: "ContextVar[Progress | None]" = ContextVar("progress", default=None)


@contextmanager
def showing_downloads(progress: "Progress | None") -> Iterator[None]:
    """Report the downloads that readers start in here."""
    token = _progress.set(progress or _progress.get())
    try:
        yield
    finally:
        _progress.reset(token)


def entry_named(given: Any) -> Entry | None:
    """The entry that a user's word stands for, unless they have a file of that name."""
    if not isinstance(given, str | os.PathLike):
        return None
    word = str(os.fspath(given))
    entry = next((one for one in entries() if one.name == word.lower()), None)
    # `--scores laml --out laml` must work a second time too.
    if entry is None or (Path(word).exists() and not Path(word, "summary.json").exists()):
        return None
    return entry


def file_of(given: Any, kind: str | None) -> Any:
    """An entry's file of this kind, or its first. Anything else is returned as it is."""
    if not (entry := entry_named(given)):
        return given
    kinds = _SERVED_BY.get(kind or "", (kind,))
    fitting = [at for at, file in enumerate(entry.files) if not kind or file.kind in kinds]
    if not fitting:
        others = [one.name for one in entries() if any(file.kind in kinds for file in one.files)]
        raise InputError(
            f"The catalogue's {entry.name} is of another kind: {entry.title}.",
            f"Give a file{', or one of ' if others else ''}{', '.join(others)}.",
        )
    return _fetched(entry)[fitting[0]]


def with_companions(
    given: Any, kind: str | None, options: Mapping[str, Any]
) -> tuple[Any, dict[str, Any]]:
    """The file, and the options with the index and name tables that give its genes symbols."""
    if not (entry := entry_named(given)):
        return given, dict(options)
    path, brought = file_of(given, kind), dict(options)
    files = [
        (file.kind, place)
        for one in (entry, *(other for other in entries() if other.name in entry.needs))
        for file, place in zip(one.files, _fetched(one), strict=True)
        if place != path and not file.is_optional
    ]
    if index := next((place for held, place in files if held == "index"), None):
        brought["index"] = brought.get("index") or index
    if tables := [place for held, place in files if held == "names"]:
        brought["names"] = list(dict.fromkeys([*tables, *brought.get("names", [])]))
    return path, brought


def similar_names(word: str) -> list[str]:
    """The entries that a word may have been meant for, where there is no such file."""
    word, names = word.lower(), [one.name for one in entries()]
    begun = [name for name in names if len(word) > 2 and name.startswith(word)]
    return begun or difflib.get_close_matches(word, names, cutoff=0.75)


def suggestion(kind: str) -> str:
    """For someone who has no file of this kind."""
    offered = [one for one in entries() if one.files[0].kind == kind]
    names = ", ".join(one.name for one in sorted(offered, key=lambda one: not one.recommended))
    return (
        f"Give a file, or the name of a public one to download: {names}. "
        "`hotways data list` shows their sizes and licences."
    )


def _fetched(entry: Entry) -> list[Path]:
    if not entry.is_downloaded():
        # A warning, so that Python's users see the terms too.
        logging.getLogger("hotways").warning(
            "%s",
            f"Downloading {entry.title} ({entry.size}). "
            f"Licence: {entry.licence}. Cite: {entry.citation}.",
        )
    return download(entry, progress=_progress.get())
