"""A control for any of the engine's settings, made from its type, title and description."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, Literal, get_args, get_origin

import dash_mantine_components as dmc
from dash.development.base_component import Component
from pydantic.fields import FieldInfo

from hotways.dashboard.components.file_picker import file_picker, picker_id
from hotways.dashboard.workspace.options import FILE_OPTIONS, NO_FILE
from hotways.engine.settings import File, Labels, Options, fields_of, mark_of

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,'’\s]\d{3})+")
_POWER_OF_TEN = re.compile(r"\d{1,9}(?:\.\d{1,9})?[eE]\+?\d{1,2}")
# In many countries 1.000 is a thousand. A whole number has no decimals, so it cannot mean 1.
_POINT_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+")


def control(
    form: str,
    key: str,
    name: str,
    field: FieldInfo,
    value: Any,
    lazy: bool = False,
    published: Mapping[str, Any] | None = None,
) -> Component:
    """Every control has the id `picker_id(key, form)` and a `value`, which is empty by default.

    A `lazy` one reports typed text only once it is entered, for changes that are slow to follow.
    An empty one shows its default, or the value that `published` has in its place.
    """
    texts: dict[str, Any] = {"label": field.title, "description": field.description, "size": "xs"}
    if file := mark_of(field, File):
        extra = [{"value": NO_FILE, "label": "None: keep all"}] if name == "exclude_genes" else []
        return file_picker(
            key, [file.kind], value=value, multiple=file.several, extra=extra, form=form, **texts
        )
    props = texts | {"id": picker_id(key, form)}
    props["placeholder"] = placeholder(name, field, (published or {}).get(name, field.default))
    offered = choices_of(field)
    if not offered:
        # Numbers are typed as text: a number field would silently drop the "e-" of 1e-4.
        return dmc.TextInput(value=typed(value), debounce=lazy, **props)
    return dmc.Select(
        data=[{"value": one, "label": label} for one, label in offered.items()],
        value=typed(value) or None,
        clearable=True,
        allowDeselect=False,
        clearButtonProps={"aria-label": f"Clear {field.title}"},
        **props,
    )


def placeholder(name: str, field: FieldInfo, default: Any) -> str:
    """What an empty control stands for."""
    text = typed(default)
    return choices_of(field).get(text, text) or (
        "None" if name in ("scheduler", "subset") else "Automatic"
    )


def options_from(values: Mapping[str, Any], groups: Sequence[type[Options]]) -> dict[str, Any]:
    """Check controls' values, by setting, and keep those that differ from the defaults.

    A default that was chosen is kept where the paper has another value, which it then overrules.
    """
    fields = fields_of(*groups)
    given = {name: value for name, value in values.items() if name in fields and is_set(value)}
    files = {name: value for name, value in given.items() if name in FILE_OPTIONS}
    parsed = {name: _parsed(fields[name], given[name]) for name in given.keys() - files.keys()}
    for group in groups:
        checked = group.pick(parsed)
        files |= checked.model_dump(mode="json", exclude_defaults=True)
        files |= checked.model_dump(mode="json", include=parsed.keys() & group.PUBLISHED.keys())
    return files


def is_set(value: Any) -> bool:
    return value is not None and value not in ("", [])


def choices_of(field: FieldInfo) -> Mapping[str, str]:
    if labels := mark_of(field, Labels):
        return labels.of
    if field.annotation in (bool, bool | None):
        return {"no": "No", "yes": "Yes"}
    is_literal = get_origin(field.annotation) is Literal
    return {one: one for one in get_args(field.annotation) if is_literal and isinstance(one, str)}


def typed(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        if all(isinstance(one, str) for one in value):
            return ", ".join(value)
        return " to ".join(f"{number:g}" for number in value)
    return "" if value is None else str(value)


def _parsed(field: FieldInfo, value: Any) -> Any:
    if isinstance(value, str) and get_origin(field.annotation) is tuple:
        return re.split(r"(?:to|[\s–-])+", value.strip())
    if isinstance(value, str) and get_origin(field.annotation) is list:
        return [one.strip() for one in value.split(",")]
    if isinstance(value, str) and int in (field.annotation, *get_args(field.annotation)):
        return _count(value.strip())
    return value.strip().replace("−", "-") if isinstance(value, str) and _is_real(field) else value


def _is_real(field: FieldInfo) -> bool:
    return float in (field.annotation, *get_args(field.annotation))


def _count(text: str) -> str | int:
    """As people write them: 30,000 or 3e4. Anything else is left for its setting to judge."""
    if _THOUSANDS.fullmatch(text) or _POINT_THOUSANDS.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    if _POWER_OF_TEN.fullmatch(text) and Decimal(text) == int(Decimal(text)):
        return int(Decimal(text))
    return text
