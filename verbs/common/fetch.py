from ...engine.events.base import Entry
from ...engine.record.record import Reply
from ...engine.sources.fence import fence
from ...engine.state.run import State
from ..desk import Desk
from ..fields import SourceName
from ..replies import about_source
from ..verb import SEATS, Verb


class Fetch(Verb):
    """Store a source. `read` and `cite` do this themselves."""

    seats = (*SEATS, "operator")
    attends = False

    source: SourceName

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        source = desk.library.source(self.source)
        return {"id": source.id, "data": about_source(source)}

    @classmethod
    def says(cls, reply: Reply) -> str:
        return f"{super().says(reply)}\n{fence(reply['data']['title'], 'title')}"
