"""Workers that fail, and where one database stops scaling. It starts its own PostgreSQL server.

python benchmarks/scaling.py [--runs 20] [--faults kill freeze] [--writers 1 2 4 8 16 32 64]
"""

import argparse
import os
import signal
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

import psutil
from support.postgres import PASSWORD, cluster
from support.workers import Farm
from survival import demand, forked

from moot.verbs.api import init, open_run


def lengths(farm):
    found = []
    for folder in farm.runs:
        with open_run(folder) as run:
            found.append(run.record.state().position)
    return found


def three_workers(server, runs, fault):
    """The fault strikes the worker that is waiting for a model's answer in the first run."""
    name = server.database()
    with TemporaryDirectory() as scratch, chdir(scratch), Farm(Path(scratch), server.url(name, "")) as farm:
        os.environ.update(farm.wire.environment())
        farm.submit(runs)
        hold, victim = farm.hold(0, "blue"), farm.worker("--lease", "10")
        hold.await_asked()
        began, others = time.monotonic(), [farm.worker("--drain"), farm.worker("--drain")]
        busy = "SELECT count(DISTINCT executor_id) FROM dbos.workflow_status WHERE status = 'PENDING'"
        while server.sql(busy, name)[0][0] < 3 and time.monotonic() < began + 60:
            time.sleep(0.2)
        victim.send_signal(signal.SIGKILL if fault == "kill" else signal.SIGSTOP)
        hold.release()
        connections = 0
        while any(worker.poll() is None for worker in others) and time.monotonic() < began + 60 * runs:
            now = server.sql(f"SELECT count(*) FROM pg_stat_activity WHERE datname = '{name}'")[0][0]
            connections = max(connections, now)
            time.sleep(1)
        seconds, before = time.monotonic() - began, lengths(farm)
        demand(farm.outcomes() == ["VERIFIED"] * runs, "a run did not finish")
        late = ""
        if fault == "freeze":
            victim.send_signal(signal.SIGCONT)
            demand(farm.finish(victim) == 2 and lengths(farm) == before, "a late write was accepted")
            late = " Woken with a model's answer in hand, it wrote nothing."
        print(
            f"{fault} one of three workers: {runs} runs VERIFIED and checked, {sum(before):,} events, "
            f"{seconds:.0f} s, at most {connections} connections.{late}"
        )


def write(folder, acts, together, spent):
    with open_run(folder) as run:
        blue = run.seat("blue")
        blue.log(text="Warm.")
        together.wait()
        began = time.process_time()
        for act in range(acts):
            blue.log(text=f"Act {act}")
        spent.put(time.process_time() - began)
        together.wait()
        together.wait()  # its connection stays until the server's time has been read


def server_seconds(server):
    [(pid,)] = server.sql("SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'")
    root = psutil.Process(pid).parent()
    family = root.children()
    times = (process.as_dict(["cpu_times"])["cpu_times"] for process in family if process.is_running())
    return sum(one.user + one.system for one in times if one)


def load(server, writers, acts, shared):
    store = server.url(server.database())
    with TemporaryDirectory() as scratch:
        folders = [Path(scratch, "0" if shared else str(number)) for number in range(writers)]
        for folder in set(folders):
            init("How fast?", folder, store=store, sources=scratch).close()
        together, spent, each = (
            forked.Barrier(writers + 1, timeout=600),
            forked.SimpleQueue(),
            acts // writers,
        )
        processes = [
            forked.Process(target=write, args=(f, each, together, spent), daemon=True) for f in folders
        ]
        for process in processes:
            process.start()
        while together.n_waiting < writers and all(process.is_alive() for process in processes):
            time.sleep(0.05)
        before, began = server_seconds(server), time.monotonic()
        together.wait()
        together.wait()
        wall, served = time.monotonic() - began, server_seconds(server) - before
        together.wait()
        own, done = sum(spent.get() for _ in processes), each * writers
        for process in processes:
            process.join()
    print(
        f"| {writers} | {'one' if shared else 'one each'} | {done / wall:,.0f} | {own / done * 1000:.2f} "
        f"| {served / done * 1000:.2f} | {(own + served) / wall:.1f} |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--faults", nargs="*", choices=["kill", "freeze"], default=["kill", "freeze"])
    parser.add_argument("--writers", type=int, nargs="*", default=[1, 2, 4, 8, 16, 32, 64])
    parser.add_argument("--acts", type=int, default=1280, help="for each row, shared among its writers")
    asked = parser.parse_args()
    os.environ["PGPASSWORD"] = PASSWORD
    with cluster(durable=True) as server:
        if asked.writers:
            print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n")
            print("| Writers | Runs | Acts/s | moot CPU ms/act | Server CPU ms/act | Cores used |")
            print("|---|---|---|---|---|---|")
        for shared in (False, True):
            for writers in asked.writers:
                load(server, writers, asked.acts, shared)
        for fault in asked.faults:
            three_workers(server, asked.runs, fault)


if __name__ == "__main__":
    main()
