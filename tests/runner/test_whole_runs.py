"""Whole debates through the providers' own clients."""

import json

import pytest
from wire import KEY, MENDED, MODELS, Turn


@pytest.mark.parametrize("outcome", ["VERIFIED", "CEILING", "UNVERIFIED", "HALTED"])
@pytest.mark.parametrize("provider", MODELS)
def test_each_format_reaches_each_outcome(bench, provider, outcome):
    bench.debate.outcome = outcome
    data = bench.research(model=MODELS[provider])
    assert (bench.status, data["outcome"], data["disclosure"]["failures"]) == (0, outcome, [])
    assert outcome in (bench.folder / "README.md").read_text(encoding="utf-8")
    assert not bench.events("refused")
    assert bench.state.spend.tokens == sum(bench.wire.tokens)
    # Each sitting had work, and took one call: none to get its bearings, and none to sign off.
    assert len(bench.wire.asked) == len(list((bench.folder / "trajectories").iterdir()))
    assert all(len(asked.heard) == 1 for asked in bench.wire.asked)


def test_one_vendor_attacks_another(bench):
    data = bench.research("--red-model", MODELS["anthropic"], "--lanes", "2")
    assert data["outcome"] == "VERIFIED"
    assert MENDED in (bench.folder / "report.md").read_text(encoding="utf-8")
    claude = {asked.seat for asked in bench.wire.asked if asked.request.path == "/v1/messages"}
    assert claude == {"red-evidence", "red-logic", "chair"}
    assert set(bench.state.drafts) == {"lane-1", "lane-2"}
    assert "epoch 1: red-logic sits" in bench.printed.err
    assert not any(KEY.encode() in path.read_bytes() for path in bench.folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("provider", MODELS)
def test_cache_use_is_recorded_and_priced(bench, provider):
    bench.wire.script = lambda asked: Turn(
        bench.debate(asked), usage=(1000, 10, 900 * (asked.seat != "blue"))
    )
    bench.research(model=MODELS[provider])
    cold, warm = bench.events("spent")[:2]
    assert (warm.spend.input_tokens, warm.spend.cache_read_tokens) == (1000, 900)
    assert 0 < warm.spend.microdollars < cold.spend.microdollars / 2
    first, second = bench.asked("blue")
    assert (first.system, first.body["tools"]) == (second.system, second.body["tools"])
    if provider == "anthropic":
        assert "cache_control" in json.dumps(first.body["system"])
        assert "cache_control" in first.body


def test_one_local_model_is_all_that_is_asked(bench):
    data = bench.research(model="ollama:small")
    assert (data["outcome"], data["spend"]["dollars"]) == ("VERIFIED", None)
    assert {(asked.request.path, asked.model) for asked in bench.wire.asked} == {
        ("/v1/chat/completions", "small")
    }
    assert KEY not in str(bench.wire.requests[0].headers)
    assert "cost unknown" in data["text"]


def test_a_model_that_calls_tools_only_through_responses_is_asked_there(bench):
    assert bench.research(model="openai:gpt-6.2-sol")["outcome"] == "VERIFIED"
    assert set(bench.wire.paths) == {"/v1/responses"}


@pytest.mark.parametrize(("options", "outcome"), [([], "CEILING"), (["--follow-bench"], "UNVERIFIED")])
def test_the_benchs_advice_is_shown_and_followed_only_on_request(bench, options, outcome):
    bench.debate.outcome, bench.debate.advice = "CEILING", "stop"
    assert bench.research(*options)["outcome"] == outcome
    assert "The bench advises stopping" in bench.printed.err
