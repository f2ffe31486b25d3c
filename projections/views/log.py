"""What seats told the operator."""

from ...engine.events.run import Logged
from ...engine.refusal import Refusal
from ..rows import stamp
from ..scene import Scene
from ..show import Data


def data(scene: Scene) -> Data:
    if scene.seat:
        raise Refusal("operator-only", "No seat may read the log.", "To add to it, call `log`.")
    return {
        "entries": [stamp(e) | {"kind": logged.kind, "text": logged.text} for e, logged in scene.each(Logged)]
    }
