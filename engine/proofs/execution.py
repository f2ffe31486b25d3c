"""What the record keeps about one run of a proof's script."""

from msgspec import Struct


class Execution(Struct, frozen=True):
    output: str  # standard output
    error: str  # standard error; after a failure, its last line names the cause
    status: int  # 0 only if the script finished within every cap
    sandboxed: bool
    sha256: str  # of `output` as UTF-8
