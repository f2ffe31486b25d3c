from pydantic import Field

from ...engine.record.record import Decision
from ...engine.rules import gaps
from ..desk import Desk
from ..fields import GapId, Text
from ..replies import Objecting


class Hold(Objecting):
    """Keep your gap open against blue's answer."""

    seats = ("red",)

    gap: GapId
    reason: Text = Field(description="What is still wrong.")

    def plan(self, desk: Desk) -> Decision:
        return lambda state: gaps.hold(state, desk.seat, self.gap, self.reason)
