from pathlib import Path

import click

from ...engine.record.folder import runs_under
from ...engine.refusal import Refusal
from ..api import open_run, operator_only
from ..doors.console import Command, print_reply


@click.command("runs", cls=Command)
@click.argument("folder", default="runs")
def command(folder: str) -> int:
    """List the runs in FOLDER (default: runs), with their outcomes."""
    operator_only()
    runs = [about_run(run) for run in runs_under(Path(folder))]
    lines = [
        f"{run['error'] or run['outcome'] or 'running':<11} {run['run']}  {run['question']}" for run in runs
    ]
    return print_reply({"data": {"runs": runs}}, "\n".join(lines) or f"There are no runs in {folder}.")


def about_run(folder: Path) -> dict[str, str | None]:
    try:
        with open_run(folder) as run:
            state = run.record.state()
    except Refusal as refusal:  # one broken run must not hide the rest
        return {"run": str(folder), "question": "", "outcome": None, "error": refusal.code}
    outcome = state.ending.outcome if state.ending else None
    return {"run": str(folder), "question": state.question, "outcome": outcome, "error": None}
