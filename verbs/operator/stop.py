from typing import Literal

from pydantic import Field

from ...engine.record.record import Decision
from ...engine.rules import ending
from ..desk import Desk
from ..fields import Choice, Text
from ..verb import Verb


class Stop(Verb):
    """End the run as UNVERIFIED."""

    seats = ("operator",)

    reason: Text
    cause: Choice[Literal["stopped", "budget"]] = Field(
        "stopped", description="Budget, if that is what ran out."
    )

    def plan(self, desk: Desk) -> Decision:
        return lambda state: ending.stop(state, self.reason, self.cause)
