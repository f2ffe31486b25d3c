"""Asking the person what a vague question means, before anything is spent on research."""

from collections.abc import Callable

from ....projections.render import render
from ...api import Run
from .failures import Paused
from .parsing import rows
from .place import Place
from .settings import Settings
from .speaker import Speaker

MOST_QUESTIONS = 3


def clarify(run: Run, settings: Settings, ask: Callable[[str], str]) -> None:
    """A question that goes unanswered is left to the assumptions that blue states."""
    place = Place(run, "blue", settings)
    speaker = Speaker(place, settings.model_of("blue"), "clarifier")
    try:
        said = speaker.ask_once(render("runner/clarify.md.j2"), place.desk.state().question)
    except Paused:
        return  # blue's first sitting meets the same failure, and discloses it
    questions = [" ".join(row[0].split())[:300] for row in rows(said, "ask") if row][:MOST_QUESTIONS]
    if answers := {question: answer for question in questions if (answer := ask(question).strip())}:
        place.operator.clarify(answers=answers)
