"""Runs of a given size, built through the real verbs from the prose of a corpus."""

import re
from dataclasses import dataclass
from itertools import count, cycle, islice
from pathlib import Path

from moot.engine.sources.formats.extract import extract
from moot.verbs.api import Run, init


@dataclass(frozen=True)
class Size:
    events: int
    report_bytes: int
    sources: int


SIZES = {
    "small": Size(100, 5_000, 10),
    "usual": Size(2_000, 100_000, 300),
    "tenfold": Size(20_000, 1_000_000, 3_000),
    "long": Size(100_000, 100_000, 300),
}
NOTE_WORDS = 400


def prose(corpus: Path) -> list[str]:
    """The corpus's plain sentences: those that need no escaping to stand in a report."""
    texts = [extract(path.read_bytes(), path.name).text for path in sorted(corpus.iterdir())]
    sentences = (s for text in texts for s in re.split(r"(?<=\.)\s+|\n\n", text))
    tidy = (" ".join(sentence.split()) for sentence in sentences)
    return [s for s in tidy if re.fullmatch(r"[A-Z][\w ,'()%-]{50,220}[a-z]{2}\.", s) and "_" not in s]


def notes(sentences: list[str], how_many: int) -> list[list[str]]:
    endless, made = cycle(sentences), []
    for _ in range(how_many):
        note: list[str] = []
        while sum(len(sentence.split()) for sentence in note) < NOTE_WORDS:
            note.append(next(endless))
        made.append(note)
    return made


def tag(number: int) -> str:
    """Words that make a sentence unique, with no figure for the clerk to question."""
    return "In case " + "".join(chr(ord("a") + int(digit)) for digit in f"{number:06}")


class Sized:
    """Sentence n of the report restates a sentence of source n, going round the sources."""

    def __init__(self, sentences: list[str], size: Size) -> None:
        self.size, self.notes = size, notes(sentences, size.sources)
        mean = sum(map(len, sentences)) / len(sentences) + len(tag(0)) + 3
        self.length = int(size.report_bytes / mean)

    def citing(self, n: int) -> dict[str, str]:
        turn, source = divmod(n, self.size.sources)
        quote = self.notes[source][turn % len(self.notes[source])]
        return {"source": f"note-{source}.md", "claim": tag(n), "quote": quote}

    def editing(self, run: Run, n: int) -> dict[str, str]:
        old = next(s.text for s in run.record.state().ingested().sentences() if s.text.startswith(tag(n)))
        new = old.replace(", too, ", ", ", 1) if ", too, " in old else old.replace(", ", ", too, ", 1)
        return {"old": old, "new": new, "reason": "Says how it relates to the case before."}

    def report(self) -> str:
        parts = ["# What the sources say\n"]
        for n in range(self.length):
            parts += [f"\n\n## Part {tag(n)[8:]}" * (n % 40 == 0), "\n\n" if n % 4 == 0 else " "]
            parts.append(f"{tag(n)}, {self.citing(n)['quote']}")
        return "".join(parts) + "\n"

    def build(self, folder: Path) -> Run:
        sources = folder / "sources"
        sources.mkdir(parents=True)
        for n, note in enumerate(self.notes):
            (sources / f"note-{n}.md").write_text(f"# Note {n}\n\n{' '.join(note)}\n", encoding="utf-8")
        run = init(
            "What do the sources say?", folder / "run", sources=str(sources), layout="free", min_inquiries=0
        )
        blue, red = run.seat("blue"), run.seat("red-evidence")
        blue.ingest(text=self.report())
        cited = self.length * 2 // 3
        for n in range(cited):
            citation = blue.cite(**self.citing(n), key=f"cite-{n}")["id"]
            red.verify(citation=citation, as_="supports", reason="The passage states it.")
        for turn in count():
            if run.record.state().position >= self.size.events:
                return run
            self._exchange(run, turn, turn % cited)
        raise AssertionError

    def _exchange(self, run: Run, turn: int, n: int) -> None:
        """A gap from its mint to its closure, with the talk around it."""
        blue, red, logic = map(run.seat, ("blue", "red-evidence", "red-logic"))
        said = " ".join(islice(self.notes[turn % len(self.notes)], 2))
        # Only the first round anchors its gaps, so that the report keeps its size.
        about = {"claim": tag(n)} if turn == n else {"section": f"Part {tag(n - n % 40)[8:]}"}
        gap = logic.mint(**about, class_="logic", severity="medium", problem=said, fix="Relate it.")["id"]
        blue.position(text=said, gap=gap)
        blue.edit(**self.editing(run, n), answers=gap, key=f"edit-{turn}")
        red.done(leaving="The sentence changed.")
        red.verify(citation=f"c-{n + 1}", as_="supports", reason="The passage still states it.")
        logic.close(gap=gap, as_="repaired", reason="It is related now.")
