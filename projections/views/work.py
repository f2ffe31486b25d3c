"""All open work, with who owes it and whether it blocks PASS."""

from msgspec import structs

from ...engine.work import work
from ..scene import Scene
from ..show import Data


def data(scene: Scene) -> Data:
    state = scene.state
    items = [] if state.ending and state.ending.outcome == "VERIFIED" else work(state)
    shown = [item for item in items if scene.seat in (None, item.seat)]
    return {
        "items": [structs.asdict(item) for item in shown],
        "complete": not any(item.blocks for item in shown),
    }
