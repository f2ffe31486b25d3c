"""Markdown, as rendered."""

import re

from markdown_it import MarkdownIt

from ..document import Document
from ..passage import About
from .render import from_markup


def read(text: str) -> Document:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return from_markup(parser.render(re.sub(r"\A---\n.*?\n---\n", "", text, flags=re.S)), About("markdown"))
