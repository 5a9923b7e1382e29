"""What a user does on the pages, for any browser test."""

import re
import shutil

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

# The first job after an install compiles the kernels.
JOB_MILLISECONDS = 120_000

expect.set_options(timeout=30_000)


def launch_chromium(playwright):
    """The one on PATH, or else Playwright's. An emulated graphics card would only slow it."""
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        args=["--disable-gpu", "--disable-software-rasterizer"],
    )


def visit(page, server, path):
    """Open a page, without loading the scripts again if this server's are there."""
    if page.url.startswith(f"{server.origin}/"):
        follow_link(page, path)
    else:
        page.goto(server.url(path))


def follow_link(page, path):
    """Returns once the old page has gone."""
    old = page.wait_for_selector("#page > .page", state="attached")
    page.evaluate("path => hotways.goTo(path)", path)
    page.wait_for_function("old => !old.isConnected", arg=old)


def upload(page, button, *files):
    """Give files to the upload button with this name, such as "Upload Network"."""
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button, exact=True).click()
    chooser.value.set_files(files)


def drop(page, selector, *files):
    """Drag files or folders from the desktop onto an element."""
    box = page.locator(selector).bounding_box()
    where = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    data = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "data": data, **where})
    session.detach()


def plan_entry(page, label):
    return page.get_by_role("combobox", name=label, exact=True)


def set_plan(page, label, value):
    """Returns once the file has been read again, and the choice is shown as the user's."""
    plan_entry(page, label).select_option(value)
    expect(
        page.locator(".plan label:not(.folded):not(.asked)", has=plan_entry(page, label))
    ).to_be_visible()


def choose(page, label, option):
    page.get_by_role("textbox", name=label).click()
    page.get_by_role("option", name=option).click()


def fill_new_run(page, server, networks, evidence, method="hotnet", index=None, **settings):
    """Upload a file, or a list of files, for each input, and type the settings by their names."""
    visit(page, server, "/new")
    if method == "driveways":
        page.get_by_role("radio", name="DriveWays").click()
        expect(page.get_by_role("button", name="Upload Mutations")).to_be_visible()
    _upload_input(page, "Network", networks)
    if index:
        upload(page, "Upload Index file", index)
        expect(page.get_by_role("textbox", name="Index file")).to_have_value(re.compile(".+"))
    _upload_input(page, "Mutations" if method == "driveways" else "Scores", evidence)
    if settings:
        page.get_by_text("Advanced settings").click()
    for name, value in settings.items():
        page.locator(f"input[id*='\"{method}/{name}\"']").fill(str(value))


def start_run(page, server, *inputs, **settings):
    """Fill in New run as `fill_new_run` does, and click Run. Returns the run's id."""
    fill_new_run(page, server, *inputs, **settings)
    return click_run(page)


def click_run(page):
    page.get_by_role("button", name="Run", exact=True).click()
    return followed_run(page)


def followed_run(page, other_than="none"):
    """The id of the job that was just started."""
    address = re.compile(rf"(?:follow=|/runs/)(?!{other_than})(\w+)")
    page.wait_for_url(address)
    return address.search(page.url)[1]


def wait_for_result(page, run_id):
    """The Runs page opens the result of the job that it follows."""
    page.wait_for_url(re.compile(f"/runs/{run_id}"), timeout=JOB_MILLISECONDS)


def run_row(page, run_id):
    return page.locator(f"[data-run='{run_id}']")


def assert_accessible(page):
    """Fail on any fault that axe-core calls serious or critical."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(all => all.violations)")
    faults = [
        f"{fault['id']}: {node['html'][:200]} {node['failureSummary']}"
        for fault in violations
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
    assert not faults, "\n".join(faults)


def _upload_input(page, label, files):
    files = files if isinstance(files, list) else [files]
    upload(page, f"Upload {label}", *files)
    expect(page.locator(".file-card h3", has_text=files[-1].name)).to_be_visible()
