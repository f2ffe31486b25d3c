"""Web pages: all their text, where the main content is, and what they say of themselves."""

import re
from contextlib import suppress

from turbohtml import Document as Tree
from turbohtml import parse

from ..document import Document
from ..passage import About
from .render import render


def read(data: bytes, content_type: str) -> Document:
    tree = _parse(data, content_type)
    article = tree.article()
    return render(tree, About("html", title=article.title or ""), article.element)


def _parse(data: bytes, content_type: str) -> Tree:
    if charset := re.search(r"(?i)charset\s*=\s*[\"']?([\w:.-]+)", content_type):
        with suppress(LookupError):  # the HTML rules ignore a label that they do not know
            return parse(data, encoding=charset[1], positions=False)
    return parse(data, detect_encoding=True, positions=False)
