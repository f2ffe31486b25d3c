"""Work on a source in a process of its own, so that a bomb or a parser's crash ends in a refusal."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module

from msgspec import msgpack

from ...refusal import Refusal
from .refusals import too_large

MAX_MEMORY = 1 << 30  # bytes
MAX_SECONDS = 30  # of processor time
_MAX_WAIT = 600  # seconds on the clock, which OCR and a busy machine need
_REFUSED = 3


def capped(module: str, function: str, *arguments: bytes | str | int) -> bytes:
    """Call a function of a module in this package. It takes and gives only plain values."""
    import subprocess

    job = msgpack.encode((MAX_MEMORY, MAX_SECONDS, module, function, arguments))
    # -P keeps the working folder, which may hold downloaded files, off the import path.
    command = [sys.executable, "-P", "-m", __name__]
    with suppress(subprocess.TimeoutExpired):
        done = subprocess.run(command, input=job, capture_output=True, timeout=_MAX_WAIT, check=False)
        if done.returncode == 0:
            return done.stdout
        if done.returncode == _REFUSED:
            raise Refusal(*msgpack.decode(done.stdout))
        if done.returncode > 0 and b"MemoryError" not in done.stderr:
            cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
            raise Refusal("source-unreadable", f"Its reader failed ({cause}).", "Use another copy or format.")
    raise too_large(f"could not be read within {MAX_MEMORY >> 20:,} MB of memory and {MAX_SECONDS} seconds")


def _serve() -> None:
    memory, seconds, module, function, arguments = msgpack.decode(sys.stdin.buffer.read())
    if sys.platform != "win32":
        import resource

        for kind, limit in (
            (resource.RLIMIT_AS, memory),
            (resource.RLIMIT_CPU, seconds),
            (resource.RLIMIT_CORE, 0),
        ):
            # A tighter limit may be in force, or the system may have no such limit.
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit, limit))
    gc.set_threshold(100_000)
    try:
        status, reply = 0, getattr(import_module(f".{module}", __package__), function)(*arguments)
    except Refusal as refusal:
        status, reply = _REFUSED, msgpack.encode(refusal.args)
    with os.fdopen(sys.stdout.fileno(), "wb") as out:
        out.write(reply)
    os._exit(status)  # a tidy exit would only free memory, slowly


if __name__ == "__main__":
    _serve()
