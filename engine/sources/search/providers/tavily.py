"""Tavily's search API."""

from ..keywords import clipped
from ..parsing import Json, hit, usable
from ..provider import Asking, Found
from ..results import Hit


def search(asking: Asking) -> Found:
    query, note = clipped(asking.query)
    body = {"query": query, "max_results": asking.limit, "search_depth": "basic"}
    return Found(asking.api.ask("/search", _hits, body=body), note)


def _hits(data: bytes) -> list[Hit]:
    pages = Json.of(data).results("results")
    return usable([hit(page["url"].text, page["title"].text, page["content"].text) for page in pages])
