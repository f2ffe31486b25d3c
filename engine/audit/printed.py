# pyright: basic
"""A report in PDF, as Markdown with its links. It runs in a capped process."""

import re
from collections.abc import Iterator
from ctypes import byref, c_int, create_string_buffer

import pypdfium2
from pypdfium2 import raw

from ..refusal import Refusal
from ..sources.document import Document
from ..sources.formats import pdfium

# What a browser prints around a page: the date, and the address with the page's number.
_PRINTED_BY_A_BROWSER = r"(?m)^(?:\d+[/.]\d+[/.]\d+, \d+:\d\d.*|\w+://\S+ \d+/\d+)$"


def markdown(data: bytes) -> bytes:
    document, pdf = pdfium.read(data), pypdfium2.PdfDocument(data)
    if lost := [number for number in document.about.unread_pages if not _is_blank(pdf, number)]:
        raise Refusal(
            "report-unreadable",
            f"These pages of the report have no text that can be read: {', '.join(map(str, lost))}.",
            "Install tesseract for scanned pages, leave those pages out, or use another format.",
        )
    characters = list(document.text)
    for start, end in document.running_heads:
        if not re.search(r"\[\d+\]|^\d+\. ", document.text[start:end]):  # references look alike too
            characters[start:end] = [""] * (end - start)
    for start, end, address in _placed(document, pdf):
        if characters[start] and characters[end - 1]:
            characters[start] = "\ufdd0" + characters[start]
            characters[end - 1] += f"\ufdd1(<{address}>)"
    text = re.sub(r"[*`]|<(?=[A-Za-z!/])(?<!\ufdd1\(<)", r"\\\g<0>", "".join(characters))
    text = _rehyphenated(re.sub(_PRINTED_BY_A_BROWSER, "", text), pdf)
    return _reflowed(text.replace("\ufdd0", "[").replace("\ufdd1", "]")).encode()


def _is_blank(pdf: pypdfium2.PdfDocument, number: int) -> bool:
    try:
        return not raw.FPDFPage_CountObjects(pdf[number - 1])
    except pypdfium2.PdfiumError:
        return False


def _rehyphenated(text: str, pdf: pypdfium2.PdfDocument) -> str:
    """A hyphen at the end of a line is dropped from a word, but an address needs it."""
    for page in pdf:
        for word in page.get_textpage().get_text_range(errors="replace").split():
            if "\ufffe" in word and "/" in word:
                text = text.replace(word.replace("\ufffe", ""), word.replace("\ufffe", "-"))
    return text


def _reflowed(text: str) -> str:
    text = re.sub(r"(?m)^[•◦▪●]\s*| [•▪●] ", "\n- ", text)
    # A page may break a sentence, and a line may break an address.
    text = re.sub(r"(?<=[a-z,])\n{2,}(?=[a-z])", " ", text)
    broken = (
        r"(https?://\S*[/_=?&%.-])[ \n](?!https?:|\d{1,3}\. )"
        r"(?=[^\s\[(]*(?:[/_=%]|\w\.[a-z])|[a-z0-9]\S*\s*(?:\n|\[\d|\Z))"
    )
    while (joined := re.sub(broken, r"\1", text)) != text:
        text = joined
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def _placed(document: Document, pdf: pypdfium2.PdfDocument) -> list[tuple[int, int, str]]:
    """Where each link's words are in the text, found by them and by the words just before them."""
    taken: list[tuple[int, int, str]] = []
    for number, (first, last) in enumerate(zip(document.pages, [*document.pages[1:], None], strict=True)):
        for before, words, address in _links(pdf[number]):
            letters = r"[\s-]*".join(map(re.escape, words))
            lead = r"[\s-]*".join(map(re.escape, before))
            page = document.text[first:last]
            found = re.search(rf"{lead}[\s-]*({letters})", page) or re.search(f"({letters})", page)
            if not found:
                continue
            start, end = first + found.start(1), first + found.end(1)
            if taken and taken[-1][2] == address and not document.text[taken[-1][1] : start].strip():
                start = min(start, taken.pop()[0])  # one link over two lines
            if not any(start < b and a < end for a, b, _ in taken):
                taken.append((start, end, address))
    return taken


def _links(page: pypdfium2.PdfPage) -> Iterator[tuple[str, str, str]]:
    text, at, link = page.get_textpage(), c_int(0), raw.FPDF_LINK()
    centres: list[tuple[float, float]] = []
    while raw.FPDFLink_Enumerate(page, byref(at), byref(link)):
        action, box = raw.FPDFLink_GetAction(link), raw.FS_RECTF()
        if not action or raw.FPDFAction_GetType(action) != raw.PDFACTION_URI:
            continue
        address = create_string_buffer(raw.FPDFAction_GetURIPath(page.pdf, action, None, 0))
        raw.FPDFAction_GetURIPath(page.pdf, action, address, len(address))
        raw.FPDFLink_GetAnnotRect(link, box)
        boxes = () if centres else map(text.get_charbox, range(text.count_chars()))
        centres += (((left + right) / 2, (bottom + top) / 2) for left, bottom, right, top in boxes)
        low, high = sorted((box.bottom, box.top))
        inside = [n for n, (x, y) in enumerate(centres) if box.left <= x <= box.right and low <= y <= high]
        if inside and (words := _letters(text, inside[0], inside[-1] + 1)):
            target = re.sub(
                r"[<>\s*`]", lambda c: f"%{ord(c[0]):02X}", address.value.decode(errors="replace")
            )
            yield _letters(text, max(0, inside[0] - 20), inside[0]), words, target


def _letters(text: pypdfium2.PdfTextPage, start: int, end: int) -> str:
    return re.sub(r"[\s\ufffe\x02-]", "", text.get_text_range(start, end - start)) if end > start else ""
