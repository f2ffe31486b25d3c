from ...engine.events.base import Entry
from ...engine.gate.gate import gate
from ...engine.record.documents import lost_quotes
from ...engine.record.record import Reply
from ...engine.state.run import State
from ..desk import Desk
from ..replies import checked, say_checks
from ..verb import Verb


class Gate(Verb):
    """Run the checks that no seat can waive."""

    seats = ("operator",)
    attends = False

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        return checked("gate", gate(state, lost_quotes(state, desk.record.store)), "Blue mends these.")

    @classmethod
    def says(cls, reply: Reply) -> str:
        return say_checks(reply)
