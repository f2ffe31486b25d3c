"""Where sentences end in a run of inline Markdown. Every end is a place where an anchor changes nothing."""

import re
from collections.abc import Callable, Iterator
from typing import Any, cast

import sentencex  # pyright: ignore[reportMissingTypeStubs]

from .inline import ATOM, mask, pattern

Render = Callable[[str], str]

_CLOSERS = r"""[)\]"'”’»」』）》*_~\x00]*+"""
# Hand-typed markers, such as [3] or a link in parentheses, stay with the sentence they follow.
_MARKER = r"\[\^?\d[\d,–\- ]*\]|\[\[\d+\]\]|\[\^\w+\]|【\d+】|\(\[[^\[\]]*\]\x00+\)"
_MARKERS = rf"(?:\s?(?:{_MARKER})\x00*+[*_]*+)*"
_STOP = rf"(?<![.!?…])(?P<stop>[.!?…।؟]++){_CLOSERS}{_MARKERS}(?=\s|$)|(?:[。！？]|(?<=[^\x00-\u2fff])[!?])++"
_ENCLOSED = r"""\([^()]*\)|（[^（）]*）|“[^“”]*”|「[^「」]*」|《[^《》]*》|(?<![A-Za-z0-9])"[^"\s][^"]*\""""
# These lead into what follows, whatever its case.
_LEADING = r"(?:\b(?:Dr|Mrs?|Ms|Prof|vs|cf|[Aa]pprox|ca|incl|viz|[Ee]\.g|[Ii]\.e)|^\W*\d{1,2})$"
_SHORTENED = r"(?:\b(?:al|etc|Inc|Ltd|Corp|Co|resp|est|avg|min|max|sec|ed|pp|[A-Za-z])|\.\.)$"
_PROBE = "<!--cite:c-0-->"


def ends(text: str, render: Render) -> list[int]:
    """The end of each sentence of a paragraph that holds no anchors."""
    stops = list(_stops(text))
    last = last_end(text, render)
    stops = [stop for stop in stops if stop < last and _has_words(text[stop : min(last, stop + 200)])]
    # If an anchor after the closing marks would change the emphasis, it goes just inside them.
    inside = [len(text[max(0, stop - 20) : stop].rstrip("*_~")) + max(0, stop - 20) for stop in stops]
    for tried in (stops, inside):
        if not tried or _harmless(text, [*tried, last], render):
            return [*tried, last] if last else []
    return [last]


def last_end(text: str, render: Render) -> int:
    """The last place in a paragraph or a cell that can take an anchor, or 0."""
    end = len(text.rstrip())
    for atom in pattern(ATOM).finditer(text) if "<!--" in text else ():
        if atom["unclosed"]:  # an anchor would close it
            end = len(text[: atom.start()].rstrip())
    if pattern(r"\[(?:[^\[\]\\]|\\.)*\]:\s*$").match(text):  # an anchor would make it a link definition
        end -= 1
    for _ in range(8):
        if not end or _harmless(text, [end], render):
            return end
        step = pattern(r"(?:\*+|_+|~+|\\|<![^<>]*|\w+|\S)$").search(text, max(0, end - 500), end)
        end = len(text[: step.start() if step else 0].rstrip())
    return 0


def _harmless(text: str, places: list[int], render: Render) -> bool:
    beside_mark = any(text[at - 1] in "*_~\\" or text[at : at + 1] in ("*", "_", "~") for at in places)
    inner = len(places) > 1 or places[0] < len(text.rstrip())
    if not (beside_mark or "<!" in text or (inner and ("<" in text or "](" in text))):
        return True
    anchored = _PROBE.join(text[a:b] for a, b in zip([0, *places], [*places, len(text)], strict=True))
    return render(anchored).replace(_PROBE, "") == render(text)


def _has_words(text: str) -> bool:
    return any(character.isalnum() for character in text)


def _stops(text: str) -> Iterator[int]:
    if not pattern(r"[.!?…।؟。！？].").search(text.replace("\n", " ")):
        return
    masked = mask(text).replace("\n", " ")
    enclosed = _enclosed(masked)
    start = 0
    for stop in pattern(_STOP).finditer(masked):
        end = stop.end() if stop["stop"] else _unspaced_end(masked, start, stop.end())
        if enclosed[end] or not _has_words(masked[start : stop.start()]):
            continue
        if not stop["stop"] or _ends_sentence(masked, start, stop):
            yield end
            start = end


def _unspaced_end(masked: str, start: int, end: int) -> int:
    """With no space to go by, a mark after the stop closes only what this sentence left open."""
    while masked[end : end + 1] and masked[end] in '”’」』）》)"*_~':
        run = pattern(r"\*+|_+|~+|.").match(masked, end)
        assert run
        spaced = not masked[run.end() : run.end() + 1].strip()
        if masked[end] in '"*_~' and not spaced and masked.count(run[0], start, end) % 2 == 0:
            break
        end = run.end()
    markers = pattern(_MARKERS).match(masked, end)
    return markers.end() if markers else end


def _ends_sentence(masked: str, start: int, stop: re.Match[str]) -> bool:
    before = masked[max(start, stop.start() - 40) : stop.start()].strip("*_")
    after = masked[stop.end() : stop.end() + 60].lstrip(" \t*_~\0")
    if not after:
        return True
    bare = stop[0].rstrip("*_~\0") == "."
    if stop["stop"] == "." and pattern(_LEADING).search(before):
        return False
    if after[0].islower():
        return stop["stop"] == "." and stop[0][-1] not in ")\"'”’" and not pattern(_SHORTENED).search(before)
    if before.endswith(" al") and (after[0] in "([" or after[0].isdigit()):
        return False
    # Before a capital, a unit or a word such as "may" ends the sentence, though it can be an abbreviation.
    ordinary = after[0].isupper() and pattern(r"(?:\d ?[A-Za-zµ]{1,3}| (?!al$)[a-z]{2,})$").search(before)
    if ordinary or not bare or not before[-1:].isalpha():
        return True
    # The library knows abbreviations and initials. It sees only the words around the stop, free of markup.
    left = pattern(r"[^\w. ]").sub("", before).lstrip(". ") + "."
    pieces: list[str] = cast(Any, sentencex).segment("en", f"{left} {after}")
    return any(len("".join(pieces[:n]).rstrip()) == len(left) for n in range(1, len(pieces)))


def _enclosed(masked: str) -> bytearray:
    """For each offset, whether it is inside brackets or quotation marks."""
    inside = bytearray(len(masked) + 1)
    spans = [pair.span() for pair in pattern(_ENCLOSED).finditer(masked)]
    opened: list[int] = []
    for bracket in pattern(r"\[|\](?:\[(?=\D))?").finditer(masked):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif bracket[0] == "]" and opened:
            spans.append((opened.pop(), bracket.end()))
    covered = 0
    for start, end in sorted(spans):
        start = max(start + 1, covered)
        inside[start:end] = b"\1" * (end - start)
        covered = max(covered, end)
    return inside
