"""Printed lines into running text: whole words again, and what interrupts the body set aside."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

from msgspec import Struct

from ..document import Document, Span
from ..passage import About
from .writer import NOTE, Writer, links_in

_HYPHENS = "\ufffe\xad"
_CAPTION = (
    r"(?i)(fig(ure|ura)?|tab(le|la|elle|leau)?|abb(ildung)?|box|algorithm|listing|[图表図])"
    r"\.? ?[A-Z]?\d[\d.]*\s*([:.|—–]|$|(?-i:[A-Z]))"
)
# Older TeX draws an accent as a character of its own, before its letter.
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}


class Line(Struct):
    text: str
    size: float  # of its type; 0 if not known
    depth: float  # how far down the page
    length: int
    scanned: bool = False


def from_lines(pages: list[list[Line]], about: About) -> Document:
    heads = _running_heads(pages)
    sizes = Counter[float]()
    for lines in pages:
        for line in lines:
            sizes[line.size] += line.length
    body = sizes.most_common(1)[0][0]
    words = _words(pages)
    flow = _Flow()
    for lines, running in zip(pages, heads, strict=True):
        flow.page()
        _mark_line_numbers(lines)
        blocks = _blocks(lines, running)
        for block, floats in zip(blocks, _floats(blocks, body), strict=True):
            flow.block(_joined(block, words), id(block[0]) in running, floats)
    return flow.document(about)


class _Flow:
    def __init__(self) -> None:
        self.out = Writer()
        self.pages: list[int] = []
        self.heads: list[Span] = []
        self.asides: list[Span] = []

    def page(self) -> None:
        self.out.gap("\n\n")
        self.pages.append(self.out.next)

    def block(self, text: str, running: bool, floats: bool) -> None:
        self.out.gap("\n\n")
        start = self.out.next
        self.out.noted(text)
        if start < self.out.size and (running or floats):
            spans = self.heads if running else self.asides
            if spans and spans[-1][1] == start - 2:
                start = spans.pop()[0]
            spans.append((start, self.out.size))

    def document(self, about: About) -> Document:
        text = self.out.text()
        return Document(
            text=text,
            about=about,
            links=links_in(text),
            pages=[min(start, len(text)) for start in self.pages],
            running_heads=self.heads,
            asides=self.asides,
            notes=self.out.notes,
        )


def _running_heads(pages: list[list[Line]]) -> list[set[int]]:
    """The ids of each page's running heads and page numbers: lines at its edge that other pages repeat."""
    edges = [_edges(lines) for lines in pages]
    seen = Counter(key for edge in edges for key in set(edge.values()))
    return [
        {
            line
            for line, key in edge.items()
            if seen[key] > 1 or re.fullmatch(r"\W*(page)?#(\W*|of#|/#)", key[0])
        }
        for edge in edges
    ]


def _edges(lines: list[Line]) -> dict[int, tuple[str, int]]:
    """The lines at the top and the foot that white space parts from the body, by wording and place."""
    rows = sorted(lines, key=lambda line: line.depth)
    edge: list[Line] = []
    for side in (rows, rows[::-1]):
        apart = [
            n
            for n in range(1, min(5, len(side)))
            if abs(side[n].depth - side[n - 1].depth) > _leading(side[n])
        ]
        edge += side[: max(apart, default=1)]
    return {
        id(line): (
            re.sub(r"\d+", "#", "".join(line.text.lower().split())),
            0 if line.scanned else round(line.depth / 20),
        )
        for line in edge
    }


def _leading(line: Line) -> float:
    """The furthest that the next line of a paragraph can be."""
    return 1.7 * (line.size or 1)


def _blocks(lines: list[Line], running: set[int]) -> list[list[Line]]:
    blocks: list[list[Line]] = []
    for line in lines:
        last = blocks[-1][-1] if blocks else None
        if last and (id(last) in running) == (id(line) in running) and _follows(last, line):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _follows(last: Line, line: Line) -> bool:
    step = line.depth - last.depth
    alike = abs(line.size - last.size) <= 0.04 * last.size
    if abs(step) < 0.7 * max(line.size, last.size):
        return True  # a piece of the same line, such as a formula
    # A line of code or formula within a paragraph is in other type, but keeps the paragraph's spacing.
    close = 0 < step <= 1.4 * max(line.size, last.size) < 1.8 * min(line.size, last.size)
    broken = last.text[-1:] in _HYPHENS and line.text[:1].islower()
    return close or (alike and (0 < step <= _leading(line) or broken))


def _mark_line_numbers(lines: list[Line]) -> None:
    """A manuscript numbers its lines in the margin. Unlike a table's, they are mostly on lines of prose."""
    edged = [line for line in lines if line.text[:1].isdigit() or line.text[-1:].isdigit()]
    if 2 * len(edged) < len(lines):
        return
    for pattern in (r"^\d{1,4}(?: |$)", r"(?:^| )\d{1,4}$"):
        found = [(line, number) for line in edged if (number := re.search(pattern, line.text))]
        steps = sum(int(b[0]) - int(a[0]) == 1 for (_, a), (_, b) in pairwise(found))
        if steps > max(8, 0.6 * len(lines)) and 2 * sum(map(_is_prose, lines)) > len(lines):
            for line, _ in found:
                line.text = re.sub(pattern, rf"{NOTE}\g<0>{NOTE}", line.text)
            return


def _is_prose(line: Line) -> bool:
    return re.search(r"(\b[^\W\d]+,? ){5}|\w{2}\.$|[，。]", line.text) is not None


def _in_other_type(block: list[Line], body: float) -> bool:
    if block[0].scanned:
        return all(line.text.isupper() for line in block)
    if len(block) == 1 and block[0].size > body:
        return False  # a heading
    return all(abs(line.size - body) > 0.04 * body for line in block)


def _floats(blocks: list[list[Line]], body: float) -> list[bool]:
    """Which blocks are no part of the body: those in other type, captions, and what a caption labels."""
    captions = [re.match(_CAPTION, block[0].text) is not None for block in blocks]
    floats = [caption or _in_other_type(block, body) for block, caption in zip(blocks, captions, strict=True)]
    for at in (at for at, caption in enumerate(captions) if caption):
        for side in (range(at + 1, len(blocks)), range(at - 1, -1, -1)):
            for near in side:
                if not floats[near] and any(map(_is_prose, blocks[near])):
                    break
                floats[near] = True
    return floats


def _words(pages: list[list[Line]]) -> set[str]:
    """How the document spells its words, with each pair of a longer compound: "day-to" and "to-day"."""
    text = " ".join(line.text for lines in pages for line in lines).lower()
    words = set(text.replace(",", " ").replace(".", " ").split())
    compounds = (re.findall(r"\w+", word) for word in words if "-" in word)
    return words | {"-".join(pair) for parts in compounds for pair in pairwise(parts)}


def _joined(block: list[Line], words: set[str]) -> str:
    def mend(found: re.Match[str]) -> str:
        left, right = (
            re.split(r"\W", found.string[max(0, found.start() - 40) : found.start()])[-1].lower(),
            found[1],
        )
        if left + right.lower() in words and left.isalpha():
            return ""
        compound = f"{left}-{right.lower()}" in words or (
            min(len(left), len(right)) > 3 and {left, right} <= words
        )
        return "-" if compound or not (left.isalpha() and right.isalpha()) or right.istitle() else ""

    text = "\n".join(line.text for line in block)
    if block[0].scanned:
        text = re.sub(r"(?<=\w)-\n(?=\w)", "\ufffe\n", text)
    text = re.sub(f"[{_HYPHENS}]\n(?=(\\w+))", mend, text)
    text = re.sub(f"[{_HYPHENS}](?=$|{NOTE})", "-", text, flags=re.M)
    return re.sub("([¨´ˆ˜ˇ])(?:(?<=¨) )?([aeiouncszrAEIOUNCSZRı])", _accent, text)


def _accent(found: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]])
    return letter if len(letter) == 1 and found[0] != "´s" else found[0]
