"""A table, read as its plan says, with a record of the plan and of what was dropped."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotways.engine import limits
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.provenance import Provenance, counted
from hotways.engine.readers.formats import Format, format_of
from hotways.engine.readers.tables.cells import (
    BadNumber,
    as_numbers,
    decimal_mark,
    has_thousands,
    tidy_names,
    ungrouped_ids,
    unnamed,
)
from hotways.engine.readers.tables.columns import Collector, labels, relabel, where
from hotways.engine.readers.tables.content import Content, open_content
from hotways.engine.readers.tables.head import TableHead
from hotways.engine.readers.tables.layout import find_layout
from hotways.engine.readers.tables.scanning import Scanner
from hotways.engine.readers.tables.splitting import SPACES
from hotways.engine.settings.reading import SEPARATORS, TableOptions

_UNDECODED = "\ufffd"
# What `read` is asked for under these names, and as "sample", is tidied and limited in number.
_OF_GENES = ("gene", "tail", "head")


class ChoiceNeeded(InputError):
    """The file can be read once the user gives `option` one of the `candidates`."""

    option: str
    candidates: list[str]
    provenance: Provenance

    def about(self, option: str, candidates: list[str], provenance: Provenance) -> Self:
        self.option, self.candidates, self.provenance = option, candidates, provenance
        return self


class Table(TableHead):
    """Its layout comes from the head of the file; `rows` and `read` go through the whole.

    `options` overrule its guesses. What was settled either way is kept in `plan`, by the names
    of those options. `prefix` is what the user puts before the `TableOptions`, as for a network.
    """

    def __init__(
        self, content: Content, options: Mapping[str, Any] | None = None, prefix: str = ""
    ) -> None:
        self.options = {name: value for name, value in (options or {}).items() if value is not None}
        self.given, self.prefix = TableOptions.pick(self.options), prefix
        super().__init__(content, layout := find_layout(content, self.given))
        self.counts: dict[str, int] = {}
        self.dropped: Counter[str] = Counter()
        self.notes: list[str] = []
        self.plan = _plan_of_cells(content, layout.separator)
        if not content.is_bare:
            self.plan |= {"header": layout.header_line or "none", "first_row": layout.skipped + 1}
        self._scanner = Scanner(content, layout, self.dropped)
        if not self.head:
            raise self.error(
                "There is a header but no row below it.",
                "Check that it was saved whole, and that no filter removed every row.",
            )
        if self.layout.separator == SPACES and len(self.header) > max(map(len, self.head)):
            raise self.error(
                "The header has more words than the rows have cells.",
                "Take the spaces out of the column names, or separate the columns with tabs.",
                self.layout.header_line,
            )
        if self.layout.titles:
            self.notes.append(f"Skipped {counted(self.layout.titles, 'lines')} above the table.")

        if len(content.sheets) > 1 and self.given.sheet is None:
            sheet = f"Read the sheet “{content.sheet}”, one of {len(content.sheets)}; "
            self.notes.append(Note(sheet, self.setting("sheet"), " chooses another."))

    @classmethod
    def open(cls, source: Any, options: Mapping[str, Any] | None = None) -> "Table":
        return cls(open_content(source, TableOptions.pick(options or {})), options)

    @cached_property
    def format(self) -> Format | None:
        return format_of(self)

    def is_format(self, *names: str) -> bool:
        return self.format is not None and self.format.name in names

    def with_header(self) -> "Table":
        """For a table that must have a header, though none stands out."""
        if self.header or self.given.header:
            return self
        return Table(self.content, self.options | {"header": "yes"}, self.prefix)

    def setting(self, name: str) -> Setting:
        """An option as the user spells it for this file."""
        return Setting(self.prefix + name if name in TableOptions.model_fields else name)

    def known(self, role: str) -> int | None:
        """A role's column as the user chose it, or else as the file's format has it."""
        if (chosen := self.options.get(f"{role}_column")) == "none":
            return None
        if chosen is not None:
            return self.choose(f"column {chosen}" if isinstance(chosen, int) else chosen)
        usual = self.format.roles.get(role) if self.format else None
        return self.find(*usual.split("|")) if isinstance(usual, str) else usual

    def optional(self, role: str, guess: Callable[[], int | None] = lambda: None) -> int | None:
        """The same as `column`, for a role that no column need have, as the user may say."""
        name = f"{role}_column"
        position = None
        if str(self.options.get(name)) != "none":
            position = self.known(role)
            position = guess() if position is None else position
        self.plan[name] = "none" if position is None else position + 1
        return position

    def column(self, role: str, guess: Callable[[], int]) -> int:
        """A role's column, which goes into the plan: the one that is `known`, or else a guess."""
        position = self.known(role)
        position = guess() if position is None else position
        self.plan[f"{role}_column"] = position + 1
        return position

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row's line number and cells, for formats whose rows differ in length."""
        return self._scanner.rows()

    def read(
        self,
        columns: Mapping[str, int],
        prepare: Callable[[pd.DataFrame], pd.DataFrame] | None = None,
        strict: bool = False,
        whole: Collection[str] = (),
    ) -> pd.DataFrame:
        """These columns as categories, indexed by line number.

        `prepare` filters and converts each chunk, so that a large file is never held whole.
        `strict` refuses a row with more cells than the header. A column named in `whole` comes as
        numbers, which is faster, in the chunks where it has nothing but whole ones.
        """
        collected, rows = Collector(), 0
        # A table may start in a sheet's second column.
        first = self.used[0] if self.used[0] < len(self.head[0]) and not self.head[0][0] else 0
        widest = self._usual_width if strict and self.header else None
        for chunk in self._scanner.chunks(columns, first, widest, whole):
            rows += len(chunk)
            collected.add(prepare(chunk) if prepare else chunk)
            self.content.refuse_above(limits.ROWS, collected.rows, "rows")
            genes = max(map(collected.distinct, _OF_GENES))
            self.refuse_too_many(genes, collected.distinct("sample"))
        self.counts["rows"] = rows
        frame = collected.frame()
        for name in {*_OF_GENES, "sample"}.intersection(frame):
            column = frame[name]
            if _UNDECODED in "".join(labels(column).tolist()):
                for line in frame.index[where(column, lambda cell: _UNDECODED in cell)]:
                    raise self._undecoded(line)
            frame[name] = relabel(column, tidy_names if name == "sample" else _tidy_ids)
        return frame

    def tidy(self, names: Sequence[str]) -> Sequence[str]:
        """Names as `tidy_names` gives them. One that could not be decoded is refused."""
        if _UNDECODED in "".join(names):
            raise self._undecoded(None)
        return tidy_names(names)

    def tidy_genes(self, names: Sequence[str]) -> Sequence[str]:
        """The same for all of a file's genes at once, which may be ids such as 7,157."""
        return self.tidy(ungrouped_ids(names))

    def numbers(self, column: pd.Series, position: int) -> NDArray[np.float64]:
        """A column of `read` as numbers, NaN where a value is missing."""
        codes, present = pd.factorize(column.cat.codes.to_numpy())
        cells = labels(column)[present].tolist()
        try:
            decimal = self.given.decimal or self._decimal_mark(cells)
            numbers = as_numbers(cells, decimal)[codes]
        except BadNumber as bad:
            cell = f"“{cells[bad.position][:40]}” in {self.name(position)}"
            line = column.index[np.argmax(codes == bad.position)]
            if bad.ambiguous:
                raise self.ask(
                    f"{cell} may have a decimal mark or a thousands separator.",
                    Note("Say which mark is the ", self.setting("decimal"), ": point or comma."),
                    "decimal",
                    ["point", "comma"],
                    line,
                ) from None
            raise self.error(f"{cell} is not a number.", "Correct or clear it.", line) from None
        if self.plan.get("decimal") != "comma" and not self.content.is_bare:
            self.plan["decimal"] = decimal
        return numbers

    def without_unnamed(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Drop the rows whose `gene` is empty, or a mark for a missing value."""
        codes, names = rows["gene"].cat.codes.to_numpy(), labels(rows["gene"]).tolist()
        missing = unnamed(names, np.bincount(codes, minlength=len(names)))
        return self.drop(rows, missing[codes], "rows without a gene")

    def drop(self, frame: pd.DataFrame, unwanted: pd.Series | np.ndarray, why: str) -> pd.DataFrame:
        """The frame without these rows, which are counted as dropped."""
        count = int(unwanted.sum())
        self.dropped[why] += count
        return frame[~unwanted] if count else frame

    def refuse_too_many(self, genes: int = 0, patients: int = 0) -> None:
        self.content.refuse_above(limits.GENES, genes, "genes")
        self.content.refuse_above(limits.PATIENTS, patients, "patients")

    def provenance(self, format: str) -> Provenance:
        plan = {self.setting(name).name: value for name, value in self.plan.items()}
        found = Provenance(self.content.name, format, self.content.sha256, plan=plan)
        return found.adding(*self.notes, counts=self.counts, dropped=self.dropped)

    def format_name(self, kind: str, plain: str) -> str:
        """The name of its format if that is a known one of this kind, and otherwise `plain`."""
        return self.format.name if self.format and self.format.kind == kind else plain

    def ask(
        self, cause: str, fix: str, option: str, candidates: list[str], line: int | None = None
    ) -> InputError:
        """A question to raise, where a guess could reverse a ranking, drop rows or rename genes."""
        known = self.provenance(self.format.name if self.format else "table")
        question = ChoiceNeeded(*self.error(cause, fix, line).args)
        return question.about(self.setting(option).name, candidates, known)

    def _decimal_mark(self, cells: list[str]) -> str:
        if self.content.is_text_file and has_thousands(cells, "."):
            raise BadNumber(next(at for at, cell in enumerate(cells) if "." in cell), True)
        return decimal_mark(cells, self.layout.separator == ";")

    def _undecoded(self, line: int | None) -> InputError:
        return self.error(
            f"A name is not in the encoding {self.content.encoding}.",
            Note("Save the file as UTF-8, or give its ", self.setting("encoding"), "."),
            line,
        )


def _tidy_ids(names: Sequence[str]) -> Sequence[str]:
    return tidy_names(ungrouped_ids(names))


def _plan_of_cells(content: Content, separator: str) -> dict[str, str | int]:
    """The entries of a plan that say how cells come from the file."""
    if not content.is_text_file:
        return {"sheet": content.sheet} if content.sheet else {}
    names = {mark: name for name, mark in SEPARATORS.items()}
    return {"encoding": content.encoding, "separator": names.get(separator, separator)}


def text_of(table: Table) -> pd.DataFrame:
    """The whole table as text, under its header's names. Empty cells are ""."""
    rows = table.read({str(at): at for at in table.used})
    cells = {at: relabel(rows[str(at)], lambda texts: map(str.strip, texts)) for at in table.used}
    frame = pd.DataFrame({at: np.asarray(column) for at, column in cells.items()}, dtype=object)
    return frame.set_axis(list(map(table.name, table.used)), axis=1)
