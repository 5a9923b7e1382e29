"""A file's reading plan as the pages hold it: only the entries that the user has set."""

from collections.abc import Mapping
from typing import Any

from hotways.engine.readers import READING_OPTIONS
from hotways.engine.settings import fields_of, mark_of
from hotways.engine.settings.reading import NETWORK_PREFIX, Planned

NUMBER_COLUMNS = ("score_column", "weight_column")
ENTRIES = {
    name: field
    for name, field in fields_of(*READING_OPTIONS).items()
    if mark_of(field, Planned) or name in (*NUMBER_COLUMNS, "transform", "min_citations")
}
_COLUMNS = tuple(name for name in ENTRIES if name.endswith("_column"))
# Changing an entry clears those that were chosen for its old value: the transform `abs`, say, was
# meant for the old score column.
_ANSWERS_ABOUT = {
    "sheet": ("header", "first_row", "rows", *_COLUMNS),
    "separator": ("decimal", *_COLUMNS),
    "header": ("first_row", *_COLUMNS),
    "score_column": ("transform",),
    "value_column": ("values",),
    "index": ("partial_index",),
}


def plan_in(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: v for name, v in options.items() if name in ENTRIES and v not in (None, False)}


def changed(options: Mapping[str, Any], name: str, value: Any) -> dict[str, Any]:
    """The options with one set, or cleared, and without the answers that were about it."""
    if (options.get(name) or None) == (value or None):
        return dict(options)
    stale = _resting_on(name.removeprefix(NETWORK_PREFIX))
    kept = {k: v for k, v in options.items() if k.removeprefix(NETWORK_PREFIX) not in stale}
    return kept | ({name: value} if value else {})


def _resting_on(name: str) -> set[str]:
    return {name}.union(*map(_resting_on, _ANSWERS_ABOUT.get(name, ())))
