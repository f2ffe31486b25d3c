from ...engine.events.base import Entry
from ...engine.record.record import Reply
from ...engine.state.run import State
from ...projections.show import markdown
from ..desk import Desk
from ..verb import Verb


class Pending(Verb):
    """List the cards that wait for your approval."""

    seats = ("operator",)
    attends = False

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        return {"data": desk.run.show("pending")}

    @classmethod
    def says(cls, reply: Reply) -> str:
        return markdown("pending", reply["data"])
