import asyncio
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

EXAMPLE = Path(__file__).parents[2] / "runs" / "example"
MOOT = shutil.which("moot", path=Path(sys.executable).parent)


def with_client(play, *arguments):
    async def session():
        command = StdioServerParameters(
            command=MOOT, args=["mcp", *map(str, arguments)], env=dict(os.environ)
        )
        async with Client(command) as client:

            async def call(tool, /, **fields):
                result = await client.call_tool(tool, fields)
                assert result.is_error is not result.structured_content["ok"]
                return result.structured_content | {"said": result.content[0].text}

            await play(call, {tool.name: tool for tool in (await client.list_tools()).tools})

    asyncio.run(session())


def test_a_real_client_holds_a_whole_debate(tmp_path):
    async def play(call, tools):
        question = (EXAMPLE / "question.txt").read_text().strip()
        assert (await call("init", question=question, sources=[str(EXAMPLE / "sources")], layout="brief"))[
            "ok"
        ]
        assert (await call("done"))["code"] == "seat-missing"
        for line in map(json.loads, filter(None, (EXAMPLE / "debate.jsonl").read_text().splitlines())):
            reply = await call(line["verb"], seat=line["seat"], **line.get("args", {}))
            assert reply["ok"], reply
            for sitting in reply.get("data", {}).get("sittings", []):
                assert question in (await call("show", view="brief", seat=sitting["seat"]))["said"]
        assert (await call("show", view="status"))["data"]["outcome"] == "VERIFIED"
        assert (await call("assemble"))["ok"]
        assert (await call("check"))["ok"]

    with_client(play, "--run", tmp_path / "run")
    assert (tmp_path / "run" / "report.html").exists()


def test_a_pinned_server_serves_one_seat(tmp_path):
    from moot.verbs.api import init

    init("Why?", tmp_path / "run", sources=[str(EXAMPLE / "sources")]).close()

    async def play(call, tools):
        assert {"mint", "verify", "show", "manual"} <= set(tools)
        assert not {"cite", "init", "dispatch", "verdict"} & set(tools)
        assert "Manual: red-logic" in (await call("manual"))["said"]
        assert (await call("position", text="Noted."))["ok"]
        assert (await call("position", text="Noted.", seat="blue"))["code"] == "seat-pinned"
        assert (await call("stop", reason="Enough."))["code"] == "wrong-seat"
        assert (await call("position", text="Noted.", run="elsewhere"))["code"] == "invalid-field"
        assert not (await call("show", view="log"))["ok"]

    with_client(play, "--run", tmp_path / "run", "--seat", "red-logic")


@pytest.mark.parametrize("seat", ["blue", "lane-1", "red-evidence", "chair", "bench"])
def test_tool_schemas_stay_small(seat):
    from moot.verbs.doors.mcp.tools import forms, schema

    tools = [[name, form.summary(), schema(form, seat)] for name, form in forms(seat).items()]
    assert len(json.dumps(tools, separators=(",", ":"))) < 9000  # about 2,250 tokens of JSON


def test_a_host_goes_from_no_run_to_a_deep_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    async def play(call, tools):
        assert "Falcon" in (await call("never", term=["Falcon"]))["said"]
        started = await call("init", question="Why?", sources=[str(EXAMPLE / "sources")], quick=True)
        assert "Next: `quick`" in started["said"]
        await call("escalate", unanswered="How?")
        assert [card["kind"] for card in (await call("pending"))["data"]["cards"]] == ["plan"]

    with_client(play)


def test_a_path_from_a_host_may_start_at_home(tmp_path, monkeypatch):
    """No shell stands between a host and moot to expand it."""
    (home := tmp_path / "user").mkdir()
    (home / "saved.txt").write_text("A kettle holds two litres.")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.chdir(tmp_path)

    async def play(call, tools):
        replies = [
            await call(
                "init", question="Why?", sources=[str(EXAMPLE / "sources")], quick=True, run="~/quick"
            ),
            await call("supply", url="https://kettles.example/", file="~/saved.txt", run="~/quick"),
            await call("escalate", unanswered="How?", to="~/deep"),
        ]
        assert [reply.get("code") for reply in replies] == [None] * 3

    with_client(play)
    assert [path.name for path in tmp_path.iterdir()] == ["user"]
    assert {path.parent.name for path in home.glob("*/records")} == {"quick", "deep"}
