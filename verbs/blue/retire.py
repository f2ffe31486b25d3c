from pydantic import Field

from ...engine.events.base import Entry
from ...engine.record.record import Decision, Reply
from ...engine.rules import text
from ...engine.state.run import State
from ..desk import Desk
from ..fields import AnchorId, GapId, Several, Text
from ..replies import with_objections
from ..verb import Narrowed


class Retire(Narrowed):
    """Remove a sentence (`claim`) with its anchors, or one citation or proof (`anchor`)."""

    seats = ("blue",)

    reason: Text
    claim: Text | None = None
    anchor: AnchorId | None = None
    answers: Several[GapId] = Field([], description="Gaps that this repairs.")

    def plan(self, desk: Desk) -> Decision:
        self.one_of("claim", "anchor")
        if anchor := self.anchor:
            return lambda state: text.retire_anchor(state, anchor, self.reason, self.answers)
        return lambda state: text.retire_sentence(state, self.at(self.claim or ""), self.reason, self.answers)

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        return {"data": with_objections(state, entries)}
