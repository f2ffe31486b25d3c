"""The Python API: open a run, take a seat, call a verb, catch `Refusal`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from ..engine.files import user_path
from ..engine.record.documents import Documents
from ..engine.record.folder import open_record
from ..engine.record.record import Record, Reply
from ..engine.refusal import Refusal
from ..engine.terms import plain_name
from ..projections.scene import Scene
from ..projections.show import Data, show

if TYPE_CHECKING:
    from .desk import Desk

__all__ = ["Refusal", "Run", "init", "memory", "open_run"]


class Run:
    """An open run. Each thread opens its own; any number of processes may."""

    def __init__(self, record: Record, pinned: str | None = None) -> None:
        self.record, self.folder = record, record.folder
        self.documents = Documents(record.store)
        self.pinned = plain_name(pinned) if pinned else pinned_seat()
        self.recalled: Reply | None = None  # what memory said when `init` started it

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.record.close()

    def seat(self, name: str, sitting: int | None = None) -> "Desk":
        from .desk import Desk

        return Desk(self, self._admit(name), sitting)

    def scene(self, seat: str | None = None, at: int | None = None) -> Scene:
        seat = self._admit(seat) if seat else self.pinned
        return Scene(self.record, at, None if seat == "operator" else seat)

    def show(self, view: str, seat: str | None = None, at: int | None = None) -> Data:
        return show(self.scene(seat, at), view)

    def _admit(self, name: str) -> str:
        name = plain_name(name)
        refuse_unless_pinned_to(name, self.pinned)
        if name != "operator":
            from ..engine.rules.sittings import cast

            cast(self.record.state(), name)
        return name


def open_run(folder: str | Path | None = None, seat: str | None = None) -> Run:
    """Without a folder, the run is found as the CLI finds it. `seat` pins the run to that seat."""
    run = Run(open_record(folder and user_path(folder)), seat)
    try:
        if not run.record.state().position:
            raise Refusal("no-run", f"The record in {run.folder} is empty.", "Start a run with `moot init`.")
    except BaseException:
        run.close()
        raise
    return run


def init(question: str, run: str | Path | None = None, *, no_memory: bool = False, **terms: Any) -> Run:
    """Starts a run, and tells it what memory holds. `terms` are the options of `moot init`."""
    from .init import Init
    from .memory.opening import remind

    operator_only()
    started = Run(Init.parse({"question": question, **terms}).start(user_path(run) if run else None))
    started.recalled = None if no_memory else remind(started)
    return started


def memory(command: str, /, run: Run | None = None, **fields: Any) -> Reply:
    """The reply of `moot memory COMMAND`. `offer` and `file` are about `run`."""
    from .memory.form import memory_form

    def named() -> Run:
        if run is None:
            raise Refusal("no-run", f"`{command}` is about a run.", "Pass `run=open_run(FOLDER)`.")
        return run

    refuse_unless_pinned_to("operator", run.pinned if run else pinned_seat())
    return {"ok": True} | memory_form(command).parse(fields).call(named)


def pinned_seat() -> str | None:
    return plain_name(os.environ.get("MOOT_SEAT", "")) or None


def operator_only() -> None:
    refuse_unless_pinned_to("operator", pinned_seat())


def refuse_unless_pinned_to(name: str, pinned: str | None) -> None:
    if pinned and name != pinned:
        raise Refusal(
            "seat-pinned",
            f"This process is pinned to {pinned}, and cannot act as {name}.",
            f"Use the verbs of {pinned}. To reach the operator, call `log`.",
        )
