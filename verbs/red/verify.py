from pydantic import Field

from ...engine.events.base import Entry
from ...engine.record.record import Decision, Reply
from ...engine.refusal import Refusal
from ...engine.rules import evidence
from ...engine.state.evidence import CitationReading
from ...engine.state.run import State
from ..desk import Desk
from ..fields import Choice, CitationId, Quotes, Some, Text
from ..replies import with_gaps
from ..verb import Verb


class Verify(Verb):
    """Record how citations' passages bear on their sentences. Anything but supports raises a gap."""

    seats = ("red",)

    citation: Some[CitationId]
    as_: Choice[CitationReading] = Field(alias="as")
    reason: Text
    quote: Quotes | None = Field(
        None, description="Better passages from the same source. They replace all the old ones."
    )

    def plan(self, desk: Desk) -> Decision:
        better = None
        if self.quote:
            if len(self.citation) > 1:
                raise Refusal(
                    "invalid-field", "A better quote is for one citation.", "Verify that one by itself."
                )
            source = evidence.citation(desk.state(), self.citation[0]).source
            better = desk.library.quote(desk.library.source(source), self.quote)
        return lambda state: evidence.verify(state, desk.seat, self.citation, self.as_, self.reason, better)

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        return super().reply(desk, state, entries) | {"data": with_gaps(entries)}
