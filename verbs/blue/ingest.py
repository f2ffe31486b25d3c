from ...engine.record.record import Decision
from ...engine.report import change
from ...engine.rules import text
from ..desk import Desk
from ..fields import Markdown
from ..replies import Writing


class Ingest(Writing):
    """Hand in the whole report as Markdown, once."""

    seats = ("blue",)

    text: Markdown

    def plan(self, desk: Desk) -> Decision:
        text.may_ingest(desk.state())
        split = change.ingest(self.text)
        return lambda state: text.ingest(state, split)
