"""Gives helper files, such as an index, to the files that they came with and belong to."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from hotways.dashboard.workspace.files import DataFile, DataFiles
from hotways.dashboard.workspace.plans import changed, plan_in
from hotways.dashboard.workspace.reading import read_file
from hotways.engine.errors import InputError
from hotways.engine.readers import fits_index, join_clinical, read_clinical


def pair_up(files: DataFiles, file_ids: Iterable[str], chosen: Iterable[str] = ()) -> None:
    """Each helper among the new files goes to a file that is new too, is `chosen` on the page, or
    is named alike. It has to fit, and where that leaves a doubt, the user is left to choose."""
    new = [files.get(file_id) for file_id in file_ids]
    stems = {_stem(file.name) for file in new}
    wanted = {*chosen, *(file.id for file in new)}
    near = [file for file in files.listing() if file.id in wanted or _stem(file.name) in stems]
    for kind, owner_kind in (("index", "network"), ("clinical", "mutations")):
        pairs = [
            (owner, helper)
            for owner in near
            for helper in near
            if (owner.kind, helper.kind) == (owner_kind, kind)
            and (owner in new or helper in new)
            and kind not in owner.options
            and _fits(files, owner, helper)
        ]
        alike = [pair for pair in pairs if _stem(pair[0].name) == _stem(pair[1].name)]
        rest = [pair for pair in pairs if not any(_overlap(pair, other) for other in alike)]
        for owner, helper in (*_unrivalled(alike), *_unrivalled(rest)):
            files.update(owner.id, options=changed(files.get(owner.id).options, kind, helper.id))
    networks = [file for file in near if file.kind == "network"]
    for table in (file for file in new if file.kind == "names"):
        named_alike = [one for one in networks if _stem(one.name) == _stem(table.name)]
        if len(owners := named_alike or networks) == 1:
            options = files.get(owners[0].id).options
            tables = list(dict.fromkeys([*options.get("names", []), table.id]))
            files.update(owners[0].id, options=options | {"names": tables})


Pair = tuple[DataFile, DataFile]


def _overlap(one: Pair, other: Pair) -> bool:
    return one[0] == other[0] or one[1] == other[1]


def _unrivalled(pairs: Sequence[Pair]) -> list[Pair]:
    """The pairs whose two files are in no other pair."""
    return [pair for pair in pairs if sum(_overlap(pair, other) for other in pairs) == 1]


def _fits(files: DataFiles, owner: DataFile, helper: DataFile) -> bool:
    if helper.kind == "index":
        return fits_index(owner.path, helper.path, **plan_in(owner.options))
    with suppress(InputError):
        cohort = read_file(files, owner.id, "mutations")
        table = join_clinical(read_clinical(helper.path), cohort.patients, cohort.patient_of_sample)
        return bool(table.text.notna().any(axis="columns").mean() >= 0.5)
    return False


def _stem(name: str) -> str:
    """What `hint_edge_list` and `hint_index_gene`, or STRING's two files, have in common."""
    return re.split(r"edge|index|links|info|clinical|maf\b", name.lower())[0]
