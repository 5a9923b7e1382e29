import errno
import time

import numpy as np
import pytest

from hotways.dashboard.resources import SAMPLE_DATA
from hotways.dashboard.workspace import Workspace
from hotways.dashboard.workspace.jobs import State
from hotways.dashboard.workspace.request import ChosenFile, Request
from hotways.dashboard.workspace.worker import perform
from hotways.engine import analysis
from hotways.engine.errors import InputError
from hotways.engine.notes import Note, Setting
from hotways.engine.runs import run as stored_run


def do(workspace, job_id):
    return perform(workspace.jobs.get(job_id), workspace.files, workspace.runs.own / job_id)


def fill_disk(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_ten_clicks_make_one_job(workspace, hotnet_request):
    assert len({workspace.submit(hotnet_request()) for _ in range(10)}) == 1
    workspace.submit(hotnet_request(seed=1))
    assert [job.request.options for job in workspace.jobs.listing()] == [{}, {"seed": 1}]


def test_two_servers_on_one_workspace_take_turns(workspace, hotnet_request):
    ids = [workspace.submit(hotnet_request(permutations=200, seed=seed)) for seed in range(4)]
    workspace.jobs.get(ids[1]).cancel()
    deadline = time.monotonic() + 120
    with workspace.runner.running(), Workspace(workspace.root).runner.running():
        while any(job.active for job in workspace.jobs.listing()):
            # The later jobs first, so that one which starts meanwhile is not counted too.
            jobs = [workspace.jobs.get(one) for one in reversed(ids)]
            assert sum(job.state == State.RUNNING for job in jobs if job) <= 1
            assert time.monotonic() < deadline
            time.sleep(0.01)
    assert [job.state for job in workspace.jobs.listing()] == ["done", "cancelled", "done", "done"]


def test_the_engines_notes_go_with_the_job(workspace, hotnet_request):
    job_id = workspace.submit(hotnet_request(permutations=0))
    assert do(workspace, job_id) == State.DONE
    assert any("in the network" in note for note in workspace.jobs.get(job_id).report.notes)


def test_notes_and_errors_keep_their_data_in_a_jobs_report(workspace, hotnet_request, monkeypatch):
    def check_memory(_):
        analysis.log.info("%s", Note("Raise ", Setting("seed"), ".", kind="advice", by=2))
        raise InputError("No.", Note("Lower ", Setting("permutations"), "."))

    monkeypatch.setattr(analysis.Analysis, "check_memory", check_memory)
    job_id = workspace.submit(hotnet_request())
    do(workspace, job_id)
    report = workspace.jobs.get(job_id).report
    note = report.notes[-1]
    assert (note.kind, note.values, note.settings) == ("advice", {"by": 2}, {"seed"})
    assert report.error.settings == {"permutations"}


def test_an_unknown_method_is_refused(workspace, hotnet_request):
    request = hotnet_request().model_copy(update={"method": "newer"})
    with pytest.raises(InputError, match="no method named 'newer'"):
        workspace.submit(request)
    job = workspace.jobs.add(request)  # As another version's server may leave it.
    assert do(workspace, job.id) == State.FAILED
    assert "no method named 'newer'" in workspace.jobs.get(job.id).report.error


def test_a_job_that_does_not_fit_is_refused_with_the_estimate(
    workspace, hotnet_request, monkeypatch
):
    monkeypatch.setattr(analysis, "available_memory", lambda: 1000)
    job_id = workspace.submit(hotnet_request())
    assert do(workspace, job_id) == State.FAILED
    assert "needs about" in workspace.jobs.get(job_id).report.error


@pytest.mark.parametrize(("owner", "writer"), [(np, "save"), (stored_run, "tsv_of")])
def test_a_job_goes_on_after_a_full_disk(
    workspace, hotnet_request, small_run, monkeypatch, owner, writer
):
    job_id = workspace.submit(hotnet_request(permutations=40))
    with monkeypatch.context() as patch:
        patch.setattr(owner, writer, fill_disk)
        assert do(workspace, job_id) == State.DISK_FULL
    assert workspace.runs.listing() == []
    assert do(workspace, job_id) == State.DONE
    assert workspace.open_run(job_id).summary.verdict == small_run.summary.verdict


@pytest.mark.parametrize("edited", [False, True])
def test_finished_work_is_used_only_for_the_same_inputs(
    workspace, hotnet_request, monkeypatch, edited
):
    request = hotnet_request(permutations=40)
    job = workspace.jobs.get(workspace.submit(request))
    with monkeypatch.context() as patch:
        patch.setattr(stored_run, "tsv_of", fill_disk)
        do(workspace, job.id)
    assert list(job.checkpoints.glob("*.npy"))
    if edited:
        scores = workspace.files.get(request.inputs["scores"][0].file).path
        scores.write_bytes((SAMPLE_DATA / "frequency.tsv").read_bytes())
    stored = []
    monkeypatch.setattr(np, "save", lambda path, *_, **__: stored.append(path))
    assert do(workspace, job.id) == State.DONE
    assert bool(stored) == edited


def test_driveways_runs_again_from_its_run(workspace):
    network, mutations = (
        ChosenFile(file=workspace.files.add_path(SAMPLE_DATA / name).id)
        for name in ("network_a.tsv", "mutations.maf")
    )
    options = {"t": 1, "d": 3}
    inputs = {"network": [network], "mutations": [mutations]}
    request = Request(method="driveways", inputs=inputs, options=options)
    first = workspace.submit(request, "Cohort")
    do(workspace, first)
    second = workspace.submit_again(first, t=0.9, d=4)
    assert do(workspace, second) == State.DONE
    summary = workspace.open_run(second).summary
    assert (summary.t, summary.d, workspace.title(second)) == (0.9, 4, "Cohort (t = 0.9, d = 4)")


def test_runs_vote_under_their_titles_at_the_given_cuts(workspace, hotnet_request, small_run):
    other = workspace.submit(hotnet_request(permutations=40, beta=0.5), "Second")
    do(workspace, other)
    job_id = workspace.submit_on_runs(
        "consensus", [workspace.add_run(small_run, "First"), other], [None, 0.25]
    )
    assert do(workspace, job_id) == State.DONE
    cuts = {voter.name: voter.delta for voter in workspace.open_run(job_id).summary.runs}
    assert cuts == {"First": None, "Second": 0.25}  # Without a δ, a run votes with its findings.
