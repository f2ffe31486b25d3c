"""The worked debate shows what the README says, and its committed documents are current."""

import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from moot.verbs.api import open_run

EXAMPLE = Path(__file__).parents[1] / "runs" / "example"
regenerate = SimpleNamespace(**runpy.run_path(str(EXAMPLE / "regenerate.py")))


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("example")
    documents = regenerate.documents(scratch)
    with open_run(scratch / "run") as run:
        yield SimpleNamespace(run=run, documents=documents, scratch=scratch)


def without_head_hash(documents):
    """It covers the path of the sources, which differs from run to run."""
    overview = Path("README.md")
    return documents | {overview: re.sub(r"\b[0-9a-f]{64}\b", "", documents[overview])}


def test_the_committed_documents_are_current(played):
    committed = regenerate.markdown(EXAMPLE / "report")
    assert without_head_hash(committed) == without_head_hash(played.documents), regenerate.__doc__


def test_no_document_names_a_path_on_this_machine(played):
    assert not [name for name, text in played.documents.items() if played.scratch.name in text]


def test_it_shows_each_part_of_the_protocol(played):
    state, entries = played.run.record.state(), list(played.run.record.entries())
    closures = [(gap.closure.seat, gap.closure.closed_as) for gap in state.gaps.values()]
    assert closures == [("red-evidence", "repaired"), ("red-logic", "repaired"), ("bench", "accepted")]
    edit = next(entry for entry in entries if entry.event.name == "revised")
    assert played.run.record.replay(edit.position).citations["c-5"].state == "stale"
    assert [citation.id for citation in state.citations.values() if citation.seat != "blue"] == ["c-15"]
    assert [motion.filer for motion in state.motions.values()] == ["engine"]
    assert (state.ending.outcome, state.proofs) == ("VERIFIED", {})
    assert all(entry.event.dispatched for entry in entries if entry.event.name == "sitting-opened")
    assert played.run.seat("operator").check()["ok"]


def test_every_source_says_that_it_is_made_up():
    texts = [path.read_text(encoding="utf-8") for path in (EXAMPLE / "sources").iterdir()]
    assert texts and all("(example)" in text and "made up" in text for text in texts)
