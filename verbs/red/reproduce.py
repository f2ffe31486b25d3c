from pydantic import Field

from ...engine.events.base import Entry
from ...engine.events.evidence import Checked
from ...engine.proofs.sandbox import run_script
from ...engine.record.record import Decision, Reply
from ...engine.rules import evidence
from ...engine.state.evidence import ProofReading
from ...engine.state.run import State
from ..desk import Desk
from ..fields import Choice, ProofId, Text
from ..replies import with_gaps
from ..verb import Verb


class Reproduce(Verb):
    """Run a proof again, and record whether it settles its sentence."""

    seats = ("red",)

    proof: ProofId
    as_: Choice[ProofReading] = Field(alias="as")
    reason: Text

    def plan(self, desk: Desk) -> Decision:
        state = desk.state()
        rerun = run_script(evidence.proof(state, self.proof).script, state.terms.allow_unsandboxed)
        return lambda state: evidence.reproduce(state, desk.seat, self.proof, self.as_, self.reason, rerun)

    def reply(self, desk: Desk, state: State, entries: list[Entry]) -> Reply:
        rerun = next(e.event.rerun for e in entries if isinstance(e.event, Checked) and e.event.rerun)
        same = rerun.sha256 == state.proofs[self.proof].execution.sha256 and not rerun.status
        data: Reply = with_gaps(entries) | {"output": rerun.output, "same": same}
        data["notes"].append(
            "The rerun gave the recorded output." if same else "The rerun gave another result."
        )
        return super().reply(desk, state, entries) | {"data": data}
