"""Each line of inquiry, and the path that it took."""

from msgspec import structs

from ...engine.events.inquiry import LineMoved, LineReviewed
from ..rows import grouped, stamp
from ..scene import Scene
from ..show import Data


def data(scene: Scene) -> Data:
    steps = grouped(scene.each(LineMoved, LineReviewed), lambda pair: pair[1].inquiry)
    return {
        "inquiries": [
            structs.asdict(line) | {"path": [stamp(entry) | _step(step) for entry, step in steps[line.id]]}
            for line in scene.state.inquiries.values()
        ]
    }


def _step(step: LineMoved | LineReviewed) -> Data:
    if isinstance(step, LineMoved):
        return {"as": step.fate, "result": step.result, "reason": step.reason}
    return {"as": step.review, "result": None, "reason": step.reason}
