"""The sizes of text in a figure, and how to make text fit. Lengths are in points."""

import re
from functools import lru_cache

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from hotways.dashboard.export.files import for_xml
from hotways.dashboard.figures.theme import shortened

INK = "#1d232b"
# Journals ask for lettering of 5 to 7 points.
SMALL, MEDIUM, LARGE = 5, 6, 7
# What stays on one line: a word of up to 14 letters, or an equation such as p = 1e-05.
_UNBROKEN = re.compile(r"[^ _/-]{1,14}(?: [=≤] \S{1,14})?[ _/-]?|[ _/-]")


@lru_cache(maxsize=10_000)
def width_of(text: str, size: float, bold: bool = False) -> float:
    font = FontProperties(size=size, weight="bold" if bold else "normal")
    return max(
        text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]
        for line in text.split("\n")
    )


def short(gene: str) -> str:
    return for_xml(shortened(gene))


def wrapped(text: str, width: float, size: float, most_lines: int = 3, bold: bool = False) -> str:
    """Broken after spaces, hyphens and underscores, and shortened if it needs more lines."""
    # No letter is narrower than a quarter of its size.
    most = max(3, min(len(text), int(4 * most_lines * width / size)))
    while len(lines := _lines(for_xml(shortened(text, most)), width, size, bold)) > most_lines:
        most = min(most - 1, most * (most_lines + 1) // len(lines)) - most // 20
    return "\n".join(lines)


def _lines(text: str, width: float, size: float, bold: bool) -> list[str]:
    lines = [""]
    for word in _UNBROKEN.findall(text):
        if lines[-1] and width_of(f"{lines[-1]}{word}".rstrip(), size, bold) > width:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]
