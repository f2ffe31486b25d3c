import hashlib
import os
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path

import msgspec
import psutil
import pytest

from moot.engine.proofs.caps import MB, Caps
from moot.engine.proofs.execution import Execution
from moot.engine.proofs.sandbox import available, run_script
from moot.engine.refusal import Refusal

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and a shell")


@pytest.fixture(scope="session")
def sandbox():
    if not available() and os.environ.get("CI") != "true":
        pytest.skip("needs bubblewrap")


@pytest.fixture
def no_sandbox(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.fixture(params=["sandbox", "no_sandbox"])
def run(request):
    """Runs a script, once in the sandbox and once without."""
    request.getfixturevalue(request.param)

    def run(script, **caps):
        execution = run_script(script, request.param == "no_sandbox", Caps(**caps))
        assert execution.sandboxed == (request.param == "sandbox")
        return execution

    return run


def cause(execution):
    assert execution.status != 0
    return execution.error.splitlines()[-1]


def running(mark):
    return [p for p in psutil.process_iter(["cmdline"]) if mark in (p.info["cmdline"] or [])]


def eventually(condition):
    for _ in range(400):
        if condition():
            return True
        time.sleep(0.05)
    return False


def sleeper(mark):
    command = f"[sys.executable, '-S', '-c', 'import time; time.sleep(40)', {mark!r}]"
    return f"import subprocess, sys\nchild = subprocess.Popen({command})\n"


def test_output_is_recorded_with_its_hash(run):
    execution = run(
        "\ufeffimport decimal, sqlite3, statistics\r\nprint('é 中', statistics.mean([1, 2]))\r\nexit()"
    )
    assert (execution.output, execution.error, execution.status) == ("é 中 1.5\n", "", 0)
    assert execution.sha256 == hashlib.sha256("é 中 1.5\n".encode()).hexdigest()
    assert msgspec.json.decode(msgspec.json.encode(execution), type=Execution) == execution


def test_sets_print_in_the_same_order_each_time(run):
    script = "print(set('abcdefghijklmnop'))"
    first = run(script)
    assert first.status == 0
    assert first == run(script)


def test_a_traceback_shows_only_the_script(run):
    execution = run("print('so far')\n1 / 0")
    assert execution.output == "so far\n"
    assert "ZeroDivisionError" in cause(execution)
    assert execution.error.count("File ") == 1
    assert '"proof.py", line 2' in execution.error


@pytest.mark.parametrize(
    ("script", "named"),
    [
        ("print(", "SyntaxError"),
        ("'\ud800'", "SyntaxError"),
        ("raise SystemExit(3)", "status 3"),
        ("input()", "EOFError"),
        ("import msgspec", "standard library"),
    ],
    ids=["syntax", "surrogate", "exit", "input", "import"],
)
def test_a_failure_names_its_cause(run, script, named):
    assert named in cause(run(script))


def test_no_variable_is_inherited(run, monkeypatch):
    monkeypatch.setenv("MOOT_TEST_MARK", "private")
    assert run("import os; print({'MOOT_TEST_MARK', 'HOME', 'PATH'} & set(os.environ))").output == "set()\n"


def test_time_is_capped(run):
    assert "time cap of 1 s" in cause(run("import time; time.sleep(20)", seconds=1))


def test_memory_is_capped(run):
    assert "memory cap of 100 MB" in cause(
        run("import time; x = b'x' * 200_000_000; time.sleep(9)", memory=100 * MB)
    )


@posix
def test_memory_is_added_up_across_processes(run):
    script = "import os, time; os.fork(); os.fork(); x = b'x' * 40_000_000; time.sleep(9)"
    assert "memory cap" in cause(run(script, memory=120 * MB))


@posix
def test_processes_are_capped(run):
    script = "import os, time\nfor _ in range(20):\n    if not os.fork(): break\ntime.sleep(9)"
    assert "process cap of 10" in cause(run(script, processes=10))


def test_temporary_space_is_capped(run):
    script = "for name in 'abcd': open(name, 'wb').write(bytes(900_000))"
    assert "temporary space cap of 2 MB" in cause(run(script, space=2 * MB))


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_output_is_capped(run, stream):
    execution = run(f"import sys; sys.{stream}.write('x' * 1001)", output=1000)
    assert "output cap of 1,000 bytes" in cause(execution)
    assert (execution.output + execution.error).count("x") == 1000


def test_threads_and_pools_work_within_the_caps(run):
    script = (
        "from concurrent.futures import ProcessPoolExecutor as P, ThreadPoolExecutor as T\n"
        "if __name__ == '__main__':\n"
        "    for pool in P(2), T(16):\n"
        "        with pool: print(sum(pool.map(abs, range(-20, 0))))"
    )
    assert run(script).output == "210\n210\n"


@posix
def test_no_child_outlives_its_script(run):
    mark = uuid.uuid4().hex
    assert run(sleeper(mark)).status == 0
    assert eventually(lambda: not running(mark))


def test_the_sandbox_is_never_root_and_ends_when_moot_is_killed(sandbox):
    mark = uuid.uuid4().hex
    code = "import sys; from moot.engine.proofs.sandbox import run_script; run_script(sys.argv[1], False)"
    with subprocess.Popen([sys.executable, "-c", code, sleeper(mark) + "child.wait()"]) as moot:
        assert eventually(lambda: running(mark))
        assert running(mark)[0].uids().real != 0
        moot.kill()
    assert eventually(lambda: not running(mark))


def test_the_sandbox_shows_no_home_record_or_checkout(sandbox, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "record").write_text("private")
    paths = ["record", str(tmp_path / "record"), __file__]
    script = f"import os; print([os.path.exists(path) for path in {paths!r}])"
    assert run_script(script, False).output == "[False, False, False]\n"


def test_only_the_libraries_of_a_python_in_the_home_folder_are_shown(sandbox, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib").chmod(0o777)
    (tmp_path / ".token").write_text("private")
    script = f"import os; os.chdir({str(tmp_path)!r}); print(os.listdir()); open('lib/new', 'w')"
    execution = run_script(script, False)
    assert execution.output == "['lib']\n"
    assert "Read-only file system" in cause(execution)


def test_only_the_unsandboxed_reach_a_loopback_server(run):
    with socket.create_server(("127.0.0.1", 0)) as server:
        execution = run(f"import socket; socket.create_connection({server.getsockname()!r}, 5)")
    assert ("ConnectionRefusedError" in execution.error) == execution.sandboxed
    assert (execution.status != 0) == execution.sandboxed


def test_allowing_unsandboxed_proofs_still_uses_the_sandbox(sandbox):
    assert run_script("pass", True).sandboxed


def test_without_bubblewrap_a_proof_is_refused_and_not_run(no_sandbox, tmp_path):
    assert not available()
    with pytest.raises(Refusal) as refused:
        run_script(f"open({str(tmp_path / 'ran')!r}, 'w')", False)
    assert refused.value.code == "no-sandbox"
    assert "install bubblewrap" in refused.value.fix
    assert "--allow-unsandboxed" in refused.value.fix
    assert not (tmp_path / "ran").exists()


@posix
def test_a_bubblewrap_that_does_not_work_is_no_sandbox(no_sandbox, tmp_path):
    bwrap = Path(tmp_path, "bwrap")
    bwrap.write_text("#!/bin/sh\necho 'bwrap: no namespaces' >&2\nexit 1\n")
    bwrap.chmod(0o755)
    assert not available()
    with pytest.raises(Refusal, match="no namespaces"):
        run_script("pass", False)
    assert run_script("print(1)", True).output == "1\n"
