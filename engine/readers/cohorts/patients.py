"""Who is a patient: ids of samples and patients, and lists of them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from hotways.engine.errors import InputError
from hotways.engine.provenance import Provenance
from hotways.engine.readers.tables.cells import key, tidy_names
from hotways.engine.readers.tables.column_names import OWNER_COLUMNS, SAMPLE_COLUMNS
from hotways.engine.readers.tables.content import Content
from hotways.engine.readers.tables.objects import is_collection, items_of
from hotways.engine.readers.tables.table import Table

# What R and pandas write for a missing id.
NO_PATIENT = ["", "NA", "NaN", "nan", "#N/A", "<NA>"]
# What annotators write where they were told no sample's name.
_PLACEHOLDERS = {"unknown", "tumor", "tumour", "sample", "tumorsample", "tumorsamplebarcode"}
# Barcodes that hold their patient's id: its parts, and what marks a normal sample. R turns the
# hyphens into dots, and cBioPortal puts its study first.
_BARCODES = [
    re.compile(rf"(?:\w+:)?{pattern}".replace("~", "[-._ ]"), re.I)
    for pattern in (
        r"(TCGA)~([A-Z0-9]{2})~([A-Z0-9]{4})(?![A-Z0-9])(?P<normal>~1\d(?!\d))?",
        r"(TARGET)~(\d\d)~([A-Z0-9]{6})(?![A-Z0-9])(?P<normal>~1\d(?!\d))?",
        r"(P)~(\d{7})(?:~T\d|(?P<normal>~N\d)|$)",
        r"(GENIE)~(MSK)~(P)~(\d{7})(?:~T\d|(?P<normal>~N\d)|$)",
    )
]
_PATIENT = re.compile(
    r"(\w+:)?TCGA|TARGET[-.]|GENIE|patient|sample|case|P-\d{7}|[ps][-_. ]?\d{1,4}$"
    r"|(pt|pd|pat|do|tumou?r|donor)[-_. ]?\d+$",
    re.I,
)
# Ids are numbered as few symbols are. These genes and proteins are the exceptions.
_NUMBERED = re.compile(r"[-_.]\d|0\d\d|\d{4}")
_NUMBERED_GENE = re.compile(
    r"ENS|LOC|LINC|KIAA|KRTAP|MIR|RP\d|A[CLP]\d|[OPQ]\d{5}|g\d|gene|\d", re.I
)
_CASE_LIST = "case_list_ids:"


def to_patients(ids: Iterable[str], known: Mapping[str, str] | None = None) -> list[str]:
    """Each sample's patient: by its barcode (TCGA, TARGET, MSK), as `known`, or else itself."""

    def patient(name: str) -> str:
        found = _barcode(name)
        return "-".join(found.groups()[:-1]).upper() if found else name

    known = known or {}
    return [patient(name if _barcode(name) else known.get(name) or name) for name in ids]


def is_barcode(name: str) -> bool:
    return _barcode(name) is not None


def is_normal(sample: str) -> bool:
    return bool((found := _barcode(sample)) and found["normal"])


def is_placeholder(sample: str) -> bool:
    return key(sample) in _PLACEHOLDERS


def patient_likeness(names: Sequence[str]) -> int:
    """2 for well-known ids of patients, 1 for a stem with serial numbers, and 0 for genes."""
    distinct = set(filter(None, names))
    if 2 * sum(bool(_PATIENT.match(name)) for name in distinct) > len(distinct):
        return 2
    numbered = [name for name in distinct if _NUMBERED.search(name)]
    stems = Counter(name[:2] for name in numbered if not _NUMBERED_GENE.match(name))
    return int(len(distinct) > 1 and max(stems.values(), default=0) >= 0.8 * len(distinct))


def shape_of(name: str) -> str:
    """An id with all but its first letters hidden, which is enough to tell two kinds apart."""
    stem = re.match(r"(?:[A-Za-z]{1,6}(?=[-_.\d]))?", name).end()  # type: ignore[union-attr]
    return name[:stem] + re.sub(r"[^\W_]", "#", name[stem:40]) or "nothing"


def is_case_list(content: Content) -> bool:
    return _CASE_LIST in content.start or content.start.startswith("cancer_study_identifier:")


def read_samples(source: Any, cohort: Iterable[str] = ()) -> tuple[dict[str, str], Provenance]:
    """The patient of each id of a list, a cBioPortal case list, or a table of samples.

    Where a table has several kinds of id, those of which the `cohort` has most are taken.
    """
    found, known = Provenance(f"the {type(source).__name__} of samples", "sample list"), {}
    if isinstance(source, Mapping):
        ids = list(known := {str(sample): str(patient) for sample, patient in source.items()})
    elif is_collection(source) or isinstance(source, pd.Series):
        ids = list(map(str, items_of(source)))
    else:
        table = source if isinstance(source, Table) else Table.open(source)
        if is_case_list(table.content):
            listing = table.content.document().partition(_CASE_LIST)[2].partition("\n")[0]
            ids = [name.strip('"') for name in re.split(r"[\s,;]+", listing)]
            found = Provenance(table.content.name, "cBioPortal case list", table.content.sha256)
        else:
            ids, known = _listed_ids(table, {name.casefold() for name in cohort})
            found = table.provenance("sample list")
        ids = list(table.tidy(ids))
    samples = sorted(set(tidy_names(ids)).difference(NO_PATIENT))
    if not samples:
        raise InputError("The list names no sample.", "Give one sample on each line.", found.name)
    patient_of = dict(zip(samples, to_patients(samples, known), strict=True))
    counts = {"samples": len(samples), "patients": len(set(patient_of.values()))}
    return patient_of, found.adding(counts=counts)


def _barcode(name: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.match(name) for pattern in _BARCODES)), None)


def _listed_ids(table: Table, cohort: set[str]) -> tuple[list[str], dict[str, str]]:
    """The ids, and the patients that the table gives them."""

    def matches(ids: Iterable[str]) -> int:
        ids = list(ids)
        return len(cohort.intersection(name.casefold() for name in ids + to_patients(ids)))

    if len(table.head) == 1 and not table.header:
        return table.head[0], {}
    # On a tie samples come before patients, since a MAF's barcodes are of samples.
    named = [
        at for word in (*SAMPLE_COLUMNS, *OWNER_COLUMNS) if (at := table.find(word)) is not None
    ]
    rows = table.read({str(at): at for at in named or table.used[:2]})
    columns = {int(at): list(table.tidy(cells.tolist())) for at, cells in rows.items()}
    chosen = max(columns, key=lambda at: matches(columns[at]))
    ids, owner = columns[chosen], table.find(*OWNER_COLUMNS)
    serial = [any(map(str.isdigit, name)) for name in ids]
    titled = len(ids) > 2 and all(serial[1:]) and not (serial[0] or matches(ids[:1]))
    if titled and not table.header:
        table.plan |= {"header": table.layout.skipped + 1, "first_row": table.layout.skipped + 2}
        ids = ids[1:]
    if owner is not None and table.word(chosen) in SAMPLE_COLUMNS:
        owners = zip(ids, columns[owner], strict=True)
        return ids, {sample: patient for sample, patient in owners if patient not in NO_PATIENT}
    # cBioPortal copies ids as study:sample.
    return max(ids, [name.partition(":")[2] for name in ids], key=matches), {}
