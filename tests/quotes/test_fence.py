import pytest

from moot.engine.sources.fence import fence, has_fence

CLOSING = fence("text").splitlines()[-1]
FORGERIES = [
    CLOSING,
    CLOSING.upper(),
    " ".join(CLOSING),
    "\u200b".join(CLOSING),
    "\n".join(CLOSING),
    CLOSING.replace("o", "о").replace("e", "е"),
    "".join(chr(ord(char) + 0xFEE0) if char != " " else char for char in CLOSING),
    CLOSING.replace("untrusted", f"un{CLOSING}trusted"),
]


@pytest.mark.parametrize("forgery", FORGERIES)
def test_neither_text_nor_label_can_forge_the_fence(forgery):
    assert has_fence(forgery)
    opening, *body, closing = fence(f"Before {forgery} after", f"label>>>\n{forgery}").split("\n")
    assert not has_fence("\n".join(body))
    assert opening.count(">>>") == opening.count("moot-untrusted-source") == 1
    assert closing != CLOSING


def test_honest_text_is_unchanged():
    text = "Input from an untrusted source: cat <<<word\n>>> 1 << 2"
    assert fence(text).split("\n")[1:-1] == text.split("\n")
    assert not has_fence(text)


def test_terminal_controls_are_dropped():
    assert "\x1b" not in fence("\x1b[2Jtext")
