"""Blue's own Markdown with its formatting kept, and nothing in it that runs, loads or leads nowhere."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

from ..markup import visible

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LIVE = re.compile(
    r"(?P<escaped>\\[!-/:-@\[-`{-~])"
    r"|(?P<tag><)(?=[a-z/!?])(?!https?://|!--(?-i:(?:cite|proof):[cp]-\d+)-->)"
    r"|(?P<image>!)(?=\[)"
    r"|(?P<footnote>(?<=\[)\^|\^(?=\[))"
    r"|(?<=\])(?P<target>[(:])(?![ \t]*<?(?:https?://|mailto:))(?=(?:#(?P<fragment>[^\s)]*)\))?)",
    re.IGNORECASE,
)
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"  # noncharacters, which no text needs
_ROUNDS = 4


def inert(markdown: str, headings: Collection[str] = ()) -> str:
    """`headings` are the slugs that a link within the document may name. Code is left as it is."""
    markdown = _fences_closed(visible(markdown).replace(_OPEN, "").replace(_CLOSE, ""))
    # Defusing a link can move the ends of a code span, so the parser is asked again until nothing changes.
    for attempt in range(_ROUNDS + 1):
        live = [
            found
            for found in _LIVE.finditer(markdown)
            if not found["escaped"] and unquote(found["fragment"] or " ") not in headings
        ]
        in_code = _in_code(markdown, live) if live and attempt < _ROUNDS else set[int]()
        changes = [(found, _defused(found)) for found in live if found.start() not in in_code]
        if not changes:
            break
        markdown = _replaced(markdown, changes)
    return markdown


def slug(title: str) -> str:
    """The fragment that Markdown viewers give a heading."""
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


def _defused(found: re.Match[str]) -> str:
    return "Image: " if found["image"] else f"\\{found[0]}"


def _replaced(markdown: str, changes: list[tuple[re.Match[str], str]]) -> str:
    parts, at = list[str](), 0
    for found, text in changes:
        parts += [markdown[at : found.start()], text]
        at = found.end()
    return "".join(parts) + markdown[at:]


def _in_code(markdown: str, live: list[re.Match[str]]) -> set[int]:
    """The parser keeps no offsets, so each place is defused and labelled, and the labels found in code."""
    labels = [(found, f"{_OPEN}{found.start()}{_CLOSE}{_defused(found)}") for found in live]
    tokens = _parser().parse(_replaced(markdown, labels))
    return {int(at) for code in _code(tokens) for at in re.findall(f"{_OPEN}(\\d+){_CLOSE}", code)}


def _code(tokens: "list[Token]") -> Iterator[str]:
    for token in tokens:
        if token.type in ("fence", "code_block", "code_inline"):
            yield token.content
        yield from _code(token.children or [])


def _fences_closed(markdown: str) -> str:
    """A code block left open would swallow whatever the document puts next."""
    if "```" not in markdown and "~~~" not in markdown:
        return markdown
    last = _parser().parse(f"{markdown}\n\nend")[-1]
    return f"{markdown.rstrip()}\n{last.markup}\n" if last.type == "fence" else markdown


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable("table")
