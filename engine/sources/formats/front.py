"""What a PDF says of itself, in its properties and on its front page."""

import re

from ..passage import About
from .lines import Line
from .metadata import DOI, describe, dois


def printed_about(about: About, info: dict[str, str], pages: list[list[Line]]) -> About:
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


def _largest(lines: list[Line]) -> str:
    worded = [line for line in lines if line.length > 3 and not line.text.startswith("arXiv:")]
    size = max((line.size for line in worded), default=0)
    title = [line.text for line in worded if line.size == size]
    return " ".join(title).replace("\ufffe ", "") if len(title) <= 4 and size else ""


def _own_dois(lines: list[Line]) -> list[str]:
    """DOIs that a first page prints as its label, not in a sentence or a list of references."""
    label = r"(?:doi:? ?|digital object identifier:? |(?:doi:? ?)?https?://(?:dx\.)?doi\.org/)"
    return dois(" ".join(re.findall(rf"(?im)(?:^|\| ?|^citation:.*){label}{DOI}", _front(lines))))


def _cite_as(pages: list[list[Line]]) -> list[str]:
    """The DOI in a publisher's note on how to cite the work, on its opening pages or at its very end."""
    note = r"(?:(?:how )?to |please )?cite this (?:article|paper|work)"
    opening = _front([line for lines in pages[:2] for line in lines])
    closing = "\n".join(line.text for line in pages[-1])
    found = re.search(rf"(?im)^(?:{note}|ACM reference format)(?:.*\n){{0,4}}?.*?({DOI})", opening)
    found = found or re.search(rf"(?im)^doi: ?({DOI})\n{note}", closing)
    return dois(found[1]) if found else []


def _front(lines: list[Line]) -> str:
    text = "\n".join(line.text for line in lines)
    return re.split(r"(?im)^(references|bibliography|works cited)\W*$", text)[0]
