from pydantic import Field

from ...engine.record.record import Decision
from ...engine.rules import inquiry
from ...engine.state import board
from ..desk import Desk
from ..fields import Choice, InquiryId, Some, Text
from ..verb import Verb


class Review(Verb):
    """Rule on lines of inquiry."""

    seats = ("chair",)

    inquiry: Some[InquiryId]
    as_: Choice[board.Review] = Field(alias="as")
    reason: Text

    def plan(self, desk: Desk) -> Decision:
        return lambda state: inquiry.review(state, self.inquiry, self.as_, self.reason)
