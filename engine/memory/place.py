"""Where memory is kept. Every new run asks, so this imports next to nothing."""

import os
from pathlib import Path

from ..files import user_path


def memory_file() -> Path:
    if folder := os.environ.get("MOOT_MEMORY"):
        return user_path(folder).absolute() / "memory.db"
    import platformdirs

    return platformdirs.user_data_path("moot", appauthor=False) / "memory" / "memory.db"


def memory_exists() -> bool:
    """A broken link, or a file in the folder's place, is a broken memory and not a missing one."""
    try:
        memory_file().lstat()
    except FileNotFoundError:
        return False
    return True
