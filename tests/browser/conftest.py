"""Fixtures that drive a real server in a real browser."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.server import Server
from tests.browser.steps import follow_link, launch_chromium

OUR_CATALOGUE = Path(__file__).parents[2] / "engine/catalogue/entries.toml"
SIZE = {"width": 1366, "height": 768}
COUNT_REQUESTS = """{
  const send = fetch;
  window.unanswered = 0;
  window.fetch = (...request) => (unanswered++, send(...request).finally(() => unanswered--));
}"""


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def catalogue(tmp_path_factory):
    """The file that the shared server takes its catalogue from, which a test may replace."""
    return Path(shutil.copy(OUR_CATALOGUE, tmp_path_factory.mktemp("site")))


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory, catalogue):
    environment = {"HOTWAYS_CATALOGUE": str(catalogue), "no_proxy": "127.0.0.1"}
    with Server(tmp_path_factory.mktemp("workspace"), **environment) as started:
        yield started


@pytest.fixture
def server(_shared_server, catalogue):
    """A server with an empty workspace. Tests share it, since a new one with its workers and its
    page takes longer than most tests. `server.add_run(run_or_folder)` gives it a run to show."""
    _shared_server.empty()
    shutil.copy(OUR_CATALOGUE, catalogue)
    return _shared_server


@pytest.fixture
def start_server(tmp_path):
    """Start a server of the test's own, for one that kills it or changes what it imports."""
    with ExitStack() as servers:
        yield lambda: servers.enter_context(Server(tmp_path / "workspace"))


@pytest.fixture(scope="session")
def context(browser):
    made = browser.new_context(viewport=SIZE, reduced_motion="reduce")
    made.add_init_script(COUNT_REQUESTS)
    return made


@pytest.fixture(scope="session")
def kept():
    """The page that the last test left clean. Loading the scripts takes longer than most tests."""
    return []


@pytest.fixture
def faults():
    """The console's errors and the outside requests. A test removes those that it expects."""
    return []


@pytest.fixture
def page(context, kept, faults, request):
    """Fails the test on any console error, and on any request that leaves the machine."""

    def check_request(sent):
        url = urlsplit(sent.url)
        if url.scheme not in ("data", "blob", "file") and url.hostname != "127.0.0.1":
            faults.append(f"outside request: {sent.url}")

    listeners = {
        "request": check_request,
        "pageerror": lambda error: faults.append(f"uncaught: {error}"),
        "console": lambda line: faults.append(line.text) if line.type == "error" else None,
    }
    shares = "server" in request.fixturenames
    page = kept.pop() if shares and kept else context.new_page()
    failed = request.session.testsfailed
    for event, listener in listeners.items():
        page.on(event, listener)
    yield page

    clean = shares and failed == request.session.testsfailed and not faults
    if clean:
        _clear(page)
    found = list(faults)
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    if page.url.startswith("http"):
        page.evaluate("localStorage.clear()")
    if clean and not found:
        kept.append(page)
    else:
        page.close()
    assert not found


def _clear(page):
    page.unroute_all()
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(SIZE)
    follow_link(page, "/nowhere")
    # A late answer would bring its notice to the next test.
    page.wait_for_function("() => unanswered === 0")
    page.evaluate("dash_clientside.set_props('notices', {clean: true})")
    # The theme follows the system again, as when another tab has set it so.
    choice = "{key: 'mantine-color-scheme-value', newValue: 'auto', storageArea: localStorage}"
    page.evaluate(f"dispatchEvent(new StorageEvent('storage', {choice}))")
