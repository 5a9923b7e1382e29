"""Sizes, times and the engine's messages, as a page should put them."""

from collections.abc import Mapping
from datetime import datetime

from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting, as_note
from hotways.engine.patients.settings import PATIENT_OPTIONS
from hotways.engine.provenance import counted
from hotways.engine.registry import methods
from hotways.engine.settings import Labels, fields_of, mark_of

METHODS = {name: method.title for name, method in methods().items()}

# Where methods share a name, the first one's label stands.
_FIELDS = fields_of(
    *PATIENT_OPTIONS,
    *(group for method in reversed(methods().values()) for group in method.options),
)


def settings_named(message: object) -> set[str]:
    """The settings that a message asks for."""
    return _as_note(message).settings


def for_page(
    message: object, method: str = "", labels: Mapping[str, str | None] | None = None
) -> str:
    """The message with each setting called by its label, from `labels` or else from `method`."""
    known = _FIELDS | (fields_of(*methods()[method].options) if method in methods() else {})

    def label(setting: Setting) -> str:
        field = known.get(setting.name)
        if not (title := (labels or {}).get(setting.name) or (field and field.title)):
            return str(setting)
        value = "" if setting.value is None else str(setting.value)
        if field and (choices := mark_of(field, Labels)):
            value = choices.of.get(value, value).partition(":")[0]
        return f"“{title}{value and ': '}{value}”"

    return _as_note(message).worded(label)


def _as_note(message: object) -> Note:
    if isinstance(message, InputError):
        return message.note
    return as_note(message if isinstance(message, str) else str(message))


def size(count: float) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if count >= scale:
            return f"{count / scale:.{0 if count >= 10 * scale else 1}f} {unit}"
    return counted(int(count), "bytes")


def duration(seconds: float) -> str:
    for unit, scale in (("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * scale:
            return counted(round(seconds / scale), unit)
    return counted(max(1, round(seconds)), "seconds")


def moment(when: datetime) -> str:
    local, today = when.astimezone(), datetime.now().date()
    if local.date() == today:
        return f"Today {local:%H:%M}"
    return f"{local.day} {local:%b %H:%M}" if local.year == today.year else f"{local:%d %b %Y}"
