"""Prints each job's time in U and its peak memory, beside its targets, as a Markdown table."""

import os
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import browser, exports, patients, targets, untuned
from benchmarks.measure import HEADER, Bench, Part, measure_unit, table_line

_PARTS: list[Part] = [
    targets.commands,
    targets.cohorts,
    targets.rivals,
    targets.ratios,
    targets.reading,
    targets.assessing,
    exports.exports,
    patients.patient_tables,
    patients.oncoprint,
    browser.exploring,
    browser.crowd,
    untuned.shapes,
    untuned.doors,
]
PARTS = {part.__name__: part for part in _PARTS}


def main(
    parts: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(PARTS)}.")] = None,
    data: Annotated[Path, typer.Option(help="The papers' inputs.")] = Path("../shared/data"),
    repeats: Annotated[int, typer.Option(min=1, help="Short jobs give their median.")] = 3,
    unit: Annotated[float | None, typer.Option(help="U in seconds, while tuning.")] = None,
) -> None:
    if unknown := set(parts or ()) - PARTS.keys():
        raise typer.BadParameter(f"There is no part {unknown.pop()}.")
    if not (data / "hotnet").is_dir():
        raise typer.BadParameter(
            f"{data} does not hold the papers' inputs; see docs/performance.md."
        )
    seconds = unit or measure_unit()
    print(f"U = {seconds:.1f} s ({'given' if unit else 'measured in this run'})\n\n{HEADER}")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HOTWAYS_CACHE_DIR"] = scratch
        bench = Bench(data.resolve(), Path(scratch), repeats)
        for name in parts or PARTS:
            for row in PARTS[name](bench):
                print(table_line(row, seconds), flush=True)


typer.run(main)
