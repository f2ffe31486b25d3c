from ...engine.record.record import Decision
from ...engine.rules import mint
from ..desk import Desk
from ..fields import Text
from ..verb import Narrowed


class Finding(Narrowed):
    """Note something on a `claim` or a `section`. It obliges nobody."""

    seats = ("red",)

    text: Text
    claim: Text | None = None

    def plan(self, desk: Desk) -> Decision:
        about = self.about(self.claim)
        return lambda state: mint.find(state, about, self.text)
