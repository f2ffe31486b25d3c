"""A folder's lock. It blocks, since polling starves writers, and the system frees it when its holder dies."""

import os
import sys
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    def _open(folder: Path) -> int:
        return os.open(folder / ".moot.lock", os.O_CREAT | os.O_RDWR)  # Windows locks only files

    def _acquire(descriptor: int) -> None:
        while True:
            try:
                return msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
            except OSError:  # Windows gives up after ten seconds
                continue

else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)

    def _acquire(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX)


@contextmanager
def locked(folder: Path) -> Generator[None]:
    descriptor = _open(folder)
    try:
        _acquire(descriptor)
        yield
    finally:
        os.close(descriptor)
