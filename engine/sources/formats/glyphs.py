# pyright: basic
"""A PDF page's characters as lines, with the scripts and signs that its text layer loses."""

import re
from collections.abc import Iterator
from ctypes import c_double
from math import hypot

import pypdfium2
from pypdfium2 import raw

from .lines import Line
from .scripts import is_note, lowered, raised
from .writer import NOTE

# Where TeX fonts that name no characters keep their ligatures.
_TEX_LIGATURES = dict(zip("\x0b\x0c\x0e\x1b\x1c\x1d\x1e", "ﬀﬁﬃﬀﬁﬂﬃ", strict=True))
_DOUBTFUL = re.compile(r"[2\0-\x08\x0b\x0c\x0e-\x1f](?:(?<!2)|(?<![\d.]2)(?= ?\.?\d))")
_DIGITS = re.compile(r"[-−–+0-9](?:(?<=[0-9])|[0-9])[0-9]*(?:[,–-][0-9]+)*")
_SMALL = 0.87  # of the type around it


class Glyphs:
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
        self.text = _DOUBTFUL.sub(self._drawn, self.text)
        self.text = re.sub(r"\r\n(?<=\S..)(?=\S)", self._line_end, self.text, flags=re.S)

    def _line_end(self, found: re.Match[str]) -> str:
        """pdfium ends a line at many a superscript. NULs, which are dropped later, keep the indexes."""
        last, following = found.start() - 1, found.end()
        (x, y), (next_x, next_y) = self.place(last), self.place(following)
        if next_x <= x:
            return found[0]
        size = max(self.size(last), self.size(following))
        gap = next_x - self.page.get_charbox(last, loose=True)[2]
        if abs(next_y - y) > 0.6 * size or gap > size:
            return found[0]
        return "\0 " if gap > 0.17 * size else "\0\0"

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
            while self.text[middle] in " \0" and middle > start:
                middle -= 1
            size, sample = max((self.size(index), index) for index in (start, middle))
            text = _DIGITS.sub(lambda run, at=start: self._scripts(run, at), found[0]).replace("\0", "")
            if not text.isascii():
                text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            yield Line(text.strip(), round(size, 1), -self.place(sample)[1], end - start)

    def _scripts(self, run: re.Match[str], offset: int) -> str:
        """Digits, with any that are set small and off the line as the superscript or subscript they are."""
        start, last = offset + run.start(), offset + run.end() - 1
        before = self.text[max(offset, start - 3) : start]
        touching = before.rstrip("\0 ") if before.rstrip("\0 ")[-1:].isdigit() else before.rstrip("\0")
        base = start - len(before) + len(touching) - 1 if touching[-1:].strip() else start
        if base == last or self.size(last) >= _SMALL * (size := self.size(base)):
            return run[0]
        first = next(index for index in range(start, last + 1) if self.size(index) < _SMALL * size)
        rise = self.place(last)[1] - self.place(base)[1]
        head, script = self.text[start:first], self.text[first : last + 1]
        if -0.6 * size < rise < -0.05 * size:
            return head + lowered(script)
        if not 0.15 * size < rise < 0.8 * size:
            return run[0]
        note = NOTE * is_note(self.text[max(0, first - 12) : first].replace("\0", ""), script)
        return head + note + raised(script) + note
