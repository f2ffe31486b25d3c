from ...engine.events.control import ModelsDisclosed
from ...engine.record.record import Decision
from ..desk import Desk
from ..fields import Names
from ..verb import Verb


class Disclose(Verb):
    """Record that the person was told which hosted models will be sent private text."""

    seats = ("operator",)
    listed = False

    models: Names

    def plan(self, desk: Desk) -> Decision:
        return lambda state: iter([ModelsDisclosed(self.models)])
