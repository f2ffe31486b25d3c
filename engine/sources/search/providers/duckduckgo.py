"""DuckDuckGo's page for browsers without JavaScript. It needs no key, and makes no promises."""

from urllib.parse import parse_qs, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ..parsing import hit, usable
from ..provider import Asking, Found
from ..results import Hit
from ..terms import clipped, without_commands


def search(asking: Asking) -> Found:
    query, note = clipped(without_commands(asking.query))
    return Found(asking.api.ask("/html/", _hits, {"q": query}), note)


def _hits(data: bytes) -> list[Hit]:
    page = LexborHTMLParser(data)
    results = page.css(".result:not(.result--ad):not(.result--no-result)")
    if not results and not page.css_first(".no-results, .result--no-result"):
        raise ValueError("it is a bot check, or a page whose layout has changed")
    return usable([_hit(result) for result in results])


def _hit(result: LexborNode) -> Hit | None:
    link, snippet = result.css_first("a.result__a"), result.css_first(".result__snippet")
    if not link:
        return None
    url = link.attributes.get("href") or ""
    if "duckduckgo.com/l/?" in url:  # Some links go through its click counter.
        url = parse_qs(urlsplit(url).query).get("uddg", [""])[0]
    return hit(url, link.text(), snippet.text() if snippet else "")
