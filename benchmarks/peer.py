"""The nearest tool, hyperresearch 0.12.0, set up so that it calls nothing outside this machine."""

import resource
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

Trial = Callable[[int], float]  # the CPU seconds of a command in the given round

OFFLINE = {
    "oa_recovery = true": "oa_recovery = false",
    "oa_rescue_blocked = true": "oa_rescue_blocked = false",
    "allow_private_hosts = []": 'allow_private_hosts = ["127.0.0.1"]',
}


def cpu(command: list[str], stdin: str = "", cwd: Path | None = None) -> float:
    """The CPU seconds of a whole process and its children. It must succeed."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=cwd, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        sys.exit(f"{command[:4]} failed: {done.stdout[-500:]}{done.stderr[-500:]}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def vault(peer: str, folder: Path, notes: list[list[str]]) -> Path:
    cpu([peer, "init", str(folder)])
    config = folder / ".hyperresearch" / "config.toml"
    text = config.read_text(encoding="utf-8")
    for default, offline in OFFLINE.items():
        assert f"\n{default}\n" in text
        text = text.replace(f"\n{default}\n", f"\n{offline}\n")
    config.write_text(text, encoding="utf-8")
    for n, note in enumerate(notes):
        body = f"---\ntitle: Note {n}\nid: note-{n}\n---\n\n{' '.join(note)}\n"
        (folder / "research" / "notes" / f"note-{n}.md").write_text(body, encoding="utf-8")
    cpu([peer, "sync"], cwd=folder)
    return folder


def peer_trials(peer: str, folder: Path, notes: list[list[str]]) -> dict[str, Trial]:
    def note(*words: str) -> float:
        return cpu([peer, "note", *words], cwd=folder)

    vault(peer, folder, notes)
    return {
        "peer note show": lambda n: note("show", f"note-{n}"),
        "peer note list": lambda n: note("list"),
        "peer note new": lambda n: note("new", f"New {n}", "--body", " ".join(notes[n])),
    }
