from ...engine.control import cards
from ...engine.events.base import Entry
from ...engine.record.record import Decision, Reply
from ...engine.state.run import State
from ..control.answering import Answering
from ..desk import Desk


class Approve(Answering):
    """Grant what a pending card lists, and nothing else."""

    def plan(self, desk: Desk) -> Decision:
        return lambda state: (event for card in self.chosen(state) for event in cards.approve(state, card))

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        granted = self.answered(state, entries)
        notes = [
            f"The requests on {card.id} may be sent until {cards.lapses_at(card):%H:%M} UTC."
            for card in granted
            if card.requests
        ]
        return {"id": granted[-1].id, "data": {"granted": [card.id for card in granted], "notes": notes}}
