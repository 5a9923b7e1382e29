"""Which calls count: somatic ones that passed their caller's filters."""

import re
from collections.abc import Mapping

import pandas as pd

from hotways.engine.notes import Note, Setting
from hotways.engine.provenance import listed
from hotways.engine.readers.tables.cells import is_missing, key
from hotways.engine.readers.tables.columns import labels, where
from hotways.engine.readers.tables.table import Table
from hotways.engine.settings.reading import MutationOptions

_COLUMNS = {
    "status": ("mutationstatus", "somaticstatus"),
    "validation": ("validationstatus", "verificationstatus"),
    "filter": ("filter", "filters", "judgement", "ijudgement"),
    "second filter": ("gdcfilter",),
}
_GERMLINE = {"germline"}
_NOT_SOMATIC = {
    *("wildtype", "none", "loh", "reference", "uncalled", "posttranscriptionalmodification"),
}
_REFUTED = {"redacted", "invalid", "wildtype", "testedandnotverified"}
# Tags, as `key` spells them, that say that a call passed or only describe it.
_PASSED = re.compile(
    r"pass(ed)?|keep|ok|somatic|(native)?wga(mix)?|nonpreferredpair|gapfiller|bitgt|nonexonic"
    r"|hotspot|whitelist(ed)?|rescued?"
)
_FAILED = re.compile(
    r"germline|common|panelofnormals|pon(v\d)?$|^pon|normal|artifact|artefact|fail|reject|dontuse|bad"
    r"|^low|^min|^max|weak|bias|qual|contam|contest|cluster|oxog|ffpe|orientation|slippage"
    r"|haplotype|fragment|position|multiallelic|duplicate|strand|lod$|exac|gnomad|dbsnp|blacklist"
    r"|depth|repeat|homopolymer|mapq|noise|^ndp$|^nratio$|strcontraction|triallelic|tier5|^q\d+$"
)


def call_columns(table: Table) -> dict[str, int]:
    found = {role: table.find(*words) for role, words in _COLUMNS.items()}
    return {role: at for role, at in found.items() if at is not None}


def somatic_and_passed(table: Table, rows: pd.DataFrame) -> pd.DataFrame:
    """Drop the calls that the `call_columns` rule out."""
    given, before = MutationOptions.pick(table.options), len(rows)
    kept = {key(tag) for tag in (given.keep_filters or "").split(",")}
    ruled_out = {} if given.keep_germline else {("status", "germline calls"): _GERMLINE}
    if "all" not in kept:
        ruled_out["status", "calls that are not somatic"] = _NOT_SOMATIC
        ruled_out["validation", "calls that were refuted or redacted"] = _REFUTED
    for (column, why), words in ruled_out.items():
        if column in rows:
            unwanted = [cell for cell in labels(rows[column]) if key(cell) in words - kept]
            rows = table.drop(rows, rows[column].isin(unwanted), why)
    for column in [] if "all" in kept else rows.filter(like="filter"):
        failures = {cell: _failures(cell, kept, given) for cell in rows[column].unique()}
        if given.keep_filters is None:
            _ask_about_unfamiliar(table, failures)
        rows = table.drop(rows, where(rows[column], failures.get), "calls that failed a filter")
    if before and rows.empty:
        raise table.error(
            "Every call is marked as germline, not somatic or failed.",
            Note(
                *("If they should count, use ", Setting("keep_germline"), " or "),
                *(Setting("keep_filters", "all"), "."),
            ),
        )
    return rows.drop(columns=list(_COLUMNS), errors="ignore")


def _failures(cell: str, kept: set[str], given: MutationOptions) -> list[str]:
    tags = [tag for tag in re.split(r"\s*[;,|]\s*", cell.strip()) if not is_missing(tag)]
    return [
        tag
        for tag in tags
        if not (_PASSED.fullmatch(word := key(tag)) or word in kept)
        and not (given.keep_germline and "germline" in word)
    ]


def _ask_about_unfamiliar(table: Table, failures: Mapping[str, list[str]]) -> None:
    undecided = (
        tags for tags in failures.values() if not any(_FAILED.search(key(t)) for t in tags)
    )
    if tags := sorted({tag for tags in undecided for tag in tags}):
        raise table.ask(
            f"The FILTER column has {listed(tags, 10)}, which may mark failed calls or only "
            "describe them.",
            Note(
                *("Drop those calls with ", Setting("keep_filters", "none"), ", or keep them "),
                *("with ", Setting("keep_filters", ",".join(tags[:10])), "."),
            ),
            "keep_filters",
            ["none", ",".join(tags[:100])],
        )
