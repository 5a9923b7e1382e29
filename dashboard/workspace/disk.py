"""Writes that never leave half a file, and safe names, for the workspace."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hotways.engine.errors import InputError

_ID = re.compile(r"[0-9a-z][0-9a-z-]{0,63}")


def write_whole(path: Path, text: str) -> None:
    """Readers see the old content or the new, whenever the writer stops."""
    draft = path.with_name(f".{secrets.token_hex(4)}.draft")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def saving(what: str) -> Iterator[None]:
    """Turn a full or read-only disk into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"{what} could not be saved: {error.strerror}.",
            "Free some space on the workspace's disk and try again.",
        ) from error


def new_id() -> str:
    return secrets.token_hex(5)


def is_id(text: object) -> bool:
    """Ids come back from the browser, and only those of this shape may become part of a path."""
    return isinstance(text, str) and bool(_ID.fullmatch(text))


def safe_name(name: str) -> str:
    """The last part of a user's file name, as any system can store it."""
    last = re.split(r"[/\\]", name)[-1]
    plain = re.sub(r'[\x00-\x1f\x7f<>:"|?*]', "_", last).strip(". ")
    return plain.encode(errors="replace")[-200:].decode(errors="ignore") or "file"
