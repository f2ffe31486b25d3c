"""What a seat is told when its sitting opens."""

from ...engine.refusal import Refusal
from ...engine.terms import role
from ..briefing import Briefing
from ..render import render
from ..scene import Scene
from ..show import Data, markdown, show


def data(scene: Scene) -> Data:
    if scene.seat in (None, "clerk"):
        seats = ", ".join(seat for seat in scene.state.seats if seat != "clerk")
        raise Refusal("seat-missing", "A brief is for one seat.", f"Add `--seat` with one of: {seats}.")
    assert scene.seat is not None

    def view(name: str) -> str:
        return markdown(name, show(scene, name))

    brief = Briefing(scene, scene.seat)
    text = render(
        f"briefs/{role(scene.seat)}.md.j2", brief=brief, state=scene.state, seat=scene.seat, view=view
    )
    return {"text": text.rstrip() + "\n"}
