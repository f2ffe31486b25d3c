"""What a source says of itself: title, authors, date and its own DOI."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ..passage import About
from .writer import tidy

DOI = r"\b10\.\d{4,9}/[^\s\"<>?#]+"
_MAX_FIELD = 300
_MAX_AUTHORS = 100


def describe(
    about: About, title: str = "", authors: Iterable[str] = (), date: str = "", doi: str = ""
) -> About:
    """Tidy and bounded, since a source writes these itself."""
    day = re.match(r"(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?(?!\d)", date.strip())
    return replace(
        about,
        title=_field(title),
        authors=tuple(dict.fromkeys(filter(None, (_field(name).removeprefix("By ") for name in authors))))[
            :_MAX_AUTHORS
        ],
        date="-".join(part.zfill(2) for part in day.groups() if part) if day else _field(date)[:40],
        doi=next(iter(dois(doi)), ""),
    )


def dois(text: str) -> list[str]:
    found = (doi.rstrip(".,;:]") for doi in re.findall(DOI, text))
    closed = (doi.rstrip(").") if doi.count(")") > doi.count("(") else doi for doi in found)
    return list(dict.fromkeys(map(_field, closed)))


def _field(text: str) -> str:
    return " ".join(tidy(text[: _MAX_FIELD * 4]).split())[:_MAX_FIELD]
