"""A throw-away PostgreSQL server on loopback, from the installed programs."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import count
from pathlib import Path

USER, PASSWORD = "moot", "open-sesame-4242"


def programs():
    """The folder of the newest server's programs, if they and the extra are installed."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = found[-1] if found else shutil.which("initdb")
    return Path(initdb).parent if initdb and find_spec("psycopg") and find_spec("dbos") else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    def __init__(self, port):
        self.port, self._numbers = port, count(1)

    def url(self, database, password=PASSWORD):
        return f"postgresql://{USER}{password and ':'}{password}@127.0.0.1:{self.port}/{database}"

    def sql(self, statement, database="postgres"):
        import psycopg

        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def database(self):
        name = f"moot_{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name}")
        return name


@contextmanager
def cluster(durable=False):
    user = "nobody" if os.geteuid() == 0 else None  # the server will not run as root
    with tempfile.TemporaryDirectory(prefix="moot-pg-") as name:
        home, port = Path(name), free_port()
        (home / "password").write_text(PASSWORD)
        if user:
            shutil.chown(home, user)
            shutil.chown(home / "password", user)

        def run(program, *arguments):
            command = [programs() / program, "-D", home / "data", *arguments]
            subprocess.run(command, user=user, cwd=home, check=True, stdout=subprocess.DEVNULL)

        run(
            "initdb",
            "-U",
            USER,
            "-A",
            "password",
            "--pwfile=password",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        )
        settings = f"-p {port} -h 127.0.0.1 -k '' -N 200 -c fsync={'on' if durable else 'off'}"
        run("pg_ctl", "start", "-w", "-l", "log", "-o", settings)
        try:
            yield Cluster(port)
        finally:
            run("pg_ctl", "stop", "-w", "-m", "immediate")
