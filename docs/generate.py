"""Fills in the manual's tables that repeat the code.

A page marks the place with `<!-- generated: NAME -->` and `<!-- end -->`, where NAME is one of
`BLOCKS`. `make docs` rewrites those places, and `make check` fails where one is out of date.
"""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import typer

from hotways.dashboard.cli import COMMANDS, build
from hotways.engine import limits
from hotways.engine.catalogue import entries
from hotways.engine.notes import flag
from hotways.engine.patients.settings import PATIENT_OPTIONS
from hotways.engine.registry import methods
from hotways.engine.settings import Compute, fields_of, reading, with_published

_BLOCK = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.S)

# Options that many commands have are listed once, under the first of these headings that fits.
_SHARED = {
    "Saving a run": ["out", "overwrite", "gene_sets", "as_json"],
    "Spreading the work": fields_of(Compute),
    "Any table": fields_of(reading.GeneTableOptions).keys() - {"names"},
    "Networks": fields_of(reading.NetworkOptions).keys() - {"names"},
    "Weights and directions": fields_of(reading.EdgeOptions),
    "Gene names": ["names"],
    "Score tables": fields_of(reading.ScoreOptions),
    "Mutations": fields_of(reading.MutationOptions),
    "Patient views": fields_of(*PATIENT_OPTIONS),
}


class Row(NamedTuple):
    option: str
    default: str
    meaning: str


def commands() -> Iterator[str]:
    every = dict(_each_command())
    shared = _shared_rows(list(every.values()))
    yield _table(
        ["Command", "What it does"],
        ([_link(f"hotways {name}"), command.summary] for name, command in every.items()),
    )
    for name, (summary, rows) in every.items():
        taken = {title: group for title, group in shared.items() if group.keys() <= rows.keys()}
        listed = [row for group in taken.values() for row in group.values()]
        yield f"## hotways {name}\n\n{summary}"
        yield _table(Row._fields, (row for row in rows.values() if row not in listed))
        if "as_published" in rows:
            yield f"`--as-published` stands for `{_published(name)}`."
        if taken:
            yield f"It also takes the options under {', '.join(map(_link, taken))}."
    yield "## Shared options"
    for title, group in shared.items():
        yield f"### {title}"
        yield _table(Row._fields, group.values())


def catalogue() -> Iterator[str]:
    yield _table(
        ["Name", "What it is", "Size", "Licence", "Cite"],
        ([f"`{one.name}`", one.title, one.size, one.licence, one.citation] for one in entries()),
    )


def input_limits() -> Iterator[str]:
    most = {
        "A file or upload": f"{limits.FILE_BYTES // 10**9} GB",
        "A packed file or zipped run, unpacked": f"{limits.UNPACKED_BYTES // 10**9} GB",
        f"A file that unpacks to over {limits.FREELY_UNPACKED_BYTES // 10**6} MB": (
            f"{limits.PACKING_RATIO} times its packed size"
        ),
        "A workbook, GraphML, CX or OBO file, unpacked": f"{limits.DOCUMENT_BYTES // 10**6} MB",
        "Files in a folder or archive": f"{limits.FILES:,}",
        "Characters on a line": f"{limits.LINE_CHARACTERS:,}",
        "Columns": f"{limits.COLUMNS:,}",
        "Rows or alterations that are kept": f"{limits.ROWS:,}",
        "Cells of a matrix": f"{limits.CELLS:,}",
        "Genes": f"{limits.GENES:,}",
        "Edges": f"{limits.EDGES:,}",
        "Patients or samples": f"{limits.PATIENTS:,}",
        "Gene sets": f"{limits.GENE_SETS:,}",
        "Permutations or resamples": f"{limits.PERMUTATIONS:,}",
    }
    yield _table(["What", "At most"], most.items())


BLOCKS = {"commands": commands, "catalogue": catalogue, "limits": input_limits}


def filled(page: str) -> str:
    """The page's text, with each marked place as the code has it now."""

    def fill(marked: re.Match[str]) -> str:
        start, name, end = marked.groups()
        return "\n\n".join([start.strip(), *BLOCKS[name](), end])

    return _BLOCK.sub(fill, page)


def main(only_check: bool) -> None:
    for path in sorted(Path(__file__).parent.rglob("*.md")):
        old = path.read_text(encoding="utf-8")
        if (new := filled(old)) != old:
            if only_check:
                sys.exit(f"{path} is out of date. Run `make docs`.")
            path.write_text(new, encoding="utf-8")


class _Command(NamedTuple):
    summary: str
    rows: dict[str, Row]  # by the option's name in Python


def _each_command() -> Iterator[tuple[str, _Command]]:
    for name in COMMANDS:
        command = typer.main.get_command(build(name)).commands[name]
        for word, leaf in getattr(command, "commands", {"": command}).items():
            context = typer.Context(leaf)
            rows = {option.name: _row(option, context) for option in leaf.params}
            yield f"{name} {word}".strip(), _Command(" ".join(leaf.help.split()), rows)


def _row(option: Any, context: typer.Context) -> Row:
    meaning = option.help
    if option.param_type_name == "argument":
        usage = option.metavar or option.name.upper() + "..." * (option.nargs < 0)
    else:
        option.hidden = False  # The manual lists the options that --help leaves out, too.
        usage, _ = option.get_help_record(context)
        meaning += " May be repeated." * option.multiple
    return Row(f"`{usage}`", "required" if option.required else _text(option.default), meaning)


def _shared_rows(every: Sequence[_Command]) -> dict[str, dict[str, Row]]:
    """Each shared option as the first command that has it describes it."""
    left: dict[str, Row] = {}
    for command in every:
        left |= {name: row for name, row in command.rows.items() if name not in left}
    return {
        title: {name: left.pop(name) for name in list(left) if name in names}
        for title, names in _SHARED.items()
    }


def _published(method: str) -> str:
    values = with_published({"as_published": True}, *methods()[method].options)
    del values["as_published"]
    return " ".join(f"{flag(name)} {_text(value)}".strip() for name, value in values.items())


def _text(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return ""
    return " ".join(map(_text, value)) if isinstance(value, list | tuple) else str(value)


def _link(heading: str) -> str:
    return f"[{heading}](#{heading.lower().replace(' ', '-')})"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [[name.capitalize() for name in header], ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
    )


if __name__ == "__main__":
    main(only_check="--check" in sys.argv)
