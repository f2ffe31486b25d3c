"""Pictures of a PDF's pages. pdfium is not thread-safe, so it only ever runs in a process of its own."""

from .capped import capped


def page_image(data: bytes, page: int) -> bytes:
    """One page, counted from 1, as a PNG."""
    return capped("pdfium", "png", data, min(max(page, 0), 1 << 31))
