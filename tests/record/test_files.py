"""The record as a file on a disk that may be full, read-only, copied or cut."""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from support.debate import Debate

from moot.verbs.api import Refusal, init, open_run

RECORD = Path("records/record.db")


def at_rest(folder):
    debate = Debate(folder).reach("read")
    debate.run.close()
    return debate.run.folder


def test_a_run_at_rest_is_one_file_and_reading_leaves_it_alone(tmp_path, moot):
    folder = at_rest(tmp_path)
    before = (folder / RECORD).read_bytes()
    for call in (["show", "events"], ["check"], ["export"]):
        assert moot(*call, "--run", folder)["ok"]
    assert [path for path in folder.rglob("*") if path.is_file()] == [folder / RECORD]
    assert (folder / RECORD).read_bytes() == before


def test_a_run_is_whole_when_copied_while_open_moved_or_cloned(given, tmp_path, moot):
    debate = given("read")
    debate.operator.assemble()
    shutil.copytree(debate.run.folder, tmp_path / "copy")
    moved = (tmp_path / "copy").rename(tmp_path / "a?b #é%41")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    assert moot("check", "--run", moved)["status"] == 0
    for step in (["init"], ["add", "."], ["commit", "-m", "A run"], ["clone", ".", "../clone"]):
        subprocess.run([*git, *step], cwd=moved, check=True, capture_output=True)
    assert moot("check", "--run", "clone")["status"] == 0
    with open_run("clone") as run:
        assert run.record.state() == debate.state


@pytest.mark.parametrize("share", [0, 0.001, 0.3, 0.5, 0.9, 0.99])
def test_a_file_that_was_cut_never_passes(tmp_path, moot, share):
    file = at_rest(tmp_path) / RECORD
    os.truncate(file, int(file.stat().st_size * share))
    assert moot("check", "--run", "run")["status"] == 3
    assert moot("assemble", "--run", "run").get("code") == "record-damaged" or share > 0.9


@pytest.mark.parametrize("store", [None, "elsewhere.db"])
def test_an_empty_file_from_a_killed_start_can_be_started_again(tmp_path, moot, store):
    (tmp_path / "run" / RECORD).parent.mkdir(parents=True)
    (tmp_path / "run" / RECORD).touch()
    init("Again?", "run", store=store).close()
    assert moot("show", "status", "--run", "run")["data"]["question"] == "Again?"


def test_a_missing_store_is_refused_and_never_made(tmp_path, moot):
    init("Where?", "run", store="kept/record.db").close()
    (tmp_path / "kept" / "record.db").unlink()
    for call in (["show", "status"], ["blue", "log", "--text", "Hello."], ["check"]):
        assert moot(*call, "--run", "run")["code"] == "store-missing"
    assert moot("init", "Again?", "--run", "run")["code"] == "run-exists"
    assert not list((tmp_path / "kept").iterdir())


def test_a_store_that_is_another_kind_of_file_is_left_alone(tmp_path, moot):
    (tmp_path / "notes.txt").write_text("My notes. " * 100)
    assert moot("init", "Where?", "--store", "notes.txt", "--run", "run")["status"] == 2
    assert (tmp_path / "notes.txt").read_text() == "My notes. " * 100
    assert not (tmp_path / "run").exists()


def test_a_full_disk_refuses_the_act_and_keeps_the_rest(tmp_path, moot):
    folder = at_rest(tmp_path)
    events = moot("show", "status", "--run", folder)["data"]["events"]
    (tmp_path / "long.txt").write_text("Many words. " * 1500)
    call = ["blue", "position", "--text-file", "long.txt", "--key", "k", "--run", folder]
    done = subprocess.run(
        [sys.executable, "-B", "-c", "from moot.verbs.doors.cli import main; main()", *call],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (32_768, 32_768)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "is full or failing" in done.stderr) == (2, True), done.stderr
    assert all(
        event["type"] == "refused"
        for event in moot("show", "events", "--run", folder)["data"]["events"][events:]
    )
    assert moot(*call)["ok"]
    assert moot("check", "--run", folder)["status"] == 0


def test_a_read_only_run_can_be_read(moot):
    def read(run):
        return run.show("status"), run.seat("operator").check(), run.seat("operator").gate()

    with tempfile.TemporaryDirectory() as name:  # pytest's own folder is closed to other users
        folder = at_rest(Path(name))
        with open_run(folder) as run:
            run.seat("operator").assemble()
            expected = read(run)
        for path in [Path(name), *Path(name).rglob("*")]:
            path.chmod(0o555)
        root = os.geteuid() == 0
        try:
            if root:  # root may write anywhere
                os.setresuid(65534, 65534, 0)
            with open_run(folder) as run:
                assert read(run) == expected
                with pytest.raises(Refusal, match="is read-only"):
                    run.record.write("blue", lambda state: iter([]))
        finally:
            if root:
                os.setresuid(0, 0, 0)
