from pydantic import Field

from ...engine.events.base import Entry
from ...engine.record.record import Decision, Reply
from ...engine.rules import ending
from ...engine.state.run import State
from ..desk import Desk
from ..fields import Dollars, Limit, Tokens
from ..verb import Verb


class Resume(Verb):
    """Reopen an ended run, and withdraw its stamp."""

    seats = ("operator",)
    attends = False

    max_epochs: Limit | None = Field(None, description="Epochs that the run gets.")
    k_max: Limit | None = Field(None, description="Exchanges on a gap before impasse.")
    mint_budget: Limit | None = Field(None, description="The floor of a lens's budget.")
    budget: Dollars | None = Field(None, description="Dollars that models may spend in all.")
    max_tokens: Tokens | None = Field(None, description="Tokens that models may spend in all.")

    def plan(self, desk: Desk) -> Decision:
        return lambda state: ending.resume(state, self.model_dump(exclude={"key"}, exclude_none=True))

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        spent = state.epoch >= state.terms.max_epochs
        note = (
            f"This is the last of {state.terms.max_epochs} epochs. `resume --max-epochs N` gives a run more."
        )
        return {"data": {"notes": [note] if spent else []}}
