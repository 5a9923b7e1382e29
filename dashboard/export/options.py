"""The options of `export` and `plot`, gathered from all who have any, and what they show."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from hotways.dashboard.figures.plugins import method_folders, method_part, selection_parts
from hotways.dashboard.figures.view import LookOptions
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.runs.run import Run
from hotways.engine.settings import File, Options, Source, fields_of, refuse_unknown, share_of
from hotways.engine.settings.reading import NameOptions

if TYPE_CHECKING:
    from hotways.dashboard.figures.shown import AnyShown


class SharedOptions(Options):
    cluster: int | None = Field(
        default=None, description="Only the finding, cluster or module with this number."
    )
    gene_sets: Annotated[Source, File("sets")] = Field(
        default=None, description="Gene sets, which label the clusters and give their enrichment."
    )
    known: Annotated[Source, File("sets")] = Field(
        default=None, description="Known cancer genes, which are marked."
    )


_OF_METHODS = [group for name in method_folders() for group in method_part(name, "view").OPTIONS]
_OF_SELECTION = [group for module in selection_parts("selection") for group in module.VIEW.OPTIONS]
OPTIONS = (*_OF_METHODS, LookOptions, SharedOptions, NameOptions, *_OF_SELECTION)


def shown_with(run: Run, options: Mapping[str, Any]) -> "AnyShown":
    from hotways.dashboard.figures.annotations import Annotations, matched
    from hotways.dashboard.figures.shown import show
    from hotways.engine.readers import read_gene_sets

    refuse_unknown(options, *OPTIONS)
    given = {name: value for name, value in options.items() if value is not None}
    own = method_part(run.summary.method, "view").OPTIONS
    for name in share_of(given, *_OF_METHODS).keys() - fields_of(*own).keys():
        cause = Note(Setting(name), f" does not apply to a {run.method.label} run.")
        raise InputError(cause, "Leave it out.")
    shown, shared = show(run, **share_of(given, LookOptions, *own)), SharedOptions.pick(given)
    shown = shown.viewing(colour=_colour(shown.all_colour_choices, shown.view.colour)).as_exported()
    if shared.cluster is not None:
        shown = shown.alone(shared.cluster)
    sets, known = (
        None
        if source is None
        else matched(read_gene_sets(source), run.network, NameOptions.pick(given).names)
        for source in (shared.gene_sets, shared.known)
    )
    extras = share_of(given, NameOptions, *_OF_SELECTION)
    return replace(shown, annotations=Annotations(sets, known), options=extras)


def _colour(choices: Mapping[str, str], colour: str | None) -> str | None:
    """A column of the user's score table goes by its own name."""
    if colour is None or colour in choices:
        return colour
    for choice, label in choices.items():
        if choice.endswith(f":{label}") and label == colour:
            return choice
    names = [choice.partition(":")[2] or choice for choice in choices]
    raise InputError(
        f"This run cannot be coloured by {colour!r}.", f"Choose from {', '.join(names)}."
    )
