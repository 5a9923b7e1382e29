"""Times whole commands, and prints each figure in U beside its targets."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hotways.engine import cache

HOTWAYS = Path(sys.executable).with_name("hotways")
_UNIT = """
import time, numpy, scipy.linalg
matrix = numpy.random.default_rng(0).random((9859, 9859))
start = time.perf_counter()
scipy.linalg.inv(matrix)
print(time.perf_counter() - start)
"""
# A child's peak memory starts from its parent's, so a small process stands in between.
_LAUNCHER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(json.dumps([time.perf_counter() - start, peak * (1 if sys.platform == "darwin" else 1024)]))
"""
# The command, stopped where the analysis would start.
_ESTIMATOR = """
import sys
from hotways.dashboard.cli import main
from hotways.engine.analysis import Analysis
from hotways.engine.methods.consensus.batch import BatchAnalysis
Analysis.run = BatchAnalysis.run = lambda self, *_, **__: sys.exit(print(self.estimate().seconds))
main(sys.argv[1:])
"""


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int | None = None
    estimated_seconds: float | None = None


class Row(NamedTuple):
    """A time, whose targets are in U, or a plain `value` in its own `unit`."""

    job: str
    cost: Cost | None = None
    must: float | None = None
    aim: float | None = None
    most_gigabytes: float | None = None
    value: float = 0
    unit: str = ""
    at_least: bool = False


@dataclass(frozen=True)
class Bench:
    """Where the real data is, and a scratch folder."""

    data: Path
    scratch: Path
    repeats: int

    def command(self, *arguments: object, repeats: int = 0, **how: Any) -> Cost:
        """The median run of `hotways ARGUMENTS`."""
        return self.process([HOTWAYS, *arguments], repeats, **how)

    def analysis(self, *arguments: object, repeats: int = 0, out: str = "run", **more: Any) -> Cost:
        saving = "--out", self.scratch / out, "--overwrite"
        if not more.get("warm"):
            cache.clear()
        estimator = [sys.executable, "-c", _ESTIMATOR, *map(str, (*arguments, *saving))]
        estimate = float(subprocess.check_output(estimator, stderr=subprocess.DEVNULL))
        cost = self.command(*arguments, *saving, repeats=repeats, **more)
        return cost._replace(estimated_seconds=estimate)

    def process(
        self, program: Sequence[object], repeats: int = 0, warm: bool = False, **environment: str
    ) -> Cost:
        """Each run starts with no stored walk, unless it is `warm`."""
        # An installed program has its bytecode cached.
        inherited = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
        costs = []
        for _ in range(repeats or self.repeats):
            if not warm:
                cache.clear()
            launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, program)]
            done = subprocess.run(
                launch, capture_output=True, text=True, env=inherited | environment
            )
            if done.returncode:
                raise RuntimeError(done.stderr)
            costs.append(Cost(*json.loads(done.stdout)))
        return sorted(costs)[len(costs) // 2]

    def call(self, function: Callable[[], object]) -> Cost:
        seconds = []
        for _ in range(self.repeats):
            start = time.perf_counter()
            function()
            seconds.append(time.perf_counter() - start)
        return Cost(sorted(seconds)[len(seconds) // 2])

    def real_network(self, name: str) -> list[object]:
        stem = self.data / "hotnet" / name
        return ["--network", f"{stem}_edge_list", "--index", f"{stem}_index_gene"]

    def real_hotnet(self, network: str, scores: str) -> list[object]:
        file = self.data / f"hotnet/pan12.gene2{scores}.txt"
        return ["hotnet", *self.real_network(network), "--scores", file]

    @property
    def pan_cancer(self) -> tuple[Path, Path]:
        folder = self.data / "driveways"
        return folder / "intAct_PPI.txt", folder / "gene_patients_Pan-cancer.txt"


Part = Callable[[Bench], Iterator[Row]]
HEADER = (
    "| Job | Seconds | Measured | Must | Aim | Peak GB | Most GB | Estimate | Verdict |\n"
    + "|---" * 9
    + "|"
)


def measure_unit() -> float:
    """U: the wall time of inverting a random 9,859 × 9,859 matrix on all cores."""
    return float(subprocess.check_output([sys.executable, "-c", _UNIT]))


def table_line(row: Row, unit_seconds: float) -> str:
    value, unit = (row.cost.seconds / unit_seconds, "U") if row.cost else (row.value, row.unit)
    gigabytes = row.cost and row.cost.peak_bytes and row.cost.peak_bytes / 1e9

    def reaches(target: float | None) -> bool:
        return target is not None and (value >= target if row.at_least else value <= target)

    verdict = (
        ""
        if row.must is None
        else "aim"
        if reaches(row.aim)
        else "met"
        if reaches(row.must)
        else "MISSED"
    )
    if gigabytes and row.most_gigabytes and gigabytes > row.most_gigabytes:
        verdict += " MEMORY MISSED"
    estimate = row.cost and (row.cost.estimated_seconds or 0) / row.cost.seconds
    if estimate and not 0.5 <= estimate <= 2:
        verdict += " ESTIMATE MISSED"
    cells = [
        row.job,
        f"{row.cost.seconds:.2f}" if row.cost else "",
        f"{value:.3f} U" if row.cost else f"{value:.3g} {unit}",
        *("" if x is None else f"{'≥ ' * row.at_least}{x:g} {unit}" for x in (row.must, row.aim)),
        f"{gigabytes:.2f}" if gigabytes else "",
        f"{row.most_gigabytes or ''}",
        f"{estimate:.2f} ×" if estimate else "",
        verdict,
    ]
    return f"| {' | '.join(cells)} |"
