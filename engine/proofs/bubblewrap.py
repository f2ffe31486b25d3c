"""The bubblewrap command line: an empty machine that holds Python and its libraries, read-only."""

import os
import shutil
import sys
from pathlib import Path

from .caps import MB

# The interpreter behind any virtual environment, whose own folder may be in the checkout.
PYTHON = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
NOBODY = "65534"
# Not all of /usr: containers keep projects, and so records, in /usr/src.
SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo", "/etc/ld.so.cache", "/nix/store")


def command(bwrap: str, space: int) -> list[str]:
    """The words to put before a command so that it runs in the sandbox, with `space` bytes to write in."""
    return [
        *(_as_nobody(bwrap) if os.geteuid() == 0 else []),
        *(bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent", "--new-session"),
        *("--uid", NOBODY, "--gid", NOBODY, "--hostname", "proof", "--proc", "/proc", "--dev", "/dev"),
        *("--size", str(MB), "--tmpfs", "/dev/shm"),  # multiprocessing keeps its locks here
        *("--size", str(space), "--tmpfs", "/tmp", "--chdir", "/tmp"),
        *_read_only(),
        *("--remount-ro", "/dev", "--remount-ro", "/", "--"),
    ]


def _as_nobody(bwrap: str) -> list[str]:
    """Give up root, which the kernel exempts from the process cap and which owns /dev and /proc.

    An outer bubblewrap first lays out the same files, since `nobody` cannot reach a Python under /root.
    """
    unshare, setpriv = (shutil.which(name) or f"/usr/bin/{name}" for name in ("unshare", "setpriv"))
    return [
        *(bwrap, "--die-with-parent", "--dev", "/dev", "--bind", "/proc", "/proc", "--dir", "/tmp"),
        *_read_only(bwrap, unshare, setpriv),
        *("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--cap-add", "CAP_KILL", "--"),
        # --die-with-parent needs a parent that may signal another user, and bubblewrap's own may not.
        *(unshare, "--fork", "--"),
        *(setpriv, "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups", "--inh-caps=-all", "--"),
    ]


def _read_only(*programs: str) -> list[str]:
    # Only a prefix's libraries: the prefix itself can be ~/.local, or conda's root with its tokens.
    prefixes = (Path(sys.base_prefix), PYTHON.parent.parent)
    libraries = [str(prefix / name) for prefix in prefixes for name in ("lib", sys.platlibdir)]
    words: list[str] = []
    for path in dict.fromkeys([*SYSTEM, *libraries, str(PYTHON), *programs]):
        # Left to itself, bubblewrap may make the parents private to their owner.
        words += ["--dir", str(Path(path).parent), "--ro-bind", path, path] if Path(path).exists() else []
    return words
