from pydantic import Field

from ...engine.events.base import Entry
from ...engine.record.record import Decision, Reply
from ...engine.rules import text
from ...engine.state.run import State
from ..desk import Desk
from ..fields import GapId, MaybeEmpty, Several, Text
from ..replies import with_objections
from ..verb import Verb


class Edit(Verb):
    """Replace one span of the report."""

    seats = ("blue",)

    old: Text = Field(description="As printed, through the anchors that end its sentence.")
    new: MaybeEmpty = Field(description="With the same anchors.")
    reason: Text
    answers: Several[GapId] = Field([], description="Gaps that this repairs.")

    def plan(self, desk: Desk) -> Decision:
        return lambda state: text.edit(state, self.old, self.new, self.reason, self.answers)

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        return {"data": with_objections(state, entries)}
