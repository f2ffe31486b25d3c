"""A record taken up in a new folder."""

from msgspec import Struct, structs

from ..state.run import State
from .base import Entry, Event


class Access(Struct, frozen=True):
    """The terms that let a run reach outside its record."""

    sources: tuple[str, ...] = ()
    web: bool = False
    allow_host: tuple[str, ...] = ()
    allow_unsandboxed: bool = False


class RunForked(Event, frozen=True):
    """The events before this one were copied. Other models may carry the run on."""

    name = "run-forked"
    progress = False
    # Set when those events were someone else's: what the importer granted, in place of what their author had.
    imported: Access | None = None

    def fold(self, state: State, entry: Entry) -> None:
        if self.imported:
            granted = structs.asdict(self.imported)
            state.terms = structs.replace(state.terms, budget=None, max_tokens=None, **granted)
