"""Measures HotWays on twelve TCGA cohorts, and on simulated ones with no driver.

    python -m benchmarks.cohorts [PART ...]

A part is a module of this folder whose `report()` returns Markdown.
"""

import argparse
import pkgutil
from importlib import import_module
from pathlib import Path

from benchmarks.cohorts import data


def main() -> None:
    names = [found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)])]
    modules = {name: import_module(f"{__package__}.{name}") for name in names if name[0] != "_"}
    parts = {name: module for name, module in modules.items() if hasattr(module, "report")}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)} (all if none is named)")
    wanted = parser.parse_args().parts
    if unknown := set(wanted) - parts.keys():
        parser.error(f"There is no part {unknown.pop()}.")
    if not data.FOLDER.is_dir():
        parser.error(f"{data.FOLDER} does not hold the cohorts; see docs/studies/accuracy.md.")
    for name in wanted or parts:
        print(f"## {name}\n\n{parts[name].report()}\n", flush=True)


if __name__ == "__main__":
    main()
