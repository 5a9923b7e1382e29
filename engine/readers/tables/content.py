"""What a file, a packed file, a workbook or a pandas object holds, within the limits."""

import hashlib
import io
import os
import re
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from pathlib import Path
from typing import IO, Any

import pandas as pd
from charset_normalizer import from_bytes
from xopen import xopen

from hotways.engine import limits
from hotways.engine.catalogue.names import file_of, similar_names
from hotways.engine.errors import InputError
from hotways.engine.readers.tables.archives import expanded, is_data_file, unpacking
from hotways.engine.readers.tables.objects import Grid, is_collection, rows_of
from hotways.engine.readers.tables.workbooks import sheet_text
from hotways.engine.settings.reading import TableOptions

_BLOCK = 2**23
_ZIP = b"PK\x03\x04"
_PACKED = re.compile(r"(?i)(\.tar)?\.(gz|bgz|bz2|xz|zst|zip|tar|tgz)$")
# What programs and spreadsheets write, the likeliest first. Any other has to be named.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SAMPLED_BYTES = 2**20


def open_content(
    given: Any, options: TableOptions | None = None, head_only: bool = False
) -> "Content":
    """The content of a path, a pandas object or a list of rows.

    `head_only` spares reading a whole workbook.
    """
    options, name = options or TableOptions(), type(given).__name__
    if isinstance(given, Content):
        return given
    if is_collection(given):
        given = rows_of(given)
    if isinstance(given, pd.Series | pd.DataFrame):
        content = Content(name, grid=Grid.of(given))
    elif isinstance(given, str | os.PathLike):
        content = _file(file_of(given, None), options, head_only)
    else:
        raise InputError("This cannot be read.", "Give a file's path or a pandas table.", name)
    if options.sheet is not None and content.sheet is None:
        raise content.error("This is not a workbook, so it has no sheets.", "Name no sheet.")
    return content


def unpacked_name(name: str) -> str:
    return _PACKED.sub("", name)


def extension_of(name: str) -> str:
    """In lower case, and without that of any compression."""
    return Path(unpacked_name(name).lower()).suffix


def _file(given: str | os.PathLike[str], options: TableOptions, head_only: bool) -> "Content":
    path = expanded(given)
    if not os.path.isfile(path):  # noqa: PTH113 (pathlib's raises for a name that is too long)
        if os.path.exists(path):  # noqa: PTH110
            raise InputError("This is a folder or a pipe.", "Give a saved file.", str(path))
        fix = "Check the path."
        if similar := similar_names(str(path)[:100]):
            fix += f" Or did you mean the catalogue's {' or '.join(similar)}?"
        raise InputError("There is no such file.", fix, str(path))
    limits.refuse_above(limits.FILE_BYTES, path.stat().st_size, "bytes in the file", path.name)
    content = Content(path.name, path, declared_encoding=options.encoding)
    with content.unpacked() as (stream, _):
        if stream.read(4) != _ZIP:
            return content
        workbook = _ZIP + stream.read(limits.DOCUMENT_BYTES)
    limits.refuse_above(limits.DOCUMENT_BYTES, len(workbook), "bytes in a workbook", path.name)
    text, sheet, sheets = sheet_text(workbook, path.name, options.sheet, head_only)
    return replace(content, text=text, sheet=sheet, sheets=sheets)


@dataclass(frozen=True, eq=False)
class Content:
    name: str
    path: Path | None = None
    declared_encoding: str | None = None
    # A workbook's `sheet`, as tab-separated text.
    text: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    # The cells of an object in memory, which has no text.
    grid: Grid | None = None

    @property
    def is_text_file(self) -> bool:
        return self.text is None and self.grid is None

    @property
    def is_bare(self) -> bool:
        """Whether it is known to be a header, and then nothing but data."""
        return self.grid is not None and self.grid.names is not None

    @property
    def extension(self) -> str:
        return extension_of(self.name)

    @property
    def comment_marks(self) -> tuple[str, ...]:
        return () if self.is_bare else ("#", "!", "```")

    @cached_property
    def layouts(self) -> dict[tuple[Any, ...], Any]:
        """`find_layout`'s cache, by the options given, as one file may be made a table twice."""
        return {}

    @cached_property
    def sha256(self) -> str | None:
        if self.path is None:
            return None
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    @cached_property
    def encoding(self) -> str:
        if self.declared_encoding:
            return self.declared_encoding
        with self.unpacked() as (stream, _):
            head = stream.read(_SAMPLED_BYTES)
        if len(head) == _SAMPLED_BYTES:
            head = head.rstrip(bytes(range(128, 256)))  # It may end within a character.
        matches = from_bytes(
            head, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False
        )
        fitting = {name for match in matches for name in match.could_be_from_charset}
        return min(fitting or _ENCODINGS, key=_ENCODINGS.index).replace("_", "-")

    @cached_property
    def start(self) -> str:
        """The first characters, which tell a document from a table."""
        with self.open() as (text, _):
            start = self._checked(text.read(2**13)).lstrip()
        if start.lower().startswith(("<!doctype html", "<html")):
            raise self.error("This is a web page, not data.", "Download the file itself.")
        if start.startswith("version https://git-lfs"):
            raise self.error("This is a Git LFS pointer, not data.", "Get it with `git lfs pull`.")
        return start

    def blocks(self, size: int = _BLOCK) -> Iterator[str]:
        """The text in pieces of whole lines, each line ending in a line feed.

        The first piece is twice as long, so that most files need no second.
        """
        total = 0
        with self.open() as (text, packed):
            while block := self._checked(text.read(size if total else 2 * size)):
                rest = self._checked(text.readline(limits.LINE_CHARACTERS + 1))
                total += len(block) + len(rest)
                self.refuse_above(limits.LINE_CHARACTERS, len(rest), "characters on one line")
                limits.refuse_unpacked(total, packed.tell(), self.name)
                block += rest
                yield block if block.endswith("\n") else block + "\n"

    def document(self) -> str:
        """The whole text."""
        pieces, total = [], 0
        with self.open() as (text, _):
            while piece := text.read(_BLOCK):
                total += len(piece)
                self.refuse_above(limits.DOCUMENT_BYTES, total, "unpacked bytes")
                pieces.append(piece)
        return "".join(pieces).lstrip()

    def error(self, cause: str, fix: str, line: int | None = None) -> InputError:
        # A table made from a graph or a DataFrame has no lines that the user could look at.
        return InputError(cause, fix, self.name, int(line) if line and not self.grid else None)

    def refuse_above(self, limit: int, count: int, things: str) -> None:
        limits.refuse_above(limit, count, things, self.name)

    @contextmanager
    def unpacked(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        """The file's bytes, out of any compression or one-file archive, and the file itself."""
        assert self.path is not None
        with unpacking(self.name), ExitStack() as stack:
            # Opened by number, so that xopen goes by the content and not by the extension.
            named = stack.enter_context(self.path.open("rb"))
            file = stack.enter_context(open(named.fileno(), "rb", closefd=False))
            stream: Any = file
            if file.peek(4)[:4] == _ZIP:
                archive = stack.enter_context(zipfile.ZipFile(file))
                file.seek(0)
                if "[Content_Types].xml" not in archive.namelist():
                    stream = stack.enter_context(archive.open(self._only(archive.namelist())))
            elif self._is_tar:
                tar = stack.enter_context(tarfile.open(fileobj=file))
                stream = tar.extractfile(self._only([one.name for one in tar if one.isfile()]))
            else:
                stream = stack.enter_context(xopen(file, "rb", threads=0))
            yield stream, named.raw  # type: ignore[misc]

    @contextmanager
    def open(self) -> Iterator[tuple[IO[str], IO[Any]]]:
        if not self.is_text_file:
            text = io.StringIO(self.text, newline=None)
            yield text, text
            return
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        with self.unpacked() as (stream, file):
            # A stray byte in a description does no harm. One in a name is refused by `Table`.
            yield io.TextIOWrapper(stream, encoding, errors="replace"), file

    @cached_property
    def _is_tar(self) -> bool:
        return tarfile.is_tarfile(str(self.path))

    def _checked(self, text: str) -> str:
        if "\0" in text:
            raise self.error(
                "This is not a text file, nor an xlsx workbook.",
                "Save it as CSV, as tab-separated text, or as xlsx.",
            )
        return text

    def _only(self, names: list[str]) -> str:
        files = list(filter(is_data_file, names))
        if len(files) != 1:
            raise self.error(
                f"This archive holds {len(files):,} files.", "Unpack it and give one of them."
            )
        return files[0]
