from pydantic import Field

from ...engine.record.record import Decision
from ...engine.rules import sittings
from ..desk import Desk
from ..fields import Text
from ..verb import SEATS, Verb


class Done(Verb):
    """End your sitting."""

    seats = SEATS

    leaving: Text | None = Field(None, description="Only if you leave work undone: why.")

    def plan(self, desk: Desk) -> Decision:
        return lambda state: sittings.done(state, desk.seat, self.leaving)
