"""Many writers and many kills, with real processes. Exits 1 if anything was lost, doubled, torn or stuck.

    python benchmarks/survival.py [--writers 16 32] [--acts 100] [--kills 1000] [--postgres | --store URL]

Each process is forked from this one, so a kill costs no start-up. That needs a POSIX system.
"""

import argparse
import multiprocessing
import random
import signal
import sys
import time
from collections import Counter
from contextlib import ExitStack
from itertools import count, groupby, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.debate import Debate
from support.loopback import Loopback, Reply
from support.postgres import cluster

from moot.projections.manifest import hash_of, read_journal, read_manifest
from moot.verbs.api import Refusal, init, open_run

forked = multiprocessing.get_context("fork")
KINDS = ("write", "fetch", "assemble", "init")
KILLS_A_RUN = 40
STUCK = 120  # seconds


def demand(holds, otherwise):
    if not holds:
        sys.exit(f"FAILED: {otherwise}")


def start(folder, store, **terms):
    debate = Debate(folder, store=store, **terms).reach("read")
    with debate.run as run:
        debate.blue.done(leaving="For now.")
        return run.folder


def checked(folder):
    with open_run(folder) as run:
        run.seat("operator").assemble()
        reply = run.seat("operator").check()
        demand(reply["ok"] and not reply["data"]["could_not_check"], reply)
        return list(run.record.entries())


def write(folder, writer, acts, together, waits):
    with open_run(folder) as run:
        blue, longest = run.seat("blue"), 0
        together.wait()
        for act in range(acts):
            began = time.monotonic()
            blue.log(text=f"{writer} {act}", key=f"{writer} {act}")
            longest = max(longest, time.monotonic() - began)
    waits.put(longest)


def crowd(scratch, store, writers, acts):
    folder = start(scratch / f"crowd-{writers}", store)
    together, waits = forked.Barrier(writers), forked.SimpleQueue()
    processes = [
        forked.Process(target=write, args=(folder, n, acts, together, waits)) for n in range(writers)
    ]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
        demand(process.exitcode == 0, "a writer failed")
    logged = [entry.event.text.split() for entry in checked(folder) if entry.event.name == "logged"]
    passed = 0
    for writer in map(str, range(writers)):
        own = [(place, int(act)) for place, (by, act) in enumerate(logged) if by == writer]
        demand(
            [act for _, act in own] == [*range(acts)],
            f"writer {writer}'s acts are lost, doubled or out of order",
        )
        passed = max(passed, *(b - a - 1 for a, b in pairwise([-1, *(place for place, _ in own)])))
    longest = max(waits.get() for _ in processes)
    print(
        f"{writers} writers: {len(logged)} acts, each once and in order. "
        f"The longest wait was {longest * 1000:.0f} ms, and at most {passed} acts went ahead of one."
    )


def act(run, kind, number, site):
    """The same call gives the same act, so that it can be retried."""
    blue, key = run.seat("blue"), f"{kind} {number}"
    if kind == "fetch":
        blue.fetch(source=site.url(f"/page?n={number}"), key=key)
    elif kind == "assemble":
        blue.log(text=key, key=key)
        run.seat("operator").assemble()
    else:  # an act of two events: it opens a sitting, too
        red = run.seat("red-logic")
        red.position(text=key, key=key)
        red.done(key=f"done {number}")


def victim(folder, kind, first, site, store, acknowledge):
    if kind == "init":
        acknowledge.send(first - 1)
        for number in count(first):
            init("Is it whole?", folder.with_name(f"init-{number}"), store=store).close()
            acknowledge.send(number)
    with open_run(folder) as run:
        acknowledge.send(first - 1)
        for number in count(first):
            act(run, kind, number, site)
            acknowledge.send(number)


def kill(folder, kind, first, site, store, share):
    """Kills a process at a share of the way through an act. Gives the number of the first unacknowledged one."""
    heard, acknowledge = forked.Pipe(duplex=False)
    process = forked.Process(target=victim, args=(folder, kind, first, site, store, acknowledge))
    process.start()
    acknowledge.close()
    with heard:
        try:
            heard.recv()
            began, last = time.monotonic(), heard.recv()  # the retry of what the last kill interrupted
            time.sleep(share * (time.monotonic() - began))
            process.kill()
            while True:
                last = heard.recv()
        except EOFError:
            process.join()
    demand(process.exitcode == -signal.SIGKILL, f"{kind} {first} failed after a kill")
    return last + 1


def after_kill(folder, kind, pending, store):
    """Whether the kill fell between an act's commit and its acknowledgement."""
    if kind == "init":
        open_run(folder.with_name(f"init-{pending - 1}")).close()
        try:
            open_run(unfinished := folder.with_name(f"init-{pending}")).close()
        except Refusal:
            init("Is it whole?", unfinished, store=store).close()
            return False
        return True
    with open_run(folder) as run, run.record.store.lock():
        keys = {key.partition(" ")[2] for key in run.record.state().keys}
    demand(all(f"{kind} {number}" in keys for number in range(pending)), f"an acknowledged {kind} was lost")
    journal = read_journal(folder)
    for name, digest in read_manifest(folder).files.items():
        demand(hash_of(folder / name) in (digest, *journal.get(name, ())), f"{name} is half written")
    return f"{kind} {pending}" in keys


def whole(folder, done):
    entries = checked(folder)
    for _, group in groupby(entries, lambda entry: entry.act):
        names = [entry.event.name for entry in group]
        demand(names[-1] != "sitting-opened", "an act was torn")
        demand("position-taken" not in names or len(names) == 2, "an act was torn")
    texts = Counter(entry.event.text for entry in entries if entry.event.name in ("logged", "position-taken"))
    texts.update(
        f"fetch {e.event.locator.split('=')[-1]}" for e in entries if e.event.name == "source-fetched"
    )
    for kind in KINDS[:3]:
        demand(
            all(texts[f"{kind} {number}"] == 1 for number in range(done[kind])),
            f"a {kind} is lost or doubled",
        )


def massacre(scratch, store, kills, chance):
    page = {
        "/page": lambda seen: Reply(f"{seen.target} is here. " * 2000, headers={"Content-Type": "text/plain"})
    }
    site, made, unacknowledged = Loopback(page), Counter(), 0
    serving = forked.Process(target=site.serve_forever, daemon=True)  # a thread would make forking unsafe
    serving.start()
    for first in range(0, kills, KILLS_A_RUN):
        folder = start(scratch / f"kills-{first}", store, allow_host=site.host)
        with open_run(folder) as run:
            for kind in KINDS[:3]:
                act(run, kind, 0, site)
        done = dict.fromkeys(KINDS, 1)
        for number in range(first, min(kills, first + KILLS_A_RUN)):
            signal.alarm(STUCK)
            kind = KINDS[number % len(KINDS)]
            done[kind] = kill(folder, kind, done[kind], site, store, chance.uniform(0, 1.2))
            unacknowledged += after_kill(folder, kind, done[kind], store)
            done[kind] += kind == "init"
            made[kind] += 1
        whole(folder, done)
    signal.alarm(0)
    serving.kill()
    print(
        f"{kills} kills ({', '.join(f'{n} in {kind}' for kind, n in made.items())}): nothing lost, doubled, "
        f"torn or stuck. {unacknowledged} left an act committed and not acknowledged."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--writers", type=int, nargs="*", default=[16, 32])
    parser.add_argument("--acts", type=int, default=100, help="for each writer")
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--postgres", action="store_true", help="start a server, and keep the records in it")
    parser.add_argument("--store", help="keep the records in this scratch database")
    asked = parser.parse_args()
    signal.signal(signal.SIGALRM, lambda *_: demand(False, "a lock is stuck"))
    with ExitStack() as stack:
        scratch, store = Path(stack.enter_context(TemporaryDirectory())), asked.store
        if asked.postgres:
            store = stack.enter_context(cluster(durable=True)).url("postgres")
        stack.callback(lambda: [child.kill() for child in multiprocessing.active_children()])
        for writers in asked.writers:
            crowd(scratch, store, writers, asked.acts)
        massacre(scratch, store, asked.kills, random.Random(asked.seed))


if __name__ == "__main__":
    main()
