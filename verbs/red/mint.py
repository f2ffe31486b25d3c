from pydantic import Field

from ...engine.record.record import Decision
from ...engine.rules import mint
from ...engine.state.board import Defect, GapClass, Grade, Grades
from ..desk import Desk
from ..fields import Choice, FindingId, GapId, Text
from ..verb import Narrowed


class Mint(Narrowed):
    """Put a defect on the board: on a `claim`, on a `section` that lacks something, or from a `finding`."""

    seats = ("red",)

    class_: Choice[GapClass] = Field(alias="class")
    severity: Choice[Grade]
    problem: Text
    fix: Text = Field(description="What would close it.")
    claim: Text | None = None
    finding: FindingId | None = None
    likelihood: Choice[Grade] | None = None
    impact: Choice[Grade] | None = None
    complexity: Choice[Grade] | None = Field(None, description="Of the fix.")
    supersedes: GapId | None = Field(None, description="A gap here that the bench has ruled on.")

    def plan(self, desk: Desk) -> Decision:
        defect = Defect(self.class_, self.problem, self.fix)
        grades = Grades(self.severity, self.likelihood, self.impact, self.complexity)
        if finding := self.finding:
            self.one_of("claim", "finding")
            return lambda state: mint.mint_finding(state, desk.seat, finding, defect, grades, self.supersedes)
        about = self.about(self.claim)
        return lambda state: mint.mint(state, desk.seat, about, defect, grades, self.supersedes)
