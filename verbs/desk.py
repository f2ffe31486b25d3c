"""A seat's place at a run: the one door through which every verb goes."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from ..engine.events.base import Event, Events
from ..engine.events.run import Refused
from ..engine.record.record import Decision, Reply
from ..engine.refusal import Refusal
from ..engine.rules import sittings
from ..engine.state.run import State
from .catalog import find_verb

if TYPE_CHECKING:
    from .api import Run
    from .library import Library
    from .verb import Verb


class Desk:
    """`desk.cite(source=…)` is `desk.call("cite", source=…)`. Write `as_` for `as`, and `class_`."""

    def __init__(self, run: "Run", seat: str, sitting: int | None = None) -> None:
        """With `sitting`, the position at which one opened, writes are refused once it has ended."""
        self.run, self.record, self.seat, self.sitting = run, run.record, seat, sitting

    def __getattr__(self, verb: str) -> Callable[..., Reply]:
        if verb.startswith("_"):
            raise AttributeError(verb)
        return partial(self.call, verb)

    @cached_property
    def library(self) -> "Library":
        from .library import Library

        return Library(self)

    def state(self) -> State:
        return self.record.state()

    def call(self, verb: str, /, **fields: Any) -> Reply:
        """The verb's reply, or a `Refusal`."""
        try:
            parsed = find_verb(self.seat, verb).parse(fields)
            reply = {"ok": True} | self._act(parsed)
            parsed.afterwards(self, reply)
            return reply
        except Refusal as refusal:
            self.note(verb, refusal)
            raise

    def write(self, decide: Decision) -> None:
        """An act on the way to a verb's own, such as fetching the source that it cites."""
        self.record.write(self.seat, partial(self._attended, decide))

    def note(self, verb: str, refusal: Refusal) -> None:
        """Tells the operator of a seat's refused call. An ended run's record stays as it is."""
        events: list[Event] = [Refused(verb[:40].encode(errors="replace").decode(), refusal.code)]
        if isinstance(refusal, sittings.Remembered):
            events.append(refusal.event)
        if self.seat != "operator":
            with suppress(Refusal, OSError):  # the refusal matters more than its note
                self.record.write(self.seat, lambda state: iter([] if state.ending else events))

    def _act(self, verb: "Verb") -> Reply:
        state, key = self.state(), None
        if verb.key:
            fields = sha256(
                f"{verb.name()} {verb.model_dump_json(exclude_defaults=True)}".encode()
            ).hexdigest()
            key = (f"{self.seat} {verb.key}", fields)
            if (first := self.record.repeat(state, *key)) is not None:
                return first
        if verb.attends:
            sittings.running(state)
        if decide := verb.plan(self):
            decide = partial(self._attended, decide) if verb.attends else decide
            return self.record.write(self.seat, decide, partial(verb.reply, self), key)
        reply = verb.reply(self, self.state(), [])
        return (
            self.record.write(self.seat, lambda _: iter(()), lambda state, entries: reply, key)
            if key
            else reply
        )

    def _attended(self, decide: Decision, state: State) -> Events:
        if self.sitting is not None:
            sittings.still_sitting(state, self.seat, self.sitting)
        yield from sittings.attend(state, self.seat)
        yield from decide(state)
