from typing import Annotated

from msgspec import structs
from pydantic import Field

from ...engine.events.base import Entry
from ...engine.events.inquiry import Searched
from ...engine.record.record import Decision, Reply
from ...engine.rules import inquiry
from ...engine.sources.fence import fence
from ...engine.state.evidence import Angle
from ...engine.state.run import State
from ..desk import Desk
from ..fields import Choice, InquiryId, Several, Text
from ..verb import SEATS, Verb


class Search(Verb):
    """Search the run's sources, and the web if the run may."""

    seats = (*SEATS, "operator")

    query: Annotated[Text, Field(max_length=1000)]
    angle: Choice[Angle] = Field("breadth", description="Adversarial looks for what would prove you wrong.")
    inquiry: InquiryId | None = Field(None, description="The line that this tests.")
    provider: Several[str] = Field([], description="Ask only these.")

    def plan(self, desk: Desk) -> Decision:
        from ...engine.sources.search.registry import provider_named
        from ..control.searching import controlled_search, usual_providers

        state = desk.state()
        inquiry.may_search(state, desk.seat, self.angle, self.inquiry)
        providers = [provider_named(name).name for name in self.provider] or usual_providers(state)
        hits, answers = controlled_search(desk, self.query, providers)
        return lambda state: inquiry.search(
            state, desk.seat, self.query, self.angle, self.inquiry, hits, answers
        )

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        searched = next(entry.event for entry in entries if isinstance(entry.event, Searched))
        results: list[Reply] = [
            {name: getattr(hit, name) for name in ("locator", "provider", "date", "doi", "tier")}
            | {"text": fence(f"{hit.title}\n{hit.snippet}".strip()), "seen": hit.identity in searched.seen}
            for hit in searched.hits
        ]
        providers = [structs.asdict(answer) for answer in searched.answers]
        return {"data": {"results": results, "seen": sum(r["seen"] for r in results), "providers": providers}}

    @classmethod
    def says(cls, reply: Reply) -> str:
        from ...projections.render import render

        return render("replies/search.md.j2", **reply["data"]).rstrip()
