"""Web pages: all their text, where the main content is, and what they say of themselves."""

import re
from collections import defaultdict
from contextlib import suppress
from urllib.parse import unquote

from msgspec.structs import replace
from turbohtml import Article, parse
from turbohtml import Document as Tree

from ..document import Document
from ..passage import About
from .marks import is_abstract_only, is_bot_wall
from .metadata import describe, dois
from .render import render

_Meta = dict[str, list[str]]


def read(data: bytes, content_type: str) -> Document:
    tree = _parse(data, content_type)
    article, meta = tree.article(), _meta(tree)
    about = _about(article, meta)
    document = render(tree, about, article.element)
    title = tree.select_one("title")
    has_abstract = bool(meta["citation_abstract"] or tree.select_one(".abstract, #abstract"))
    if is_bot_wall(title.text.strip() if title else "", document.text):
        about = replace(about, marks=("bot-wall",))
    elif is_abstract_only(document.text, has_abstract, bool(about.doi or meta["citation_title"])):
        about = replace(about, marks=("abstract-only",))
    return replace(document, about=about)


def _parse(data: bytes, content_type: str) -> Tree:
    if charset := re.search(r"(?i)charset\s*=\s*[\"']?([\w:.-]+)", content_type):
        with suppress(LookupError):  # the HTML rules ignore a label that they do not know
            return parse(data, encoding=charset[1], positions=False)
    return parse(data, detect_encoding=True, positions=False)


def _meta(tree: Tree) -> _Meta:
    meta: _Meta = defaultdict(list)
    for tag in tree.select("meta[content]"):
        name = (tag.attr("name") or tag.attr("property") or "").lower().removeprefix("bepress_")
        if content := (tag.attr("content") or "").strip():
            meta[name.replace("dcterms.", "dc.")].append(content)
    return meta


def _about(article: Article, meta: _Meta) -> About:
    """Scholarly tags come first. A DOI counts only where the page declares it to be its own."""

    def first(*names: str) -> list[str]:
        return next(filter(None, (meta[name] for name in names)), list[str]())

    title = first("citation_title", "dc.title") or [article.title or ""]
    authors = first("citation_author", "dc.creator") or "".join(first("citation_authors")).split(";")
    byline = "" if (article.byline or "").startswith("http") else article.byline or ""
    date = first("citation_publication_date", "citation_date", "citation_online_date", "dc.date", "dc.issued")
    own = [*first("citation_doi", "prism.doi"), *meta["dc.identifier"], *meta["dc.identifier.doi"]]
    own += re.findall(r"doi(?:\.org)?/.*", unquote(article.canonical or ""))
    return describe(
        About("html"),
        title[0],
        authors if any(authors) else [byline],
        date[0] if date else article.date or "",
        next(iter(dois(" ".join(own))), ""),
    )
