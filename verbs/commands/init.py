from shlex import quote
from typing import Any

from ..api import init
from ..doors.console import Command, print_reply, shared
from ..doors.options import fields, options
from ..init import Init


def _init(**values: Any) -> int:
    given = fields(Init, values)
    with init(given.pop("question", None), shared("run"), **given) as run:
        data = {"run": str(run.folder), "seats": list(run.record.state().seats)}
    return print_reply(
        {"data": data}, f"Started {run.folder}\nNext: moot dispatch next --run {quote(str(run.folder))}"
    )


command = Command("init", callback=_init, params=options(Init), help=Init.__doc__)
