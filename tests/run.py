"""Set up and run the tests: `python3 tests/run.py [pytest arguments]`."""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1] / ".ci")
    from bootstrap import ROOT, prepare, program

    prepare(extras=True)
    sys.exit(subprocess.call([program("python"), "-m", "pytest", "-n", "auto", *sys.argv[1:]], cwd=ROOT))
