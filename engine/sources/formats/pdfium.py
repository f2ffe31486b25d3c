# pyright: basic
"""What pdfium finds in a PDF: lines of text with their places, and page images. It has no type stubs."""

import re
import zlib
from collections.abc import Iterator
from ctypes import c_double
from math import hypot, sqrt

import pypdfium2
from pypdfium2 import raw

from ...refusal import Refusal
from ..document import Document
from ..passage import About
from . import ocr
from .layout import NOTE, Line, lay_out
from .metadata import printed_about
from .writer import is_note, lowered, raised, unreadable

_MAX_PIXELS = 16_000_000
# Where TeX fonts that name no characters keep their ligatures.
_TEX_LIGATURES = dict(zip("\x0b\x0c\x0e\x1b\x1c\x1d\x1e", "ﬀﬁﬃﬀﬁﬂﬃ", strict=True))
_FEW_LETTERS = 100  # a scan may still carry a stamp or a page number as text


def read(data: bytes) -> Document:
    pdf = _open(data)
    pages: list[list[Line]] = []
    unread: list[int] = []
    scanned = 0
    for index in range(len(pdf)):
        try:
            page = pdf[index]
            lines = list(_Text(page).lines())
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
    return lay_out(pages, printed_about(about, _info(pdf), pages[0]))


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


class _Text:
    """A page's characters. Asking where one is costs a call, so only a few on each line are asked."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self.page = page.get_textpage()
        self.handle = self.page.raw
        self.matrix, self.x, self.y = raw.FS_MATRIX(), c_double(), c_double()
        self.text = self.page.get_text_range(errors="replace")
        if len(self.text) != (count := self.page.count_chars()):
            # pdfium left characters out, or counts one as two, so offsets would not be its indexes.
            codes = (raw.FPDFText_GetUnicode(self.handle, index) for index in range(count))
            self.text = "".join("\ufffe" if code == 2 else chr(min(code, 0x10FFFF)) for code in codes)
        self.text = re.sub(r"2(?<![\d.]2)(?= ?\.?\d)|[\0-\x08\x0b\x0c\x0e-\x1f]", self._drawn, self.text)

    def _drawn(self, char: re.Match[str]) -> str:
        """What a doubtful character shows. Symbol fonts keep their minus sign at "2" or at a control code."""
        index = char.start()
        left, bottom, right, top = self.page.get_charbox(index)
        if 0 < 4 * (top - bottom) < right - left and top > self.place(index)[1] + 0.15 * self.size(index):
            return "−"
        in_word = re.search(r"[a-z]{2}", self.text[max(0, index - 2) : index + 3])
        return "2" if char[0] == "2" else _TEX_LIGATURES.get(char[0], "\ufffd") if in_word else "\ufffd"

    def size(self, index: int) -> float:
        raw.FPDFText_GetMatrix(self.handle, index, self.matrix)
        return raw.FPDFText_GetFontSize(self.handle, index) * hypot(self.matrix.c, self.matrix.d)

    def place(self, index: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self.handle, index, self.x, self.y)
        return self.x.value, self.y.value

    def lines(self) -> Iterator[Line]:
        # U+FFFE is pdfium's hyphen at a line end.
        for found in re.finditer(r"\S[^\r\n\ufffe]*\ufffe?", self.text):
            start, end = found.start(), found.start() + len(found[0].rstrip())
            middle = (start + end) // 2
            while self.text[middle].isspace():
                middle -= 1
            size, sample = max((self.size(index), index) for index in (start, middle))
            text = re.compile(r"(?<=\S)[-−–+]?\d+(?:[,–-]\d+)*|\d\d+").sub(
                lambda run, at=start: self._scripts(run, at), found[0]
            )
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
            yield Line(text, round(size, 1), -self.place(sample)[1], end - start)

    def _scripts(self, run: re.Match[str], offset: int) -> str:
        """Digits, with any that are set small and off the line as the superscript or subscript they are."""
        start, last = offset + run.start(), offset + run.end() - 1
        base = start - 1 if run.start() and not self.text[start - 1].isspace() else start
        size = self.size(base)
        if self.size(last) > 0.87 * size:
            return run[0]
        first = next(index for index in range(start, last + 1) if self.size(index) <= 0.87 * size)
        rise = self.place(last)[1] - self.place(base)[1]
        head, script = self.text[start:first], self.text[first : last + 1]
        if rise < -0.05 * size:
            return head + lowered(script)
        if rise < 0.15 * size:
            return run[0]
        note = NOTE * is_note(self.text[max(0, first - 12) : first])
        return head + note + raised(script) + note
