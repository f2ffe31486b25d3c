"""The views that the Markdown and the page are both filled from."""

from ..scene import Scene
from ..show import Data, show

_MERGED = ("docket", "findings", "debate", "judgments", "inquiries", "evidence", "changes")


def shared_facts(scene: Scene, *more: str) -> Data:
    merged = {key: value for view in (*_MERGED, *more) for key, value in show(scene, view).items()}
    return merged | {
        "status": show(scene, "status"),
        "cost": show(scene, "cost"),
        "sources": {source["id"]: source for source in show(scene, "sources")["sources"]},
        "last_at": scene.entries[-1].at,
    }
