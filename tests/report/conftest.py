import pytest

from moot.engine.report.model import Report
from moot.engine.report.split import split


@pytest.fixture
def report():
    """Builds a report from text as it is printed, anchors included."""
    return lambda text: Report(split(text))
