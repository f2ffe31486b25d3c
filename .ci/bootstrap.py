"""Make ./.venv and install moot in it, for the commands that do their own set-up.

This runs before anything is installed, perhaps on a Python too old for moot: it keeps to the standard
library, and to syntax that lets an old Python get as far as the message.
"""

import hashlib
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
STAMP = VENV / "moot-installed"
OLDEST = (3, 11)


def program(name):
    return str(PROGRAMS / (name + ".exe" if os.name == "nt" else name))


def prepare(extras):
    """Install the project, with every extra if `extras`, unless that is already done."""
    if sys.version_info < OLDEST:
        sys.exit(
            f"moot needs Python 3.11 or later, and {sys.executable} is {sys.version.split()[0]}. "
            "Run this command with a newer Python."
        )
    import tomllib

    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8-sig")
    names = tomllib.loads(project)["project"].get("optional-dependencies", {}) if extras else {}
    target = f".[{','.join(names)}]" if names else "."
    # An editable install holds the checkout's path, so a moved checkout needs installing again.
    digest = hashlib.sha256(os.fsencode(ROOT) + project.encode()).hexdigest()
    stamp = f"{digest} {target}"
    if not Path(program("python")).exists():
        _make_venv()
    elif STAMP.exists() and STAMP.read_text().startswith(stamp):  # an install with extras serves for both
        return
    _install(target)
    STAMP.write_text(stamp)


def _make_venv():
    if importlib.util.find_spec("ensurepip") is None:
        sys.exit(
            "This Python cannot make a virtual environment, because it has no ensurepip. On Debian or "
            f"Ubuntu, run `sudo apt install python3.{sys.version_info.minor}-venv`, then this command again."
        )
    # A virtual environment whose Python has gone cannot be mended in place.
    clear = ["--clear"] if (VENV / "pyvenv.cfg").exists() else []
    _step([sys.executable, "-m", "venv", *clear, str(VENV)], f"Could not make {VENV}.")


def _install(target):
    print(f"Installing moot and its libraries in {VENV}. This is done once.", file=sys.stderr, flush=True)
    python = program("python")
    again = f"If the cause above is not the network, delete {VENV} and run this command again."
    if subprocess.run([python, "-c", "import pip"], stderr=subprocess.DEVNULL).returncode:
        _step([python, "-m", "ensurepip"], f"Could not add pip. {again}")
    install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target]
    _step(install, f"Could not install moot. {again}")


def _step(command, failure):
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(failure)
