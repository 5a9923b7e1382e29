"""Background callbacks, asked for as a page asks, under both ways of starting a process."""

import multiprocessing
import shutil
import stat
import threading
import time
from pathlib import Path

import psutil
import pytest
from dash import Dash, _callback, html

from hotways.dashboard import background
from hotways.dashboard.background.manager import Manager
from hotways.dashboard.components.shell import report_error
from hotways.dashboard.workspace import Workspace


@pytest.fixture(scope="module")
def callbacks():
    """Those of `slow_work` alone, since Dash hands all that it knows to the first app."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_callback, "GLOBAL_CALLBACK_MAP", {})
        patch.setattr(_callback, "GLOBAL_CALLBACK_LIST", [])
        import tests.dashboard.server.slow_work  # noqa: F401

        return dict(_callback.GLOBAL_CALLBACK_MAP)


@pytest.fixture
def app(callbacks, tmp_path, monkeypatch, request):
    if getattr(request, "param", None) == "spawn":
        monkeypatch.setattr(multiprocessing, "get_all_start_methods", lambda: ["spawn"])
    monkeypatch.setattr(_callback, "GLOBAL_CALLBACK_MAP", dict(callbacks))
    monkeypatch.setattr(_callback, "GLOBAL_CALLBACK_LIST", [])
    manager = Manager(
        Workspace(tmp_path / "mine"), report_error, "hotways.dashboard.background_preload"
    )
    app = Dash(__name__, background_callback_manager=manager)
    app.layout = html.Div()
    app.server.secret_key = b"secret"
    app.server.extensions["background"] = manager
    return app


class Call:
    def __init__(self, app, what, output="plain", **query):
        self._client = app.server.test_client()
        self._body = {
            "output": f"{output}.data",
            "outputs": {"id": output, "property": "data"},
            "inputs": [{"id": "what", "property": "data", "value": what}],
        }
        started = self._post(query)
        self.handles = {key: started[key] for key in ("cacheKey", "job")}

    def _post(self, query):
        answer = self._client.post("/_dash-update-component", json=self._body, query_string=query)
        assert answer.status_code == 200
        return answer.json

    def until(self, part):
        deadline, aside = time.monotonic() + 120, {}
        while part not in (answer := self._post(self.handles)):
            aside |= answer.get("sideUpdate", {})
            assert time.monotonic() < deadline
        return answer | {"sideUpdate": aside | answer.get("sideUpdate", {})}

    def process(self):
        return psutil.Process(self.until("progress")["progress"]["progress.data"])

    def notice(self):
        return self.until("response")["sideUpdate"]["notices"]["sendNotifications"][0]["message"]


def cache_of(app):
    return Path(app.server.extensions["background"].handle.directory)


@pytest.mark.parametrize("app", ["forkserver", "spawn"], indirect=True)
def test_the_result_arrives_and_nothing_stays_in_the_private_cache(app, tmp_path):
    answer = Call(app, "four").until("response")
    assert answer["response"] == {"plain": {"data": {"root": "mine", "share": 0.25}}}
    assert answer["sideUpdate"] == {"aside": {"data": "sent"}}
    cache = cache_of(app)
    assert stat.S_IMODE(cache.stat().st_mode) == 0o700
    assert not cache.is_relative_to(tmp_path)
    assert not [
        path for path in cache.rglob("*") if path.is_file() and b"share" in path.read_bytes()
    ]


@pytest.mark.parametrize(
    ("what", "said"),
    [("refuse", "Raise “Permutations”."), ("", "a fault in HotWays"), ("die", "was ended")],
)
def test_a_failure_becomes_a_plain_notice(app, what, said):
    assert said in Call(app, what).notice()


def test_work_that_is_replaced_ends_and_leaves_no_file(app, tmp_path):
    first = Call(app, "wait")
    process = first.process()
    Call(app, "next", oldJob=first.handles["job"]).until("response")
    process.wait(60)
    assert not list((tmp_path / "mine/scratch").iterdir())


def test_a_request_that_waits_on_cancelled_work_reports_no_failure(app, monkeypatch):
    call = Call(app, "wait")
    call.process()
    monkeypatch.setattr("hotways.dashboard.background.manager._HOLD_SECONDS", 60)
    manager = app.server.extensions["background"]
    threading.Timer(0.5, manager.terminate_job, list(manager._calls)).start()
    answer = call._client.post(
        "/_dash-update-component", json=call._body, query_string=call.handles
    )
    assert answer.status_code in (200, 204) and b"notices" not in answer.data


def test_work_ends_when_its_page_stops_asking(app, monkeypatch):
    call = Call(app, "wait")
    process = call.process()
    monkeypatch.setattr("hotways.dashboard.background.task.PATIENCE_SECONDS", 0.1)
    process.wait(60)
    assert "asleep" in call.notice()


def test_a_second_page_attaches_to_named_work_and_both_hear_its_end(app):
    calls = [Call(app, "wait", "named") for _ in range(2)]
    assert calls[0].process() == calls[1].process()
    with app.server.app_context():
        assert background.is_running("wait")
        background.stop("wait")
    for call in calls:
        assert call.until("response")["response"] == {"named": {"data": "This was cancelled."}}


@pytest.mark.parametrize("spoil", [shutil.rmtree, lambda folder: folder.chmod(0o777)])
def test_a_cache_that_is_gone_or_open_to_others_is_not_used(app, spoil):
    spoil(old := cache_of(app))
    assert Call(app, "four").until("response")["response"]
    assert cache_of(app) != old
