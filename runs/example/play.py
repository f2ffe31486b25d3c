"""Set up, then play the recorded debate into a new run: `python3 runs/example/play.py`."""

import itertools
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parent


def play(moot, run):
    """Hold the debate in the folder `run`, with the program `moot`."""
    question = (EXAMPLE / "question.txt").read_text(encoding="utf-8-sig").strip()
    steps = [
        ["init", question, "--sources", EXAMPLE / "sources", "--layout", "brief"],
        ["apply", EXAMPLE / "debate.jsonl"],
        ["assemble"],
    ]
    for step in steps:
        done = subprocess.run([moot, *step, "--run", run], stdout=subprocess.PIPE)
        # The report's summary is worth reading; a line for every act is not, unless one was refused.
        if done.returncode or step is steps[-1]:
            sys.stdout.buffer.write(done.stdout)
            sys.stdout.flush()
        if done.returncode:
            sys.exit(f"The example stopped: `moot {step[0]}` ended with status {done.returncode}.")
    print(f"\nThe report is at {Path(run, 'report.html')}")


if __name__ == "__main__":
    sys.path[0] = str(EXAMPLE.parents[1] / ".ci")
    from bootstrap import prepare, program

    prepare(extras=False)
    folders = (EXAMPLE.with_name(f"example-{number}") for number in itertools.count(1))
    play(program("moot"), next(folder for folder in folders if not folder.exists()))
