"""The assembled Markdown set. `markdown_set` gives all of it, and `research` the pieces of report.md."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..scene import Scene


def markdown_set(scene: "Scene") -> dict[str, str]:
    """Each document by its file name, in reading order. The same record gives the same text."""
    from .contents import documents

    return documents(scene)
