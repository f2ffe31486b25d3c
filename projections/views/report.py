"""The report as it stands, with its anchors."""

from ..scene import Scene
from ..show import Data


def data(scene: Scene) -> Data:
    return {"text": scene.state.ingested().text}
