"""The sources that the report cites, whichever side brought them."""

from ..rows import source_rows
from ..scene import Scene
from ..show import Data


def data(scene: Scene) -> Data:
    return {
        "sources": [row for row in source_rows(scene) if row["cited_by"]],
        "fenced": scene.seat is not None,
    }
