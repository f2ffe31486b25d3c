"""What models spent, by seat and sitting, and for the operator what was refused."""

from collections import Counter

from ...engine.events.base import Entry
from ...engine.events.run import Refused, Spent
from ..rows import grouped, spend_row
from ..scene import Scene
from ..show import Data


def data(scene: Scene) -> Data:
    spent, terms = scene.each(Spent), scene.state.terms
    seats = grouped(spent, lambda pair: pair[0].seat)
    sittings = grouped(spent, lambda pair: (pair[0].seat, pair[1].sitting))
    models = grouped(spent, lambda pair: pair[1].model)
    return {
        "total": _sum(spent),
        "budget": terms.budget,
        "max_tokens": terms.max_tokens,
        "seats": [{"seat": seat} | _sum(calls) for seat, calls in seats.items()],
        "sittings": [
            {"seat": seat, "sitting": sitting, "epoch": calls[0][0].epoch} | _sum(calls)
            for (seat, sitting), calls in sittings.items()
        ],
        "models": [
            {"model": model, "seats": list(dict.fromkeys(_worker(*call) for call in calls))} | _sum(calls)
            for model, calls in models.items()
        ],
        "refusals": [] if scene.seat else _refusals(scene),
    }


def _sum(calls: list[tuple[Entry, Spent]]) -> Data:
    return spend_row(call.spend for _, call in calls) | {"models": sorted({call.model for _, call in calls})}


def _worker(entry: Entry, call: Spent) -> str:
    return f"{entry.seat} ({call.job})" if call.job else entry.seat


def _refusals(scene: Scene) -> list[Data]:
    tally = Counter((entry.seat, refused.verb, refused.code) for entry, refused in scene.each(Refused))
    return [
        {"seat": seat, "verb": verb, "code": code, "count": n}
        for (seat, verb, code), n in tally.most_common()
    ]
