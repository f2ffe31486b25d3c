"""Red's observations, and the gaps that were minted from them."""

from msgspec import structs

from ..rows import grouped
from ..scene import Scene
from ..show import Data


def data(scene: Scene) -> Data:
    minted = grouped(scene.state.gaps.values(), lambda gap: gap.finding)
    return {
        "findings": [
            structs.asdict(finding) | {"gaps": [gap.id for gap in minted[finding.id]]}
            for finding in scene.state.findings.values()
        ]
    }
