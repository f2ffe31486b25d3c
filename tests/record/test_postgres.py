import sys

import pytest
from support.postgres import PASSWORD, free_port

from moot.engine.record import address
from moot.verbs.api import Refusal, init


@pytest.fixture(autouse=True)
def no_passwords(monkeypatch, tmp_path):
    monkeypatch.setattr(address, "_given", {})
    monkeypatch.setenv("PGPASSFILE", str(tmp_path / "pgpass"))
    monkeypatch.delenv("PGPASSWORD", raising=False)


@pytest.mark.parametrize("form", ["userinfo", "query"])
def test_the_password_is_used_and_never_kept(server, moot, tmp_path, monkeypatch, form):
    name = server.database()
    url = (
        server.url(name)
        if form == "userinfo"
        else f"{server.url(name, '')}?sslmode=disable&password={PASSWORD}"
    )
    said = [moot("init", "Where?", "--store", url, "--run", "run"), moot("assemble", "--run", "run")]
    address._given.clear()  # as in a later process
    said.append(moot("show", "status", "--run", "run"))
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    said.append(moot("show", "events", "--run", "run"))
    assert [reply.get("code") for reply in said] == [None, None, "store-unreachable", None]
    assert "PGPASSWORD" in said[2]["fix"]
    kept = [path.read_text() for path in tmp_path.rglob("*") if path.is_file()]
    assert not any(PASSWORD in text for text in [*kept, *(reply["printed"] for reply in said)])


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://moot:hush@127.0.0.1:{port}/postgres",
        "postgresql://moot:hush@127.0.0.1:{closed}/postgres",
        "postgresql://moot:a@hush@127.0.0.1:{port}/postgres",
        "postgresql://moot:a/hush@127.0.0.1:{port}/postgres",
        "postgresql://moot:hush%zz@127.0.0.1:{port}/postgres",
        "postgresql://moot:hush@127.0.0.1:{port}/postgres?colour=red",
        "host=127.0.0.1 port={port} password=hush",
        "mysql://moot:hush@127.0.0.1:{port}/postgres",
    ],
)
def test_a_bad_address_makes_nothing_and_shows_no_password(server, moot, tmp_path, url):
    reply = moot("init", "Where?", "--store", url.format(port=server.port, closed=free_port()))
    assert reply["code"] in ("store-unreachable", "unknown-store")
    assert "hush" not in reply["printed"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("call", [["init", "Where?"], ["worker"]])
def test_a_missing_extra_says_how_to_get_it(moot, monkeypatch, call):
    for name in [name for name in sys.modules if name.endswith(".postgres") or ".doors.queue." in name]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    reply = moot(*call, "--store", f"postgresql://127.0.0.1:{free_port()}/moot")
    assert (reply["code"], 'pip install ".[postgres]"' in reply["fix"]) == ("extra-missing", True)


def test_a_lost_connection_is_made_again_but_never_under_the_lock(server, tmp_path, monkeypatch):
    monkeypatch.setattr("eventsourcing.utils.sleep", lambda seconds: None)
    name = server.database()

    def hang_up():
        server.sql(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")

    with init("Where?", tmp_path / "run", store=server.url(name)) as run:
        blue = run.seat("blue")
        hang_up()
        blue.log(text="Still here.")
        last = blue.state().position
        with pytest.raises(Refusal, match="database failed"), run.record.store.lock():
            hang_up()
            run.record.store.append([(last + 1, "logged/1", b"{}")])
        assert run.record.replay().position == last
