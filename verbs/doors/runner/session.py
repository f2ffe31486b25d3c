"""One `moot research`, from a question or an unfinished run to the assembled documents."""

import signal
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ....engine.record.record import Reply
from ....engine.refusal import Refusal
from ...api import Run, init, open_run, operator_only
from ...operator.resume import Resume
from .clarify import clarify
from .closing import closing
from .display import progress
from .drive import RunStage, drive, side_by_side
from .seating import as_before, choose_models, seat_models, sole_runner
from .settings import LIMITS, Settings, configured

Say = Callable[[str], None]


def start(
    folder: Path | str | None, terms: dict[str, Any], options: dict[str, Any], say: Say
) -> tuple[Run, Settings]:
    """A new run with its models seated. `terms` are the fields of `init`, and `options` those of `Settings`."""
    settings, limits = configured(options)
    settings = choose_models(settings, say)  # before the folder is made, so that a refusal leaves nothing
    given = limits | terms
    run = init(given.pop("question"), folder, **given)
    seat_models(run, settings)
    return run, settings


def take_up(
    folder: Path | str | None, terms: dict[str, Any], options: dict[str, Any], say: Say
) -> tuple[Run, Settings]:
    """An existing run with its models seated again. One that reached a verdict is left as it is."""
    operator_only()
    if fixed := terms.keys() - Resume.model_fields.keys():
        raise Refusal(
            "terms-fixed",
            f"--{min(fixed).replace('_', '-')} was fixed when the run began.",
            "Leave it out to carry on, or give a question to start a new run.",
        )
    raised = Resume.parse(terms).model_dump(exclude_none=True)
    settings, limits = configured(options)
    run = open_run(folder)
    with sole_runner(run):
        state = run.record.state()
        settings = as_before(run, settings, Settings.parse(options).models())
        if state.ending and state.ending.outcome != "UNVERIFIED" and not raised:
            say(f"The run has ended {state.ending.outcome}. `moot resume` reopens it.")
            return run, settings
        settings = choose_models(settings, say)
        if not state.ending and raised.keys() - LIMITS:
            run.seat("operator").stop(reason="The operator raised the limits.")
        if run.record.state().ending:
            run.seat("operator").resume(**raised)
        unset = {name: limit for name, limit in limits.items() if getattr(state.terms, name) is None}
        seat_models(run, settings, **(unset | {name: raised[name] for name in LIMITS if name in raised}))
    return run, settings


def research(
    run: Run, settings: Settings, ask: Callable[[str], str] | None = None, run_stage: RunStage = side_by_side
) -> Reply:
    """Drives the run to its end, and assembles whatever exists. `ask` puts a question to the person."""
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    with sole_runner(run):
        if ask:
            clarify(run, settings, ask)
        state, pause = run.record.state(), None
        try:
            if not state.ending:
                with progress(run.folder, state.position):
                    pause = drive(run, settings, run_stage)
        finally:
            assembled = run.seat("operator").assemble()
    return closing(run, assembled, pause)
