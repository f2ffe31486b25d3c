"""The first code in a proof's process: it sets the kernel's limits, then runs the script on standard input.

Its text is passed to `python -c`, so it imports nothing from moot.
"""

import runpy
import site
import sys
import traceback
from pathlib import Path

SCRIPT = "proof.py"


def limit(settings: list[str]) -> None:
    """Apply NAME=VALUE pairs as hard limits, which the script cannot raise again."""
    if sys.platform == "linux":
        import resource

        for name, value in (setting.split("=") for setting in settings):
            kind = getattr(resource, f"RLIMIT_{name}")
            _, hard = resource.getrlimit(kind)
            most = int(value) if hard == resource.RLIM_INFINITY else min(int(value), hard)
            resource.setrlimit(kind, (most, most))


def main() -> None:
    limit(sys.argv[1:])
    del sys.argv[1:]
    Path(SCRIPT).write_bytes(sys.stdin.buffer.read())
    site.setquit()  # -S leaves out exit() and quit()
    try:
        runpy.run_path(SCRIPT, run_name="__main__")
    except Exception as error:
        # The seat that wrote the script needs only its own frames.
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != SCRIPT:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)


if __name__ == "__main__":
    main()
