"""Run folders: finding one, opening its record, and starting a new one."""

import os
import re
import unicodedata
from pathlib import Path

from msgspec import DecodeError, Struct, json

from ..refusal import Refusal
from .chain import damaged
from .record import Record, now
from .sqlite import SQLiteStore
from .store import Store

RECORD, NOTE = Path("records/record.db"), Path("records/store.json")


class Elsewhere(Struct):
    """Stands in a run's folder when `--store` put its record somewhere else."""

    store: str
    stream: str
    note: str = "This run's record is not in this folder. It is in the store named here."


def is_run(folder: Path) -> bool:
    return (folder / RECORD).is_file() or (folder / NOTE).is_file()


def runs_under(parent: Path) -> list[Path]:
    return sorted(folder for folder in parent.glob("*") if is_run(folder))


def find_run(named: str | Path | None = None) -> Path:
    if named := named or os.environ.get("MOOT_RUN"):
        if is_run(Path(named)):
            return Path(named)
        raise Refusal("no-run", f"There is no run in {named}.", "Start one with `moot init QUESTION`.")
    here = Path.cwd()
    candidates = [folder for folder in (here, *here.parents) if is_run(folder)][:1] or runs_under(
        Path("runs")
    )
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        raise Refusal(
            "no-run", "No run was found.", "Pass `--run DIR`, or start one with `moot init QUESTION`."
        )
    listed = ", ".join(map(str, candidates))
    raise Refusal("several-runs", f"There are several runs: {listed}.", "Pass `--run DIR`, or set MOOT_RUN.")


def open_record(named: str | Path | None = None) -> Record:
    folder = find_run(named).absolute()
    if (folder / RECORD).is_file():
        return Record(SQLiteStore(folder / RECORD, "run"), folder)
    try:
        elsewhere = json.decode((folder / NOTE).read_bytes(), type=Elsewhere)
    except DecodeError as error:
        raise damaged(f"{folder / NOTE} cannot be read: {error}.") from error
    return Record(_store(elsewhere), folder)


def create_record(folder: Path, store: str | None = None) -> Record:
    """An empty record. Its first write must check that nobody else got there first."""
    if is_run(folder):
        raise run_exists(folder)
    folder = folder.absolute()
    (folder / RECORD).parent.mkdir(parents=True, exist_ok=True)
    if store is None:
        return Record(SQLiteStore(folder / RECORD, "run", create=True), folder)
    elsewhere = Elsewhere(store if "://" in store else str(Path(store).absolute()), os.urandom(16).hex())
    record = Record(_store(elsewhere, create=True), folder)
    (folder / NOTE).write_bytes(json.format(json.encode(elsewhere)) + b"\n")
    return record


def _store(elsewhere: Elsewhere, create: bool = False) -> Store:
    if "://" in elsewhere.store:
        raise Refusal("unknown-store", "That kind of database is not supported.", "Give `--store` a path.")
    path = Path(elsewhere.store)
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    return SQLiteStore(path, elsewhere.stream, create)


def run_exists(folder: Path) -> Refusal:
    return Refusal("run-exists", f"{folder} already holds a run.", "Name another folder with `--run DIR`.")


def new_folder(question: str) -> Path:
    """`runs/<date>_<slug>`, numbered when that is taken."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", question).lower())
    base = f"{now()[:10]}_{'-'.join(words)[:48].rstrip('-') or 'run'}"
    folder, number = Path("runs", base), 1
    while folder.exists():
        number += 1
        folder = Path("runs", f"{base}-{number}")
    return folder
