"""Markdown, as rendered, with the front matter, footnotes and call-outs of documentation sites."""

import re
from textwrap import dedent

from markdown_it import MarkdownIt

from ..document import Document
from ..passage import About
from .metadata import describe
from .render import from_markup

_FRONT_MATTER = r"(?s)\A---[ \t]*\n(?=[\w-]+:)(.*?)\n(?:---|\.\.\.)[ \t]*\n"
_CODE_OR_FOOTNOTE = r"(?ms)^```.*?^```|`[^`\n]*`|\[\^([\w-]{1,40})\]"
_CALL_OUT = r'(?m)^(?:!!!|\?\?\?\+?|===) ++([\w-]*+) *+(?:"(.*)")? *+\n((?:(?: {4}.*)?\n)+)'


def read(text: str) -> Document:
    about = About("markdown")
    if front := re.match(_FRONT_MATTER, text):
        about, text = _about(about, front[1]), text[front.end() :]
    text = re.sub(_CALL_OUT, lambda box: f"\n{box[2] or box[1].title()}\n\n{dedent(box[3])}\n", text + "\n")
    text = re.sub(
        _CODE_OR_FOOTNOTE, lambda found: f"<sup>\\[{found[1]}]</sup>" if found[1] else found[0], text
    )
    return from_markup(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text), about)


def _about(about: About, front: str) -> About:
    fields = {key.lower(): value for key, value in re.findall(r"(?m)^(\w+):[ \t]*(.*(?:\n *- .*)*)", front)}
    title, date, doi = (fields.get(key, "").strip("\"' ") for key in ("title", "date", "doi"))
    authors = fields.get("author") or fields.get("authors", "")
    names = (
        authors.strip("[] ").split(",") if authors.startswith("[") else re.split(r"\n *- (?:name:)?", authors)
    )
    return describe(about, title, (name.strip("\"' ") for name in names), date, doi)
