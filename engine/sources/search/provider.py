"""What a provider is given, and what it gives back. Its module has one function: `search(Asking) -> Found`."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from ..net.network import Network
from .results import Hit, Status


class Asking(Struct, frozen=True):
    provider: str
    query: str
    limit: int
    network: Network
    roots: Sequence[str]
    index: Path


class Found(Struct, frozen=True):
    hits: list[Hit]
    note: str = ""
    cached_at: str = ""


class ProviderError(Exception):
    """The provider gave no usable answer, which is never the same as finding nothing."""

    def __init__(self, reason: str, status: Status = "error") -> None:
        super().__init__(reason)
        self.reason = reason
        self.status: Status = status
