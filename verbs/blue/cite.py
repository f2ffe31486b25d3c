from msgspec.structs import replace
from pydantic import Field

from ...engine.events.base import Entry
from ...engine.events.evidence import Cited
from ...engine.record.record import Decision, Reply
from ...engine.rules import evidence
from ...engine.sources.passage import Passage
from ...engine.state.run import State
from ...projections.passages import fenced
from ..desk import Desk
from ..fields import Answers, ClaimWords, Quotes, SourceName
from ..replies import source_notes, with_objections
from ..verb import Narrowed


class Cite(Narrowed):
    """Back a sentence with a source's exact words."""

    seats = ("blue",)

    source: SourceName
    claim: ClaimWords
    quote: Quotes = Field(description="The passage, or several from this source.")
    answers: Answers = []

    def plan(self, desk: Desk) -> Decision:
        self.at(self.claim).place(desk.state())  # refused before anything is fetched
        source = desk.library.source(self.source)
        quoted = desk.library.quote(source, self.quote)
        desk.library.check_retraction(source)
        return lambda state: evidence.cite(state, self.at(self.claim), quoted, self.answers)

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        cited = next(entry.event for entry in entries if isinstance(entry.event, Cited))
        data = with_objections(state, entries)
        data["notes"] += source_notes(state.sources[cited.source])
        found = {
            "source": cited.source,
            "claim": cited.claim,
            "context": fenced([_ends(passage) for passage in cited.passages], cited.source, 60),
        }
        return {"id": cited.id, "data": found | data}

    @classmethod
    def says(cls, reply: Reply) -> str:
        return f"{super().says(reply)}\n{reply['data']['context']}"


def _ends(passage: Passage) -> Passage:
    """Blue has just typed the quote. What it needs to see is where the passage starts and stops."""
    text = passage.text
    return replace(passage, text=f"{text[:40]} […] {text[-40:]}") if len(text) > 100 else passage
