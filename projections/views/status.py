"""Where the run stands, and how much of the report has been checked."""

from collections import Counter

from ...engine.state.run import State
from ..disclosure import disclosure, unread_by
from ..scene import Scene
from ..show import Data

# A sentence is only as sound as its weakest citation or proof.
_WEAKEST_FIRST = ("disputed", "stale", "unverified", "settled", "verified")


def data(scene: Scene) -> Data:
    state, ending = scene.state, scene.state.ending
    cited, uncited = _sentences(state)
    return {
        "question": state.question,
        "outcome": ending.outcome if ending else None,
        "cause": ending.cause if ending else None,
        "reason": ending.reason if ending else None,
        "stuck": list(ending.stuck) if ending else [],
        "epoch": state.epoch,
        "stage": state.stage,
        "sitting": [] if ending else [name for name, seat in state.seats.items() if seat.sitting],
        "events": state.position,
        "head": state.head,
        "open_gaps": len(state.open_gaps()),
        "open_material": len(state.open_material()),
        "has_report": state.report is not None,
        "cited": cited,
        "uncited": uncited,
        "unread_by": unread_by(state),
        "citations": len(state.citations),
        "proofs": len(state.proofs),
        "sources": len(state.sources),
        "cited_sources": len(state.cited_sources()),
        "disclosure": disclosure(scene),
    }


def _sentences(state: State) -> tuple[dict[str, int], int]:
    tally = Counter[str]()
    for sentence in state.report.sentences() if state.report else ():
        states = {backing.state for anchor in sentence.anchors if (backing := state.backing(anchor))}
        if states or sentence.opens != "head":
            tally[next((standing for standing in _WEAKEST_FIRST if standing in states), "uncited")] += 1
    return {standing: tally[standing] for standing in reversed(_WEAKEST_FIRST)}, tally["uncited"]
