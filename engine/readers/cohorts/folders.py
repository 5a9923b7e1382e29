"""A cohort in many files: a cBioPortal study, or a MAF, VCF or ANNOVAR table for each sample."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

import numpy as np
import pandas as pd

from hotways.engine.errors import InputError
from hotways.engine.provenance import counted
from hotways.engine.readers.cohorts.alterations import Alterations
from hotways.engine.readers.cohorts.long_tables import find_gene, read_long_table
from hotways.engine.readers.cohorts.studies import is_study, read_study
from hotways.engine.readers.cohorts.vcf import read_vcfs, sample_names
from hotways.engine.readers.tables.archives import (
    Folder,
    expanded,
    is_folder,
    open_folder,
    unpacking,
)
from hotways.engine.readers.tables.columns import categories
from hotways.engine.readers.tables.content import Content, extension_of, open_content
from hotways.engine.readers.tables.table import Table
from hotways.engine.settings.reading import TableOptions

_TABLES = (".txt", ".tsv", ".csv", ".xlsx")
# A study's largest files, which say nothing about alterations.
_UNUSED = re.compile(
    r"(?i)data_(mrna|rna_seq|expression|methylation|mirna|rppa|protein|linear|log2)"
)
_BLOCK = 2**22


@dataclass(frozen=True, eq=False)
class _Joined(Content):
    """Files with one header, end to end. Reading each by itself would take far longer."""

    parts: tuple[Content, ...] = ()
    # The number of lines above each part, as far as they have been read.
    offsets: list[int] = field(default_factory=list)

    def blocks(self, size: int = _BLOCK) -> Iterator[str]:
        lines, length, pending = 0, 0, []
        for at, part in enumerate(self.parts):
            self.offsets[at : at + 1] = [lines]
            for block in part.blocks(size):
                pending.append(block)
                lines, length = lines + block.count("\n"), length + len(block)
                if length >= size:
                    yield "".join(pending)
                    length, pending = 0, []
        if pending:
            yield "".join(pending)

    def parts_of(self, lines: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.offsets, lines) - 1

    def error(self, cause: str, fix: str, line: int | None = None) -> InputError:
        if not line:
            return InputError(cause, fix, self.name)
        at = int(self.parts_of(np.array(line)))
        return self.parts[at].error(cause, fix, line - self.offsets[at])


def read_folder(source: Any, options: Mapping[str, Any]) -> Alterations:
    """Files may be named for their samples, so the provenance names none of them."""
    with open_folder(source, _is_wanted) as folder:
        is_whole = not folder.is_list and is_study(folder.files)
        found = (read_study if is_whole else _read_samples)(folder, options)
    whole = replace(found.provenance, name=folder.name, sha256=checksum_of(source))
    return replace(found, provenance=whole)


def checksum_of(source: Any) -> str | None:
    """A file's SHA-256, or one of all the files of a folder or a list that may be read."""
    if not isinstance(source, list | tuple | str | os.PathLike):
        return None
    if not isinstance(source, list | tuple) and (path := expanded(source)).is_file():
        return Content(path.name, path).sha256
    if not is_folder(source):
        return None
    with open_folder(source, _is_wanted) as folder, unpacking(folder.name):
        digests = sorted(Content("", path).sha256 or "" for path in folder.files.values())
    return hashlib.sha256("".join(digests).encode()).hexdigest()


def _read_samples(folder: Folder, options: Mapping[str, Any]) -> Alterations:
    files = folder.files if folder.is_list else _of_samples(folder)
    given = TableOptions.pick(options)
    samples = sample_names(list(map(str, files)))
    contents = {
        sample: replace(open_content(path, given), name=name.name)
        for sample, (name, path) in zip(samples, files.items(), strict=True)
    }
    vcfs = sum(content.extension == ".vcf" for content in contents.values())
    if 0 < vcfs < len(contents):
        raise InputError(
            "It has both VCFs and tables, which may be of the same samples.",
            "Give the files of one kind.",
            folder.name,
        )
    if vcfs:
        found = read_vcfs(contents, Content(folder.name), options)
    else:
        found = _read_tables(contents, folder.name, options)
    others = folder.others + len(folder.files) - len(files)
    return found.noting(counts={"files": len(files)}, dropped={"other files": others})


def _is_wanted(name: PurePosixPath) -> bool:
    return extension_of(name.name) in (".maf", ".vcf", *_TABLES) and not _UNUSED.match(name.name)


def _of_samples(folder: Folder) -> dict[PurePosixPath, Any]:
    """The MAFs, VCFs and ANNOVAR tables or, if none is so named, the tables with a MAF's header."""
    annovar = {name for name in folder.files if "multianno" in name.name}
    # ANNOVAR writes each sample as a table and as a VCF.
    chosen = {name for name in annovar if extension_of(name.name) in _TABLES} or {
        name for name in folder.files if extension_of(name.name) not in _TABLES
    }
    chosen = chosen or {
        name
        for name, path in folder.files.items()
        if re.search(r"(?i)variant.?classification|hugo.?symbol|func\.", open_content(path).start)
    }
    if not chosen:
        count = len(folder.files) + folder.others
        raise InputError(
            f"It holds {counted(count, 'files')}, and no cBioPortal study, MAF or VCF.",
            "Give one file, or a folder with a MAF or an annotated VCF for each sample.",
            folder.name,
        )
    return {name: path for name, path in folder.files.items() if name in chosen}


def _read_tables(
    contents: dict[str, Content], name: str, options: Mapping[str, Any]
) -> Alterations:
    alike: dict[str, dict[str, Content]] = {}
    empty = []
    for sample, content in contents.items():
        header, has_rows = _header_of(content)
        if has_rows:
            alike.setdefault(header, {})[sample] = content
        else:
            empty.append(sample)
    if not alike:
        raise InputError("No file has a row below its header.", "Check the files.", name)
    # The files without a row are counted once, with the first group.
    first, *others = (
        _read_alike(group, name, options, [] if at else empty)
        for at, group in enumerate(alike.values())
    )
    if empty:
        first = first.noting(f"Counted {counted(len(empty), 'files')} without a row as samples.")
    dropped: Counter[str] = Counter()
    for other in others:
        dropped.update(other.provenance.dropped)
        first = first.noting(
            *(n for n in other.provenance.notes if n not in first.provenance.notes)
        )
    rows = sum(part.provenance.counts["rows"] for part in (first, *others))
    return (first.plus(*others) if others else first).noting(counts={"rows": rows}, dropped=dropped)


def _header_of(content: Content) -> tuple[str, bool]:
    """The first line that is no comment, and whether another follows."""
    found: list[str] = []
    for block in content.blocks(2**12):
        lines = block.split("\n")
        found += [one for one in lines if one.strip() and not one.startswith(content.comment_marks)]
        if len(found) > 1:
            break
    return "".join(found[:1]), len(found) > 1


def _read_alike(
    group: dict[str, Content], name: str, options: Mapping[str, Any], empty: list[str]
) -> Alterations:
    parts = tuple(group.values())
    joined = _Joined(name, parts[0].path, parts[0].declared_encoding, parts[0].text, parts=parts)
    table = Table(joined, options).with_header()
    if find_gene(table) is None:
        raise parts[0].error("This is not a MAF: no column names genes.", "Leave the file out.")
    names = categories(list(group))

    def file_names(lines: np.ndarray) -> pd.Categorical:
        return names[joined.parts_of(lines)]

    return read_long_table(table, file_names, empty)
