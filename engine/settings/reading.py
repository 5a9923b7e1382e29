"""The settings that say how a file is read."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, model_validator

from hotways.engine.settings import File, Labels, Options, Source

NETWORK_PREFIX = "network_"
SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "bar": "|"}


class Planned:
    """Marks a setting that is an entry of a file's reading plan, and overrules the guess."""


def _as_column(given: Any) -> Any:
    return f"column {given}" if type(given) is int else given


def _as_header(given: Any) -> str:
    word = str(given).lower()
    word = {"true": "yes", "false": "none", "no": "none"}.get(word, word)
    if word not in ("yes", "none") and not (word.isdecimal() and 0 < int(word) < 10**6):
        raise ValueError("give the header's line, counting from 1, or yes or none")
    return word


def _as_separator(given: Any) -> str:
    names = {mark: name for name, mark in SEPARATORS.items()} | {"\\t": "tab"}
    word = names.get(str(given), str(given))
    if word not in SEPARATORS and (len(word) != 1 or not word.isascii() or word in '"\r\n\0'):
        raise ValueError(f"give one character, or one of {', '.join(SEPARATORS)}")
    return word


def _as_encoding(given: Any) -> str:
    try:
        b"text".decode(str(given), "replace")
    except (LookupError, ValueError):
        raise ValueError("give an encoding such as utf-8, utf-16 or cp1252") from None
    return str(given)


Transform = Literal["none", "neglog10", "abs", "positive", "negative", "reverse"]
_TRANSFORM_LABELS = Labels(
    {
        "none": "None: higher is stronger",
        "neglog10": "−log10: for p- and q-values",
        "abs": "Absolute value: either direction",
        "positive": "Positive values only",
        "negative": "Negative values only",
        "reverse": "Reverse: lower is stronger, as in ranks",
    }
)
_Column = Annotated[str | None, BeforeValidator(_as_column), Planned()]
_Sheet = Annotated[str | None, BeforeValidator(str), Planned()]
_Encoding = Annotated[str | None, BeforeValidator(_as_encoding), Planned()]
_Separator = Annotated[
    str | None,
    BeforeValidator(_as_separator),
    Labels({name: name.capitalize() for name in SEPARATORS}),
    Planned(),
]
_Header = Annotated[str | None, BeforeValidator(_as_header), Planned()]
_Line = Annotated[int | None, Field(ge=1, lt=10**6), Planned()]
_Decimal = Annotated[
    Literal["point", "comma"] | None,
    Labels({"point": "Point: 0.5", "comma": "Comma: 0,5"}),
    Planned(),
]


def _guessed(title: str, description: str) -> Any:
    return Field(default=None, title=title, description=description)


class NameOptions(Options):
    names: Annotated[list[Source], File("names", several=True)] = Field(
        default=[],
        title="Gene name tables",
        description="An HGNC table or STRING's protein.info, to turn other ids into symbols.",
    )

    @model_validator(mode="before")
    @classmethod
    def _one_file_is_a_list(cls, given: dict[str, Any]) -> dict[str, Any]:
        single = not isinstance(given.get("names", []), list | tuple)
        return {**given, "names": [given["names"]]} if single else given


class TableOptions(Options):
    """Where a file's table is. In an analysis these are for the scores or mutations."""

    sheet: _Sheet = _guessed("Sheet", "A workbook's sheet, by name or number.")
    encoding: _Encoding = _guessed("Encoding", "The text's encoding, such as utf-8 or cp1252.")
    separator: _Separator = _guessed(
        "Separator", "What lies between cells: tab, comma, semicolon, space, or any one character."
    )
    header: _Header = _guessed(
        "Header line", "The line of column names, counting from 1. Or yes if there is one, or none."
    )
    first_row: _Line = _guessed("First row", "The line at which the data start, from 1.")
    decimal: _Decimal = _guessed("Decimal mark", "The decimal mark of the numbers.")


def _of_network(name: str) -> Any:
    field = TableOptions.model_fields[name]
    title, text = str(field.title), str(field.description)
    return _guessed(f"Network's {title.lower()}", f"For the network: {text[0].lower()}{text[1:]}")


class NetworkOptions(NameOptions):
    READS: ClassVar[tuple[str, ...]] = ("network",)

    index: Annotated[Source, File("index")] = Field(
        default=None,
        title="Index file",
        description="A file of numbers and their genes, for a network whose edges are numbered.",
    )
    min_confidence: float | None = Field(
        default=None,
        ge=0,
        title="Least confidence",
        description="Drop edges whose confidence or weight is below this "
        "(700 for STRING if not given).",
    )
    partial_index: Annotated[bool, Planned()] = Field(
        default=False,
        title="Edges use part of the index",
        description="Take the index file even if the edges use only its first entries.",
    )
    network_sheet: _Sheet = _of_network("sheet")
    network_encoding: _Encoding = _of_network("encoding")
    network_separator: _Separator = _of_network("separator")
    network_header: _Header = _of_network("header")
    network_first_row: _Line = _of_network("first_row")
    network_decimal: _Decimal = _of_network("decimal")
    source_column: _Column = _guessed("Source column", "The column of each edge's first gene.")
    target_column: _Column = _guessed("Target column", "The column of each edge's second gene.")


class EdgeOptions(Options):
    READS: ClassVar[tuple[str, ...]] = ("network",)

    directed: bool = Field(
        default=False,
        title="Directed",
        description="Read each edge as an arc from the first gene to the second.",
    )
    no_weights: bool = Field(
        default=False, title="Ignore weights", description="Give every edge the same weight."
    )
    weight_column: Annotated[str | None, BeforeValidator(_as_column)] = _guessed(
        "Weight column", "The column that holds edge weights, or none."
    )


class GeneTableOptions(NameOptions, TableOptions):
    gene_column: _Column = _guessed("Gene column", "The column that names the genes.")


class SetOptions(GeneTableOptions):
    READS: ClassVar[tuple[str, ...]] = ("sets",)

    set_column: _Column = _guessed("Set column", "The column that names the sets, or none.")
    min_citations: int = Field(
        default=3,
        ge=1,
        title="Fewest citations",
        description="Leave out CancerMine's rows with fewer citations than this.",
    )


class ScoreOptions(GeneTableOptions):
    READS: ClassVar[tuple[str, ...]] = ("scores",)

    score_column: Annotated[str | None, BeforeValidator(_as_column)] = _guessed(
        "Score column", "The column that holds the scores."
    )
    transform: Annotated[Transform | None, _TRANSFORM_LABELS] = _guessed(
        "Transform", "How values become scores. A column named as a p- or q-value gets neglog10."
    )


class MutationOptions(GeneTableOptions):
    READS: ClassVar[tuple[str, ...]] = ("mutations",)

    copy_number: Annotated[Source, File("mutations")] = Field(
        default=None,
        title="Copy number",
        description="Discrete copy number to merge with the mutations; ±2 counts as altered. "
        "'none' leaves out a study's own.",
    )
    samples: Annotated[Source, File("samples")] = Field(
        default=None,
        title="Sample list",
        description="The patients that make up the cohort: a list, a table of samples and "
        "patients, or a cBioPortal case list.",
    )
    clinical: Annotated[Source, File("clinical")] = Field(
        default=None,
        title="Clinical table",
        description="A row for each patient, for survival, subtypes and subsets.",
    )
    subset: str | None = Field(
        default=None,
        title="Subset",
        description="Only the patients of one clinical level, as COLUMN=LEVEL. "
        "Needs the clinical table.",
    )
    max_mutations: int = Field(
        default=1000,
        ge=0,
        title="Most mutations per patient",
        description="Leave out a MAF's patients with more mutations than this; 0 keeps all.",
    )
    exclude_genes: Annotated[Source, File("sets")] = Field(
        default=None,
        title="Genes to leave out",
        description="A list of genes to leave out, or 'none'. If not given, 20 long genes are "
        "left out of frequencies.",
    )
    keep_germline: Annotated[bool, Planned()] = Field(
        default=False,
        title="Keep germline calls",
        description="Count germline calls, and those of normal samples, as alterations.",
    )
    keep_filters: Annotated[str | None, Planned()] = _guessed(
        "Filters to keep",
        "Count calls that failed these FILTER tags, as in a,b. Or all, or none.",
    )
    sample_column: _Column = _guessed("Sample column", "The column that names the samples.")
    patient_column: _Column = _guessed(
        "Patient column", "The column that names each sample's patient, or none."
    )
    class_column: _Column = _guessed(
        "Class column", "The column of each mutation's class, or none."
    )
    value_column: _Column = _guessed(
        "Value column", "The column that says whether the gene is altered, or none if all are."
    )
    values: Annotated[
        Literal["counts", "copy-number"] | None,
        Labels({"counts": "Counts: 1 or more is altered", "copy-number": "Copy number: ±2 is"}),
        Planned(),
    ] = _guessed(
        "Values",
        "Whether the numbers of a matrix or value column are counts of mutations or copy number.",
    )
    rows: Annotated[
        Literal["genes", "patients"] | None,
        Labels({"genes": "Genes", "patients": "Patients"}),
        Planned(),
    ] = _guessed("Rows", "What the first cell of each row names, in a matrix or in lists.")
