"""Writes a study's tables, methods paragraph and figures to a folder."""

import json
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from hotways.dashboard.export.choices import FIGURE_FORMATS
from hotways.dashboard.export.tsv import tsv
from hotways.dashboard.patients import files
from hotways.dashboard.patients.names import PRIVATE_TABLE
from hotways.engine.analysis import log
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.patients.study import Study
from hotways.engine.runs.folder import check_destination

# It lists the folder's files, which are all that a later study may replace.
_RECORD = "study.json"
_MOST_SETS = 10


def check(folder: Path, figures: str | None, tracks: Sequence[str], overwrite: bool) -> None:
    """Refuse, before any long work, what `save` would."""
    if figures not in (None, *FIGURE_FORMATS):
        raise InputError(
            Note(Setting("figures"), f" cannot be {figures}."), "Give svg, pdf or png."
        )
    if tracks and not figures:
        raise InputError(
            Note("Tracks are part of the OncoPrint, so give ", Setting("figures"), ".")
        )
    if not _own_files(folder):
        check_destination(folder, overwrite, holding="study of patients")
    elif not overwrite:
        fix = Note("Choose another folder, or replace it with ", Setting("overwrite"), ".")
        raise InputError("This folder already holds a study of patients.", fix, str(folder))


def save(
    study: Study,
    folder: Path,
    figures: str | None,
    tracks: Sequence[str],
    ids: bool,
    overwrite: bool,
) -> Path:
    tracks = [tracks] if isinstance(tracks, str) else tracks
    check(folder, figures, tracks, overwrite)
    made = {f"{name}.tsv": tsv(table) for name, table in study.tables.items()}
    made["methods.txt"] = f"{study.paragraph()}\n".encode()
    made |= _figures(study, figures, tracks) if figures else ()
    private = [name for name in made if tracks and name.startswith("oncoprint")]
    if ids:
        private.append(name := f"{PRIVATE_TABLE}.tsv")
        made[name] = tsv(files.table_of(study, PRIVATE_TABLE))
    record = {"hotways": "patients", "files": list(made), "notes": study.notes}
    made[_RECORD] = json.dumps(record, indent=2, ensure_ascii=False).encode()
    old = _own_files(folder)
    if foreign := [name for name in made if name not in old and (folder / name).exists()]:
        raise InputError(f"Its {foreign[0]} is not from HotWays.", "Move it away.", str(folder))
    folder.mkdir(parents=True, exist_ok=True)
    # Nothing is replaced until everything is written, in a folder that only the owner can enter.
    with tempfile.TemporaryDirectory(prefix=".hotways-draft-", dir=folder) as draft:
        for name, content in made.items():
            Path(draft, name).write_bytes(content)
            if name in private:
                Path(draft, name).chmod(0o600)
        for name in old.difference(made):
            (folder / name).unlink(missing_ok=True)
        for name in made:
            Path(draft, name).replace(folder / name)
    return folder


def _figures(study: Study, file_format: str, tracks: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    from hotways.dashboard.export.paper import figure_file

    for track in tracks:
        study.roster.clinical_for("A track").column(track)
    several = len(study.sets) > 1
    of_each = [
        "oncoprint",
        *(name for name in ("survival", "associations") if name in study.tables),
    ]
    wanted: dict[str, tuple[str, int | None, str | None]] = {}
    for number, genes in enumerate(study.sets.members[:_MOST_SETS], 1):
        wanted |= {f"{figure}_{number}": (figure, number, None) for figure in of_each}
        if study.roster.cohort.is_maf:
            gene = files.most_altered(study, genes)
            wanted[f"lollipop_{re.sub(r'[^A-Za-z0-9-]', '_', gene)[:40]}"] = "lollipop", None, gene
    whole = {"hazards": "survival", "associations": "associations"} if several else {}
    for figure, table in (whole | {"groups": "groups", "validation": "validation"}).items():
        if table in study.tables:
            wanted[figure] = figure, None, None
    if len(study.sets) > _MOST_SETS:
        log.info("The first %d sets have figures of their own.", _MOST_SETS)
    for name, (figure, chosen, of_gene) in wanted.items():
        try:
            draw = files.drawing(study, figure, chosen, of_gene, tracks)
        except InputError as reason:
            log.info("%s is not drawn. %s", name, reason)
            continue
        width = "single" if figure == "survival" else "double"
        yield f"{name}.{file_format}", figure_file(draw, file_format, width).content


def _own_files(folder: Path) -> set[str]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = json.loads((folder / _RECORD).read_bytes())
        if record["hotways"] == "patients":
            return {_RECORD, *(Path(name).name for name in record["files"])}
    return set()
