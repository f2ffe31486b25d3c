"""Each motion, with its ruling and appeal."""

from msgspec import structs

from ...engine.state.board import Motion
from ..scene import Scene
from ..show import Data


def data(scene: Scene) -> Data:
    return {"motions": [_row(motion) for motion in scene.state.motions.values()]}


def _row(motion: Motion) -> Data:
    ruling = motion.ruling
    return structs.asdict(motion) | {
        "judge": motion.judge,
        "grades": motion.grades.given if motion.grades else {},
        "ruling": ruling and structs.asdict(ruling) | {"binds": list(ruling.binds)},
    }
