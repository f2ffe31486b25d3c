"""Every stored source, cited or not."""

from ..rows import source_rows
from ..scene import Scene
from ..show import Data


def data(scene: Scene) -> Data:
    return {"sources": source_rows(scene), "fenced": scene.seat is not None}
