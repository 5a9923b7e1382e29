"""Nothing is lost: one long job is stopped in every way, and still gives the right result."""

import time
from concurrent.futures import ThreadPoolExecutor

import psutil
from playwright.sync_api import expect

from hotways import hotnet
from hotways.dashboard.resources import SAMPLE_DATA
from tests.browser import steps
from tests.browser.explorer import eventually_equal

NETWORK, SCORES = SAMPLE_DATA / "network_a.tsv", SAMPLE_DATA / "frequency.tsv"
SETTINGS = {"permutations": 100, "null": "network"}


def pause_midway(server, button):
    """Click, and hold the worker still once it has done more. A thread watches it, since a slow
    browser could come back from the click after the job has ended."""

    def finished():
        return len(list(server.workspace.glob("jobs/*/checkpoints/*.npy")))

    def pause(wanted):
        deadline = time.monotonic() + 120
        while finished() < wanted:
            assert time.monotonic() < deadline
            time.sleep(0.005)
        (worker,) = server.workers()
        worker.suspend()
        return worker

    with ThreadPoolExecutor() as watcher:
        paused = watcher.submit(pause, finished() + 2)
        button.click()
        return paused.result()


def has_ended(worker):
    try:
        return worker.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_job_outlasts_a_cancel_a_killed_worker_and_a_killed_server(
    start_server, page, faults, tmp_path
):
    server = start_server()
    steps.fill_new_run(page, server, NETWORK, SCORES, permutations=SETTINGS["permutations"])
    steps.choose(page, "Null model", "Edges")
    worker = pause_midway(server, page.get_by_role("button", name="Run", exact=True))
    run_id = steps.followed_run(page)
    row = steps.run_row(page, run_id)
    go_on = row.get_by_role("button", name="Go on")

    page.reload()
    expect(row).to_contain_text("Running")
    eventually_equal(page, lambda: bool(server.background_processes()), True)
    row.get_by_role("button", name="Cancel").click()
    expect(row).to_contain_text("You cancelled this job")
    worker.wait(timeout=20)

    pause_midway(server, go_on).kill()
    expect(row).to_contain_text("The process that ran this job was ended")

    worker = pause_midway(server, go_on)
    eventually_equal(page, lambda: bool(server.background_processes()), True)
    others = psutil.Process(server.process.pid).children(recursive=True)
    server.kill()
    worker.resume()
    expect(page.get_by_text("HotWays is not answering")).to_be_visible()
    eventually_equal(page, lambda: all(map(has_ended, others)), True)

    server = start_server()
    page.goto(server.url())
    faults.clear()  # The page could not reach the server that was killed.
    expect(row).to_contain_text("HotWays was stopped while this job ran")
    go_on.click()
    unbroken = hotnet(NETWORK, SCORES, **SETTINGS)
    expect(row).to_contain_text(unbroken.summary.verdict, timeout=steps.JOB_MILLISECONDS)
    for table in unbroken.save(tmp_path / "unbroken").glob("*.tsv"):
        assert (server.run_folder(run_id) / table.name).read_bytes() == table.read_bytes()


def test_a_job_is_followed_only_while_its_page_is_open_and_interrupts_no_typing(server, page):
    steps.fill_new_run(page, server, NETWORK, SCORES, permutations=SETTINGS["permutations"])
    steps.choose(page, "Null model", "Edges")
    worker = pause_midway(server, page.get_by_role("button", name="Run", exact=True))
    run_id = steps.followed_run(page)
    row = steps.run_row(page, run_id)
    eventually_equal(page, lambda: len(server.background_processes()), 1)
    report = server.workspace / "jobs" / run_id / "report.json"
    report.write_text('{"stage": "Counting", "done": 1, "total": 4}')
    expect(row).to_contain_text("Counting: 1 of 4")
    expect(row.get_by_role("progressbar")).to_have_attribute("value", "0.25")

    steps.follow_link(page, "/nowhere")
    eventually_equal(page, server.background_processes, [])
    steps.follow_link(page, f"/?follow={run_id}")
    find = page.get_by_role("textbox", name="Find a run")
    find.press_sequentially("net")
    worker.resume()
    expect(row).to_contain_text("Finished", timeout=steps.JOB_MILLISECONDS)
    eventually_equal(page, server.background_processes, [])
    page.keyboard.type("work_c")
    expect(page.get_by_text("No run has “network_c” in its name")).to_be_visible()
