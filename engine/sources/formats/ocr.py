"""Scanned pages, read by tesseract when it is installed."""

import os

from ...refusal import Refusal
from .lines import Line

DPI = 300
MAX_PAGES = 40  # of one source, at a few seconds each


def installed() -> bool:
    from shutil import which

    return which("tesseract") is not None


def lines(image: bytes) -> list[Line]:
    import subprocess

    # One thread is faster on a busy machine.
    done = subprocess.run(
        ["tesseract", "stdin", "stdout", "--dpi", str(DPI)],
        input=image,
        capture_output=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        check=False,
    )
    rows = enumerate(done.stdout.decode(errors="replace").splitlines())
    return [Line(row.strip(), 0, number, len(row), scanned=True) for number, row in rows if row.strip()]


def nothing_read(pages: int) -> Refusal:
    which = "page 1" if pages == 1 else f"pages 1 to {pages}"
    if installed():
        return Refusal("source-empty", f"OCR found no text on {which}.", "Use a copy with a text layer.")
    return Refusal(
        "source-needs-ocr",
        f"The PDF is only images, so {which} could not be read.",
        "Install tesseract (`apt install tesseract-ocr` or `brew install tesseract`), and fetch it again.",
    )
