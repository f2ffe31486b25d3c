from pydantic import Field

from ...engine.record.record import Decision
from ...engine.rules import motions
from ..desk import Desk
from ..fields import Text
from ..verb import SEATS, Verb


class Petition(Verb):
    """Call the bench on a matter of safety, ethics or integrity."""

    seats = SEATS

    text: Text
    relief: Text = Field(description="What you ask it to order.")

    def plan(self, desk: Desk) -> Decision:
        return lambda state: motions.petition(state, desk.seat, self.text, self.relief)
