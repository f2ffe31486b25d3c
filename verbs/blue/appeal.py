from ...engine.record.record import Decision
from ...engine.rules import motions
from ..desk import Desk
from ..fields import InquiryId, MotionId, Text
from ..verb import Verb


class Appeal(Verb):
    """Take the chair's ruling on a `motion` or an `inquiry` to the bench, once."""

    seats = ("blue",)

    reason: Text
    motion: MotionId | None = None
    inquiry: InquiryId | None = None

    def plan(self, desk: Desk) -> Decision:
        self.one_of("motion", "inquiry")
        return lambda state: motions.appeal(state, self.motion or self.inquiry or "", self.reason)
