"""`apply`: one act a line, and one result for each."""

import io
import json
import sys

import pytest

from moot.verbs.doors import cli


def line(verb="propose", seat="blue", **rest):
    args = {"approach": "Ask at the café.", "hypothesis": "They know."} if verb == "propose" else {}
    return json.dumps({"seat": seat, "verb": verb, "args": args} | rest, ensure_ascii=False)


@pytest.fixture
def debate(given):
    return given()


@pytest.fixture(params=["file", "stdin"])
def apply(request, debate, tmp_path, monkeypatch, capsys):
    def call(*lines, options=(), encoding="utf-8", newline="\n"):
        data, path = newline.join(lines).encode(encoding), tmp_path / "acts.jsonl"
        path.write_bytes(data)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        file = str(path) if request.param == "file" else "-"
        status = cli.run(["apply", file, "--run", str(debate.run.folder), *options])
        return status, [json.loads(result) for result in capsys.readouterr().out.splitlines()]

    return call


def test_each_line_has_a_result_whatever_its_line_ends(apply, debate):
    lines = (line(), "", line(seat="Blue"), line("dispatch", "operator"))
    status, (first, second, plan) = apply(*lines, encoding="utf-8-sig", newline="\r\n")
    assert (status, first, second) == (0, {"ok": True, "id": "q-1"}, {"ok": True, "id": "q-2"})
    assert [sitting["seat"] for sitting in plan["data"]["sittings"]] == ["blue"]
    assert debate.state.inquiries["q-1"].approach == "Ask at the café."


@pytest.mark.parametrize(("options", "lines"), [((), ["q-1"]), (("--keep-going",), ["q-1", "q-2"])])
def test_a_refusal_stops_the_batch_and_earlier_acts_stand(apply, debate, options, lines):
    status, results = apply(line(), "", line("done"), line(), options=options)
    assert (status, results[1]["code"], results[1]["line"]) == (2, "work-left", 3)
    assert list(debate.state.inquiries) == lines


def test_a_keyed_batch_can_be_run_again(apply, debate):
    lines = (line(key="a"), line(key="b"))
    first, position = apply(*lines), debate.state.position
    assert (apply(*lines), debate.state.position) == (first, position)


def test_a_bad_line_is_refused_by_its_cause(apply):
    causes = {
        "{": "invalid-line",
        "[1]": "invalid-line",
        '{"verb": "done"}': "invalid-line",
        '{"seat": "blue", "verb": "log", "args": {"text": ' + "[" * 100_000: "invalid-line",
        line(arguments={}): "invalid-line",
        line("log", args={"text": 5}): "invalid-field",
        line("done", args={"verb": "log"}): "invalid-field",
        line("brew"): "unknown-verb",
        line("done", "clerk"): "wrong-seat",
        line("done", "jury"): "not-cast",
    }
    status, results = apply(*causes, options=["--keep-going"])
    assert (status, [result["code"] for result in results]) == (2, [*causes.values()])


def test_a_failed_check_is_not_a_refusal(apply):
    assert apply(line("gate", "operator"))[0] == 3


def test_a_pinned_batch_cannot_take_another_seat(apply, monkeypatch):
    monkeypatch.setenv("MOOT_SEAT", "blue")
    _, results = apply(line(), line("done", "chair"), line("dispatch", "operator"), options=["--keep-going"])
    assert [result.get("code") for result in results] == [None, "seat-pinned", "seat-pinned"]
