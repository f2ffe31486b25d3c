import pytest

FINDINGS = {
    "(fact) Green tea is steeped for 2 minutes.": "Green tea is steeped briefly",
    "(pitfall) Black tea turns bitter in the pot.": "Black tea is steeped longer",
    "(decision) Use soft water.": "Tea keeps for a year",
}


@pytest.fixture(autouse=True)
def folder(own_folders, tmp_path, monkeypatch):
    monkeypatch.setenv("MOOT_MEMORY", str(tmp_path / "memory"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "memory"


@pytest.fixture
def ended(given):
    """Ends a run with these findings, or the usual three, each cited."""

    def end(*findings, verified=False, **terms):
        quotes = dict.fromkeys(findings, "Tea keeps for a year") or FINDINGS
        bullets = "".join(f"- {finding}\n" for finding in quotes)
        report = f"# Tea\n\n## Key findings\n\n{bullets}\n## Open questions\n\n- Does the pot matter?\n"
        debate = given("ingested", report=report, **terms)
        for finding, quote in quotes.items():
            citation = debate.cite(finding, quote)
            if verified:
                debate.verify("supports", citation)
        if not verified:
            debate.operator.stop(reason="Enough.")
            return debate
        debate.read()
        debate.chair.verdict(as_="pass", reason="It holds.")
        return debate

    return end
