from ...engine.record.record import Decision
from ...engine.rules import gaps
from ..desk import Desk
from ..fields import GapId, Text
from ..verb import Verb


class Answer(Verb):
    """Argue that a gap needs no change."""

    seats = ("blue",)

    gap: GapId
    text: Text

    def plan(self, desk: Desk) -> Decision:
        return lambda state: gaps.answer(state, self.gap, self.text)
