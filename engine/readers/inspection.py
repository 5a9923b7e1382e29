"""Says what a file holds and how it will be read, before any analysis."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from hotways.engine.catalogue.names import with_companions
from hotways.engine.data import GeneSets, Mutations, Network, Scores
from hotways.engine.notes import Note, Setting
from hotways.engine.provenance import Provenance, counted
from hotways.engine.readers.cohorts.clinical import read_clinical
from hotways.engine.readers.cohorts.patients import read_samples
from hotways.engine.readers.cohorts.reading import read_cohort
from hotways.engine.readers.formats import Kind
from hotways.engine.readers.gene_names import read_name_table
from hotways.engine.readers.kinds import document_kind, kind_of, table_of
from hotways.engine.readers.lengths import read_gene_lengths
from hotways.engine.readers.networks.index import read_index
from hotways.engine.readers.networks.reading import for_network, network_from
from hotways.engine.readers.rereading import checked
from hotways.engine.readers.scores.reading import read_scores
from hotways.engine.readers.sets.ontology import read_ontology
from hotways.engine.readers.sets.reading import gene_sets_from
from hotways.engine.readers.tables.archives import is_folder
from hotways.engine.readers.tables.content import Content, open_content
from hotways.engine.readers.tables.first_lines import raw_rows
from hotways.engine.readers.tables.table import ChoiceNeeded, Table
from hotways.engine.settings import share_of
from hotways.engine.settings.gene_scores import GeneScoreOptions
from hotways.engine.settings.reading import (
    EdgeOptions,
    MutationOptions,
    NetworkOptions,
    ScoreOptions,
    SetOptions,
    TableOptions,
)

READING_OPTIONS = (
    *(NetworkOptions, EdgeOptions, ScoreOptions, MutationOptions),
    *(GeneScoreOptions, SetOptions),
)
_PREVIEW_ROWS, _PREVIEW_COLUMNS, _PREVIEW_CHARACTERS = 10, 30, 100
_RAW_ROWS, _RAW_COLUMNS = 20, 200


@dataclass(frozen=True)
class Choice:
    """What an analysis would still need: a value for `option`, one of the `candidates`."""

    option: str
    candidates: list[str]
    cause: str
    fix: str


@dataclass(frozen=True)
class FirstRows:
    """The top of a file as it stands, titles and header too, to check a plan against."""

    # Each line's cells, by its number.
    lines: dict[int, list[str]] = field(default_factory=dict)
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Inspection:
    kind: Kind
    # Its counts of mutations are from before --max-mutations and --exclude-genes.
    provenance: Provenance
    # What an analysis would get. None for a helper file, or while a choice is needed.
    data: Network | Scores | Mutations | GeneSets | None = None
    choice: Choice | None = None
    # The names of the first columns, and the first rows of data.
    columns: list[str] = field(default_factory=list)
    preview: list[list[str]] = field(default_factory=list)
    first_rows: FirstRows = field(default_factory=FirstRows)
    # The header's names for the columns of the plan, by option.
    planned_columns: dict[str, str] = field(default_factory=dict)

    @property
    def plan(self) -> dict[str, str | int]:
        """How it was read, as options. It is partial while a choice is needed."""
        return self.provenance.plan

    def report(self) -> list[str]:
        """The findings, in lines for the user."""
        lines = self.provenance.report()
        lines.insert(1, f"Kind: {self.kind}.")
        if self.plan:
            lines.append("Reading plan, which these options can change:")
        for name, value in self.plan.items():
            named = f"  ({self.planned_columns[name]})" if name in self.planned_columns else ""
            lines.append(Note("  ", Setting(name, value), named, kind="plan"))
        if self.choice:
            lines.append(
                Note("An analysis needs a choice. ", self.choice.cause, " ", self.choice.fix)
            )
        return lines

    def to_json(self) -> dict[str, Any]:
        """Plain values, with each count (`genes`, `edges`, `patients`, `sets`…) at the top."""
        found = self.provenance
        return {
            "file": found.name,
            "kind": self.kind,
            "format": found.format,
            **found.counts,
            "dropped": found.dropped,
            "notes": list(found.notes),
            "plan": self.plan,
            "choice": self.choice and asdict(self.choice),
            "sha256": found.sha256,
        }


def inspect_file(path: Any, kind: Kind | None = None, **options: Any) -> Inspection:
    """Read a file or a cohort's folder as `kind`, or as what it seems to be.

    Options of other kinds are ignored. A file that needs a choice from the user gives an
    inspection that says so. Any other fault raises InputError.
    """
    path, options = with_companions(path, kind, checked(options, *READING_OPTIONS))
    if is_folder(path) and kind in (None, "mutations", "scores"):
        return _inspect(path, kind or "mutations", options)
    options = for_network(options) if kind in (None, "network") else options
    content = open_content(path, TableOptions.pick(options))
    if document := document_kind(content):
        found = _inspect(content, kind or document, options)
        if not isinstance(found.data, Network):
            return found
        edges = found.data.edges().head(_PREVIEW_ROWS).astype(str)
        return replace(found, columns=list(edges), preview=edges.to_numpy().tolist())
    table = table_of(content, kind or "data", options)
    found = _inspect(content, kind or kind_of(table), options)
    if isinstance(line := found.plan.get("header"), int) and not table.header:
        table = Table(content, options | {"header": line})
    shown = range(min(table.width, _PREVIEW_COLUMNS))
    cells = zip(*(table.sample(at)[:_PREVIEW_ROWS] for at in shown), strict=True)
    return replace(
        found,
        columns=[table.name(at) for at in shown],
        preview=[[cell[:_PREVIEW_CHARACTERS] for cell in row] for row in cells],
        first_rows=_first_rows(content, table.given),
        planned_columns={
            name: table.header[at - 1]
            for name, at in found.plan.items()
            if name.endswith("_column") and isinstance(at, int) and table.word(at - 1)
        },
    )


def first_rows(path: Any, **options: Any) -> FirstRows:
    """From the head of the file alone, so it also serves a file that cannot be read as planned."""
    if is_folder(path):
        return FirstRows()
    given = TableOptions.pick(for_network(options))
    return _first_rows(open_content(path, given, head_only=True), given)


def _first_rows(content: Content, given: TableOptions) -> FirstRows:
    rows = raw_rows(content, given, _RAW_ROWS)
    cut = {at: [c[:_PREVIEW_CHARACTERS] for c in row[:_RAW_COLUMNS]] for at, row in rows.items()}
    return FirstRows(cut, content.sheets)


def _inspect(source: Any, kind: Kind, options: Mapping[str, Any]) -> Inspection:
    try:
        return _read(source, kind, options)
    except ChoiceNeeded as needed:
        choice = Choice(needed.option, needed.candidates, needed.cause, needed.fix)
        return Inspection(kind, needed.provenance, choice=choice)


def _read(source: Any, kind: Kind, options: Mapping[str, Any]) -> Inspection:
    match kind:
        case "network":
            network = network_from(source, options)
            return Inspection(kind, _with_components(network), network)
        case "scores":
            own = share_of(options, ScoreOptions, MutationOptions, GeneScoreOptions)
            scores = read_scores(source, **own)
            return Inspection(kind, scores.provenance, scores)
        case "mutations":
            cohort, counts = read_cohort(source, options)
            return Inspection(kind, cohort.provenance.adding(counts=counts), cohort)
        case "ontology":
            return Inspection(kind, read_ontology(source)[1])
    table = table_of(source, kind, options)
    if kind == "sets":
        sets = gene_sets_from(table)
        return Inspection(kind, sets.provenance, sets)
    helpers = {
        "index": lambda: read_index(table)[1],
        "names": lambda: read_name_table(table).provenance,
        "samples": lambda: read_samples(table)[1],
        "clinical": lambda: read_clinical(source).provenance,
        "lengths": lambda: read_gene_lengths(source)[1],
    }
    return Inspection(kind, helpers[kind]())


def _with_components(network: Network) -> Provenance:
    largest = network.largest_component()
    if largest is network:
        return network.provenance
    return network.provenance.adding(
        f"HotNet uses its largest connected part: {len(largest.genes):,} genes and "
        f"{counted(len(largest.tails), 'edges')}."
    )
