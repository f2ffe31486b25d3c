"""The size of report.html and the time to assemble it, for a run of 500 citations and 200 gaps.

    python benchmarks/page.py [FOLDER]

The run is built through the verbs, over ten epochs, from seeded made-up words. It is kept in FOLDER if one is
given. Times are those of the whole `moot assemble` process. Exits 1 when a limit is missed.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from moot.verbs.api import init

CITATIONS, GAPS, SOURCES, EPOCHS = 500, 200, 50, 10
MAX_BYTES, MAX_SECONDS = 3_000_000, 2.0

chance = random.Random(6)
WORDS = ["".join(chance.choices("etaoinshrdlucm", k=chance.randint(2, 9))) for _ in range(3000)]


def sentence(words=22):
    return " ".join(chance.choices(WORDS, k=words)).capitalize() + "."


def report(claims):
    parts = ["# A long report"]
    for at in range(0, len(claims), 4):
        parts += [f"## {sentence(3)[:-1]}"] * (at % 24 == 0) + [" ".join([*claims[at : at + 4], sentence()])]
    return "\n\n".join(parts) + "\n"


def build(folder):
    (folder / "sources").mkdir(parents=True)
    quotes = [sentence(30) for _ in range(CITATIONS)]
    for number in range(SOURCES):
        text = "\n\n".join(f"{sentence(60)} {quote} {sentence(60)}" for quote in quotes[number::SOURCES])
        (folder / "sources" / f"{number}.md").write_text(f"# {sentence(8)}\n\n{text}\n")
    claims = [sentence() for _ in quotes]
    terms = {"layout": "free", "lenses": "evidence,logic", "min_inquiries": 0, "mint_budget": GAPS}
    with init("How large can it get?", folder / "run", sources=str(folder / "sources"), **terms) as run:
        blue, evidence = run.seat("blue"), run.seat("red-evidence")
        blue.ingest(text=report(claims))
        for number, (claim, quote) in enumerate(zip(claims, quotes, strict=True)):
            citation = blue.cite(source=f"{number % SOURCES}.md", claim=claim, quote=quote)["id"]
            evidence.verify(citation=citation, as_="supports", reason=sentence())
        challenged = chance.sample(claims, GAPS)
        for epoch in range(EPOCHS):
            advance(run)
            for claim in challenged[epoch::EPOCHS]:
                challenge(run, claim)


def advance(run):
    epoch = run.record.state().epoch
    while sittings := run.seat("operator").dispatch()["data"]["sittings"]:
        if run.record.state().epoch > epoch:
            return
        for sitting in sittings:
            run.seat(sitting["seat"]).done(leaving=sentence(8))


def challenge(run, claim):
    blue, logic = run.seat("blue"), run.seat("red-logic")
    grades = {name: chance.choice(["low", "medium", "high"]) for name in ("severity", "likelihood", "impact")}
    gap = logic.mint(claim=claim, class_="logic", problem=sentence(45), fix=sentence(), **grades)["id"]
    blue.answer(gap=gap, text=sentence(35))
    logic.hold(gap=gap, reason=sentence(30))
    old = next(each.text for each in run.record.state().report.sentences() if each.text.startswith(claim))
    blue.edit(old=old, new=old.replace(".", f", {sentence(6).lower()}", 1), reason=sentence(), answers=gap)
    if chance.random() < 0.9:
        logic.close(gap=gap, as_="repaired", reason=sentence())


def measure(folder):
    if not (folder / "run").exists():
        build(folder)
    moot, seconds = Path(sys.executable).with_name("moot"), []
    for _ in range(5):
        with tempfile.TemporaryDirectory() as out:
            before, started = os.times(), time.perf_counter()
            subprocess.run(
                [moot, "assemble", "--run", folder / "run", "--out", out], check=True, capture_output=True
            )
            seconds.append((sum(os.times()[2:4]) - sum(before[2:4]), time.perf_counter() - started))
            size = Path(out, "report.html").stat().st_size
    cpu, wall = map(statistics.median, zip(*seconds, strict=True))
    print(
        f"report.html: {size:,} bytes. assemble, median of 5: {cpu:.2f} s of CPU, {wall:.2f} s on the clock."
    )
    return size < MAX_BYTES and cpu < MAX_SECONDS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not measure(Path(sys.argv[1] if sys.argv[1:] else scratch).absolute()))
