"""Each search, what it found, and which providers answered."""

from msgspec import structs

from ...engine.events.inquiry import Searched
from ...engine.sources.fence import fence
from ...engine.sources.search.results import Hit
from ..rows import stamp
from ..scene import Scene
from ..show import Data


def data(scene: Scene) -> Data:
    return {
        "searches": [
            stamp(entry)
            | {
                "query": search.query,
                "angle": search.angle,
                "inquiry": search.inquiry or None,
                "answered": search.answered,
                "seen": len(search.seen),
                "results": [_hit(hit, scene.seat) for hit in search.hits],
                "providers": [structs.asdict(answer) for answer in search.answers],
            }
            for entry, search in scene.each(Searched)
        ]
    }


def _hit(hit: Hit, seat: str | None) -> Data:
    fenced = {"title": "", "snippet": fence(f"{hit.title}\n{hit.snippet}"), "doi": ""} if seat else {}
    return structs.asdict(hit) | fenced
