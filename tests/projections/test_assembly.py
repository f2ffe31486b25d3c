import itertools
import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from moot.projections.manifest import MANIFEST
from moot.verbs.api import open_run


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_it_tells_the_outcome_and_writes_a_manifest(eventful):
    data = eventful.operator.assemble()["data"]
    assert data["outcome"] == "UNVERIFIED" and "Water matters. (c-2 disputed)" in data["summary"]
    manifest = json.loads((eventful.run.folder / MANIFEST).read_text())
    assert (manifest["position"], manifest["head"]) == (eventful.state.position, eventful.state.head)
    assert "report.html" in manifest["files"] and set(manifest["files"]) == set(data["files"])


def test_a_file_of_the_users_refuses_it_before_anything_is_touched(given, tmp_path):
    debate, out = given("cited"), tmp_path / "out"
    out.mkdir()
    (out / "README.md").write_text("Mine")
    (out / "inputs").write_text("Mine too")
    before = contents(out)
    with debate.refuses("would-overwrite", "README.md was not written", "inputs is not a folder", "--out"):
        debate.operator.assemble(out=str(out))
    assert contents(out) == before


def test_an_edited_document_is_kept(given, tmp_path):
    debate, out = given("cited"), tmp_path / "out"
    debate.operator.assemble(out=str(out))
    (out / "report.md").write_text("My edit")
    debate.verify("supports")
    before = contents(out)
    with debate.refuses("would-overwrite", "report.md was changed"):
        debate.operator.assemble(out=str(out))
    assert contents(out) == before


def test_another_runs_documents_are_kept(given, tmp_path):
    given("cited").operator.assemble(out=str(tmp_path / "out"))
    other = given("verified")
    with other.refuses("other-record"):
        other.operator.assemble(out=str(tmp_path / "out"))


def test_a_document_that_became_empty_is_removed(given):
    debate = given("cited")
    debate.operator.assemble()
    debate.blue.retire(anchor="c-1", reason="Weak.")
    assert debate.operator.assemble()["data"]["removed"] == ["evidence.md"]
    assert not any("evidence.md" in path.read_text() for path in debate.run.folder.glob("*.md"))


def test_an_export_stays_until_the_record_moves_on(given):
    debate = given("cited")
    [export] = [name for name in debate.operator.assemble(format="bibtex")["data"]["files"] if ".bib" in name]
    assert export in debate.operator.assemble()["data"]["files"] and debate.operator.check()["ok"]
    debate.verify("supports")
    assert debate.operator.assemble()["data"]["removed"] == [export]


def test_assemblies_that_race_a_debate_leave_one_whole_set(given):
    debate = given("cited")

    def act(number):
        with open_run(debate.run.folder) as run:
            run.seat("blue").position(text=f"Point {number}.")
            run.seat("operator").assemble()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(act, range(6)))
    checked = debate.operator.check()
    assert checked["ok"] and not checked["data"]["notes"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_it_heals_after_a_kill_at_any_rename_even_if_the_record_moved_on(given, tmp_path):
    debate, out = given("cited"), str(tmp_path / "out")
    debate.operator.assemble(out=str(tmp_path / "warm"))
    for survived in itertools.count():
        debate.blue.position(text="Before.")
        if not killed_assembling(debate, out, survived):
            break
        debate.blue.position(text="After.")
        debate.operator.assemble(out=out)
        assert debate.operator.check(out=out)["ok"]
    assert survived >= 5


def killed_assembling(debate, out, survived):
    """Assembles in a child that is killed after that many renames."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return bool(status)
    renames, replace = itertools.count(), Path.replace

    def replace_and_die(path, target):
        replace(path, target)
        if next(renames) == survived:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        Path.replace = replace_and_die
        open_run(debate.run.folder).seat("operator").assemble(out=out)
        os._exit(0)
    finally:
        os._exit(1)
