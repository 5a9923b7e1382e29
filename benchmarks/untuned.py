"""Simulated inputs of other shapes and sizes, and the same job through each door."""

import math
import sys
import time
from collections.abc import Iterator

from benchmarks import simulated
from benchmarks.browser import dashboard
from benchmarks.measure import Bench, Cost, Row
from hotways.dashboard.resources import SAMPLE_DATA
from tests.browser.explorer import wait_until_drawn
from tests.browser.steps import click_run, fill_new_run, wait_for_result

GENES, EDGES = 8000, 60_000


def shapes(bench: Bench) -> Iterator[Row]:
    """Each row changes one thing from the first of its method."""

    def network(edges: int = EDGES, weighted: bool = False) -> list[object]:
        return [
            "--network",
            simulated.write_network(bench.scratch / "n.tsv", GENES, edges, weighted),
        ]

    def hotnet(name: str, *options: object, scored: int = GENES, tied: bool = False) -> Row:
        scores = simulated.write_scores(bench.scratch / "s.tsv", GENES, scored, tied)
        cost = bench.analysis("hotnet", *options, "--scores", scores, repeats=1)
        return Row(f"HotNet, {name}", cost)

    def driveways(name: str, patients: int, edges: int = EDGES) -> Row:
        cohort = simulated.write_cohort(bench.scratch / "m.tsv", GENES, patients)
        cost = bench.analysis("driveways", *network(edges), "--mutations", cohort, repeats=1)
        return Row(f"DriveWays, {name}", cost)

    yield hotnet(f"{GENES:,} genes, all scored, {EDGES:,} edges", *network())
    yield hotnet("a fifth of the edges", *network(EDGES // 5))
    yield hotnet("ten times the edges", *network(10 * EDGES))
    yield hotnet("weighted", *network(weighted=True))
    yield hotnet("directed", *network(), "--directed")
    yield hotnet("β = 0.1", *network(), "--beta", 0.1)
    yield hotnet("β = 0.8", *network(), "--beta", 0.8)
    yield hotnet("200 genes scored", *network(), scored=200)
    yield hotnet("every score 1 or 2", *network(), tied=True)
    yield hotnet("scores null", *network(), "--null", "scores")
    yield hotnet("ten times the permutations", *network(), "--permutations", 10_000)
    star = simulated.write_star(bench.scratch / "star.tsv", GENES)
    yield hotnet("a star", "--network", star)
    grid = simulated.write_grid(bench.scratch / "grid.tsv", math.isqrt(GENES))
    yield hotnet("a square grid", "--network", grid)
    clustered = simulated.write_clustered_network(bench.scratch / "clustered.tsv", GENES, EDGES)
    yield hotnet("clustered", "--network", clustered)
    yield driveways("3,000 patients", 3000)
    yield driveways("100 patients", 100)
    yield driveways("30,000 patients", 30_000)
    yield driveways("ten times the edges", 3000, 10 * EDGES)


def doors(bench: Bench) -> Iterator[Row]:
    """On the page, from the click on Run to the drawn result; else the whole process."""
    intact, patients = bench.pan_cancer
    example = SAMPLE_DATA / "network_a.tsv"
    jobs = {
        "HotNet, the example": ("hotnet", example, SAMPLE_DATA / "frequency.tsv"),
        "HotNet, IntAct, frequency": ("hotnet", intact, bench.data / "hotnet/pan12.gene2freq.txt"),
        "DriveWays, the example": ("driveways", example, SAMPLE_DATA / "mutations.maf"),
        "DriveWays, pan-cancer": ("driveways", intact, patients),
    }
    for name, (method, network, evidence) in jobs.items():
        role = "--scores" if method == "hotnet" else "--mutations"
        yield Row(f"{name}: command", bench.analysis(method, "--network", network, role, evidence))
        script = f"import hotways, sys; hotways.{method}(*sys.argv[1:3]).save(sys.argv[3], True)"
        program = [sys.executable, "-c", script, network, evidence, bench.scratch / "run"]
        yield Row(f"{name}: Python", bench.process(program))
        with dashboard(bench) as (server, (page,)):
            fill_new_run(page, server, network, evidence, method=method)
            page.wait_for_timeout(2000)  # A user reads the check, while the worker starts.
            start = time.perf_counter()
            wait_for_result(page, click_run(page))
            wait_until_drawn(page)
            yield Row(f"{name}: page", Cost(time.perf_counter() - start))
        for suffix in ("svg", "html") if network == intact else ():
            out = bench.scratch / f"export.{suffix}"
            cost = bench.command("export", bench.scratch / "run", "--out", out)
            yield Row(f"{name}: export to {suffix}", cost)
