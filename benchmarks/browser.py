"""The explorer in a real browser."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import sync_playwright

import hotways
from benchmarks.measure import Bench, Cost, Row
from benchmarks.targets import HINT, largest_hotnet
from hotways.dashboard.workspace import Workspace
from tests.browser import explorer
from tests.browser.server import Server
from tests.browser.steps import follow_link, launch_chromium, start_run

# Moves the slider, and waits until the frame that shows the result has been painted.
_STEP = """async (position) => {
  const slider = document.getElementById("delta-slider"), start = performance.now();
  slider.value = position;
  slider.dispatchEvent(new Event("input"));
  await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
  return performance.now() - start;
}"""


@contextmanager
def dashboard(bench: Bench, browsers: int = 1) -> Iterator[tuple[Any, list[Any]]]:
    """A server on a new workspace, and pages that share no cache."""
    with Server(tempfile.mkdtemp(dir=bench.scratch)) as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        size: Any = {"width": 1366, "height": 768}
        yield server, [browser.new_page(viewport=size) for _ in range(browsers)]


def exploring(bench: Bench) -> Iterator[Row]:
    """Slider steps on HINT+HI2012 with frequency scores, opening the largest run, and Compare."""
    bench.analysis(*bench.real_hotnet(HINT, "freq"), repeats=1, out="hint")
    bench.analysis(*largest_hotnet(bench), repeats=1, out="largest")
    joins = (
        hotways.load(bench.scratch / "hint")
        .tables["scores"]["joins_at"]
        .sort_values(ascending=False)
    )
    with dashboard(bench) as (server, (page,)):
        explorer.open_explorer(page, server, hint := server.add_run(bench.scratch / "hint"))
        for genes, must in (300, 100), (1000, 200):
            explorer.type_delta(page, joins.iloc[genes])
            page.wait_for_timeout(1500)
            at = int(page.locator("#delta-slider").input_value())
            steps = [page.evaluate(_STEP, at + k) for k in [*range(1, 9), *range(7, -9, -1)]]
            for what, value in ("median", statistics.median(steps)), ("slowest", max(steps)):
                yield Row(
                    f"Slider step, {genes:,} genes drawn, {what}", must=must, value=value, unit="ms"
                )
        page.evaluate(_STEP, 1000)
        page.wait_for_timeout(1500)
        yield Row(
            "Slider jump from the largest δ to the smallest",
            value=page.evaluate(_STEP, 0),
            unit="ms",
        )

        largest = server.add_run(bench.scratch / "largest")
        page.goto(server.url("/"))
        link = page.locator(f"a[href='/runs/{largest}']").first
        link.wait_for()
        start = time.perf_counter()
        link.click()
        _wait_for_all_views(page)
        yield Row(
            "Open the largest saved run from the Runs page", Cost(time.perf_counter() - start), 0.1
        )
        yield _comparing(bench, server, page, hint)
    cost = bench.call(lambda: hotways.load(bench.scratch / "largest"))
    yield Row("Open the largest saved run in Python", cost, 0.1)


def crowd(bench: Bench) -> Iterator[Row]:
    """Five browsers open and explore a run while a long job takes every core."""
    bench.analysis(*bench.real_hotnet(HINT, "freq"), repeats=1, out="hint")
    with dashboard(bench, browsers=5) as (server, pages):
        run_id, opens, cards = server.add_run(bench.scratch / "hint"), [], []
        scores = bench.data / "hotnet/pan12.gene2freq.txt"
        job = start_run(pages[0], server, bench.pan_cancer[0], scores, permutations=100_000)
        for page in pages:
            start = time.perf_counter()
            page.goto(server.url(f"/runs/{run_id}"))
            _wait_for_all_views(page)
            opens.append(time.perf_counter() - start)
        for gene in "TP53", "KRAS":
            start = time.perf_counter()
            for page in pages:
                page.evaluate("gene => hotways.explorer.pickGenes([gene])", gene)
            for page in pages:
                page.locator("#card h2", has_text=gene).wait_for()
            cards.append(time.perf_counter() - start)
        assert not server.run_folder(job).exists(), "the job ended before the browsers did"
    yield Row("Five browsers during a job: the slowest first visit", Cost(max(opens)))
    yield Row("Five browsers during a job: five gene cards at once", Cost(max(cards)))


def _comparing(bench: Bench, server: Any, page: Any, run_id: str) -> Row:
    pathways = bench.data / "driveways/Reactom5.0.txt"
    file = Workspace(server.workspace).files.add_path(pathways, "sets")
    start = time.perf_counter()
    follow_link(page, f"/compare?runs={run_id}&pathways={file.id}&tab=measures")
    page.wait_for_function("() => document.querySelector('.measures td')")
    job = "Compare a run on HINT+HI2012 with Reactome, from the link to the table"
    return Row(job, Cost(time.perf_counter() - start))


def _wait_for_all_views(page: Any) -> None:
    for view in "#explorer[aria-busy=false]", "#cut-overlay *", "#findings .ag-row":
        page.wait_for_function("view => document.querySelector(view)", arg=view)
