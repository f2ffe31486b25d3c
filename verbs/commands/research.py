import sys
from typing import Any

import click

from ..doors.console import Command, print_reply, shared
from ..doors.options import fields, options
from ..doors.runner.settings import Settings
from ..init import Init

HELP = """Research a question, with models in the seats. With --run alone, carry on.

A model is named provider:name. Unless you raise them, a run stops before $5 or 5,000,000 tokens.
"""


def _research(queue: bool, questions: str | None, **values: Any) -> int:
    from ..doors.runner import session
    from ..doors.runner.display import printable

    def ask(question: str) -> str:
        return click.prompt(f"{printable(question)} (Enter to skip)", "", show_default=False, err=True)

    def say(text: str) -> None:
        click.echo(text, err=True)

    terms = fields(Init, values)
    if queue or questions:
        from ..doors.queue.submit import submit

        reply = submit(shared("run"), terms, fields(Settings, values), say, questions)
        return print_reply(reply, reply["data"]["text"])
    new = "question" in terms
    begin = session.start if new else session.take_up
    run, settings = begin(shared("run"), terms, fields(Settings, values), say)
    at_terminal = sys.stdin.isatty() and sys.stderr.isatty() and not shared("json")
    with run:
        reply = session.research(run, settings, ask if new and at_terminal else None)
    return print_reply(reply, reply["data"]["text"])


_QUEUE = [
    click.Option(["--queue"], is_flag=True, help="Leave the run to `moot worker`. Needs a --store URL."),
    click.Option(["--questions"], metavar="FILE", help="Queue a run for each line of this file."),
]
command = Command(
    "research", callback=_research, params=[*options(Settings), *options(Init), *_QUEUE], help=HELP
)
