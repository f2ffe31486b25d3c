"""The figures that a sentence owes, and whether its backing gives them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from .claimed import MONTHS, Role, claimed
from .figures import Figure, bears_out, figures, normal
from .terms import wordset

_FRACTIONS = {"half": 50.0, "halved": 50.0, "third": 100 / 3, "quarter": 25.0, "fifth": 20.0, "tenth": 10.0}
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_MULTIPLES = dict.fromkeys(wordset("twice double doubled both"), 2.0) | {"triple": 3.0, "tripled": 3.0}


def missing_figures(sentence: str, backing: Sequence[str]) -> list[str]:
    """The figures of a cited sentence that none of `backing` gives."""
    text = normal(sentence)
    owed = [
        figure
        for figure, role in claimed(text)
        if role in ("quantity", "date") or (role == "small" and _counted_otherwise(figure, text, backing))
    ]
    return _not_given([*owed, *_fractions(text)], text, backing)


def uncited_figures(sentence: str, cited: Callable[[], Sequence[str]]) -> list[str]:
    """The figures of an uncited sentence that need a source, and that no cited sentence states."""
    text = normal(sentence)
    owed = [figure for figure, role in claimed(text) if _needs_source(figure, role, text)]
    if not owed:
        return []
    # Reading every cited sentence is slow, so those that have the very figure come first.
    written = [text[figure.start : figure.end] for figure in owed]
    return _not_given(owed, text, sorted(cited(), key=lambda s: not any(w in s for w in written)))


def _needs_source(figure: Figure, role: Role, text: str) -> bool:
    """With no source to compare, dates and small counts are more often the writer's own than a finding."""
    money = text[: figure.start].endswith(("$", "€", "£", "¥"))
    plain = not (figure.measure or money) and figure.values[0] in range(13 if figure.spelled else 11)
    # With nothing to say what it measures, 2.5 is a version.
    version = re.fullmatch(r"[1-9]\d?\.\d\d?", text[figure.start : figure.end]) and not (
        money
        or re.match(r" (?!and |or )[a-z]{3}", text[figure.end :])
        or re.search(r"(?:\b(?:of|is|was|by|at|to)|[=为]) ?$", text[: figure.start])
    )
    return role == "quantity" and not (plain or version)


def _fractions(text: str) -> Iterator[Figure]:
    """`by a third` is about 33%. Elsewhere such words are rarely figures: `the second half`."""
    for match in re.finditer(r"\bby (?:a |one[- ])?(half|third|quarter|fifth|tenth)\b(?![- ]part|-)", text):
        share = _FRACTIONS[match[1]]
        yield Figure(*match.span(1), (share * 0.95, share * 1.05), measure="share", leeway="about")


def missing_months(sentence: str, backing: Sequence[str]) -> list[str]:
    """A month is part of its date. Where the passages write dates in numbers, the order is anyone's guess."""
    months = [word for word in re.findall(r"\b[A-Z][a-z]+(?=\.? \d)", sentence) if word.lower() in MONTHS]
    given = " ".join(backing).lower() if months else ""
    numeric = given and re.search(r"\d[-/.]\d\d?[-/.]\d|\d{4}-\d\d|月", given)
    return [] if numeric else [month for month in months if month[:3].lower() not in given]


def _counted_otherwise(figure: Figure, text: str, backing: Sequence[str]) -> bool:
    """`three arms` is often the writer's own count, so it is held only against `two arms`."""
    noun = re.match(r" [a-z]{3,}s\b", text[figure.end :])
    return figure.values[0] > 1 and any(
        (
            given.measure == figure.measure
            if figure.measure
            else noun and passage.startswith(noun[0], given.end)
        )
        for passage in map(normal, backing)
        for given in figures(passage)
    )


def _not_given(owed: list[Figure], text: str, passages: Sequence[str]) -> list[str]:
    shares = any(figure.measure == "share" for figure in owed) and any(map(_heads_shares, passages))
    for passage in passages:
        if not owed:
            break
        owed = [figure for figure in owed if not any(bears_out(g, figure, shares) for g in _given(passage))]
    return [text[figure.start : figure.end] for figure in owed]


@lru_cache(maxsize=4096)
def _given(passage: str) -> tuple[Figure, ...]:
    return (*figures(normal(passage)), *_implied(passage))


@lru_cache(maxsize=4096)
def _heads_shares(passage: str) -> bool:
    """A table's head may say once that its numbers are percentages, and a proof may print a bare number."""
    passage = normal(passage)
    signs = len(re.findall(r"%|per ?cent|百分", passage.lower()))
    bare = re.fullmatch(r"[\d\s.]+", passage)
    return bool(bare) or (signs > 0 and signs > sum(f.measure == "share" for f in figures(passage)))


def _implied(passage: str) -> Iterator[Figure]:
    """Numbers that a passage gives without a numeral: `half`, `twice`, `fifth`."""
    words = set(re.findall(r"[a-z]+", passage.lower()))
    for word in words & _FRACTIONS.keys():
        yield Figure(0, 0, (_FRACTIONS[word], round(_FRACTIONS[word])), measure="share")
    for word in words & _MULTIPLES.keys():
        yield Figure(0, 0, (_MULTIPLES[word],))
    yield from (Figure(0, 0, (n,)) for n, word in enumerate(_ORDINALS.split(), 1) if word in words)
