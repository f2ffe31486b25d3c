from typing import Annotated

from pydantic import AfterValidator

from ...engine.record.record import Decision
from ...engine.rules import sittings
from ..desk import Desk
from ..fields import Name, Text, spelled
from ..verb import Verb


class Abandon(Verb):
    """Fail a seat's open sitting. Its acts stand."""

    seats = ("operator",)
    listed = False  # it is `dispatch abandon`
    arguments = ("seat",)

    seat: Annotated[Name, AfterValidator(spelled)]
    reason: Text = "The operator abandoned it."

    def plan(self, desk: Desk) -> Decision:
        return lambda state: sittings.abandon(state, self.seat, self.reason)
