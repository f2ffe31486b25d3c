from pydantic import Field

from ...engine.record.record import Decision
from ...engine.rules import gaps
from ...engine.state.board import Closed
from ..desk import Desk
from ..fields import Choice, GapId, Text
from ..verb import Verb


class Close(Verb):
    """Close your gap."""

    seats = ("red",)

    gap: GapId
    as_: Choice[Closed] = Field(alias="as")
    reason: Text
    successor: GapId | None = Field(None, description="With regressed: the gap for what the repair broke.")

    def plan(self, desk: Desk) -> Decision:
        return lambda state: gaps.close(state, desk.seat, self.gap, self.as_, self.reason, self.successor)
