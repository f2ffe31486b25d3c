"""Every request that left the machine: what, to whom, for which seat, under which grant."""

from collections import Counter

from ...engine.events.control import ModelsDisclosed, RequestSent
from ...engine.events.run import Spent
from ..scene import Scene
from ..show import Data
from .pending import about_request


def data(scene: Scene) -> Data:
    requests = [
        {"position": entry.position, "at": entry.at, "seat": entry.seat, "grant": sent.grant}
        | about_request(sent.request)
        for entry, sent in scene.each(RequestSent)
    ]
    calls = Counter((spent.model, entry.seat) for entry, spent in scene.each(Spent))
    told = dict.fromkeys(model for _, notice in scene.each(ModelsDisclosed) for model in notice.models)
    return {
        "requests": requests,
        "models": [{"model": model, "seat": seat, "calls": n} for (model, seat), n in calls.items()],
        "sent_private_text": list(told),
    }
