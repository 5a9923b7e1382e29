"""The table formats that are known by a signature. Any other table gets the plain reading.

To add one, add a row to `FORMATS`. Columns are spelt as `key` spells them, with | between names
of which any will do.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from hotways.engine.readers.tables.cells import key, mostly

if TYPE_CHECKING:
    from hotways.engine.readers.tables.table import Table

# The four inputs, and then the files that help to read them.
Kind = Literal[
    "network",
    "scores",
    "mutations",
    "sets",
    "index",
    "names",
    "samples",
    "clinical",
    "lengths",
    "ontology",
]


class Format(NamedTuple):
    name: str
    kind: Kind
    # The columns that its header must have, apart from those of `roles`; or a test of its cells.
    signature: "tuple[str, ...] | Callable[[Table], bool]"
    # Each role's column, by name or by position from 0. The user may choose others.
    roles: Mapping[str, str | int] = {}
    # The cause and the fix, for a file that people bring by mistake.
    refusal: tuple[str, str] | None = None

    def fits(self, table: "Table") -> bool:
        if callable(self.signature):
            return self.signature(table)
        needed = [*self.signature, *(name for name in self.roles.values() if isinstance(name, str))]
        return all(table.find(*names.split("|")) is not None for names in needed)


def _is_mitab(table: "Table") -> bool:
    return table.has("taxidinteractora") or any(
        len(row) >= 15 and any(cell.startswith("taxid:") for cell in row[:45]) for row in table.head
    )


def _is_hippie(table: "Table") -> bool:
    described = mostly(table.sample(5), "(experiments|pmids|sources):.*")
    return not table.header and table.width == 6 and described and table.is_numeric(4)


def _is_gaf(table: "Table") -> bool:
    return (
        table.width >= 9 and mostly(table.sample(4), r"GO:\d+") and mostly(table.sample(8), "[PFC]")
    )


def _is_gistic_genes(table: "Table") -> bool:
    return {"widepeakboundaries", "genesinwidepeak"} <= {key(row[0]) for row in table.head[:6]}


def _has_bracketed_lines(table: "Table") -> bool:
    bracketed = [row[0].startswith("[") and any(c.endswith("]") for c in row) for row in table.head]
    return 2 * sum(bracketed) > len(bracketed)


def _edges(source: str | int, target: str | int, **others: str | int) -> dict[str, str | int]:
    return {"source": source, "target": target, **others}


def _annovar(genes: str) -> Format:
    roles = {"gene": f"gene{genes}", "class": f"exonicfunc{genes}", "region": f"func{genes}"}
    return Format("ANNOVAR", "mutations", (), roles)


_SCORE = "combinedscore"
# The first that fits is taken.
FORMATS = (
    Format("STRING links", "network", (), _edges("protein1", "protein2", confidence=_SCORE)),
    # As the STRINGdb package gives them.
    Format("STRING links", "network", (), _edges("from", "to", confidence=_SCORE)),
    Format("STRING export", "network", (), _edges("node1", "node2", confidence=_SCORE)),
    Format(
        "STRING export",
        "network",
        (),
        _edges("preferrednamea", "preferrednameb", confidence="score"),
    ),
    Format(
        "BioGRID tab3",
        "network",
        ("experimentalsystemtype",),
        _edges("officialsymbolinteractora", "officialsymbolinteractorb"),
    ),
    Format("MITAB", "network", _is_mitab),
    Format("HIPPIE", "network", _is_hippie, _edges(1, 3, confidence=4)),
    Format("Reactome FI", "network", ("annotation", "direction"), _edges("gene1", "gene2")),
    Format(
        "Pathway Commons",
        "network",
        (),
        _edges("participanta", "participantb", relation="interactiontype"),
    ),
    *map(_annovar, ("refgene", "refgenewithver", "ensgene", "knowngene")),
    Format(
        "ICGC",
        "mutations",
        ("icgcmutationid",),
        {"gene": "geneaffected", "patient": "icgcdonorid", "class": "consequencetype"},
    ),
    Format("MAF", "mutations", (), {"class": "variantclassification"}),
    Format(
        "GISTIC's peaks",
        "mutations",
        ("uniquename", "descriptor", "widepeaklimits"),
        refusal=(
            "These are GISTIC's peaks, which name no genes.",
            "Give all_thresholded.by_genes.txt from the same folder.",
        ),
    ),
    Format("dNdScv", "scores", (), {"score": "qglobalcv|qallsubscv"}),
    Format("DESeq2", "scores", ("basemean|log2foldchange|lfcse",), {"score": "padj"}),
    Format("limma", "scores", ("logfc|aveexpr|pvalue",), {"score": "adjpval"}),
    Format("edgeR", "scores", ("logfc|logcpm",), {"score": "fdr|fwer"}),
    Format("MutSig", "scores", ("npat|nsil|nnon|codelen|nnonsilent|pcv",), {"score": "q"}),
    Format("MAGMA", "scores", ("nsnps|nparam",), {"score": "p|pmulti|pjoint"}),
    Format("MAGeCK", "scores", ("negscore|posscore", "negrank|posrank"), {"gene": "id"}),
    Format(
        "STRING protein.info",
        "names",
        (),
        {"gene": "preferredname", "id": "stringproteinid|proteinexternalid"},
    ),
    Format("CancerMine", "sets", (), {"gene": "genenormalized", "citations": "citationcount"}),
    Format("OncoKB", "sets", ("oncokbannotated|isoncogene",), {"gene": "hugosymbol"}),
    Format("Cancer Gene Census", "sets", ("roleincancer",), {"gene": "genesymbol"}),
    Format("GAF", "sets", _is_gaf),
    Format("GISTIC's peak genes", "sets", _is_gistic_genes),
    Format("one bracketed set per line", "sets", _has_bracketed_lines),
)


def format_of(table: "Table") -> Format | None:
    return next((format for format in FORMATS if format.fits(table)), None)
