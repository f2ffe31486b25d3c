"""`moot audit --model`: the evidence lens reads each located passage."""

from ....engine.clerk.sitting import review
from ....engine.record.record import Reply
from ...api import Run
from ...operator.audit import as_reply
from .seating import seat_models
from .settings import Settings
from .sitting import verify_citations


def judged(run: Run, settings: Settings) -> tuple[Reply, str]:
    """The audit once the evidence lens has read the passages, and why the lens stopped short, if it did."""
    seat_models(run, settings)
    pause = verify_citations(run.folder, settings)
    run.seat("operator").write(review)
    data = run.show("audit")
    data["could_not_check"] += data["unread_citations"]
    return as_reply(data), f"- The model stopped short. {pause.failed} {pause.needs}\n" if pause else ""
