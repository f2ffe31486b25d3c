"""Fixtures for tests of the record's stores."""

import json
import os
import sqlite3
from contextlib import closing

import pytest
from support.postgres import PASSWORD, cluster, programs

from moot.verbs.doors import cli


@pytest.fixture(scope="session")
def server():
    if not programs():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("PostgreSQL or its extra is missing")
    with cluster() as started:
        yield started


class InFolder:
    store = None

    def file(self, folder):
        return folder / "records" / "record.db"

    def sql(self, folder, statement):
        with closing(sqlite3.connect(self.file(folder), isolation_level=None)) as connection:
            return connection.execute(statement).fetchall()


class InDatabase:
    def __init__(self, server):
        self.server, self.name = server, server.database()
        self.store = server.url(self.name, password="")

    def sql(self, folder, statement):
        return self.server.sql(statement, f"{self.name}?options=-csearch_path%3Dmoot")


@pytest.fixture
def database(server, monkeypatch):
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    return InDatabase(server)


@pytest.fixture(params=["sqlite", "postgresql"])
def either(request):
    return InFolder() if request.param == "sqlite" else request.getfixturevalue("database")


@pytest.fixture
def moot(capsys, tmp_path, monkeypatch):
    """The CLI in this process. Its reply has the exit status and all that was printed as well."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        status = cli.run([*map(str, arguments), "--json"])
        out, err = capsys.readouterr()
        return json.loads(out) | {"status": status, "printed": out + err}

    return call
