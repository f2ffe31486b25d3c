import click

from ..api import pinned_seat, seat_name
from ..doors.console import Command, print_reply
from ..manuals import manual


@click.command("manual", cls=Command)
@click.argument("seat", required=False)
def command(seat: str | None) -> int:
    """Print everything that SEAT needs, on one page."""
    text = manual(seat_name(seat or pinned_seat() or "operator"))
    return print_reply({"data": {"text": text}}, text, styled=True)
