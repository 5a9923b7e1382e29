"""Keeps arrays that are slow to compute on disk, within a size limit, for later runs.

The cache only ever saves time. Whatever is wrong with it, the arrays are computed afresh.
"""

import json
import mmap
import os
import shutil
import sqlite3
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import diskcache
import numpy as np
from platformdirs import user_cache_path
from xxhash import xxh3_128

from hotways.engine.errors import InputError
from hotways.engine.private import private_folder

_DEFAULT_GIGABYTES = 4
# The run itself must still find room on the disk.
_SPARE_BYTES = 2 * 10**9
_ALIGNMENT = 64


def folder() -> Path:
    return Path(os.environ.get("HOTWAYS_CACHE_DIR") or user_cache_path("hotways", False)) / "walks"


def size_limit() -> int:
    given = os.environ.get("HOTWAYS_CACHE_GB") or _DEFAULT_GIGABYTES
    try:
        return int(float(given) * 1e9)
    except (ValueError, OverflowError):
        raise InputError(f"HOTWAYS_CACHE_GB cannot be {given}.", "Give a number.") from None


def fingerprint(*parts: np.ndarray | object) -> str:
    digest = xxh3_128()
    for part in parts:
        content = _bytes_of(part) if isinstance(part, np.ndarray) else repr(part).encode()
        digest.update(len(content).to_bytes(8))
        digest.update(content)
    return digest.hexdigest()


def remembered(
    key: str, label: str, compute: Callable[[], Sequence[np.ndarray]]
) -> list[np.ndarray]:
    """The arrays stored under `key`, or else those of `compute`, which are then stored."""
    if (limit := size_limit()) <= 0:
        return list(compute())
    with _sparing_the_run(), _opened() as cache:
        if (stored := _read(cache, key)) is not None:
            return stored
    arrays = list(compute())
    with _sparing_the_run(), _opened() as cache:
        _store(cache, key, label, arrays, limit)
    return arrays


def holds(key: str) -> bool:
    if size_limit() > 0:
        with _sparing_the_run(), _opened() as cache:
            return key in cache
    return False


def contents() -> list[tuple[str, int]]:
    """What is stored, the oldest first: each label and its bytes."""
    found = []
    with _sparing_the_run(), _opened() as cache:
        for key in cache:
            file, tag = cache.get(key, read=True, tag=True)
            with file:
                found.append((json.loads(tag)["label"], os.fstat(file.fileno()).st_size))
    return found


def clear() -> None:
    shutil.rmtree(folder(), ignore_errors=True)


@contextmanager
def _sparing_the_run() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError:  # Another process has it locked, or it is read-only.
        pass
    except sqlite3.DatabaseError:  # Its index is damaged.
        clear()
    except Exception:
        pass


@contextmanager
def _opened() -> Iterator[diskcache.Cache]:
    # diskcache unpickles what it finds, so no one else may write there. Only its owner can chmod.
    place = private_folder(folder())
    with diskcache.Cache(place, timeout=1, eviction_policy="none") as cache:
        yield cache


def _read(cache: diskcache.Cache, key: str) -> list[np.ndarray] | None:
    file, tag = cache.get(key, read=True, tag=True)
    if file is None:
        return None
    with file:
        # Mapped as a copy, because numba would compile its kernels again for read-only arrays.
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    record, arrays, offset = json.loads(tag), [], 0
    for kind, shape in record["layout"]:
        arrays.append(np.ndarray(shape, kind, content, offset))
        offset += arrays[-1].nbytes + _padding(arrays[-1])
    return arrays if fingerprint(key, record["layout"], *arrays) == record["checksum"] else None


def _store(
    cache: diskcache.Cache, key: str, label: str, arrays: list[np.ndarray], limit: int
) -> None:
    size = sum(array.nbytes for array in arrays)
    if size > min(limit, shutil.disk_usage(cache.directory).free - _SPARE_BYTES):
        return
    cache.delete(key)
    # diskcache's own eviction drops ten entries at a time, which here could be all of them.
    while len(cache) and cache.volume() + size > limit:
        cache.delete(next(iter(cache)))
    layout = [[array.dtype.str, list(array.shape)] for array in arrays]
    record = {"label": label, "layout": layout, "checksum": fingerprint(key, layout, *arrays)}
    pieces = (
        piece
        for array in arrays
        for piece in (_bytes_of(array), bytes(_padding(array)))
        if len(piece)
    )
    reader: Any = SimpleNamespace(read=lambda _: next(pieces, b""))
    try:
        cache.set(key, reader, read=True, tag=json.dumps(record))
    finally:
        # This removes what a killed or failed write left behind, and would warn of each.
        with suppress(diskcache.Timeout), warnings.catch_warnings(action="ignore"):
            cache.check(fix=True)


def _bytes_of(array: np.ndarray) -> memoryview:
    return array.ravel().view(np.uint8).data


def _padding(array: np.ndarray) -> int:
    return -array.nbytes % _ALIGNMENT
