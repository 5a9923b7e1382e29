"""Whatever goes wrong while a run is saved, the folder holds the old run or the new one."""

import errno
import itertools
import json
import os
import shutil
from pathlib import Path

import pytest

import hotways
from hotways.dashboard.resources import SAMPLE_DATA
from hotways.engine.runs.folder import writing
from tests.engine.runs.test_loading import STORED


@pytest.fixture(scope="module")
def runs():
    return hotways.load(STORED / "hotnet"), hotways.load(STORED / "driveways")


def test_a_run_is_replaced_only_on_request_and_the_users_files_stay(runs, tmp_path):
    old, new = runs
    old.save(tmp_path)
    (tmp_path / "figure.svg").write_text("mine")
    with pytest.raises(hotways.InputError, match="--overwrite"):
        new.save(tmp_path)
    new.save(tmp_path, overwrite=True)
    expected = {"summary.json", "figure.svg", *(f"{name}.tsv" for name in new.tables)}
    assert {path.name for path in tmp_path.iterdir()} == expected


@pytest.mark.parametrize("content", [{"notes.txt": "mine"}, {"summary.json": '{"accuracy": 1}'}])
def test_another_folder_is_never_written_to(runs, tmp_path, content):
    for name, text in content.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(hotways.InputError, match="not empty"):
        runs[0].save(tmp_path, overwrite=True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == content


def test_a_summary_cannot_name_files_outside_its_folder(runs, tmp_path):
    (tmp_path / "precious.tsv").write_text("mine")
    folder = runs[0].save(tmp_path / "run")
    summary = json.loads((folder / "summary.json").read_text())
    summary["tables"]["../precious"] = 1
    (folder / "summary.json").write_text(json.dumps(summary))
    runs[1].save(folder, overwrite=True)
    assert (tmp_path / "precious.tsv").exists()


def test_a_crash_at_any_step_leaves_a_whole_run(runs, tmp_path, monkeypatch):
    """A copy of the folder before each step is what a kill at that moment would leave."""
    old, new = runs
    folder, count = old.save(tmp_path / "run"), itertools.count()

    def copying_first(step):
        def wrapped(*arguments, **options):
            shutil.copytree(folder, tmp_path / f"crash {next(count)}")
            return step(*arguments, **options)

        return wrapped

    with monkeypatch.context() as patch:
        for owner, step in (
            (os, "fsync"),
            *((Path, s) for s in ("rename", "replace", "unlink", "rmdir")),
        ):
            patch.setattr(owner, step, copying_first(getattr(owner, step)))
        new.save(folder, overwrite=True)
    found = [hotways.load(crash).summary.method for crash in tmp_path.glob("crash *")]
    assert len(found) > 15
    assert set(found) == {"hotnet", "driveways"}
    for crash in tmp_path.glob("crash *"):
        old.save(crash, overwrite=True)
        assert not list(crash.glob(".*"))


def test_a_full_disk_gives_a_message_and_damages_nothing(runs, tmp_path, monkeypatch):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    kept = runs[0].save(tmp_path / "kept")
    before = {path.name: path.read_bytes() for path in kept.iterdir()}
    monkeypatch.setattr(Path, "write_bytes", no_room)
    for folder in kept, tmp_path / "new":
        with pytest.raises(hotways.InputError, match="No space left"):
            runs[1].save(folder, overwrite=True)
    assert {path.name: path.read_bytes() for path in kept.iterdir()} == before
    assert not (tmp_path / "new").exists()


def test_a_run_names_no_folder_of_this_machine(tmp_path):
    genes = tmp_path / "secret project" / "genes.txt"
    genes.parent.mkdir()
    genes.write_text("TTN\n")
    inputs = SAMPLE_DATA / "network_a.tsv", SAMPLE_DATA / "mutations.maf"
    run = hotways.hotnet(*inputs, permutations=0, exclude_genes=genes)
    summary = (run.save(tmp_path / "run") / "summary.json").read_text()
    assert "genes.txt" in summary
    assert "secret project" not in summary
    assert str(SAMPLE_DATA) not in summary


def test_a_users_file_is_not_replaced_by_a_table_of_its_name(runs, tmp_path):
    hotnet, driveways = runs
    driveways.save(tmp_path)
    (tmp_path / "scores.tsv").write_text("mine")
    with pytest.raises(hotways.InputError, match=r"scores\.tsv"):
        hotnet.save(tmp_path, overwrite=True)
    assert (tmp_path / "scores.tsv").read_text() == "mine"
    assert hotways.load(tmp_path).summary.method == "driveways"


def test_of_two_writers_one_wins_and_the_other_says_why(runs, tmp_path):
    with writing(tmp_path, overwrite=False) as draft:
        shutil.copytree(STORED / "hotnet", draft, dirs_exist_ok=True)
        with pytest.raises(hotways.InputError, match="Another command is saving"):
            runs[1].save(tmp_path)
    assert hotways.load(tmp_path).summary.method == "hotnet"
    assert not list(tmp_path.glob(".*"))


def test_rows_about_patients_are_private_and_an_overwrite_loosens_nothing(runs, tmp_path):
    def modes():
        return {path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir()}

    runs[1].save(tmp_path)
    assert modes()["alterations.tsv"] == 0o600
    (tmp_path / "modules.tsv").chmod(0o600)
    before = modes()
    runs[1].save(tmp_path, overwrite=True)
    assert modes() == before
