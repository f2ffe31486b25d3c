"""How many true quotes `cite` accepts, and how many misquotes, by kind.

Usage: python benchmarks/quotes.py DATA_DIR

DATA_DIR holds quotes.jsonl (file, quote, expect, kind) and the files that it names. The exit status is 1
unless at least 97% of the true quotes are accepted, and no misquote is.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from moot.verbs.api import Refusal, init

TARGET = 0.97


def cite_all(source: Path, rows: list[dict]) -> list[str]:
    """The refusal code for each quote, or "" where it was cited. Each quote gets a claim of its own."""
    claims = [f"This is claim number {number}." for number in range(len(rows))]
    terms = {"sources": [str(source.parent)], "layout": "free", "min_inquiries": 0, "min_sources": 0}
    codes = []
    with (
        TemporaryDirectory() as folder,
        init("Is it in the source?", run=Path(folder, "run"), **terms) as run,
    ):
        blue = run.seat("blue")
        blue.ingest(text="# Claims\n\n" + "\n\n".join(claims) + "\n")
        for claim, row in zip(claims, rows, strict=True):
            try:
                blue.cite(source=str(source), claim=claim, quote=row["quote"])
                codes.append("")
            except Refusal as refusal:
                codes.append(refusal.code)
    return codes


def main(data: Path) -> int:
    by_file = defaultdict(list)
    for line in (data / "quotes.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        by_file[row["file"]].append(row)
    total, accepted = Counter(), Counter()
    for file, rows in by_file.items():
        for row, code in zip(rows, cite_all((data / file).resolve(), rows), strict=True):
            keys = [(row["expect"], row["kind"]), (row["expect"], "ALL")]
            total.update(keys)
            accepted.update([] if code else keys)
            # A misquote refused for some other reason says nothing about the quote check.
            if code != ("" if row["expect"] == "found" else "quote-not-in-source"):
                print(f"{code or 'ACCEPTED'}: {file} ({row['kind']}): {row['quote'][:80]!a}")
    for key in sorted(total):
        print(
            f"{'true' if key[0] == 'found' else 'misquote':9}{key[1]:22}{accepted[key]:4} of {total[key]} accepted"
        )
    return int(accepted["found", "ALL"] < TARGET * total["found", "ALL"] or accepted["refused", "ALL"] > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
