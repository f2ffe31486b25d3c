from ...engine.events.base import Entry
from ...engine.events.inquiry import Searched
from ...engine.record.record import Reply
from ...engine.refusal import Refusal
from ...engine.sources.fence import fence
from ...engine.state.run import State
from ...projections.render import render
from ..desk import Desk
from ..verb import Verb

TITLE = "Counter-evidence"


class Counter(Verb):
    """Make the plan's counter-evidence searches that no seat has made, and hand blue all their results."""

    seats = ("operator",)

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        if state.plan is None:
            raise Refusal("no-plan", "The run has no plan.", "Draft one with `plan`.")
        rows = [_searched(desk, query) for query in state.plan.counter_searches]
        desk.advise(title=TITLE, text=render("plans/counter.md.j2", searches=rows, fence=fence).strip())
        notes = [f"{row['query']}: {len(row['hits'])} results. {row['failed']}".strip() for row in rows]
        return {"data": {"notes": notes}}


def _searched(desk: Desk, query: str) -> Reply:
    refused = "" if _made(desk, query) else _search(desk, query)
    if refused and desk.state().terms.sources:  # what may not be sent can still be looked for at home
        _search(desk, query, "local")
    made = _made(desk, query)
    if failed := refused or ("" if made else "No provider answered."):
        said = f'The counter-evidence search "{query}" could not be made. {failed}'
        desk.degrade(failed=said, covered_by="the local files" if made else "")
    return {"query": query, "hits": made.hits[:5] if made else [], "failed": failed}


def _search(desk: Desk, query: str, *providers: str) -> str:
    """Why it was refused, if it was."""
    try:
        desk.search(query=query, angle="adversarial", provider=providers)
    except Refusal as refusal:
        if refusal.code == "approval-pending":
            raise
        return refusal.message
    return ""


def _made(desk: Desk, query: str) -> Searched | None:
    searches = (event for _, event in desk.run.scene().each(Searched))
    return next((one for one in searches if one.query == query and one.answered), None)
