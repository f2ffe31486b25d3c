"""Plain text, as it is."""

from ..document import MAX_TEXT, Document
from ..passage import About
from .metadata import describe
from .refusals import too_large
from .writer import links_in, tidy


def read(text: str) -> Document:
    if len(text) > MAX_TEXT:
        raise too_large(f"has more than {MAX_TEXT:,} characters of text")
    text = tidy(text).rstrip()
    first, _, rest = text.lstrip()[:200].partition("\n")
    is_heading = rest and len(first) <= 120 and not first.endswith((".", ",", "。"))
    return Document(text, describe(About("text"), first if is_heading else ""), links_in(text))
