"""One query to several providers at once."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

from ...refusal import Refusal
from ..net.network import Network
from .merge import merge
from .provider import Asking, Found, ProviderError
from .registry import provider_named
from .results import Answer, Hit

MAX_QUERY = 2000


def search(
    query: str, providers: Sequence[str], network: Network, roots: Sequence[str], index: Path, limit: int = 8
) -> tuple[list[Hit], list[Answer]]:
    """At most `limit` hits, and one answer for each provider. A Refusal from the network's watch propagates."""
    if not any(map(str.isalnum, query)) or len(query) > MAX_QUERY:
        message = f"A query needs at least one word, and at most {MAX_QUERY:,} characters."
        raise Refusal("bad-query", message, "Search for a few keywords.")
    query = " ".join(query.encode(errors="replace").decode().split())
    chosen = dict.fromkeys(provider_named(name).name for name in providers)
    askings = [Asking(name, query, max(limit, 1), network, roots, index) for name in chosen]
    with ThreadPoolExecutor(len(askings) or 1) as pool:
        results = list(pool.map(_ask, askings))
    return merge([hits for hits, _ in results], limit), [answer for _, answer in results]


def _ask(asking: Asking) -> tuple[list[Hit], Answer]:
    name = asking.provider
    if lacking := provider_named(name).lacking:
        return [], Answer(name, "skipped", lacking)
    try:
        found: Found = import_module(f"{__package__}.providers.{name}").search(asking)
    except ProviderError as error:
        return [], Answer(name, error.status, error.reason)
    return found.hits, Answer(name, "ok" if found.hits else "empty", found.note, found.cached_at)
