from ...engine.record.record import Decision
from ...engine.rules import motions
from ..desk import Desk
from ..fields import GapId, Text
from ..verb import Verb


class Docket(Verb):
    """Send a gap to the bench without waiting for impasse."""

    seats = ("blue", "red")

    gap: GapId
    reason: Text

    def plan(self, desk: Desk) -> Decision:
        return lambda state: motions.docket(state, desk.seat, self.gap, self.reason)
