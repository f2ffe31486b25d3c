from pydantic import Field

from ...engine.record.record import Decision
from ...engine.rules import ending
from ..desk import Desk
from ..fields import Text
from ..verb import Verb


class Halt(Verb):
    """End the run, because going on would be unsafe or dishonest."""

    seats = ("bench",)

    reason: Text = Field(description="Your whole opinion, which is printed as it is.")

    def plan(self, desk: Desk) -> Decision:
        return lambda state: ending.halt(self.reason)
