"""How often `audit`, with no model, raises a gap on claims that people labelled.

Usage: python benchmarks/claims.py DATA, where DATA holds claims.jsonl. The thresholds of
`nothing-near` were set on these same rows, so expect somewhat worse figures on other claims.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from moot.verbs.api import init


def gaps_on(row: dict, folder: Path) -> list[str]:
    """The kinds of gap that a one-claim report draws, with the row's evidence as its source."""
    sources = folder / "sources"
    sources.mkdir(parents=True)
    (sources / "evidence.txt").write_text(row["evidence"], encoding="utf-8")
    report = f"{' '.join(row['claim'].split())} [1]\n\n## References\n\n[1] evidence.txt\n"
    with init("Does the claim hold?", folder / "run", sources=[str(sources)], layout="free") as run:
        return [gap["kind"] for gap in run.seat("operator").audit(text=report, offline=True)["data"]["gaps"]]


def share(results: list[list[str]]) -> str:
    flagged = sum(map(bool, results))
    return f"{flagged}/{len(results)} ({flagged / len(results):.1%})"


def main(data: Path) -> None:
    rows = [json.loads(line) for line in (data / "claims.jsonl").read_bytes().splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        results = [
            (row["label"] == "supported", gaps_on(row, Path(folder, str(n)))) for n, row in enumerate(rows)
        ]
    for name, part in (("even rows", results[0::2]), ("odd rows", results[1::2]), ("all", results)):
        faulty, sound = (
            [kinds for supported, kinds in part if supported == wanted] for wanted in (False, True)
        )
        print(
            f"{name:<12} not fully supported, with a gap: {share(faulty)}; supported, with a gap: {share(sound)}"
        )
    for wanted, name in ((False, "caught by"), (True, "false alarms by")):
        print(
            name, dict(Counter(kind for supported, kinds in results if supported == wanted for kind in kinds))
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
