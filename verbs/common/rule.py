from pydantic import Field

from ...engine.record.record import Decision
from ...engine.rules import motions
from ...engine.state.board import Ruled, Ruling
from ..desk import Desk
from ..fields import Choice, GapId, MotionId, Several, Text
from ..verb import Verb


class Rule(Verb):
    """Rule on a motion: granted or denied; on a docketed gap, a closure or remanded."""

    seats = ("chair", "bench")

    motion: MotionId
    as_: Choice[Ruled] = Field(alias="as")
    reason: Text
    direction: Text | None = Field(None, description="With remanded: what must be done.")
    relief: Text | None = Field(None, description="For a granted petition, if not what it asked.")
    binds: Several[str] = Field([], description="The seats that the relief binds. Default: all.")
    successor: GapId | None = Field(None, description="With regressed.")

    def plan(self, desk: Desk) -> Decision:
        ruling = Ruling(self.as_, self.reason, self.direction or "", self.relief or "", tuple(self.binds))
        return lambda state: motions.rule(state, desk.seat, self.motion, ruling, self.successor)
