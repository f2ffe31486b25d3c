"""What a source says of itself: title, authors, date and its own DOI."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..passage import About
from .writer import tidy

if TYPE_CHECKING:
    from .layout import Line

_DOI = r"\b10\.\d{4,9}/[^\s\"<>?#]+"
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
    found = (doi.rstrip(".,;:]") for doi in re.findall(_DOI, text))
    closed = (doi.rstrip(").") if doi.count(")") > doi.count("(") else doi for doi in found)
    return list(dict.fromkeys(map(_field, closed)))


def _field(text: str) -> str:
    return " ".join(tidy(text[: _MAX_FIELD * 4]).split())[:_MAX_FIELD]


def printed_about(about: About, info: dict[str, str], pages: "list[list[Line]]") -> About:
    """From a PDF's own properties where they are real, else from what it prints."""
    title = info.get("Title", "").strip()
    if (
        re.search(r"(?i)^(untitled|microsoft \w+ -|\S*$)|\.(docx?|pdf|tex|dvi|indd|qxd)$|\d\.\.\d", title)
        and title.isascii()
    ):
        title = _largest(pages[0])
    author = info.get("Author", "")
    # "Doe, Jane" is one author, and "Jane Doe, Li Wei" is two.
    commas = "|," if ";" not in author and all(" " in name.strip() for name in author.split(",")) else ""
    date = re.sub(
        r"^(?:D:)?(\d{4})(\d\d)(\d\d).*|.*", r"\1-\2-\3", info.get("CreationDate", ""), count=1
    ).strip("-")
    doi = (
        dois(f"{info.get('Subject', '')} {info.get('Keywords', '')}")
        or _own_dois(pages[0])
        or _cite_as(pages)
    )
    return describe(
        about, title, re.split(rf";|,? and {commas}", author), date, doi[0] if len(doi) == 1 else ""
    )


def _largest(lines: "list[Line]") -> str:
    worded = [line for line in lines if line.length > 3 and not line.text.startswith("arXiv:")]
    size = max((line.size for line in worded), default=0)
    title = [line.text for line in worded if line.size == size]
    return " ".join(title).replace("\ufffe ", "") if len(title) <= 4 and size else ""


def _own_dois(lines: "list[Line]") -> list[str]:
    """DOIs that a first page prints as its label, not in a sentence or a list of references."""
    label = r"(?:doi:? ?|digital object identifier:? |(?:doi:? ?)?https?://(?:dx\.)?doi\.org/)"
    return dois(" ".join(re.findall(rf"(?im)(?:^|\| ?|^citation:.*){label}{_DOI}", _front(lines))))


def _cite_as(pages: "list[list[Line]]") -> list[str]:
    """The DOI in a publisher's note on how to cite the work, on its opening pages or at its very end."""
    note = r"(?:(?:how )?to |please )?cite this (?:article|paper|work)"
    opening = _front([line for lines in pages[:2] for line in lines])
    closing = "\n".join(line.text for line in pages[-1])
    found = re.search(rf"(?im)^(?:{note}|ACM reference format)(?:.*\n){{0,4}}?.*?({_DOI})", opening)
    found = found or re.search(rf"(?im)^doi: ?({_DOI})\n{note}", closing)
    return dois(found[1]) if found else []


def _front(lines: "list[Line]") -> str:
    text = "\n".join(line.text for line in lines)
    return re.split(r"(?im)^(references|bibliography|works cited)\W*$", text)[0]
