from ...engine.events.sittings import PositionTaken
from ...engine.record.record import Decision
from ...engine.rules.gaps import known
from ..desk import Desk
from ..fields import GapId, Text
from ..verb import SEATS, Verb


class Position(Verb):
    """Put an argument in the transcript. It obliges nobody."""

    seats = SEATS

    text: Text
    gap: GapId | None = None

    def plan(self, desk: Desk) -> Decision:
        return lambda state: iter([PositionTaken(self.text, known(state, self.gap).id if self.gap else "")])
