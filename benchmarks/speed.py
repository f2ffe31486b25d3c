"""Times each feature through each door, at each size, by CPU time.

    python benchmarks/speed.py DATA_DIR [--peer PATH_TO_HYPERRESEARCH] [--sizes small,usual] [--keep DIR]

A cold time is the median for a whole process. A warm time is the mean over many acts in one process.
"""

import argparse
import asyncio
import compileall
import json
import shutil
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import psutil
from fetching import time_fetches
from mcp import Client, StdioServerParameters
from peer import cpu, time_peer
from sized_runs import SIZES, Sized, prose

import moot.engine
from moot.verbs.api import open_run

MOOT = str(Path(sys.executable).with_name("moot"))
MIX = ("show work", "show report", "show docket", "cite", "edit")
WARM_ACTS = 100


def cold(sized: Sized, folder: Path, repeats: int) -> dict[str, float]:
    def flags(fields: dict[str, str]) -> list[str]:
        return [word for name, value in fields.items() for word in (f"--{name}", value)]

    def editing(n: int) -> list[str]:
        with open_run(folder) as run:
            return ["blue", "edit", *flags(sized.editing(run, n))]

    commands: dict[str, Callable[[int], list[str]]] = {
        **{f"show {v}": lambda n, v=v: ["show", v] for v in ("work", "report", "docket", "status")},
        "show brief": lambda n: ["show", "brief", "--seat", "red-evidence"],
        "cite": lambda n: ["blue", "cite", *flags(sized.citing(n))],
        "edit": editing,
        "verify": lambda n: [
            "red",
            "verify",
            "--lens",
            "risk",
            *flags({"citation": "c-12", "as": "supports", "reason": "Yes."}),
        ],
        "read": lambda n: ["blue", "read", "--source", "s-1"],
        "search": lambda n: ["red", "search", "--query", "reference counting overhead"],
        "dispatch": lambda n: ["dispatch", "next"],
        "gate": lambda n: ["gate"],
        "assemble": lambda n: ["assemble"],
        "check": lambda n: ["check"],
    }
    return {
        name: statistics.median(
            cpu([MOOT, *command(n), "--run", str(folder)])
            for n in range(3 if name in ("assemble", "check") else repeats)
        )
        for name, command in commands.items()
    }


def acts(sized: Sized, folder: Path) -> list[tuple[str, dict[str, str]]]:
    """Cites and edits in turn. Each edit is undone by the next, so the list can be played again."""
    with open_run(folder) as run:
        edit = sized.editing(run, sized.length - 1)
    undo = edit | {"old": edit["new"], "new": edit["old"]}
    cites = [sized.citing(n % (sized.length - 1)) for n in range(WARM_ACTS // 2)]
    return [
        act for n, cite in enumerate(cites) for act in (("cite", cite), ("edit", undo if n % 2 else edit))
    ]


def warm_python(folder: Path, played: list[tuple[str, dict[str, str]]]) -> float:
    with open_run(folder) as run:
        blue, spent = run.seat("blue"), []
        for batch in (played[:4], played):
            for verb, fields in batch:
                blue.call(verb, **fields)
            spent.append(time.process_time())
    return (spent[1] - spent[0]) / len(played)


def warm_apply(folder: Path, played: list[tuple[str, dict[str, str]]]) -> float:
    lines = [json.dumps({"seat": "blue", "verb": verb, "args": fields}) + "\n" for verb, fields in played]
    command = [MOOT, "apply", "-", "--run", str(folder)]
    return (cpu(command, "".join(lines[:4] + lines)) - cpu(command, "".join(lines[:4]))) / len(played)


async def warm_mcp(folder: Path, played: list[tuple[str, dict[str, str]]]) -> float:
    async with Client(StdioServerParameters(command=MOOT, args=["mcp", "--run", str(folder)])) as client:
        server, spent = psutil.Process().children()[-1], []
        for batch in (played[:4], played):
            for verb, fields in batch:
                assert not (await client.call_tool(verb, fields)).is_error
            spent.append(sum(server.cpu_times()[:2]))
    return (spent[1] - spent[0]) / len(played)


def replay(folder: Path) -> tuple[int, float, float]:
    with open_run(folder) as run:
        run.record.replay()
        start = time.process_time()
        events = run.record.replay().position
        rate = events / (time.process_time() - start)
        tracemalloc.start()
        run.record.replay()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
    return events, rate, peak


def measure(sized: Sized, built: Path, scratch: Path, repeats: int) -> dict[str, str]:
    folder = Path(shutil.copytree(built / "run", scratch / built.name / "timed"))
    events, rate, peak = replay(folder)
    times = cold(sized, folder, repeats)
    played = acts(sized, folder)
    warm = {
        "Python": warm_python(folder, played),
        "apply": warm_apply(folder, played),
        "MCP": asyncio.run(warm_mcp(folder, played)),
    }
    return {
        "events": f"{events:,}",
        **{f"cold {name} (ms)": f"{seconds * 1000:.0f}" for name, seconds in times.items()},
        "cold mix (ms)": f"{sum(times[name] for name in MIX) * 1000:.0f}",
        **{f"warm write, {door} (ms)": f"{seconds * 1000:.2f}" for door, seconds in warm.items()},
        "replay (events/s)": f"{rate:,.0f}",
        "replay peak (MB)": f"{peak:.1f}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", help="The hyperresearch command, in a venv of its own.")
    parser.add_argument("--sizes", default=",".join(SIZES))
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--keep", type=Path, help="Keep the built runs here, and use them again.")
    asked = parser.parse_args()
    for package in ("engine", "projections", "verbs"):  # as an install does
        compileall.compile_dir(Path(moot.engine.__file__).parents[1] / package, quiet=1)
    sentences, columns = prose(asked.data / "corpus"), {}
    with tempfile.TemporaryDirectory() as scratch:
        for name in asked.sizes.split(","):
            sized, built = Sized(sentences, SIZES[name]), (asked.keep or Path(scratch)) / name
            if not built.exists():
                sized.build(built).close()
            columns[name] = measure(sized, built, Path(scratch), asked.repeats)
            if asked.peer and name in ("usual", "tenfold"):
                peer = time_peer(asked.peer, Path(scratch, f"peer-{name}"), sized.notes, asked.repeats)
                columns[name] |= {
                    f"peer {row} (ms)": f"{seconds * 1000:.0f}" for row, seconds in peer.items()
                }
        fetches = time_fetches(MOOT, asked.peer, asked.data, Path(scratch), asked.repeats)
    print(f"| | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
    for row in dict.fromkeys(row for column in columns.values() for row in column):
        print(f"| {row} | {' | '.join(column.get(row, '') for column in columns.values())} |")
    print("", *(f"{name}: {seconds * 1000:.0f} ms" for name, seconds in fetches.items()), sep="\n")


if __name__ == "__main__":
    main()
