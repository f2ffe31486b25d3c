from pydantic import Field

from ...engine.record.record import Decision
from ...engine.rules import inquiry
from ..desk import Desk
from ..fields import Text
from ..verb import Verb


class Propose(Verb):
    """Open a line of inquiry."""

    seats = ("blue", "lane")

    approach: Text
    hypothesis: Text = Field(description="What would be true if it paid off.")

    def plan(self, desk: Desk) -> Decision:
        return lambda state: inquiry.propose(state, self.approach, self.hypothesis)
