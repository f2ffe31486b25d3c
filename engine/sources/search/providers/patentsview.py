"""PatentsView's PatentSearch API, on a server that the operator names."""

from ..keywords import keywords
from ..parsing import Json, patent, usable
from ..provider import Asking, Found
from ..results import Hit

_FIELDS = ["patent_id", "patent_title", "patent_abstract", "patent_date"]


def search(asking: Asking) -> Found:
    # It does not rank, so every word is required and the newest patents come first.
    words = " ".join(keywords(asking.query))
    body = {
        "q": {"_or": [{"_text_all": {field: words}} for field in ("patent_title", "patent_abstract")]},
        "f": _FIELDS,
        "s": [{"patent_date": "desc"}],
        "o": {"size": asking.limit},
    }
    return Found(asking.api.ask("/api/v1/patent/", _hits, body=body))


def _hits(data: bytes) -> list[Hit]:
    return usable(
        [patent(*(one[field].text for field in _FIELDS)) for one in Json.of(data).results("patents")]
    )
