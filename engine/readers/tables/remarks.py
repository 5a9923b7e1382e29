"""Tells what people write around a table from the table: titles, footnotes and totals."""

import re

# A table has at most so many lines of titles above it, and of notes below.
MOST_REMARKS = 15
TOTAL = r"(?i: *(total .*|(totals?|grand total|sum|mean|average|median)[ :]*))"
_TOTAL = re.compile(TOTAL)
_LONGEST_NOTE = 2000
_PROSE = re.compile(r"(^|\s)([a-z]{2,}|Table|Supplementary)\b")
_SMALL_WORD = re.compile(r" (the|of|from|with|by|in|on|at|to|for|and|is|are|was|were) ")
_NOTE_MARK = re.compile(r"(?i:(notes?|sources?|legend|abbreviations?) ?:)|[*†‡].* ")
_SENTENCE = re.compile(r"[A-Z]?[a-z]+:? (?:(?![,;]\S)[^\t])*")
_SYMBOL = re.compile(r"[A-Z](?:[A-Z\d.-]|orf)*")
_PADDING = '\t,; "'


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell))


def is_prose(text: str) -> bool:
    return " " in text and bool(_PROSE.search(text))


def is_list_of_genes(cells: list[str]) -> bool:
    """A symbol and then single words, which may be in lower case as viral genes are."""
    text = " ".join(cells)
    single = len(text.split()) == len(cells) and not _SMALL_WORD.search(text)
    return single and bool(_SYMBOL.fullmatch(cells[0].strip())) and not text.endswith(":")


def split_footnotes(text: str, follows_rows: bool = False) -> tuple[str, str]:
    """Split whole lines into the table's, and the sentences that follow its last row.

    `follows_rows` says that rows came before this text, so all of it may be notes.
    """
    lines = text[-MOST_REMARKS * _LONGEST_NOTE :].split("\n")[-2 * MOST_REMARKS :]
    cut, start = len(text), len(text) + 1
    for line in reversed(lines):
        start -= len(line) + 1
        words = line.strip(_PADDING)
        if _is_note(words):
            cut = start
        elif words:
            # This is the last line that is no sentence. The sentences are rows after all if it has
            # words like theirs, or if the table would be left with only a header or comments.
            alike = cut == start + len(line) + 1 and _SMALL_WORD.search(words)
            alone = words.startswith("#") or start == 0
            if (alike and not _NOTE_MARK.match(text, cut)) or (alone and not follows_rows):
                return text, ""
            return text[:cut], text[cut:]
    return ("", text) if follows_rows and start == 0 else (text, "")


def _is_note(line: str) -> bool:
    if len(line) > _LONGEST_NOTE:
        return False
    explains = ": " in line or _SMALL_WORD.search(line)
    return bool(_NOTE_MARK.match(line) or (explains and _SENTENCE.fullmatch(line)))
