"""A lock that blocks, since polling starves writers, and that the system frees when its holder dies."""

import os
import sys
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    def _open(path: Path) -> int:
        return os.open(path / ".lock" if path.is_dir() else path, os.O_CREAT | os.O_RDWR)  # only files lock

    def _acquire(descriptor: int) -> None:
        while True:
            try:
                return msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
            except OSError:  # Windows gives up after ten seconds
                continue

else:
    import fcntl

    def _open(path: Path) -> int:
        return os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDONLY | os.O_CREAT, 0o666)

    def _acquire(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX)


@contextmanager
def locked(path: Path) -> Generator[None]:
    """Locks a file, which is made if need be, or a folder, which leaves nothing behind."""
    descriptor = _open(path)
    try:
        _acquire(descriptor)
        yield
    finally:
        os.close(descriptor)
