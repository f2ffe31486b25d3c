"""A seat's manual: its job in prose, and its verbs from their declarations."""

from typing import Literal

from ..engine.refusal import Refusal
from ..engine.terms import LENSES, role
from ..projections.render import render
from .catalog import verbs_of
from .doors.options import choices
from .verb import Verb


def manual(seat: str, door: Literal["cli", "tools"] = "cli") -> str:
    """With tools, the schemas already list the verbs, so the manual does not."""
    seat = {"red": "red-evidence", "lane": "lane-1"}.get(seat, f"red-{seat}" if seat in LENSES else seat)
    side, _, which = seat.partition("-")
    if not ((side == "red" and which in LENSES) or (side == "lane" and which.isdecimal()) or seat in _SINGLE):
        seats = ", ".join([*_SINGLE, "lane-N", *(f"red-{lens}" for lens in LENSES)])
        raise Refusal("unknown-seat", f"There is no seat {seat!r}.", f"Use one of: {seats}.")
    command = {"red": f"moot red --lens {which}", "lane": f"moot blue --lane {which}"}.get(
        side, f"moot {seat}"
    )
    verbs = [(verb.name(), _fields(verb), verb.summary()) for verb in verbs_of(seat) if verb.listed]
    return render(
        f"seats/{role(seat)}.md.j2", seat=seat, which=which, command=command, verbs=verbs, door=door
    )


_SINGLE = ("blue", "clerk", "chair", "bench", "operator")


def _fields(verb: type[Verb]) -> str:
    """The signature, with each choice spelled out."""
    spelled = {
        field.alias or name: f"{field.alias or name}={'|'.join(values)}"
        for name, field in verb.model_fields.items()
        if (values := choices(field)) and values != ["low", "medium", "high"]
    }
    words = [
        word.replace(word.strip("[]"), spelled.get(word.strip("[]"), word.strip("[]")))
        for word in verb.signature().split(", ")
    ]
    return " ".join(words)
