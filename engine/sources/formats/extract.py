"""The one way in: bytes to a Document. The content decides the format."""

import re

from ...refusal import Refusal
from ...text import decode
from ..document import MAX_SOURCE, Document
from ..passage import About
from .writer import tidy, too_large


def extract(data: bytes, name: str = "", content_type: str = "") -> Document:
    if len(data) > MAX_SOURCE:
        raise too_large(f"has {len(data):,} bytes; the limit is {MAX_SOURCE:,}")
    if re.match(rb"(?i)(\xef\xbb\xbf)?\s*<", data) and not name.endswith(".md"):
        from . import html

        document = html.read(data, content_type)
    elif name.endswith(".md"):
        from . import markdown

        document = markdown.read(decode(data))
    elif name.endswith(".rst"):
        from . import rst

        document = rst.read(decode(data))
    else:
        document = Document(tidy(decode(data)), About("text"))
    if not document.text.strip():
        raise Refusal("source-empty", "The source has no text.", "Use another copy of it.")
    return document
