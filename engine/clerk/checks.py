"""The clerk's checks on one sentence. They only object: matching words never count as support."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from .misread import misread_figures
from .owed import excused_figures, missing_figures, missing_months, uncited_figures
from .quotations import is_in, quotations
from .reversal import reversed_direction, reversed_negation

UNVERIFIED = r"[(（](?i:unverified)[)）]"


class Objection(Struct, frozen=True):
    kind: str
    gap_class: Literal["citation", "figure"]
    problem: str
    fix: str


def objections(
    sentence: str, backing: Sequence[str], cited_elsewhere: Callable[[], Sequence[str]], quoted: bool = False
) -> list[Objection]:
    """At most one objection of each kind to a sentence in plain text.

    `backing` is its passages, their heads, titles and dates, and its proofs' outputs; none means uncited.
    `cited_elsewhere` gives the report's cited sentences. `quoted` says that it stands in a block quote.
    """
    if backing:
        found = [check(sentence, backing) for check in (_figure, _negation, _direction)]
        found.insert(0, _quotation(sentence, backing, quoted))
    elif re.search(UNVERIFIED, sentence):
        found = []
    else:
        found = [_bare_quotation(sentence, cited_elsewhere, quoted), _bare_figure(sentence, cited_elsewhere)]
    return [objection for objection in found if objection]


def quoted_words(sentence: str, cited: bool, quoted: bool) -> list[str]:
    """What the sentence presents as someone's exact words."""
    marked = list(quotations(sentence, cited))
    if marked or not quoted or re.match(r"\s*(?:[—–―]|--)", sentence):
        return marked  # in a block quote, the attribution is the writer's own
    return [re.split(r"\s[—–―]\s?(?=[A-Z])|——", sentence)[0]]


def _figure(sentence: str, backing: Sequence[str]) -> Objection | None:
    absent = [
        one for one in missing_figures(sentence, backing) if one not in excused_figures(sentence, backing)
    ]
    if missing := [*absent, *missing_months(sentence, backing), *misread_figures(sentence, backing)]:
        return Objection(
            "figure-not-in-passage",
            "figure",
            f"No passage or proof of this sentence gives {_listed(missing)}.",
            "Cite the passage that gives the figure, prove it, or correct it.",
        )
    return None


def _quotation(sentence: str, backing: Sequence[str], quoted: bool) -> Objection | None:
    if missing := [words for words in quoted_words(sentence, True, quoted) if not is_in(words, backing)]:
        return Objection(
            "quotation-not-in-passage",
            "citation",
            f"No passage of this sentence has the quoted words {_listed(missing)}.",
            "Cite the passage that has these words, quote it exactly, or paraphrase without quoting.",
        )
    return None


def _negation(sentence: str, backing: Sequence[str]) -> Objection | None:
    if clause := reversed_negation(sentence, backing):
        return Objection(
            "negation-reversed",
            "citation",
            f"“{clause}” has its passage's words, but only one of the two is negated.",
            "Say what the passage says, or cite one that backs the sentence.",
        )
    return None


def _direction(sentence: str, backing: Sequence[str]) -> Objection | None:
    if clause := reversed_direction(sentence, backing):
        return Objection(
            "direction-reversed",
            "citation",
            f"“{clause}” has its passage's words, but the two point opposite ways.",
            "Say what the passage says, or cite one that backs the sentence.",
        )
    return None


def _bare_figure(sentence: str, cited: Callable[[], Sequence[str]]) -> Objection | None:
    if missing := uncited_figures(sentence, cited):
        return Objection(
            "uncited-figure",
            "figure",
            f"The sentence gives {_listed(missing)} with no citation or proof.",
            "Cite or prove the figure, or mark the sentence (unverified).",
        )
    return None


def _bare_quotation(sentence: str, cited: Callable[[], Sequence[str]], quoted: bool) -> Objection | None:
    if missing := [words for words in quoted_words(sentence, False, quoted) if not is_in(words, cited())]:
        return Objection(
            "uncited-quotation",
            "citation",
            f"The sentence quotes {_listed(missing)} with no citation.",
            "Cite the passage that has these words, or mark the sentence (unverified).",
        )
    return None


def _listed(items: Sequence[str]) -> str:
    return ", ".join(f"“{item}”" for item in dict.fromkeys(items))
