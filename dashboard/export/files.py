"""An exported file, and how to write one without harm to what is there."""

import os
import re
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hotways.engine.errors import InputError
from hotways.engine.runs.folder import keep_private
from hotways.engine.runs.loading import load_summary

_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class File(NamedTuple):
    content: bytes
    # What the user should know, such as that genes were left out for lack of room.
    notes: Sequence[str] = ()
    # Whether it holds the data of single patients.
    private: bool = False


def write_file(path: Path, content: bytes, private: bool = False) -> None:
    """Whenever this stops, the path holds the old file or the new one, whole.

    A `private` file is for its owner alone.
    """
    try:
        target = path.resolve()
        _refuse_run_file(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".hotways-export-", dir=target.parent) as scratch:
            draft = Path(scratch, "draft")
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if private:
                draft.chmod(0o600)
            keep_private(draft, like=target)
            draft.replace(target)
    except OSError as error:
        raise InputError(
            f"The file could not be saved: {error.strerror}.",
            "Free some space or choose another place.",
            str(path),
        ) from error


def refuse_input(path: Path, given: Iterable[object]) -> None:
    """Refuse to write over a file that is among the given values, or in a list among them."""
    for value in given:
        if isinstance(value, list | tuple):
            refuse_input(path, value)
        elif isinstance(value, str | os.PathLike) and (
            Path(value).expanduser().resolve() == path.resolve()
        ):
            raise overwriting_input(path)


def overwriting_input(path: Path) -> InputError:
    return InputError("This is one of the input files.", "Choose another name.", str(path))


def for_xml(text: str) -> str:
    """XML cannot hold control characters, not even escaped."""
    return _CONTROLS.sub("\ufffd", text)


def tab_separated(rows: Sequence[Sequence[str]]) -> bytes:
    """For SIF and GMT, which have no quoting."""
    lines = ("\t".join(re.sub(r"[\t\r\n]", " ", field) for field in row) for row in rows)
    return "".join(f"{line}\n" for line in lines).encode()


def _refuse_run_file(target: Path) -> None:
    tables: Sequence[str] = ()
    with suppress(InputError):  # The folder is not a run.
        tables = list(load_summary(target.parent).tables)
    if target.name.lower() in (f"{table}.tsv" for table in tables):
        raise InputError(
            "This is one of a run's own files.", "Choose another name or folder.", str(target)
        )
