"""Where each of a method's inputs and settings belongs, as its declaration says."""

from collections.abc import Iterable
from typing import Any

from hotways.engine.readers import READING_OPTIONS
from hotways.engine.registry import Input, Method, methods
from hotways.engine.settings import File, Options, fields_of, mark_of

Groups = tuple[type[Options], ...]

# The kinds of data file that can be each kind of input.
FILE_KINDS = {
    "network": ("network",),
    "scores": ("scores", "mutations"),
    "mutations": ("mutations",),
}
# The settings that name a file. In a request, they hold a data file's id.
FILE_OPTIONS = {
    name
    for groups in (READING_OPTIONS, *(method.options for method in methods().values()))
    for name, field in fields_of(*groups).items()
    if mark_of(field, File)
}
# Stands for a list of no genes, where a file could be given.
NO_FILE = "none"
# From this `order` on, New run folds a method away under "Other methods".
_FOLDED_FROM = 10


def file_inputs(method: Method) -> list[Input]:
    return [wanted for wanted in method.inputs if wanted.kind in FILE_KINDS]


def methods_on_files() -> list[Method]:
    """Those that New run offers."""
    return [one for one in methods().values() if file_inputs(one) == list(one.inputs)]


def main_methods() -> list[Method]:
    return [one for one in methods_on_files() if one.order < _FOLDED_FROM]


def methods_on_runs() -> list[Method]:
    """Those that start from the runs that are ticked, such as a consensus."""
    return [one for one in methods().values() if not file_inputs(one)]


def groups_reading(kind: str, among: Iterable[type[Options]] = READING_OPTIONS) -> Groups:
    """The groups of settings that read this kind of file. Where a group does not, but one of its
    base classes does, that base is given."""
    found = (
        next((part for part in group.__mro__ if kind in getattr(part, "READS", ())), None)
        for group in among
    )
    return tuple(dict.fromkeys(filter(None, found)))


def own_groups(method: Method) -> Groups:
    """Those that are about the analysis, and not about reading one of its files."""
    return tuple(group for group in method.options if not group.READS)


def batch_groups(method: Method) -> Groups:
    """What a batch adds: the settings of the method that combines its runs."""
    own = fields_of(*method.options).keys()
    groups = (group for other in methods_on_runs() for group in other.options)
    return tuple(one for one in groups if method.batch_at and not own & one.model_fields.keys())


def files_named(options: dict[str, Any]) -> set[str]:
    named = (value for name, value in options.items() if name in FILE_OPTIONS and value)
    return set().union(*(one if isinstance(one, list) else [one] for one in named)) - {NO_FILE}
