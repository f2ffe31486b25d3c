"""The report's tab: report.md, with blue's own sections drawn sentence by sentence."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup
from msgspec import structs

from ...engine.report.model import ANCHOR, Block, Report, Sentence
from ...engine.report.words import plain
from ...engine.state.run import State
from ..documents.notes import Notes, proof_number
from ..documents.research import Research, research
from ..markup import visible
from ..render import environment
from ..scene import Scene
from ..show import Data
from .epochs import epochs
from .prose import Prose
from .tabs import Stretch, Tab

_VERDICT = "\n## Read this first\n"


class ReportTab:
    def __init__(
        self, scene: Scene, tab: Tab, markdown: str, facts: Data, hide: Callable[[str], str]
    ) -> None:
        self._scene, self._prose = scene, Prose(tab, hide)
        self._weakest_first = list(reversed(facts["status"]["cited"]))
        self._findings = {finding["id"]: finding for finding in facts["findings"]}
        self._macros: Any = environment().get_template("html/sentence.html.j2").module
        self._ids, self._earlier = dict[int, str](), set[str]()

        state, blocks, notes = scene.state, scene.state.ingested().blocks, Notes(scene.state)
        _title, *pieces = (hide(notes.marked(piece)) for piece in _pieces(research(state)))
        self.title, *places = _places(state)
        self.numbers = notes.numbers
        self.name = hide(visible(blocks[self.title[-1]].title if self.title else state.question))
        self.answer = _answer(blocks, summary=places[1])

        verdict, *between = _drawn(markdown, [p for p, place in zip(pieces, places, strict=True) if place])
        self.verdict = tab.parse(verdict)
        self.parts: list[tuple[list[Stretch], list[int]]] = []  # what was drawn, then blue's blocks
        for drawn, place in zip(between, [*filter(None, places), []], strict=True):
            self.parts.append((tab.parse(drawn), place))
            for at in (at for at in place if blocks[at].level):
                self._ids[at] = tab.heading(hide(visible(blocks[at].title)), blocks[at].level).id

    def blocks(self) -> list[Markup]:
        blocks = self._prose.blocks(self._scene.state.ingested(), self._present)
        for at, id in self._ids.items():
            blocks[at] = blocks[at].replace(Markup(">"), Markup(' id="{}">').format(id), 1)
        return blocks

    def epochs(self) -> list[Data]:
        return epochs(self._scene, self._past)

    def _present(self, sentence: Sentence, words: str, last: bool) -> str:
        state, anchors = self._scene.state, sentence.anchors if last else []
        findings = [self._findings[anchor] for anchor in anchors if anchor in self._findings]
        challenges = [id for finding in findings for id in finding["gaps"] or [finding["id"]]]
        return self._macros.sentence(
            Markup(words),
            self._standing(state, sentence),
            proof_number=proof_number,
            backings=[backing for anchor in anchors if (backing := state.backing(anchor))],
            numbers=self.numbers,
            sources=state.sources,
            challenges=challenges,
            open=any(state.gaps[id].open for id in challenges if id in state.gaps),
        )

    def _past(self, state: State) -> str:
        earlier, self._earlier = self._earlier, set[str]()

        def wrap(sentence: Sentence, words: str, last: bool) -> str:
            self._earlier.add(text := ANCHOR.sub("", sentence.text))
            new = bool(earlier) and text not in earlier
            return self._macros.earlier(Markup(words), self._standing(state, sentence), new)

        blocks = self._prose.blocks(state.ingested(), wrap)
        return "".join(blocks[at] for place in _places(state) for at in place)

    def _standing(self, state: State, sentence: Sentence) -> str:
        """A table's head makes no claim, so it has none unless it is cited."""
        states = {backing.state for anchor in sentence.anchors if (backing := state.backing(anchor))}
        return min(
            states, key=self._weakest_first.index, default="" if sentence.opens == "head" else "uncited"
        )


def _drawn(markdown: str, pieces: list[str]) -> list[str]:
    """What report.md draws from the record: the verdict, what precedes each of blue's pieces, and the rest."""
    between, rest = list[str](), markdown.partition(_VERDICT)[2]
    for piece in pieces:
        before, _, rest = rest.partition(f"\n{piece}\n") if piece else ("", "", rest)
        between.append(before)
    first, *others = [*between, rest]
    verdict, mark, sections = first.removesuffix("\n---\n").partition("\n## ")
    return [verdict, mark + sections, *others]


def _answer(blocks: list[Block], summary: list[int]) -> int | None:
    """The paragraph that opens the Summary with the answer. It goes under the title, unless it is all there is."""
    opens = len(summary) > 2 and blocks[summary[1]].kind == "paragraph"
    return summary[1] if opens and plain(blocks[summary[1]].text).casefold().startswith("answer:") else None


def _pieces(found: Research) -> list[str]:
    return [found.title, found.preamble, found.summary, *found.body, found.open_questions]


def _places(state: State) -> list[list[int]]:
    """The blocks of each piece: what `research` makes of a report whose blocks hold only their own numbers."""
    numbered = [
        Block(block.kind, [], f"{at} " if block.text.strip() else "", block.level, block.title)
        for at, block in enumerate(state.ingested().blocks)
    ]
    found = research(structs.replace(state, report=Report(numbered)))
    return [[int(at) for at in piece.split()] for piece in _pieces(found)]
