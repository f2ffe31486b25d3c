"""Public replies, kept across runs. Every fault here is a miss: the cache never fails a request."""

import hashlib
import os
import time
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from ...files import replace, user_path

LIFETIME = 30 * 24 * 3600
_SWEEP_EVERY = 24 * 3600


class Entry(msgspec.Struct, frozen=True):
    hops: list[str]  # Every URL on the way, so that a policy can still refuse any of them.
    data: bytes
    content_type: str
    stored: float


def cache_folder() -> Path:
    if folder := os.environ.get("MOOT_CACHE_DIR"):
        return user_path(folder)
    import platformdirs

    return platformdirs.user_cache_path("moot", appauthor=False)


def load(key: str) -> Entry | None:
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
        raw = _path(key).read_bytes()
        if raw[:4] == _checksum(raw[4:]):
            entry = msgspec.msgpack.decode(raw[4:], type=Entry)
            return entry if 0 <= time.time() - entry.stored < LIFETIME else None
    return None


def store(key: str, entry: Entry) -> None:
    path = _path(key)
    raw = msgspec.msgpack.encode(entry)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # What someone read is their business.
        replace(path, _checksum(raw) + raw)
        _sweep(path.parent)


def drop(key: str) -> None:
    with suppress(OSError):
        _path(key).unlink()


def _path(key: str) -> Path:
    return cache_folder() / "replies" / f"moot-{hashlib.sha256(key.encode(errors='replace')).hexdigest()}"


def _checksum(raw: bytes) -> bytes:
    return zlib.crc32(raw).to_bytes(4)


def _sweep(folder: Path) -> None:
    marker = folder / "swept"
    now = time.time()
    if marker.exists() and now - marker.stat().st_mtime < _SWEEP_EVERY:
        return
    marker.touch()
    for path in folder.glob("*moot-*"):  # With what a killed process left half written.
        if now - path.stat().st_mtime > LIFETIME:
            path.unlink(missing_ok=True)
