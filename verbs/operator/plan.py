from pydantic import Field

from ...engine.control import cards, plan
from ...engine.events.base import Entry
from ...engine.record.record import Decision, Reply
from ...engine.rules import sittings
from ...engine.state import control
from ...engine.state.run import State
from ..control.planning import Template, from_template
from ..control.searching import requests_of
from ..desk import Desk
from ..fields import Choice, Text
from ..verb import Verb


class Plan(Verb):
    """Print the run's plan, drafting one if there is none, or change it. A changed plan needs approval again."""

    seats = ("operator",)
    attends = False

    template: Choice[Template] | None = Field(None, description="Start afresh from this template.")
    change: Text | None = Field(None, description='In plain words: "drop 2; only arxiv; budget $3".')
    text: Text | None = Field(None, description="The whole plan, as you have edited it.")

    _taken: list[str] = []

    def plan(self, desk: Desk) -> Decision | None:
        state = desk.state()
        new = self._wanted(state)
        if new == state.plan:
            return None
        sittings.running(state)
        listed = (*new.searches, *new.counter_searches) if state.terms.approve == "each" else ()
        requests = [request for query in listed for request in requests_of(state.terms, query, new.providers)]
        return lambda state: cards.draft(state, new, requests)

    def _wanted(self, state: State) -> control.Plan:
        if self.text:
            self.one_of("text", "template")
            wanted = plan.parse(self.text)
        else:
            wanted = state.plan if state.plan and not self.template else from_template(state, self.template)
        if self.change:
            wanted, self._taken = plan.change(wanted, self.change)
        return wanted

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        assert state.plan is not None
        card = cards.plan_card(state)
        found = {"card": card.id if card else None, "status": card.status if card else "granted"}
        return {"data": {"text": state.plan.text, "changes": self._taken} | found}

    @classmethod
    def says(cls, reply: Reply) -> str:
        from ...projections.render import render

        return render("plans/reply.md.j2", **reply["data"])
