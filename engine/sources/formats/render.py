"""An HTML tree as its reader sees it. Most other formats become HTML and are read here."""

import re
from itertools import chain, pairwise

from msgspec.structs import replace
from turbohtml import Element, Node, Text, parse

from ..document import Document, Span, Table
from ..passage import About
from .scripts import is_note, lowered, raised
from .writer import MAX_HEADS, NOTE, Writer, tidy

_UNSEEN = "head script style template svg iframe object canvas select datalist textarea rp annotation annotation-xml"
_PARAGRAPHS = (
    "p h1 h2 h3 h4 h5 h6 blockquote pre ul ol dl table figure section article header footer main aside nav hr"
)
_LINES = (
    "div li dt dd br tr td th caption figcaption address form fieldset legend details summary center button"
)
_GAPS: dict[str, str] = {
    tag: gap for tags, gap in ((_PARAGRAPHS, "\n\n"), (_LINES, "\n")) for tag in tags.split()
}
_SKIPPED = frozenset(_UNSEEN.split())
_FORMULAS = ("msup", "msub", "msubsup", "mfrac", "msqrt", "mroot")
_MAX_DEPTH = 200  # below this, markup is read as bare text
_MAX_SPAN = 50


def from_markup(markup: str, about: About) -> Document:
    """A document from HTML that one of the other formats produced. Its first heading is its title."""
    tree = parse(markup, positions=False)
    heading = tree.select_one("h1") or tree.select_one("h2")
    return render(tree, replace(about, title=about.title or (line(heading) if heading else "")))


def render(tree: Node, about: About, main: Element | None = None) -> Document:
    page = _Page(main)
    page.children(tree, 0)
    text = page.out.text()
    links = (link.attr("href") or "" for link in tree.select("a[href]"))
    return Document(
        text=text,
        about=about,
        links=list(dict.fromkeys(link.strip() for link in links if link.strip() and link[0] != "#")),
        main=page.main_span if page.main_span != (0, len(text)) else None,
        tables=page.tables,
        asides=sorted(page.asides),
        notes=page.out.notes,
    )


def line(node: Node, depth: int = 0, note: str = "") -> str:
    """An element's text on one line, with `note` on each side of its reference marks."""
    page = _Page(None)
    page.children(node, depth)
    text = page.out.text()
    edges = [0, *chain.from_iterable(page.out.notes), len(text)]
    return " ".join(note.join(text[start:end] for start, end in pairwise(edges)).split())


class _Page:
    def __init__(self, main: Element | None) -> None:
        self.out = Writer()
        self.main = main
        self.main_span: Span | None = None
        self.tables: list[Table] = []
        self.asides: list[Span] = []
        self.in_pre = False
        self.figure_caption = ""

    def children(self, node: Node, depth: int) -> None:
        last = None
        for child in node.children:
            if isinstance(child, Text):
                (self.out.verbatim if self.in_pre else self.out.words)(child.data)
            elif isinstance(child, Element) and self._shows(child):
                if isinstance(last, Element) and not self.in_pre and self._abut(last, child):
                    self.out.gap(" ")
                self.element(child, depth + 1)
            last = child

    def _shows(self, element: Element) -> bool:
        if element.tag in _SKIPPED:
            return False
        style = (element.attr("style") or "").replace(" ", "").lower()
        if element.attr("hidden") in (None, "until-found") and "display:none" not in style:
            return True
        # A click opens a tab, and a script reveals a page's main content.
        holders = [self.main, *self.main.ancestors] if self.main else []
        return element.attr("role") == "tabpanel" or element in holders

    def _abut(self, left: Element, right: Element) -> bool:
        """Labels that only a style sheet keeps apart, such as the links of a menu."""
        if not self.out.tail[-1:].isalnum() or right.tag in _GAPS:
            return False
        return left.tag == right.tag == "a" or re.match(r"[A-Z][a-z]{2}", right.text) is not None

    def element(self, element: Element, depth: int) -> None:
        tag, out = element.tag, self.out
        out.gap(gap := _GAPS.get(tag, ""))
        start = out.next
        if depth > _MAX_DEPTH:
            out.words(element.text)
        elif tag in ("sup", "sub"):
            self._script(element, depth)
        elif tag in _FORMULAS:
            out.words(_formula(element, depth))
        elif tag in ("del", "s", "strike"):
            self._struck(element, depth)
        elif tag == "rt":
            self._note(f"({line(element, depth)})")
        elif tag == "table" and (rows := _rows(element)):
            self._table(element, rows, depth)
        elif tag == "figure":
            label = next((child for child in _elements(element) if child.tag == "figcaption"), None)
            self.figure_caption = (
                line(label, depth)[:MAX_HEADS] if label and not label.select_one("figure") else ""
            )
            self.children(element, depth)
            self.figure_caption = ""
        elif tag == "pre" and not self.in_pre:
            self.in_pre = True
            self.children(element, depth)
            self.in_pre = False
        else:
            quote_mark = '"' * (tag == "q")
            out.verbatim(quote_mark)
            self.children(element, depth)
            out.verbatim(quote_mark)
        if start < out.size:
            if element == self.main:
                self.main_span = start, out.size
            if tag in ("figure", "aside"):
                self.asides.append((start, out.size))
        out.gap(gap)

    def _script(self, element: Element, depth: int) -> None:
        text = line(element, depth)
        if element.text[:1].isspace():
            self.out.gap(" ")
        if element.tag == "sub":
            self.out.words(lowered(text))
        elif (
            text.startswith("[")
            or element.select_one("a")
            or element.closest("a[href^='#']")
            or is_note(self.out.tail, text)
        ):
            lettered = text.isalpha() and self.out.tail[-1:].islower()  # or "adults" and "a" make one word
            self._note(f"^{text}" if lettered else raised(text))
        else:
            self.out.words(raised(text))
        if element.text[-1:].isspace():
            self.out.gap(" ")

    def _struck(self, element: Element, depth: int) -> None:
        """Words that are struck out must not read as part of their sentence."""
        self.out.gap(" " * element.text[:1].isspace())
        if text := line(element, depth):
            self._note(f"~~{text}~~")
        self.out.gap(" " * element.text[-1:].isspace())

    def _note(self, text: str) -> None:
        self.out.noted(f"{NOTE}{text}{NOTE}")

    def _table(self, table: Element, rows: list[Element], depth: int) -> None:
        caption = " ".join(line(child, depth) for child in _elements(table) if child.tag == "caption")
        self.out.words(caption)
        heads = [caption or self.figure_caption]
        lines = [" | ".join(cells).strip() for cells in _grid(rows, depth)]
        in_head = sum(1 for row in rows if isinstance(row.parent, Element) and row.parent.tag == "thead")
        heads += lines[: in_head or 1]
        self.out.gap("\n")
        start = self.out.next
        self.out.noted("\n".join(row for row in lines if row.strip("| ")))
        if start < self.out.size:
            self.tables.append(Table(start, self.out.size, tidy("\n".join(filter(None, heads)))[:MAX_HEADS]))


def _elements(node: Node) -> list[Element]:
    return [child for child in node.children if isinstance(child, Element)]


def _formula(element: Element, depth: int) -> str:
    """MathML whose meaning is in its layout, written on one line."""
    if element.tag == "msqrt":
        return f"√{_grouped(line(element, depth))}"
    match element.tag, [line(part, depth) for part in _elements(element)]:
        case "msup", [base, power]:
            return base + raised(power)
        case "msub", [base, index]:
            return base + lowered(index)
        case "msubsup", [base, index, power]:
            return base + lowered(index) + raised(power)
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "mroot", [base, degree]:
            return f"{raised(degree)}√{_grouped(base)}"
        case _, parts:
            return "".join(parts)


def _grouped(term: str) -> str:
    return f"({term})" if re.search(r".[-−+±/]", term) else term


def _rows(table: Element) -> list[Element]:
    """The rows of a table of data. A table that only lays a page out has none."""
    if table.select_one("table, h1, h2, h3") or table.attr("role") == "presentation":
        return []
    rows = table.select("tr")
    laid_out = not table.select_one("th") and any(len(cell.text) > 1_000 for cell in table.select("td"))
    return [] if laid_out or all(len(_elements(row)) < 2 for row in rows) else rows


def _grid(rows: list[Element], depth: int) -> list[list[str]]:
    """Each row's cells, with blanks under and beside spanning cells so that columns meet their heads."""
    grid: list[list[str]] = []
    covered: dict[int, int] = {}  # column -> the last row that a cell above reaches
    for number, row in enumerate(rows):
        cells: list[str] = []
        for cell in _elements(row):
            while covered.get(len(cells), -1) >= number:
                cells.append("")
            for text in [line(cell, depth, NOTE)] + [""] * (_span(cell, "colspan") - 1):
                covered[len(cells)] = number + _span(cell, "rowspan") - 1
                cells.append(text)
        grid.append(cells)
    return grid


def _span(cell: Element, name: str) -> int:
    value = (cell.attr(name) or "").strip()
    return max(1, min(int(value[:4]), _MAX_SPAN)) if value.isdecimal() else 1
