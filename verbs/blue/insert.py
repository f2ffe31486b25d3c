from pydantic import Field

from ...engine.events.base import Entry
from ...engine.record.record import Decision, Reply
from ...engine.rules import text
from ...engine.state.run import State
from ..desk import Desk
from ..fields import GapId, Markdown, Name, Several, Text
from ..replies import with_objections
from ..verb import Verb


class Insert(Verb):
    """Add text at the end of a `section`, or `after` a sentence."""

    seats = ("blue",)

    text: Markdown
    reason: Text
    section: Name | None = None
    after: Text | None = None
    answers: Several[GapId] = Field([], description="Gaps that this repairs.")

    def plan(self, desk: Desk) -> Decision:
        if not self.section:
            self.one_of("section", "after")
        return lambda state: text.insert(
            state, self.text, self.section, self.after, self.reason, self.answers
        )

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        return {"data": with_objections(state, entries)}
