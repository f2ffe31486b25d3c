"""Putting cards to the person at a terminal."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from ...engine.control import cards
from ...engine.refusal import Refusal
from ...engine.state.control import Card
from ...projections.markup import visible
from ...projections.render import render
from ...projections.views.pending import about_card
from ..api import Run
from ..desk import Desk
from .console import print_refusal, read_text, shared

_YES, _NO = ("y", "yes", "ok", "approve"), ("n", "no", "decline")


def at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty() and not shared("json")


def say(text: str) -> None:
    click.echo(visible(text), err=True)


def prompt(question: str) -> str:
    return click.prompt(question, err=True).strip()


def answer_cards(run: Run) -> None:
    """Until none waits. Only a typed yes approves: Enter asks again."""
    operator = run.seat("operator")
    while waiting := cards.pending(operator.state()):
        card = waiting[0]
        say(f"\n{render('views/card.md.j2', card=about_card(operator.state(), card)).strip()}\n")
        try:
            _answer(operator, card)
        except Refusal as refusal:
            print_refusal(refusal, as_json=False)
        except click.Abort:  # the card goes on waiting, and the run stops as it does for any Ctrl-C
            raise KeyboardInterrupt from None


def edited(text: str) -> str:
    with TemporaryDirectory() as folder:
        path = Path(folder, "plan.md")
        path.write_text(text, encoding="utf-8")
        try:
            click.edit(filename=str(path))
        except click.ClickException as failure:
            raise Refusal("editor-failed", f"{failure.message}.", "Set EDITOR, or use plain words.") from None
        return read_text(str(path))


def _answer(operator: Desk, card: Card) -> None:
    plan = operator.state().plan if card.kind == "plan" else None
    said = prompt("Approve? yes, no, edit, or type a change" if plan else "Approve? yes or no")
    if said.lower() in _YES:
        operator.approve(card=card.id)
    elif said.lower() in _NO:
        offered = card.kind == "requests"
        never = offered and click.confirm("Add it to your never-do list, for every run?", err=True)
        operator.decline(card=card.id, never=never)
    elif plan and said.lower() in ("e", "edit"):
        _edit(operator, plan.text)
    elif plan:
        for change in operator.plan(change=said)["data"]["changes"]:
            say(change)


def _edit(operator: Desk, text: str) -> None:
    """A mistake does not cost the person their edit."""
    while True:
        try:
            operator.plan(text=(text := edited(text)))
            return
        except Refusal as refusal:
            print_refusal(refusal, as_json=False)
            if not click.confirm("Edit it again?", default=True, err=True):
                return
