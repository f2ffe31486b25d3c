from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from ...engine.events.base import Entry
from ...engine.record.documents import lost_quotes
from ...engine.record.record import Decision, Reply
from ...engine.rules import ending
from ...engine.state.run import State
from ..desk import Desk
from ..fields import Choice, Name, Text, lens_seat
from ..verb import Verb


class Verdict(Verb):
    """Pass the report, which ends the run and your sitting, or fail it."""

    seats = ("chair",)

    as_: Choice[Literal["pass", "fail"]] = Field(alias="as")
    reason: Text
    lens: Annotated[Name, AfterValidator(lens_seat)] | None = Field(
        None, description="With fail: who must look again."
    )

    def plan(self, desk: Desk) -> Decision:
        if self.as_ == "fail":
            return lambda state: ending.give_fail(state, self.reason, self.lens)
        lost = lost_quotes(desk.state(), desk.record.store)
        return lambda state: ending.give_pass(state, self.reason, lost)

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        if state.ending is None:
            return {"data": {"outcome": None}}
        return {
            "data": {
                "outcome": state.ending.outcome,
                "notes": ["The run has ended VERIFIED. Call nothing more."],
            }
        }
