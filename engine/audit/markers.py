"""The citations in a report's prose, and what to cut so that only the prose is left."""

import re
from collections.abc import Callable, Collection, Iterator

from msgspec import Struct

from ..report.inline import TARGET
from .addresses import DOI, LINK, PATH, TRAILING, URL, bare, linked, unescaped

_NUMBERS = r"[1-9]\d{0,2}(?:\s*[-–—~,;，、]\s*\^?[1-9]\d{0,2}){0,60}"
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_FORMS = (
    rf"(?P<image>!\[[^\[\]]*\](?:{TARGET}|\[[^\[\]]*\]))",
    LINK,
    r"""<a\s[^<>]*?href=["'](?P<href>[^"'<>]*)["'][^<>]*>""",
    rf"\\?\[(?:(?i:cite|source|ref)s?:? ?)?(?P<numbers>{_NUMBERS})(?:†[^\[\]\n]*|, pp?\. ?[\d–-]+)?\\?\]",
    rf"[【［](?P<wide>{_NUMBERS})(?::\d+)?(?:†[^】\n]*)?[】］]",
    # What a chat leaves in copied text. Its references stay behind in the chat.
    r"(?P<token>\ue200\w*cite\ue202[^\ue201\n]*\ue201|:contentReference\[oaicite:\d+\]\{index=\d+\})",
    r"\[(?P<note>\^[^\]\s]+)\]",
    r"(?<!\\)\[(?P<words>[^\[\]\n]+)\](?:\[(?P<key>[^\[\]\n^]*)\](?!\())?",
    rf"<sup>(?P<sup>{_NUMBERS})</sup>|(?P<raised>[{RAISED}]+(?:[,˒⁻][{RAISED}]+)*)",
    rf"<(?P<auto>(?i:https?)://[^\s<>]+)>|(?P<tag></?[A-Za-z][^<>]*>)|(?P<address>{URL}|{DOI})|(?P<path>{PATH})",
)
# A superscript that lost its raising when the report was exported: "Rates fell.3 Prices rose."
_FLATTENED = (
    r"(?:(?<=[a-z]{3}[.,])|(?<=[%)”\"][.,])|(?<=\.[”\"])|(?<=\b[12]\d{3}\.)|(?<=。))[1-9]\d{0,2}(?!\S)"
)
_TAG = r"(?i:sources?|see(?: also)?|refs?\.?|references?|via|来源|资料来源|数据来源|参见|见)\s*[:：]?"
_NOT_PROSE = rf"(?i)\W*(?:(?:{_TAG}|link|cite|citation|链接)\W*\d*|[\w-]+(?:[./][\w-]+)+|https?://\S+)\W*"
_PILL = r"oai_citation:.*|.*[A-Za-z]\+\d\d?"  # a chat's "Reuters+2"
_BETWEEN = r"[ \t]*[,;，、]?[ \t]*|</sup>,? ?<sup>"


class Marker(Struct):
    start: int
    end: int
    labels: list[str] = []  # of the references that it names
    address: str = ""  # or where it leads by itself
    prose: str | None = None  # what stays in its place, when it is part of the sentence


class Run(Struct):
    """Markers side by side, with the spaces and brackets that go when they do."""

    start: int
    end: int
    markers: list[Marker]
    prose: str = ""
    alone: bool = False  # nothing else is on its line


def runs(text: str, visible: str, defined: Collection[str], is_source: Callable[[str], bool]) -> list[Run]:
    """`defined` holds the labels of the report's references."""
    found: list[Run] = []
    markers = list(_markers(text, visible, defined, is_source))
    if not any(marker.labels for marker in markers):
        markers = sorted([*markers, *_flattened(visible, defined, markers)], key=lambda marker: marker.start)
    for marker in markers:
        between = visible[found[-1].end : marker.start] if found else "\n"
        if between in ("-", "–") and (inner := _range(found[-1].markers[-1], marker)):
            marker.labels, between = [*inner, *marker.labels], ""
        if re.fullmatch(_BETWEEN, between) and (marker.prose is None) == (
            found[-1].markers[-1].prose is None
        ):
            found[-1].prose += between + (marker.prose or "") if marker.prose else ""
            found[-1].end = marker.end
            found[-1].markers.append(marker)
        else:
            found.append(Run(marker.start, marker.end, [marker], marker.prose or ""))
    for floor, run in zip([0, *(run.end for run in found)], found, strict=False):
        _widen(run, visible, floor)
    return found


def _markers(
    text: str, visible: str, defined: Collection[str], is_source: Callable[[str], bool]
) -> Iterator[Marker]:
    pattern, at = re.compile("|".join(_FORMS)), 0
    while match := pattern.search(visible, at):
        (start, at), marker = match.span(), None
        written = text[start:at]
        if match["target"]:
            marker = _link(match, written)
        elif numbers := match["numbers"] or match["wide"]:
            marker = Marker(start, at, _labels(numbers))
        elif match["token"]:
            marker = Marker(start, at, re.findall(r"turn\w+|oaicite:\d+", written))
        elif match["note"]:
            marker = Marker(start, at, [match["note"]])
        elif match["words"]:
            marker = _by_label(match, text, defined)
            at = at if marker else start + 1  # the brackets may hold a marker or an address
        elif raised := match["sup"] or match["raised"]:
            labels = _labels(raised.translate(str.maketrans(RAISED + "˒⁻", "0123456789,-")))
            # After a number or a unit it is a power.
            power = re.search(r"(?:\d|(?<![A-Za-z])[A-Za-z]{1,2})\Z", visible[max(0, start - 3) : start])
            marker = Marker(start, at, labels) if defined and labels and not power else None
        elif address := match["auto"] or linked(f"(<{match['href'] or '#'}>)"):
            marker = Marker(start, at, address=address, prose=written)
        elif match["address"] or (match["path"] and is_source(bare(written))):
            written = written.rstrip(TRAILING)
            marker = Marker(start, start + len(written), address=bare(written), prose=written)
        if marker:
            yield marker


def _flattened(visible: str, defined: Collection[str], others: list[Marker]) -> Iterator[Marker]:
    for match in re.finditer(_FLATTENED, visible):
        if match[0] in defined and not any(other.start <= match.start() < other.end for other in others):
            yield Marker(*match.span(), [match[0]])


def _link(match: re.Match[str], written: str) -> Marker | None:
    address, label = linked(match["target"]), unescaped(match["label"])
    numbers = re.fullmatch(rf"(?:<sup>)?[\[【]?\^?({_NUMBERS})[\]】]?(?:</sup>)?", label)
    if not address:
        return Marker(*match.span(), _labels(numbers[1])) if numbers and "#" in match["target"] else None
    before = match.string[max(0, match.start() - 12) : match.start()]
    # "in [report.md](…)" needs its words, and "fell by 12% [report.md](…)" does not.
    leads = re.search(r"(?i)(?:\b(?:in|at|on|by|to|from|of|see|the|this|a|per|and)|^|\n|[-*>]) *\Z", before)
    follows = re.match(r" [a-z]", match.string[match.end() : match.end() + 2])
    tag = (re.fullmatch(_NOT_PROSE, label) and not (leads or follows)) or re.fullmatch(_PILL, label)
    return Marker(*match.span(), address=address, prose=None if numbers or tag or not label else written)


def _by_label(match: re.Match[str], text: str, defined: Collection[str]) -> Marker | None:
    """`[words][key]`, or `[key]` alone."""
    key = (match["key"] or match["words"]).lower()
    if key not in defined:
        return None
    # A numbered definition is cut with the reference list, so its link is undone.
    kept = text[slice(*match.span("words" if key.isdecimal() else 0))]
    return Marker(*match.span(), [key], prose=kept)


def _labels(numbers: str) -> list[str]:
    labels: list[str] = []
    for first, last in re.findall(r"([0-9]+)(?:\s*[-–—~]\s*\^?([0-9]+))?", numbers):
        low, high = int(first[:4]), int((last or first)[:4])
        labels += map(str, range(low, high + 1) if 0 <= high - low <= 100 else (low, high))
    return labels


def _range(low: Marker, high: Marker) -> list[str]:
    """The labels between the ends of `[3]–[6]`, with the first again."""
    ends = [*low.labels[-1:], *high.labels[:1]]
    return _labels("-".join(ends))[:-1] if len(ends) == 2 and "".join(ends).isdecimal() else []


def _widen(run: Run, visible: str, floor: int) -> None:
    line = visible.rfind("\n", 0, run.start) + 1
    floor = max(floor, line, run.start - 200)
    wraps = (
        ("<sup>", "</sup>"),
        (rf"(?:[(（]|\\?\[)\s*(?:{_TAG}\s*)?", r"\s*(?:[)）]|\\?\])"),
        (r"\*", r"\*"),
    )
    for opener, closer in wraps:
        before = re.search(rf"(?:{opener})\Z", visible[floor : run.start])
        after = re.compile(closer).match(visible, run.end)
        if before and after and not (run.prose and opener in ("<sup>", r"\*")):
            run.start, run.end, run.prose = floor + before.start(), after.end(), ""
    before = visible[floor : run.start]
    rest = re.compile(r"[ \t*_.。]*(?:\n|\Z)").match(visible, run.end)
    wrapped = (
        visible[run.end : run.end + 1] == "." and not before and visible[max(0, line - 2) : line].strip()
    )
    if (
        rest
        and floor == line
        and not wrapped
        and re.fullmatch(rf"[\s>*_]*(?:{_TAG}[*_\s]*)?", before)
        and before[:2] != "* "
    ):
        run.start, run.end, run.prose, run.alone = line, rest.end(), "", True
    elif rest and (tail := re.search(rf"(?:(?<=[.!?。！？])|(?<=[.!?][\"”]))\s+(?:{_TAG}\s*)?\Z", before)):
        run.start, run.prose = floor + tail.start(), ""  # it follows the last sentence, and is none itself
        run.end += visible[run.end : run.end + 1] == "."
    elif not run.prose and (floor > line or not re.fullmatch(r"[\s>*+|#-]*(?:\d+[.)] +)?", before)):
        run.start -= len(before) - len(before.rstrip(" \t\u00a0"))
    elif not run.prose:
        run.end += visible[run.end : run.end + 1] == " "
        if floor == line and line and not before.strip() and not visible[run.end : run.end + 1].isalnum():
            run.start = line - 1  # a wrapped line must not open with the full stop
