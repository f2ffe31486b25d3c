"""The set-up behind tests/run.py and the worked example, on a small project that needs no network."""

import runpy
import shutil
import sys
from pathlib import Path

import pytest

BOOTSTRAP = Path(__file__).parents[1] / ".ci" / "bootstrap.py"


@pytest.fixture
def project(tmp_path):
    """The bootstrap's names, with its steps written down rather than run."""
    (tmp_path / ".ci").mkdir()
    (tmp_path / "pyproject.toml").write_text("[project.optional-dependencies]\ndev = []\nocr = []\n")
    names = runpy.run_path(shutil.copy(BOOTSTRAP, tmp_path / ".ci"))["prepare"].__globals__
    installed = []

    def make_venv(command, failure):
        names["PROGRAMS"].mkdir(parents=True)
        Path(names["program"]("python")).touch()

    names.update(_step=make_venv, _install=installed.append, installed=installed)
    return names


def test_it_installs_again_only_when_something_is_missing(project):
    for extras in False, False, True, True, False:
        project["prepare"](extras)
    assert project["installed"] == [".", ".[dev,ocr]"]


def test_it_installs_again_when_the_project_changes(project, tmp_path):
    project["prepare"](True)
    (tmp_path / "pyproject.toml").write_text("[project.optional-dependencies]\ndev = []\n")
    project["prepare"](True)
    assert project["installed"] == [".[dev,ocr]", ".[dev]"]


def test_a_failed_install_is_tried_again(project):
    project["_install"] = sys.exit
    for _ in range(2):
        with pytest.raises(SystemExit):
            project["prepare"](False)


def test_an_old_python_is_told_what_it_needs(project, tmp_path):
    project["OLDEST"] = (99, 0)
    with pytest.raises(SystemExit, match="newer Python"):
        project["prepare"](False)
    assert not (tmp_path / ".venv").exists()


def test_a_python_without_ensurepip_is_told_what_to_install(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match=r"apt install python3\.\d+-venv"):
        project["prepare"](False)
