"""Columns of text as pandas categories, so that work is done once for each distinct text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count

import numpy as np
import pandas as pd
from numpy.typing import NDArray


class Collector:
    """Joins the chunks of a table, and holds each distinct text of a column once meanwhile."""

    def __init__(self) -> None:
        self.rows = 0
        # Most tables come in one chunk, which needs no joining. So the first waits for a second.
        self._only: pd.DataFrame | None = None
        self._lines: list[np.ndarray] = []
        self._parts: dict[str, list[np.ndarray]] = defaultdict(list)
        self._codes: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(count().__next__))

    def add(self, chunk: pd.DataFrame) -> None:
        self.rows += len(chunk)
        if self._only is None and not self._lines:
            self._only = chunk
            return
        if self._only is not None:
            self._join(self._only)
            self._only = None
        self._join(chunk)

    def distinct(self, name: str) -> int:
        """How many different texts a column has had so far."""
        if self._only is not None and name in self._only:
            return len(labels(self._only[name]))
        return len(self._codes.get(name, ()))

    def frame(self) -> pd.DataFrame:
        if self._only is not None:
            return self._only
        columns: dict[str, object] = {}
        for name in list(self._parts):
            columns[name] = values = np.concatenate(self._parts.pop(name))
            if name in self._codes:
                texts = pd.Index(list(self._codes.pop(name)), dtype=object)
                columns[name] = pd.Categorical.from_codes(values, texts, validate=False)
        return pd.DataFrame(columns, np.concatenate(self._lines), copy=False)

    def _join(self, chunk: pd.DataFrame) -> None:
        self._lines.append(chunk.index.to_numpy(np.uint32))
        for name, column in chunk.items():
            if isinstance(column.dtype, pd.CategoricalDtype):
                known, texts = self._codes[name], labels(column).tolist()
                codes = np.fromiter(map(known.__getitem__, texts), np.int32, len(texts))
                compact = codes.astype(np.min_scalar_type(-len(known) - 1))
                self._parts[name].append(compact[column.array.codes])
            else:
                self._parts[name].append(column.to_numpy())


def categories(texts: Iterable[str]) -> pd.Categorical:
    """A column of text, with each distinct text held once."""
    codes, distinct = pd.factorize(np.asarray(texts, object))
    return pd.Categorical.from_codes(codes, pd.Index(distinct, dtype=object), validate=False)


def interned_categories(texts: NDArray[np.object_]) -> pd.Categorical:
    """The same, but faster where equal texts are mostly one object, as `read_csv` makes them."""
    # The bytes of an array of objects are their addresses, which are quicker to compare.
    codes, addresses = pd.factorize(np.frombuffer(texts.tobytes(), np.intp))
    rows = np.empty(len(addresses), np.intp)
    rows[codes] = np.arange(len(codes))
    distinct = pd.Index(texts[rows], dtype=object)
    if not distinct.is_unique:
        return categories(distinct)[codes]
    return pd.Categorical.from_codes(codes, distinct, validate=False)


def labels(column: pd.Series) -> NDArray[np.object_]:
    """The texts that a column of categories may hold."""
    return np.asarray(column.array.categories, object)


def where(column: pd.Series, test: Callable[[str], object]) -> NDArray[np.bool_]:
    """Which rows pass a test, asked once of each distinct text."""
    passed = np.fromiter(map(bool, map(test, labels(column))), bool)
    return passed[column.array.codes]


def relabel(column: pd.Series, change: Callable[[Sequence[str]], Iterable[str]]) -> pd.Categorical:
    """The column with its texts changed, and without those that no row holds."""
    codes = column.array.codes
    held = np.zeros(len(column.array.categories), bool)
    held[codes] = True
    texts = labels(column)[held].tolist()
    if (new := list(change(texts))) == texts and held.all():
        return column.array
    changed = categories(new)
    return changed[(np.cumsum(held, dtype=np.int32) - 1)[codes]]


def paired(first: pd.Series, between: str, second: pd.Series) -> pd.Categorical:
    """Each row's two texts as one."""
    width = max(len(labels(second)), 1)
    codes, pairs = pd.factorize(first.array.codes.astype(np.int64) * width + second.array.codes)
    texts = labels(first)[pairs // width] + between + labels(second)[pairs % width]
    return categories(texts)[codes]
