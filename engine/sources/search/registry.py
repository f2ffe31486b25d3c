"""The providers that exist, their settings, and which of them a run uses."""

import os
from collections.abc import Sequence

from msgspec import Struct

from ...refusal import Refusal

FIELDS = ("scholarly", "industry", "patent")


class Provider(Struct, frozen=True):
    name: str  # Also its module in providers/.
    field: str
    url: str = ""  # The default base URL.
    key: str = ""  # The variable that holds its key.
    needs: str = ""  # The variable without which it cannot be asked.
    how: str = ""  # Where that variable's value comes from.
    interval: float = 1  # Seconds between requests.

    @property
    def url_variable(self) -> str:
        return f"MOOT_{self.name.upper()}_URL"

    @property
    def lacking(self) -> str:
        """How to make it ready, or "" if it is."""
        return f"Set {self.needs} to {self.how}." if self.needs and not setting(self.needs) else ""


class Availability(Struct, frozen=True):
    name: str
    ready: bool
    fix: str


def _keyed(name: str, field: str, url: str, key: str, site: str, interval: float = 1) -> Provider:
    return Provider(name, field, url, key, key, f"a key from {site}", interval)


PROVIDERS = (
    Provider("local", ""),
    Provider("duckduckgo", "industry", "https://html.duckduckgo.com", interval=2),
    _keyed("brave", "industry", "https://api.search.brave.com", "BRAVE_API_KEY", "brave.com/search/api"),
    _keyed("tavily", "industry", "https://api.tavily.com", "TAVILY_API_KEY", "app.tavily.com"),
    Provider("searxng", "industry", needs="MOOT_SEARXNG_URL", how="a SearXNG instance that serves JSON"),
    Provider("openalex", "scholarly", "https://api.openalex.org", "OPENALEX_API_KEY"),
    Provider("crossref", "scholarly", "https://api.crossref.org"),
    Provider("arxiv", "scholarly", "https://export.arxiv.org", interval=3),
    Provider("pubmed", "scholarly", "https://eutils.ncbi.nlm.nih.gov", "NCBI_API_KEY", interval=0.4),
    Provider("semanticscholar", "scholarly", "https://api.semanticscholar.org", "SEMANTIC_SCHOLAR_API_KEY"),
    _keyed(
        "patentsview",
        "patent",
        "https://search.patentsview.org",
        "PATENTSVIEW_API_KEY",
        "patentsview.org",
        1.4,
    ),
)


def setting(variable: str) -> str:
    return os.environ.get(variable, "").strip()


def names() -> list[str]:
    return [provider.name for provider in PROVIDERS]


def provider_named(name: str) -> Provider:
    wanted = "".join(filter(str.isalnum, name.lower()))
    for provider in PROVIDERS:
        if provider.name == wanted:
            return provider
    raise Refusal(
        "unknown-provider", f"There is no search provider {name!r}.", f"Use one of: {', '.join(names())}."
    )


def choose(web: bool, local: bool, fields: Sequence[str]) -> list[str]:
    """A field that was asked for keeps its providers that lack a key, so that the run says so."""
    wanted = {field.lower() for field in fields}
    if unknown := sorted(wanted.difference(FIELDS)):
        raise Refusal(
            "unknown-field", f"There is no field {unknown[0]!r}.", f"Use one of: {', '.join(FIELDS)}."
        )
    if wanted:
        remote = [provider.name for provider in PROVIDERS if provider.field in wanted]
    else:
        remote = [one.name for one in PROVIDERS if one.field == "industry" and not one.lacking]
    return (["local"] if local else []) + (remote if web else [])


def availability() -> list[Availability]:
    """From the settings alone: nothing is sent."""
    return [Availability(provider.name, not provider.lacking, provider.lacking) for provider in PROVIDERS]
