"""The pieces that report.md is built from."""

import re
from itertools import pairwise

from msgspec import Struct

from ...engine.report.model import Block, Report
from ...engine.report.sections import find_section, sections
from ...engine.state.run import State
from .inert import inert, slug

_FX = re.compile(r"<!--fx:f-\d+-->")
# Blue's sections that have a fixed place. Any other follows Key findings.
_ORDER = ("Summary", "Catechism", "Foundations", "Analysis", "Key findings")
_LAST = "Open questions"


class Research(Struct, frozen=True):
    """Blue's text as inert Markdown, in reading order. Citation and proof anchors are still in it."""

    title: str = ""  # its heading, if it opens with one
    preamble: str = ""  # what comes before the first section
    summary: str = ""
    body: list[str] = []  # the other sections
    open_questions: str = ""


def research(state: State) -> Research:
    if state.report is None:
        return Research()
    report = state.report
    slugs = {slug(section.title) for section in sections(report)}

    def piece(blocks: list[Block]) -> str:
        return inert(_FX.sub("", "".join(block.text for block in blocks)), slugs).strip("\n")

    first = next((at for at, block in enumerate(report.blocks) if block.text.strip()), 0)
    titled = first + 1 if report.blocks[first].level == 1 else 0
    named = {name: found.start for name in (*_ORDER, _LAST) if (found := find_section(report, name))}
    starts = _starts(report, titled)
    parts = {start: piece(report.blocks[start:end]) for start, end in pairwise([*starts, len(report.blocks)])}
    if state.terms.layout == "free":  # blue chose the order, and only the two ends are fixed
        named = {name: start for name, start in named.items() if name in ("Summary", _LAST)}
    placed = {name: parts.pop(start) for name, start in named.items() if start in parts}
    return Research(
        title=piece(report.blocks[:titled]),
        preamble=piece(report.blocks[titled : starts[0] if starts else None]),
        summary=placed.pop("Summary", ""),
        open_questions=placed.pop(_LAST, ""),
        body=[*placed.values(), *parts.values()],
    )


def _starts(report: Report, after: int) -> list[int]:
    """Where each outermost section below the title begins."""
    starts, end = list[int](), after
    for section in sections(report):
        if section.start >= end:
            starts.append(section.start)
            end = section.end
    return starts
