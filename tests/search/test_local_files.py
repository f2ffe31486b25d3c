import os
import sys
import unicodedata

import pytest

from moot.engine.refusal import Refusal
from moot.engine.sources.local import LocalFile, files, resolve


@pytest.fixture
def tree(tmp_path, monkeypatch):
    names = """a/docs/trial.md a/docs/docs/trial.md a/docs/sub/notes.txt a/docs/.env a/docs/.git/config
    a/docs/runs/one/records/record.db a/docs/runs/one/report.md b/docs/trial.md b/docs/only.md secret.txt"""
    for name in names.split():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def refused(reference, roots):
    with pytest.raises(Refusal) as refusal:
        resolve(reference, roots)
    return refusal.value


def test_one_folder(tree):
    assert [file.name for file in files(["a/docs"])] == ["docs/trial.md", "sub/notes.txt", "trial.md"]
    for reference in ("sub/notes.txt", "./sub/notes.txt", "sub\\notes.txt", "docs/sub/notes.txt",
                      "a/docs/sub/notes.txt", str(tree / "a/docs/sub/notes.txt")):  # fmt: skip
        assert resolve(reference, ["a/docs"]).name == "sub/notes.txt"


@pytest.mark.parametrize(
    "roots",
    [["a/docs"], ["secret.txt"], ["a/docs", "b/docs"], ["a", "a/docs", "a/docs/"], ["a/docs/.env", "a/docs"],
     ["a/docs/trial.md", "b/docs/trial.md", "b"]],
)  # fmt: skip
def test_names_are_unique_relative_and_accepted_back(tree, roots):
    listed = files(roots)
    assert listed
    assert len({file.name for file in listed}) == len(listed)
    for file in listed:
        assert tree.name not in file.name
        assert resolve(file.name, roots) == resolve(str(file.path), roots) == file


def test_a_name_in_two_roots_is_not_guessed(tree):
    assert resolve("only.md", ["a/docs", "b/docs"]).name == "docs~2/only.md"
    assert refused("trial.md", ["a/docs", "b/docs"]).fix == "Give one of: docs/trial.md, docs~2/trial.md."


@pytest.mark.skipif(sys.platform == "win32", reason="makes links and a pipe")
def test_what_is_not_a_source(tree):
    (tree / "a/docs/out.txt").symlink_to(tree / "secret.txt")
    (tree / "a/docs/up").symlink_to(tree)
    (tree / "a/docs/env.txt").symlink_to(tree / "a/docs/.env")
    os.mkfifo(tree / "a/docs/pipe")
    for reference in ("../../secret.txt", str(tree / "secret.txt"), "out.txt", "up/secret.txt", "env.txt",
                      ".env", ".git/config", "pipe", "runs/one/report.md"):  # fmt: skip
        assert refused(reference, ["a/docs"]).code == "source-not-allowed", reference
    assert len(files(["a/docs"])) == 3


@pytest.mark.parametrize("reference", ["", "sub", "a\0b", "x" * 5000, "secret.txt", "\ud800"], ids=range(6))
def test_what_is_not_found(tree, reference):
    assert refused(reference, ["a/docs"]).code == "source-not-found"


def test_near_names_are_suggested(tree):
    assert refused("Note.txt", ["a/docs"]).fix == "Did you mean sub/notes.txt?"
    assert "--sources" in refused("notes.txt", []).fix


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not keep such names")
def test_names_that_the_disk_spells_oddly(tmp_path):
    for name in (
        unicodedata.normalize("NFD", "café.txt"),
        os.fsdecode(b"\xe9t\xe9.txt"),
        "no\u00a0break.txt",
    ):
        (tmp_path / name).write_text("text")
    roots = [str(tmp_path)]
    assert resolve("café.txt", roots).read() == b"text"
    assert resolve(str(tmp_path / "no\u00a0break.txt"), roots).read() == b"text"
    assert [resolve(file.name.encode().decode(), roots) for file in files(roots)] == files(roots)


@pytest.mark.parametrize("name", ["missing.html", "a"])
def test_a_wrong_path_is_not_blamed_on_permissions(tree, name):
    with pytest.raises(Refusal) as refusal:
        LocalFile(tree / name, name).read()
    assert refusal.value.fix == "Give the path of a file that exists."
