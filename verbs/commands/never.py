from typing import Any

from ..api import operator_only
from ..doors.console import Command, current_run, print_reply, shared
from ..doors.options import fields, options
from ..operator.never import Never


def _never(**values: Any) -> int:
    """The list is older than any run, so this needs none."""
    operator_only()
    given = fields(Never, values)
    reply = current_run().seat("operator").never(**given) if shared("run") else Never.parse(given).apply()
    return print_reply(reply, Never.says(reply))


command = Command("never", callback=_never, params=options(Never), help=Never.__doc__)
