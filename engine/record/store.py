"""Rows and blobs on eventsourcing's recorders, whatever the database."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from hashlib import sha256

from eventsourcing.persistence import AggregateRecorder, IntegrityError, PersistenceError, StoredEvent

from ..refusal import Refusal
from .chain import damaged


class Store(ABC):
    stream: str
    events: AggregateRecorder
    blobs: AggregateRecorder

    @abstractmethod
    def lock(self) -> AbstractContextManager[None]:
        """Blocks until this is the run's only writer."""

    @abstractmethod
    def close(self) -> None: ...

    def select(self, after: int, limit: int) -> Sequence[StoredEvent]:
        with explained():
            return self.events.select_events(self.stream, gt=after, limit=limit)

    def append(self, rows: Sequence[tuple[int, str, bytes]]) -> None:
        """All or none. The versions' uniqueness is the backstop behind the lock."""
        with explained():
            self.events.insert_events([StoredEvent(self.stream, *row) for row in rows])

    def put(self, data: bytes) -> str:
        digest = sha256(data).hexdigest()
        with explained(), self.lock(), suppress(IntegrityError):  # the same bytes are stored once
            self.blobs.insert_events([StoredEvent(digest, 1, "blob", data)])
        return digest

    def get(self, digest: str) -> bytes:
        with explained():
            rows = self.blobs.select_events(digest)
        if not rows:
            raise Refusal(
                "source-not-stored",
                f"The bytes with sha256 {digest} are not in the record.",
                "Use a copy or an export of the run that holds its sources.",
            )
        data = as_bytes(rows[0])
        if sha256(data).hexdigest() != digest:
            raise damaged(f"The stored bytes no longer have their sha256, {digest}.")
        return data


def as_bytes(row: StoredEvent) -> bytes:
    # A row that someone changed with SQL may come back as text. It must fail its hash, not crash.
    state: object = row.state
    return state if type(state) is bytes else str(state).encode()


@contextmanager
def explained() -> Generator[None]:
    try:
        yield
    except PersistenceError as error:
        raise Refusal(
            "store-failed",
            f"The record's database failed: {error}.",
            "Nothing was half written. Check its disk, permissions and file, then repeat the call.",
        ) from error
