"""A snapshot of the state. Losing it costs one replay, so every doubt about it is a miss."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

from msgspec import DecodeError, msgpack

from ..state.run import State

_ENGINE = Path(__file__).parents[1]


@cache
def _release() -> int:
    """Changes with the code that shapes or folds the state."""
    files = [*_ENGINE.glob("state/*.py"), *_ENGINE.glob("events/*.py"), _ENGINE / "report" / "model.py"]
    return crc32(b"".join(file.read_bytes() for file in sorted(files)))


def _seal(body: bytes | memoryview) -> bytes:
    return crc32(body, _release()).to_bytes(4)


def load(path: Path) -> State | None:
    with suppress(OSError, DecodeError):
        stored = memoryview(path.read_bytes())
        if stored[:4] == _seal(stored[4:]):
            return msgpack.decode(stored[4:], type=State)
    return None


def save(path: Path, state: State) -> None:
    body = msgpack.encode(state)
    staged = path.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        try:
            make_folder(path.parent)
            staged.write_bytes(_seal(body) + body)
            staged.replace(path)
        finally:
            staged.unlink(missing_ok=True)


def make_folder(folder: Path) -> Path:
    """A folder for what can be rebuilt, which git leaves out."""
    if not folder.is_dir():
        folder.mkdir(exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
    return folder
