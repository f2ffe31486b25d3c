"""Tokens sent to blue with and without a librarian: `python benchmarks/librarian.py DATA`.

Blue is scripted to read every document of DATA/corpus whole, in one turn. The librarian is a script too, and
judges nothing: it fills its whole allowance of rows with sentences of the page, taken at even steps ("even") or
the longest that fit ("longest", the dearest choice). So this measures the saving, and not what the notes miss.
"""

import json
import os
import re
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from wire import Wire, call

from moot.verbs.api import init
from moot.verbs.doors.runner.librarian import LONGEST_CLAIM, LONGEST_QUOTE
from moot.verbs.doors.runner.seating import seat_models
from moot.verbs.doors.runner.settings import Settings
from moot.verbs.doors.runner.sitting import run_sitting


def tokens(text):
    """Words and marks, which is near what tokenizers count and needs no download."""
    return len(re.findall(r"\w+|[^\w\s]", text))


def librarian(asked, choice):
    most = int(re.findall(r"at most (\d+) rows", asked.heard[0])[-1])
    page = " ".join(asked.heard[0].partition(">>>")[2].rpartition("<<<")[0].split())
    sentences = [s for s in re.split(r"(?<=[.!?]) ", page) if 40 <= len(s) <= LONGEST_QUOTE]
    if choice == "longest":
        chosen, claim = sorted(sentences, key=len)[-most:], LONGEST_CLAIM
    else:
        chosen, claim = sentences[:: max(1, len(sentences) // most)][:most], 80
    return "\n".join(json.dumps({"claim": sentence[:claim], "quote": sentence}) for sentence in chosen)


def measure(corpus, choice):
    """Tokens of source replies, tokens of all blue's requests, and the rows kept and dropped."""
    names = sorted(path.name for path in corpus.iterdir())
    with (
        tempfile.TemporaryDirectory() as scratch,
        init("What changed, and why?", scratch, sources=str(corpus)) as run,
    ):
        pages = {name: run.seat("operator").read(source=name)["data"]["pages"] for name in names}
        reads = [call("read", source=name, page=page + 1) for name in names for page in range(pages[name])]

        def script(asked):
            if asked.seat is None:
                return librarian(asked, choice)
            return reads if len(asked.heard) == 1 else [call("done", leaving="Only reading.")]

        with Wire(script) as wire:
            os.environ.update(wire.environment())
            settings = Settings(model="openai:blue", librarian="openai:librarian" if choice else None)
            seat_models(run, settings)
            run.seat("operator").dispatch()
            assert run_sitting(run.folder, "blue", settings) is None
        blue = [asked for asked in wire.asked if asked.seat]
        whole = sum(tokens(" ".join([a.system, json.dumps(a.body["tools"]), *a.heard])) for a in blue)
        notes = [entry.event for entry in run.record.entries() if entry.event.name == "librarian-read"]
        rows = f"{sum(n.kept for n in notes)} rows kept, {sum(n.dropped for n in notes)} dropped"
        return tokens(" ".join(blue[-1].heard[1:])), whole, f"{len(reads)} pages, {rows}"


if __name__ == "__main__":
    results = {choice: measure(Path(sys.argv[1], "corpus"), choice) for choice in (None, "even", "longest")}
    plain = results[None]
    for choice, (sources, whole, rows) in results.items():
        print(
            f"{choice or 'no librarian':<13} source text {sources:>7,} ({plain[0] / sources:.1f}x)   "
            f"all of blue's input {whole:>7,} ({plain[1] / whole:.1f}x)   {rows}"
        )
