"""The record as one SQLite file."""

from contextlib import AbstractContextManager
from pathlib import Path

from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteApplicationRecorder, SQLiteDatastore

from .lock import locked
from .store import Store, explained


class SQLiteStore(Store):
    def __init__(self, path: Path, stream: str, create: bool = False) -> None:
        self.path, self.stream = path, stream
        # As a URI, so that `?` and `#` in a folder's name stay a name, and a read never creates the file.
        uri = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
        self.datastore = SQLiteDatastore(uri, lock_timeout=60, originator_id_type="text")
        self.events = events = SQLiteAggregateRecorder(self.datastore)
        self.blobs = blobs = SQLiteApplicationRecorder(self.datastore, "blobs")  # its table suits large rows
        if create:
            with explained(), self.lock():
                events.create_table()
                blobs.create_table()

    def lock(self) -> AbstractContextManager[None]:
        return locked(self.path.with_suffix(".lock"))

    def close(self) -> None:
        # Closing checkpoints the WAL, which must not race another process's write.
        with self.lock():
            self.datastore.close()
