from ...engine.events.base import Entry
from ...engine.record.record import Decision, Reply
from ...engine.report import change
from ...engine.rules import text
from ...engine.state.run import State
from ..desk import Desk
from ..fields import Markdown
from ..replies import with_objections
from ..verb import Verb


class Ingest(Verb):
    """Hand in the whole report as Markdown, once."""

    seats = ("blue",)

    text: Markdown

    def plan(self, desk: Desk) -> Decision:
        text.may_ingest(desk.state())
        split = change.ingest(self.text)
        return lambda state: text.ingest(state, split)

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        return {"data": with_objections(state, entries)}
