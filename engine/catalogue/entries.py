"""What the catalogue offers, and where its files are kept."""

import os
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

from hotways.engine.errors import InputError

_OURS = Path(__file__).with_name("entries.toml")


def entries() -> list["Entry"]:
    """Our own, or those of the file that HOTWAYS_CATALOGUE names, as for a site's mirror."""
    path = Path(os.environ.get("HOTWAYS_CATALOGUE") or _OURS)
    try:
        return list(_listed_in(path.read_text("utf-8")))
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise InputError(
            f"This catalogue cannot be read: {error}.", "Check HOTWAYS_CATALOGUE.", str(path)
        ) from error


@cache
def _listed_in(text: str) -> list["Entry"]:
    """Cached by the text, so that a running dashboard follows a catalogue that is edited."""
    return [
        Entry(name, **entry | {"files": tuple(RemoteFile(**file) for file in entry["files"])})
        for name, entry in tomllib.loads(text).items()
    ]


def find_entry(name: str) -> "Entry":
    known = {entry.name: entry for entry in entries()}
    if name.lower() not in known:
        raise InputError(f"The catalogue has no {name!r}.", f"It has {', '.join(known)}.")
    return known[name.lower()]


def data_folder() -> Path:
    """Where downloads go unless the caller says otherwise."""
    return user_data_path("hotways", appauthor=False) / "catalogue"


@dataclass(frozen=True)
class RemoteFile:
    url: str
    # What `hotways.engine.readers.guess_kind` says of it.
    kind: str
    size: int
    sha256: str | None = None
    # It comes with the entry, but the entry's first file is read without it.
    is_optional: bool = False

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    version: str
    licence: str
    citation: str
    # The options that take its files, with {0} for the first.
    usage: str
    files: tuple[RemoteFile, ...]
    # The entries whose name tables turn its ids into symbols.
    needs: Sequence[str] = ()
    # Whether the page's full analysis uses it, and whether it is that analysis's example.
    recommended: bool = False
    example: bool = False

    @property
    def size(self) -> str:
        megabytes = sum(file.size for file in self.files) / 1e6
        exact = all(file.sha256 for file in self.files)
        return f"{'' if exact else 'about '}{megabytes:.{1 if megabytes < 10 else 0}f} MB"

    def paths(self, folder: Path | None = None) -> list[Path]:
        return [(folder or data_folder()) / file.name for file in self.files]

    def is_downloaded(self, folder: Path | None = None) -> bool:
        return all(path.is_file() for path in self.paths(folder))
