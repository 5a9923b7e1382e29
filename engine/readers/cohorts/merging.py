"""Joins what different files say about the same patients."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from hotways.engine.errors import InputError
from hotways.engine.provenance import Provenance, counted
from hotways.engine.readers.cohorts.alterations import Alterations
from hotways.engine.readers.cohorts.patients import shape_of, to_patients
from hotways.engine.readers.matching import match_names


def is_none(given: Any) -> bool:
    """Whether a setting that takes a file was given the word none, or an empty list."""
    if isinstance(given, list):
        return not given
    return isinstance(given, str | os.PathLike) and str(given).lower() == "none"


def within_list(found: Alterations, listed: Mapping[str, str], listing: Provenance) -> Alterations:
    """Only the listed patients, and all of those, even with no row.

    Where the list names some of a patient's samples, the patient's other samples are left out.
    """
    named = dict(zip(_spelt_as(listed, found.patient_of), listed.values(), strict=True))
    # A list may say whose samples they are. Otherwise the mutations do.
    owners = {s: p for s, p in named.items() if p.casefold() != s.casefold()}
    samples = list(found.patient_of)
    patient_of = dict(
        zip(samples, to_patients(samples, {**found.patient_of, **owners}), strict=True)
    )
    before = set(patient_of.values())
    spelling = dict(zip(named, _spelt_as(named.values(), before), strict=True))
    wanted = {sample: patient_of.get(sample, spelling[sample]) for sample in named}
    patients = set(wanted.values())
    _require_shared(before, patients, found.provenance, listing)
    # The patients of whom the list names a sample, and not the patient.
    exact = {
        patient for sample, patient in wanted.items() if sample in patient_of and sample != patient
    }
    kept = {
        s: p for s, p in patient_of.items() if s in wanted or (p in patients and p not in exact)
    }
    absent = {sample: patient for sample, patient in wanted.items() if patient not in before}
    others = sum(p in patients and s not in kept for s, p in patient_of.items())
    note = f"The cohort has {counted(len(patients - before), 'listed patients')} with no row."
    return found.of_samples(kept | absent).noting(
        *([note] if absent else []),
        dropped={
            f"patients not in {listing.name}": len(before - patients),
            f"other samples of the patients in {listing.name}": others,
        },
        companions=[listing],
    )


def with_copy_number(found: Alterations, copies: Alterations) -> Alterations:
    """The alterations of both, for the patients that both profile.

    A list of just the amplifications and deletions is taken to be of all patients.
    """
    file, samples = copies.provenance, list(copies.patient_of)
    known = zip(_spelt_as(samples, found.patient_of), copies.patient_of.values(), strict=True)
    owners = _spelt_as((found.patient_of.get(s, p) for s, p in known), found.patients)
    copies = replace(copies, patient_of=dict(zip(samples, owners, strict=True)))
    _require_shared(found.patients, copies.patients, found.provenance, file)
    shared = found.patients if copies.only_altered else found.patients & copies.patients
    genes = found.events["gene"].cat.categories
    added = copies.of_patients(shared).with_genes(lambda names: _spelt_as(names, genes))
    lost = {f"{why} in {file.name}": n for why, n in file.dropped.items() if "without" in why}
    return (found.of_patients(shared).plus(added)).noting(
        f"Added {len(added.events):,} amplifications and deep deletions from {file.name}, "
        f"for the {len(shared):,} patients "
        + ("of the cohort." if copies.only_altered else "that both files profile."),
        dropped={
            f"patients not in {file.name}": len(found.patients - shared),
            "patients with copy number alone": len(copies.patients - shared),
            **lost,
        },
        companions=[file],
    )


def _require_shared(ours: set[str], theirs: set[str], own: Provenance, other: Provenance) -> None:
    if ours.isdisjoint(theirs):
        raise InputError(
            f"None of its patients (with ids like {shape_of(min(ours, default=''))}) is in "
            f"{other.name} (with ids like {shape_of(min(theirs, default=''))}).",
            "Use the same ids in both files.",
            own.name,
        )


def _spelt_as(given: Iterable[str], reference: Iterable[str]) -> list[str]:
    names, known = list(given), list(reference)
    positions = match_names(names, known)
    return [known[at] if at >= 0 else name for name, at in zip(names, positions, strict=True)]
