from typing import Literal

from pydantic import Field

from ...engine.record.record import Decision
from ...engine.refusal import Refusal
from ...engine.rules import evidence
from ..desk import Desk
from ..fields import Choice, ClaimWords, Quotes, SourceName, Text
from ..replies import Objecting
from ..verb import Narrowed


class Corroborate(Narrowed, Objecting):
    """Bring your own source to a sentence. Supports cites it; refutes and absent raise a gap."""

    seats = ("red",)

    source: SourceName
    claim: ClaimWords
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
