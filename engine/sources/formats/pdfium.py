# pyright: basic
"""What pdfium finds in a PDF: lines of text with their places, and page images. It has no type stubs."""

import re
import zlib
from math import sqrt

import pypdfium2
from pypdfium2 import raw

from ...refusal import Refusal
from ..document import Document
from ..passage import About
from . import ocr
from .front import printed_about
from .glyphs import Glyphs
from .lines import Line, from_lines
from .refusals import unreadable

_MAX_PIXELS = 16_000_000
_FEW_LETTERS = 100  # a scan may still carry a stamp or a page number as text


def read(data: bytes) -> Document:
    pdf = _open(data)
    pages: list[list[Line]] = []
    unread: list[int] = []
    scanned = 0
    for index in range(len(pdf)):
        try:
            page = pdf[index]
            lines = list(Glyphs(page).lines())
            if _is_picture(page, lines):
                seen = ocr.lines(_grey(page)) if scanned < ocr.MAX_PAGES and ocr.installed() else []
                scanned += 1
                if _letters(seen) > _letters(lines):
                    lines = seen
                else:
                    unread.append(index + 1)
            elif not lines:
                unread.append(index + 1)
            page.close()
        except pypdfium2.PdfiumError:
            lines = []
            unread.append(index + 1)
        pages.append(lines)
    if not any(pages):
        raise (
            ocr.nothing_read(len(pages))
            if scanned
            else unreadable("No page of the PDF has text or an image.")
        )
    marks = ("ocr",) if any(line.scanned for lines in pages for line in lines) else ()
    about = About("pdf", pages=len(pages), unread_pages=tuple(unread), marks=marks)
    return from_lines(pages, printed_about(about, _info(pdf), pages))


def png(data: bytes, number: int) -> bytes:
    pdf = _open(data)
    if not 1 <= number <= len(pdf):
        raise Refusal(
            "no-such-page", f"The source has no page {number}.", f"Ask for a page from 1 to {len(pdf)}."
        )
    width, height, rows = _render(
        pdf[number - 1], 130, force_bitmap_format=raw.FPDFBitmap_BGR, rev_byteorder=True
    )
    chunks = (
        b"IHDR" + width.to_bytes(4) + height.to_bytes(4) + bytes([8, 2, 0, 0, 0]),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows)),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks
    )


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refusal(
                "source-encrypted", "The PDF is encrypted.", "Save a copy without its password, and use that."
            ) from None
        raise unreadable("The PDF is truncated or damaged.") from None


def _info(pdf: pypdfium2.PdfDocument) -> dict[str, str]:
    try:
        return pdf.get_metadata_dict()
    except UnicodeError:
        return {}


def _letters(lines: list[Line]) -> int:
    return sum(len(re.findall(r"\w", line.text)) for line in lines[:_FEW_LETTERS])


def _is_picture(page: pypdfium2.PdfPage, lines: list[Line]) -> bool:
    """Whether a page's words, if it has any, are in a picture or in outlines."""
    if sum(len(line.text) for line in lines) > _FEW_LETTERS * 10 or _letters(lines) > _FEW_LETTERS:
        return False
    if not _letters(lines):
        return raw.FPDFPage_CountObjects(page) > 0
    images = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
    return area > 0.6 * page.get_width() * page.get_height()


def _render(page: pypdfium2.PdfPage, dpi: int, **options) -> tuple[int, int, list[bytes]]:
    width, height = page.get_size()
    scale = min(dpi / 72, sqrt(_MAX_PIXELS / max(1, width * height)))
    bitmap = page.render(scale=scale, **options)  # pyright: ignore[reportArgumentType]
    pixels, length = bytes(bitmap.buffer), bitmap.width * bitmap.n_channels
    return (
        bitmap.width,
        bitmap.height,
        [pixels[at : at + length] for at in range(0, len(pixels), bitmap.stride)],
    )


def _grey(page: pypdfium2.PdfPage) -> bytes:
    width, height, rows = _render(page, ocr.DPI, grayscale=True)
    return b"P5 %d %d 255\n" % (width, height) + b"".join(rows)
