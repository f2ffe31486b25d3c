"""What every format says of a source that it cannot read."""

from ...refusal import Refusal


def too_large(what: str) -> Refusal:
    return Refusal(
        "source-too-large", f"The source {what}.", "Save the part that you need as a smaller file."
    )


def unreadable(cause: str) -> Refusal:
    return Refusal("source-unreadable", cause, "Get a complete copy, or save it as PDF, HTML or text.")
