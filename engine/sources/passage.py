"""What the record keeps about a source and a quote from it."""

from msgspec import Struct


class About(Struct, frozen=True, omit_defaults=True):
    """What a source says of itself, and how far it could be read."""

    format: str
    title: str = ""
    authors: tuple[str, ...] = ()
    date: str = ""
    doi: str = ""
    pages: int = 0
    unread_pages: tuple[int, ...] = ()
    marks: tuple[str, ...] = ()  # "abstract-only", "bot-wall", "ocr"


class Passage(Struct, frozen=True, omit_defaults=True):
    """Where a quote is in its source's text, in the source's own words."""

    quote: str  # as the seat gave it
    start: int
    end: int
    text: str  # the source from start to end, with anything that the quote elided
    before: str = ""
    after: str = ""
    page: int | None = None
    heads: str = ""  # a table row's caption and column heads
    omitted: tuple[str, ...] = ()  # what each "…" left out
