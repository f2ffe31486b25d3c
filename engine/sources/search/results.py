"""What a search gives back. These shapes are stored in events, so fields are only ever added."""

from typing import Literal

from msgspec import Struct

# Strongest first. A tier says what kind of source it is, never that the source is right.
TIERS = ("peer-reviewed", "official", "preprint", "patent", "local", "reference", "web", "forum", "retracted")

Status = Literal["ok", "empty", "error", "skipped"]


class Hit(Struct, frozen=True, omit_defaults=True):
    locator: str  # A canonical URL or a local file's name.
    title: str = ""
    snippet: str = ""
    provider: str = ""
    date: str = ""  # YYYY, YYYY-MM or YYYY-MM-DD.
    doi: str = ""
    tier: str = ""


class Answer(Struct, frozen=True, omit_defaults=True):
    provider: str
    status: Status
    reason: str = ""
    cached_at: str = ""
