"""No test sees the user's runs, keys, proxies or caches."""

import os
from contextlib import ExitStack
from itertools import count

import pytest

FOLDERS = ("MOOT_CACHE_DIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")
PROVIDERS = ("ANTHROPIC_", "AZURE_OPENAI_", "GEMINI_", "GOOGLE_", "OLLAMA_", "OPENAI_", "OPENROUTER_")

pytest.register_assert_rewrite("support")


def is_the_users(name):
    if name.startswith("MOOT_"):
        return not name.startswith("MOOT_TEST_")
    return name.startswith(PROVIDERS) or name.endswith(("_API_KEY", "_PROXY")) or name == "SOURCE_DATE_EPOCH"


@pytest.fixture(scope="session", autouse=True)
def clean_environment(tmp_path_factory):
    """For the whole session, so that fixtures of a wider scope are covered too."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if is_the_users(name.upper())]:
            patch.delenv(name)
        for name in FOLDERS:
            patch.setenv(name, str(tmp_path_factory.mktemp(name.lower())))
        yield


@pytest.fixture(autouse=True)
def own_folders(clean_environment, monkeypatch, tmp_path_factory):
    """Outside `tmp_path`, which a test may expect to be empty."""
    home = tmp_path_factory.mktemp("home")
    for name in FOLDERS:
        monkeypatch.setenv(name, str(home / name.lower()))


@pytest.fixture
def given(tmp_path):
    """Starts debates: `given("cited", k_max=2)` has reached that point of `debate.STEPS`, on those terms."""
    from support.debate import Debate

    numbers = count(1)
    with ExitStack() as stack:

        def start(step="opened", **terms):
            debate = Debate(tmp_path / f"debate-{next(numbers)}", **terms)
            stack.enter_context(debate.run)
            return debate.reach(step)

        yield start
