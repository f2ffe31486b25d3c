from ...engine.record.record import Decision
from ...engine.rules import motions
from ..desk import Desk
from ..fields import GapId, Text
from ..verb import Grading


class Contest(Grading):
    """Ask the chair for other grades on a gap."""

    seats = ("blue",)

    gap: GapId
    reason: Text

    def plan(self, desk: Desk) -> Decision:
        grades = self.grades()
        return lambda state: motions.contest(state, self.gap, grades, self.reason)
