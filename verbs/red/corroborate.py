from typing import Literal

from pydantic import Field

from ...engine.events.base import Entry
from ...engine.record.record import Decision, Reply
from ...engine.refusal import Refusal
from ...engine.rules import evidence
from ...engine.state.run import State
from ..desk import Desk
from ..fields import Choice, Name, Quotes, Text
from ..replies import with_gaps
from ..verb import Narrowed


class Corroborate(Narrowed):
    """Bring your own source to a sentence. Supports cites it; refutes and absent raise a gap."""

    seats = ("red",)

    source: Name = Field(description="An id, URL, DOI or path.")
    claim: Text = Field(description="A few words of one sentence of the report.")
    as_: Choice[Literal["supports", "refutes", "absent"]] = Field(alias="as")
    reason: Text
    quote: Quotes | None = Field(None, description="Needed unless absent.")

    def plan(self, desk: Desk) -> Decision:
        if not self.quote and self.as_ != "absent":
            raise Refusal(
                "invalid-field", f"A source that {self.as_} a claim must be quoted.", "Add `quote`."
            )
        self.at(self.claim).place(desk.state())
        source = desk.library.source(self.source)
        quoted = desk.library.quote(source, self.quote or [])
        desk.library.check_retraction(source)
        return lambda state: evidence.corroborate(state, self.at(self.claim), quoted, self.as_, self.reason)

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        return super().reply(desk, state, entries) | {"data": with_gaps(entries)}
