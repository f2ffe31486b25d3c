"""The report as it stood at the end of each earlier epoch, each stored as changes to the one before."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

from rapidfuzz.distance import Indel

from ...engine.events.base import evolve
from ...engine.state.run import State
from ..scene import Scene
from ..show import Data

Splice = tuple[int, int, str]


def epochs(scene: Scene, draw: Callable[[State], str]) -> list[Data]:
    stored, before = list[Data](), list[str]()
    for state in _epoch_ends(scene):
        pieces = re.findall(r"<[^>]*>|[^<]+", draw(state))
        stored.append({"epoch": state.epoch, "splices": _splices(before, pieces)})
        before = pieces
    return stored


def _epoch_ends(scene: Scene) -> Iterator[State]:
    """One state, moving on. The last epoch is the report itself."""
    state = State()
    for entry, following in pairwise(scene.entries):
        evolve(state, entry)
        if following.epoch != entry.epoch and state.report:
            yield state


def _splices(before: list[str], after: list[str]) -> list[Splice]:
    """Last first, so that each leaves the next one's offsets true. JavaScript counts in UTF-16 units."""
    numbers: dict[str, int] = {}  # rapidfuzz compares hashes, and those of strings differ between processes
    old, new = ([numbers.setdefault(piece, len(numbers)) for piece in pieces] for pieces in (before, after))
    offsets = [0, *accumulate(len(piece.encode("utf-16-le")) // 2 for piece in before)]
    return [
        (
            offsets[change.src_start],
            offsets[change.src_end],
            "".join(after[change.dest_start : change.dest_end]),
        )
        for change in reversed(list(Indel.opcodes(old, new)))
        if change.tag != "equal"
    ]
