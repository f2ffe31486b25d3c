"""A report in HTML, as Markdown with its footnotes."""

import re
from urllib.parse import parse_qs, unquote, urlsplit

from turbohtml import Document, Element, Markdown

_HOLDERS = "li, p, aside, div"
_FURNITURE = "head, script, style, template, noscript, nav, svg, button, [hidden]"


def from_page(tree: Document) -> str:
    for element in tree.select(_FURNITURE):
        element.extract()
    notes = _notes(tree)
    options = Markdown(
        images=Markdown.Images(mode="alt"),
        tables=Markdown.Tables(cell_blocks="text"),
        converters={"sup": _raised, "sub": lambda _, text: f"<sub>{text}</sub>"},
    )
    text = tree.to_markdown(options)
    for label, note in notes.items():
        text += f"\n\n[^{label}]: {' '.join(note.to_markdown(options).split()).removeprefix('- ')}"
    return re.sub("\ufdd0(\\d+)\ufdd1", r"[^\1]", text) + "\n"


def _raised(_: Element, text: str) -> str:
    return text if "\ufdd0" in text or not text.strip() else f"<sup>{text}</sup>"


def _notes(tree: Document) -> dict[int, Element]:
    """Takes out what short links within the page point at, and leaves a stand-in for each such link."""
    targets = {
        element.attr("id") or element.attr("name"): element for element in tree.select("[id], a[name]")
    }
    labels: dict[str, int] = {}
    notes: dict[int, Element] = {}
    for link in tree.select("a[href]"):
        href = link.attr("href") or ""
        link.attrs["href"] = _undisguised(href)
        if not href.startswith("#"):
            continue
        name = unquote(href[1:])
        target = targets.get(name)
        if any(note in link.ancestors for note in notes.values()):
            link.extract()  # it leads back from a note
        elif note := target and _note(link, target):
            notes[label := labels.setdefault(name, len(labels) + 1)] = note
            link.set_text(f"\ufdd0{label}\ufdd1")
            link.unwrap()
    for note in notes.values():
        note.extract()
    for heading in reversed(tree.select("h1, h2, h3, h4") if notes else []):
        _drop_if_bare(heading)
    return notes


def _note(link: Element, target: Element) -> Element | None:
    """The paragraph or item that a link leads to, if the link is a footnote's mark and not "see section 2"."""
    note = target.closest(_HOLDERS)
    marked = re.fullmatch(r"\W*\d{1,3}\W*", link.text) and (
        "[" in link.text or link.closest("sup") or link.select("sup")
    )
    return (
        note
        if marked and note and note != link.closest(_HOLDERS) and not note.select("h1, h2, h3, table")
        else None
    )


def _drop_if_bare(heading: Element) -> None:
    """The title of a list of notes goes with them."""
    if not any((node.text or "").strip() for node in heading.following):
        heading.extract()


def _undisguised(href: str) -> str:
    """Google Docs sends every link of an exported page through a redirect of its own."""
    if href.startswith("https://www.google.com/url?"):
        return parse_qs(urlsplit(href).query).get("q", [href])[0]
    return href
