from pydantic import Field

from ...engine.events.base import Entry
from ...engine.record.record import Decision, Reply
from ...engine.rules import gaps
from ...engine.state.run import State
from ..desk import Desk
from ..fields import GapId, Text
from ..replies import with_gaps
from ..verb import Verb


class Hold(Verb):
    """Keep your gap open against blue's answer."""

    seats = ("red",)

    gap: GapId
    reason: Text = Field(description="What is still wrong.")

    def plan(self, desk: Desk) -> Decision:
        return lambda state: gaps.hold(state, desk.seat, self.gap, self.reason)

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        return super().reply(desk, state, entries) | {"data": with_gaps(entries)}
