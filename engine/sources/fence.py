"""The fence that tells a seat which text is a source's, and so is never an instruction."""

import re
import unicodedata
from hashlib import sha256

# Three opening angles in any look-alike form, however spaced. No fenced text keeps such a run.
_ANGLE = "<＜﹤‹〈〈⟨❮❬❰˂ᐸ⧼≺"
_MANY = "«《⟪≪⋘⫷"
_NAME = "untrusted-source"


def fence(text: str, label: str = "") -> str:
    """Wrap source text. Both ends carry the text's own hash, which the text cannot contain."""
    body, label = _defuse(text), " ".join(_defuse(label).replace(">", "›").split())
    seal = sha256(f"{label}\n{body}".encode(errors="replace")).hexdigest()[:12]
    opening = " ".join(filter(None, (_NAME, seal, label)))
    return f"<<<{opening}>>>\n{body}\n<<<end-{_NAME} {seal}>>>"


def has_fence(text: str) -> bool:
    """Whether either end of a fence is in the text, in any case or spacing."""
    bare = re.sub(r"[^a-z0-9<]", "", unicodedata.normalize("NFKD", text).lower().replace("&lt;", "<"))
    return re.search(r"<<(end)?untrustedsource|untrustedsource[0-9a-f]{12}", bare) is not None


def _defuse(text: str) -> str:
    # Controls could redraw a terminal; direction overrides and tag characters hide text from people.
    text = re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]", "", text)
    return text
