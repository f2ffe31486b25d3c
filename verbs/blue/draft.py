from ...engine.record.record import Decision
from ...engine.rules import text
from ..desk import Desk
from ..fields import Markdown
from ..verb import Verb


class Draft(Verb):
    """Hand in your draft."""

    seats = ("lane",)

    text: Markdown

    def plan(self, desk: Desk) -> Decision:
        return lambda state: text.draft(state, self.text)
