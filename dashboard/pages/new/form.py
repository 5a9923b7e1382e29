"""What the New run form holds, and the request that it makes."""

from dataclasses import dataclass, field
from typing import Any

from hotways.dashboard.components.settings import options_from
from hotways.dashboard.workspace import Workspace
from hotways.dashboard.workspace.files import DataFile, file_id_of
from hotways.dashboard.workspace.options import (
    FILE_KINDS,
    Groups,
    batch_groups,
    files_named,
    groups_reading,
    main_methods,
    own_groups,
)
from hotways.dashboard.workspace.plans import ENTRIES, changed
from hotways.dashboard.workspace.request import ChosenFile, Request
from hotways.engine.registry import Input, Method, method_named
from hotways.engine.settings import (
    Compute,
    File,
    Published,
    Seeded,
    fields_of,
    mark_of,
    share_of,
    with_published,
)

# These say what a file is, so they are kept for its next use. A filter is for one run only.
REMEMBERED = ("index", "names", "gene_lengths", "clinical", *ENTRIES)
_HELPERS = ("index", "names", "samples", "lengths", "clinical")
# The helpers that suit any file with this option, so that they need no pairing.
_OPTION_FOR_KIND = {"names": "names", "samples": "samples", "lengths": "gene_lengths"}


@dataclass(frozen=True)
class Card:
    """A file that is chosen for an input, and the options that it is read with."""

    input: Input
    file: DataFile
    groups: Groups

    @property
    def scope(self) -> str:
        return f"{self.input.role}:{self.file.id}"


@dataclass
class Form:
    method: str = field(default_factory=lambda: main_methods()[0].name)
    # The ids of the chosen files, by role. Other methods' roles wait here for a change back.
    chosen: dict[str, list[str]] = field(default_factory=dict)
    # Each control's value by "scope/setting", where the scope is a card's, or the method.
    values: dict[str, Any] = field(default_factory=dict)
    # What was chosen, by method and role, for a change back from a method that takes less.
    earlier: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    # By scope, the SHA-256 of an earlier run's file that is yet to come, perhaps by another name.
    awaited: dict[str, str] = field(default_factory=dict)

    @property
    def declared(self) -> Method:
        return method_named(self.method)

    @property
    def groups(self) -> Groups:
        """Those of the advanced settings."""
        return own_groups(self.declared) + batch_groups(self.declared)

    @property
    def is_batch(self) -> bool:
        return any(len(self.chosen.get(one.role, [])) > 1 for one in self.declared.inputs)

    @property
    def published(self) -> dict[str, Any]:
        """The paper's values that empty controls stand for, if the form asks for them."""
        if self.values_in(self.method).get("as_published") not in (True, "yes"):
            return {}
        return with_published({"as_published": True}, *self.declared.options)

    def cards(self, workspace: Workspace) -> list[Card]:
        return [
            self._card(wanted, workspace.files.get(file_id))
            for wanted in self.declared.inputs
            for file_id in self.chosen.get(wanted.role, [])
        ]

    def values_of(self, card: Card) -> dict[str, Any]:
        """What was remembered for the file holds until the form says otherwise."""
        values = dict(card.file.options)
        for scope, sha256 in self.awaited.items():
            if file_id_of(sha256, card.file.name) == card.file.id:
                values |= self.values_in(scope)
        return values | self.values_in(card.scope)

    def set_plan(self, scope: str, plan: dict[str, Any]) -> None:
        """An entry that the plan lacks is guessed, whatever was remembered."""
        self.values |= {f"{scope}/{name}": plan.get(name) for name in ENTRIES}

    def set_option(self, card: Card, name: str, value: Any) -> None:
        values = changed(self.values_of(card), name, value)
        self.set_plan(card.scope, values)
        self.values[f"{card.scope}/{name}"] = value

    def values_in(self, scope: str) -> dict[str, Any]:
        split = ((*key.split("/"), value) for key, value in self.values.items())
        return {name: value for owner, name, value in split if owner == scope}

    def source(self, card: Card, cards: list[Card]) -> ChosenFile:
        """A name table that was given for any file serves them all, as on the command line."""
        tables = [table for other in cards for table in self.values_of(other).get("names") or []]
        values = self.values_of(card) | {"names": list(dict.fromkeys(tables))}
        return ChosenFile(file=card.file.id, options=options_from(values, card.groups))

    def as_read(self, card: Card, cards: list[Card]) -> ChosenFile:
        """The file as the analysis will read it."""
        options = share_of(self.published, *card.groups) | self.source(card, cards).options
        return ChosenFile(file=card.file.id, options=options)

    def request(self, cards: list[Card]) -> Request:
        inputs = {
            wanted.role: [self.source(card, cards) for card in cards if card.input == wanted]
            for wanted in self.declared.inputs
        }
        groups = self.groups if self.is_batch else own_groups(self.declared)
        options = options_from(self.values_in(self.method), groups)
        return Request(method=self.method, inputs=inputs, options=options)

    def receive(self, files: list[DataFile], offered_to: str) -> list[DataFile]:
        """Put each uploaded file where it fits, and return those that fit nowhere.

        A lone file, or one of no known kind, goes to the role that it was `offered_to`, if it is
        not plainly another's.
        """
        roles = {wanted.role: FILE_KINDS[wanted.kind] for wanted in self.declared.inputs}
        is_several, filled, rest = bool(self.declared.batch_at), set(), []
        for file in files:
            fitting = [role for role, kinds in roles.items() if file.kind in kinds]
            role = offered_to if offered_to in fitting else next(iter(fitting), "")
            # The guess of its kind may be wrong, and the user has said what it is.
            if not role and (
                file.kind == "other" or (len(files) == 1 and file.kind not in _HELPERS)
            ):
                role = offered_to
            if role in roles and (is_several or role not in filled):
                before = self.chosen.get(role, []) if is_several else []
                self.chosen[role] = list(dict.fromkeys([*before, file.id]))
                filled.add(role)
            else:
                rest.append(file)
        return rest

    def attach(self, file: DataFile, workspace: Workspace) -> bool:
        """Give a helper file to the cards that it is for. Returns whether any card uses it."""
        takers: list[tuple[Card, str, Any]] = []
        for card in self.cards(workspace):
            for name, setting in fields_of(*card.groups).items():
                if not (mark := mark_of(setting, File)):
                    continue
                now = self.values_of(card).get(name)
                if file.id in files_named({name: now}):
                    return True
                # `pair_up` has given an index or a clinical table to the file that it fits.
                is_paired = file.id in files_named({name: card.file.options.get(name)})
                if is_paired or _OPTION_FOR_KIND.get(file.kind) == name:
                    takers.append(
                        (card, name, [*(now or []), file.id] if mark.several else file.id)
                    )
        if file.kind == "samples" and len(takers) > 1:  # Only the user knows whose list it is.
            return False
        # One card's name table serves them all.
        for card, name, value in takers[:1] if file.kind == "names" else takers:
            self.set_option(card, name, value)
        return bool(takers)

    def take(self, wanted: Input, source: ChosenFile, is_there: bool) -> None:
        """Choose a file with just these options, which wait for it if it is not there."""
        if is_there:
            self.chosen.setdefault(wanted.role, []).append(source.file)
        for kind in FILE_KINDS[wanted.kind]:
            for name in fields_of(*groups_reading(kind, self.declared.options)):
                self.values[f"{wanted.role}:{source.file}/{name}"] = source.options.get(name)

    def change_method(self, name: str, workspace: Workspace) -> None:
        """Keep the files that the other method can use too, with their options."""
        cards, shared = self.cards(workspace), self.values_in(self.method)
        self.earlier[self.method], self.method = dict(self.chosen), name
        for option in fields_of(Seeded, Compute, Published).keys() & shared.keys():
            self.values[f"{name}/{option}"] = shared[option]
        for wanted in self.declared.inputs:
            fitting = [card for card in cards if card.input.role == wanted.role] or [
                card for card in cards if card.file.kind in FILE_KINDS[wanted.kind]
            ]
            ids = [card.file.id for card in fitting] or self.chosen.get(wanted.role, [])
            before = self.earlier.get(name, {}).get(wanted.role, [])
            # Back on a method that takes batches, its whole batch returns. Back on one that takes a
            # single file, the file that was picked from the batch returns.
            few, many = (ids, before) if self.declared.batch_at else (before, ids)
            ids = before if few and set(few) < set(many) else ids
            self.chosen[wanted.role] = list(
                dict.fromkeys(ids if self.declared.batch_at else ids[:1])
            )
            for card in fitting:
                for option, value in self.values_of(card).items():
                    self.values[f"{wanted.role}:{card.file.id}/{option}"] = value

    def _card(self, wanted: Input, file: DataFile) -> Card:
        held = file.kind if file.kind in FILE_KINDS[wanted.kind] else wanted.kind
        return Card(wanted, file, groups_reading(held, self.declared.options))
