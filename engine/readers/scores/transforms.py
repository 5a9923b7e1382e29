"""Turns a column of values into scores, and asks where a guess could rank the genes wrongly."""

import re
import unicodedata

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotways.engine import limits
from hotways.engine.notes import Note, Setting
from hotways.engine.provenance import counted
from hotways.engine.readers.cohorts.patients import patient_likeness
from hotways.engine.readers.tables.cells import key
from hotways.engine.readers.tables.table import Table
from hotways.engine.settings.reading import Transform

_ADJUSTED = (
    "adj|adjust|adjusted|corr|corrected|raw|nom|nominal|emp|empirical|bh|by|bonf|bonferroni|holm"
)
_TESTS = "cv|cl|fn|multi|joint|fisher|perm|cox|wilcox|wald|lrt|anova|ttest|logrank|chisq"
# As `key` spells a whole name.
_P_VALUE = re.compile(
    rf"({_ADJUSTED})?[pq]({_ADJUSTED}|{_TESTS})?|[pq](global|allsubs|all|mis|trunc|ind)(cv|loc)"
    r"|bh|bonferroni|.*(fdr|fwer|falsediscovery).*"
)
# Among a name's words. "SHAP value" and "exp_value" hold no p-value, nor "adj_prop" an adj. p.
_P_VALUE_WORD = re.compile(
    r"\b[pq] (val|adj)|(?<!ex|to|ga|se)(?<!sha|pro|fre|rou)[pq]val"
    r"|\bpadj|padj\b|adj ?p\b|[a-z] [pq]$"
)
_LOGARITHM = re.compile(r"(?<!o)log(?! ?rank|istic|it|y)|\b(lg|ln)|^1 ?[pq]|minus")
# Beside a p, these make it the probability that the gene matters, or that it does not.
_POSTERIOR = re.compile(r"posterior|\bpost\b|bayes|\bprob")
_RANK = re.compile(r"(?<!log )(?<!page )\b(rank|ranks|ranking)\b|^(place|order)$")
_FREQUENCY = re.compile(r"freq|fraction|proportion|prevalence|share|percent|pct|recurrence")
_FEWEST_TO_SUSPECT = 30
# Rounding can leave a p-value just above 1.
_ONE = 1 + 1e-6
# A p-value of 0 counts as the smallest other one, but as no more than this.
_LARGEST_FOR_ZERO = 1e-3
_MEANING = {
    "none": "{} as it is",
    "neglog10": "−log10 of {}",
    "abs": "the absolute value of {}",
    "positive": "{} where it is positive, and otherwise 0",
    "negative": "minus {} where it is negative, and otherwise 0",
    "reverse": "{} reversed, so that the lowest is strongest",
}


def to_scores(
    table: Table, column: pd.Series, position: int, transform: Transform | None
) -> NDArray[np.float64]:
    """Scores from a column's values, which are indexed by line. NaN is for a code such as 999."""
    name, values = table.name(position), column.to_numpy()

    def refuse(bad: NDArray[np.bool_], cause: str, *fix: str | Setting) -> None:
        if bad.any():
            at = bad.argmax()
            raise table.error(f"{values[at]:g} in {name} {cause}.", Note(*fix), column.index[at])

    table.plan["transform"] = transform = transform or _default(table, values, name)
    # The note goes into the run, and the column may be one sample's.
    is_id = patient_likeness([name]) and any(map(str.isdigit, name))
    shown = f"column {position + 1}" if is_id else name
    meaning = f"The score is {_MEANING[transform].format(shown)}."
    table.notes.append(Note(meaning, kind="scoring", transform=transform, column=shown))
    if transform == "neglog10":
        values = np.where(_codes(values), np.nan, values)
        outside = (values < 0) | (values > _ONE)
        refuse(outside, "is not a p-value", "Choose another ", Setting("transform"), ".")
        least = values[values > 0].min(initial=_LARGEST_FOR_ZERO)
        if zeros := (values == 0).sum():
            table.notes.append(f"Read {counted(zeros, 'values')} of 0 as {least:g}.")
        return -np.log10(np.clip(values, least, 1)) + 0.0
    if (infinite := np.isinf(values)).any():
        largest = abs(values[~infinite]).max(initial=0)
        refuse(infinite & (largest == 0), "is infinite", "Replace it with a large number.")
        values = np.clip(values, -largest, largest)
        table.notes.append(f"Capped {counted(infinite.sum(), 'infinite values')} at ±{largest:g}.")
    if transform == "none":
        fix = Note("Use ", Setting("transform", "abs"), ", positive or negative.")
        refuse(values < 0, "is negative", fix)
    if transform == "reverse":
        return values.max() - values + max(values.min(), 0)
    signed = {"abs": np.abs(values), "negative": -values}.get(transform, values)
    return np.maximum(signed, 0) + 0.0  # Adding zero turns -0.0 into 0.0.


def _default(table: Table, values: NDArray[np.float64], name: str) -> Transform:
    """A transform that cannot rank the genes backwards, or else a question."""

    def ask(cause: str, **choices: str) -> Exception:
        ways = [(", ", Setting("transform", one), f" {when}") for one, when in choices.items()]
        fix = Note("Use ", *[part for way in ways for part in way][1:], ".")
        return table.ask(cause, fix, "transform", list(choices))

    words, coded = _words(name), _codes(values)
    plain, named_p = values[~coded], _names_p_values(name)
    within_one = bool(((plain >= 0) & (plain <= _ONE)).all())
    as_p = {"neglog10": "for p-values", "none": "if higher is stronger"}
    if coded.any() and (
        named_p or (len(plain) >= _FEWEST_TO_SUSPECT and abs(values[coded][0]) >= 9)
    ):
        raise ask(
            f"The values in {name} lie between 0 and 1, apart from {values[coded][0]:g}. If they "
            "are p-values and that marks a missing one, as they are they rank the genes backwards.",
            **as_p,
        )
    if (values < 0).any():
        raise ask(
            f"There are negative values in {name} ({(values < 0).sum():,} of {len(values):,}), "
            "and a score cannot be negative.",
            abs="for change either way",
            positive="for a rise",
            negative="for a fall",
        )
    if _are_ranks(values, words):
        raise ask(
            f"The values in {name} seem to be ranks. As scores, they put the first last.",
            reverse="if 1 is the strongest",
            none="if higher is stronger",
        )
    if table.is_format("MAGeCK") and words.endswith("score"):
        return "neglog10"
    if named_p and within_one and not _POSTERIOR.search(words):
        return "neglog10"
    if named_p and not within_one:
        if "%" in name or "percent" in words or (np.median(values) > 20 and values.max() <= 100):
            raise ask(
                f"{name} is named as p-values, and may hold them as percentages.",
                reverse="if lower is stronger",
                none="if they are transformed already",
            )
        table.notes.append(f"{name} has values above 1, so it is taken as transformed already.")
        return "none"
    many = len(values) >= _FEWEST_TO_SUSPECT and values.any() and values.max() <= _ONE
    if named_p or (many and not _FREQUENCY.search(key(name)) and not _are_frequencies(values)):
        raise ask(
            f"All values in {name} lie between 0 and 1. If they are p-values, using them as "
            "they are would rank the genes backwards.",
            **as_p,
        )
    return "none"


def _codes(values: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Where values between 0 and 1 have one whole number among them, such as 999 or -1."""
    outside = (values < 0) | (values > _ONE)
    distinct = np.unique(values[outside])
    is_code = len(distinct) == 1 and distinct[0] == distinct[0].round()
    return outside & (is_code and np.count_nonzero(values[~outside] % 1) > 1)


def _are_ranks(values: NDArray[np.float64], words: str) -> bool:
    """By their column's name, or by being each of the numbers from 1 once. Ties make halves."""
    if found := _RANK.search(words):
        return found.end() == len(words) or bool((2 * values == (2 * values).round()).all())
    counting = (np.sort(values) == np.arange(1, len(values) + 1)).all()
    return bool(counting and len(values) >= _FEWEST_TO_SUSPECT and "score" not in words)


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"[a-z0-9]+", spaced.lower()))


def _names_p_values(name: str) -> bool:
    words = _words(name)
    named = _P_VALUE.fullmatch(key(name)) or _P_VALUE_WORD.search(words) or name.startswith("Pr(>")
    return bool(named and not _LOGARITHM.search(words))


def _are_frequencies(values: NDArray[np.float64]) -> bool:
    """Nearly all small, and each a whole number of times the smallest, as shares of patients are.

    So are p-values from a round number of permutations, but those spread further.
    """
    least = values[values > 0].min()
    if np.quantile(values, 0.9) > 0.3 or least * limits.PATIENTS < 1:
        return False
    if any(abs(1 / least - permutations) < 2.5 for permutations in (10**3, 10**4, 10**5)):
        return False
    multiples = values / least
    return bool((np.abs(multiples - multiples.round()) < 0.02).all())
