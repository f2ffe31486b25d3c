"""`check` as a command of its own, because a record too damaged to open is a result and not a refusal."""

from contextlib import closing
from typing import Any

from ...engine.record.folder import open_record
from ..api import operator_only
from ..doors.console import Command, print_reply, shared
from ..doors.options import fields, options
from ..operator.check import Check


def _check(**values: Any) -> int:
    operator_only()
    check = Check.parse(fields(Check, values))
    with closing(open_record(shared("run"))) as record:
        reply = check.of(record)
    return print_reply(reply, Check.says(reply))


command = Command("check", callback=_check, params=options(Check), help=Check.__doc__)
