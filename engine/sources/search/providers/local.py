"""The run's own files."""

from collections.abc import Sequence
from pathlib import Path

from ...local import files
from ..index import Lookup, look_up
from ..provider import Asking, Found, ProviderError
from ..results import Hit

_NAMED = 10


def search(asking: Asking) -> Found:
    if not asking.roots:
        raise ProviderError(
            "This run has no local sources. The operator gives them with --sources.", "skipped"
        )
    listed = files(asking.roots)
    if not listed:
        raise ProviderError("The run's sources hold no files. They may have been moved.")
    lookup = look_up(asking.query, listed, asking.index, asking.limit)
    unread = [f"{name} ({problem})" for name, problem in lookup.unread.items()]
    more = f"; and {len(unread) - _NAMED} more" if len(unread) > _NAMED else ""
    note = f"Not searched: {'; '.join(unread[:_NAMED])}{more}." if unread else ""
    if not lookup.read:
        raise ProviderError(note)
    return Found(_hits(lookup), note)


def passages(query: str, roots: Sequence[str], index: Path, limit: int) -> list[Hit]:
    """The best passages, at most three from a file. Each snippet is one verbatim stretch of its file."""
    return _hits(look_up(query, files(roots), index, limit))


def _hits(lookup: Lookup) -> list[Hit]:
    return [
        Hit(match.name, match.title, match.text, "local", match.date, tier="local")
        for match in lookup.matches
    ]
