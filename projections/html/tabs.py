"""The Markdown documents as tabs of one page, with the links between them kept."""

from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath
from urllib.parse import unquote

from markdown_it.token import Token
from markupsafe import Markup, escape
from msgspec import Struct

from ..documents.inert import slug
from .markdown import on_web, parser

Targets = dict[str, str]  # each place in the set, written as an id -> the id that holds it on this page


class Stretch(Struct):
    tokens: list[Token]
    before: str = ""  # the title of the section whose heading ends it


class Heading(Struct):
    id: str
    title: str
    level: int


class Tab:
    """Ids are `docket` for the tab and `docket/gaps` for a heading, as in `docket.md#gaps`."""

    def __init__(self, name: str, targets: Targets) -> None:
        self.id, self.targets = _tab_id(name), targets
        self.headings: list[Heading] = []
        self._repeats = Counter[str]()
        targets[self.id] = self.id

    def heading(self, title: str, level: int) -> Heading:
        id = first = f"{self.id}/{slug(title)}"
        while id in self.targets:
            self._repeats[first] += 1
            id = f"{first}-{self._repeats[first]}"
        self.targets[id] = id
        self.headings.append(Heading(id, title, level))
        return self.headings[-1]

    def parse(self, markdown: str) -> list[Stretch]:
        """Cut after each heading, where a picture may go."""
        tokens = parser().parse(markdown)
        stretches, start = list[Stretch](), 0
        for at, token in enumerate(tokens):
            if token.type == "heading_open" and not token.level:
                title = "".join(child.content for child in tokens[at + 1].children or [])
                token.attrs["id"] = self.heading(title, int(token.tag[1])).id
                stretches.append(Stretch(tokens[start : at + 3], title))
                start = at + 3
        return [*stretches, Stretch(tokens[start:])]

    def html(self, tokens: list[Token]) -> Markup:
        """Call it once every tab is parsed, so that links between them can be resolved."""
        safe = [_safe(token, self.id, self.targets) for token in tokens]
        rendered = parser().renderer.render(safe, parser().options, {})
        return Markup(rendered.replace('</ol><ol class="notes aside">', ""))


def _tab_id(name: str) -> str:
    return PurePosixPath(name).stem.lower()


def _safe(token: Token, tab: str, targets: Targets) -> Token:
    match token.type:
        case "inline":
            return token.copy(children=list(_inline(token.children or [], tab, targets)))
        case "table_open":
            return _raw('<div class="wide" tabindex="0"><table>')
        case "table_close":
            return _raw("</table></div>")
        case "th_open" | "td_open" if token.attrs:  # the policy allows no style attribute
            return token.copy(attrs={"class": str(token.attrs["style"]).removeprefix("text-align:")})
        case "footnote_reference_open":
            label = escape(token.meta["label"])
            return _raw(f'<ol class="notes aside"><li id="{tab}/note:{label}" data-number="{label}">')
        case "footnote_reference_close":
            return _raw("</li></ol>")
        case _:
            return token


def _inline(tokens: list[Token], tab: str, targets: Targets) -> Iterable[Token]:
    closers: list[str] = []
    for token in tokens:
        if token.type in ("link_open", "image"):
            href = (
                None
                if any(closers)
                else _href(str(token.attrs.get("href", token.attrs.get("src"))), tab, targets)
            )
            yield _raw(f'<a href="{escape(href)}">' if href else "")
            closers.append("</a>" if href else "")
        if token.type == "image":
            yield _raw(escape(f"[image: {token.content}]" if token.content else "[image]"))
        if token.type in ("link_close", "image"):
            yield _raw(closers.pop())
        elif token.type == "footnote_ref":
            label = escape(token.meta["label"])
            yield _raw(f'<a class="ref" href="#{tab}/note:{label}">{label}</a>')
        elif token.type != "link_open":
            yield token


def _href(url: str, tab: str, targets: Targets) -> str | None:
    """A link that leads neither to the web nor to a place on this page is no link."""
    if on_web(url):
        return url
    name, _, fragment = unquote(url).partition("#")
    document = _tab_id(name) if name else tab
    target = targets.get(f"{document}/{fragment}") or (name.endswith(".md") and targets.get(document))
    return f"#{target}" if target else None


def _raw(markup: str) -> Token:
    return Token("html_inline", "", 0, content=str(markup))
