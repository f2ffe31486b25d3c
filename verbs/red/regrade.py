from ...engine.record.record import Decision
from ...engine.rules import gaps
from ..desk import Desk
from ..fields import GapId, Text
from ..verb import Grading


class Regrade(Grading):
    """Change the grades of your gap."""

    seats = ("red",)

    gap: GapId
    reason: Text

    def plan(self, desk: Desk) -> Decision:
        grades = self.grades()
        return lambda state: gaps.regrade(state, desk.seat, self.gap, grades, self.reason)
