"""Words stay words, and blue's Markdown keeps its formatting with nothing live in it."""

import random

import pytest
from markdown_it import MarkdownIt

from moot.engine.sources.passage import Passage
from moot.projections.documents.excerpts import in_context, in_sentence
from moot.projections.documents.inert import inert
from moot.projections.markup import code, link, quoted, text

VIEWER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
VIEWER.validateLink = lambda url: True
PIECES = [
    *("<img src=x onerror=y>", "<div", "<!--", "-->", "<", ">", "</b>", "<?", "<javascript:x>", "&amp;"),
    *("![", "[", "]", "](", "]:", "[a]", "[^1]", "^[", "(", ")", "javascript:x", "https://a.example/i", '"'),
    *("`", "`", "``", "```", "~~~", "\\", "*", "_", "~~", "|", "| a | b |\n|-|-|\n", "#", "# ", "!", ":-"),
    *("\n", "\n", "\n\n", " ", " ", "    ", "- ", "1. ", "> ", "---", "===", "a", "中"),
]


def soups(count):
    chance = random.Random(7)
    return ["".join(chance.choices(PIECES, k=chance.randint(1, 14))) for _ in range(count)]


def tokens(markdown):
    return [part for token in VIEWER.parse(markdown) for part in (token, *(token.children or ()))]


def test_text_reads_back_as_its_words_in_a_paragraph_a_heading_and_a_cell():
    for soup in filter(str.strip, soups(1000)):
        for place, inline in (("{}", 1), ("# {}", 1), ("| {} |\n|-|", 4)):
            found = VIEWER.parse(place.format(text(soup)))[inline].children
            assert [(t.type, t.content) for t in found] == [("text", " ".join(soup.split()))], soup


def test_a_quotation_and_a_code_block_cannot_be_left():
    allowed = {"blockquote", "paragraph", "inline", "text", "hardbreak"}
    for soup in filter(str.strip, soups(1000)):
        kinds = {token.type.removesuffix("_open").removesuffix("_close") for token in tokens(quoted(soup))}
        assert kinds <= allowed, soup
        assert [token.content.rstrip("\n") for token in tokens(code(soup))] == [soup.rstrip("\n")]


def test_only_a_web_address_becomes_a_link():
    assert link("a", "javascript:x") == "a"
    assert link("a]", "https://a.example/b (c)|") == r"[a\]](https://a.example/b%20%28c%29%7C)"


def test_nothing_in_blues_markdown_runs_loads_or_swallows_what_follows():
    tricky = ["`a\n<div onclick=x>`", '[a`]: <javascript:x y> "`"\n\n[t][a`]', "[a](javascript:`) `<img>` `"]
    for soup in tricky + soups(4000):
        found = tokens(f"{inert(soup)}\n\n# Next")
        assert not {token.type for token in found} & {"html_block", "html_inline", "image"}, soup
        assert all(t.attrs["href"].startswith("https://") for t in found if t.type == "link_open"), soup
        assert [token.type for token in found[-4:]] == ["heading_open", "inline", "text", "heading_close"], (
            soup
        )


@pytest.mark.parametrize(
    "markdown",
    [
        "**Bold**, *a < b*, [a link](https://a.example), <https://a.example> and [above](#here).",
        "`<b>`, `def f() -> list[int]:`, `![a](b)` and `[^a-z]`",
        "- item\n\n  ```html\n  <img src=x>\n  [a]: b\n  ```\n\n| `<T>` | b |\n|-|-|\n",
        "[a][b]\n\n[b]: https://a.example",
    ],
)
def test_formatting_and_code_are_kept(markdown):
    assert inert(markdown, {"here"}) == markdown


def test_an_image_becomes_a_link_and_a_typed_footnote_text():
    assert inert("![chart](https://a.example/c.png)[^1]") == r"Image: [chart](https://a.example/c.png)[\^1]"


def test_a_passage_comes_with_the_words_that_it_clipped():
    passage = Passage("", 0, 0, "safe at 1.5 mg", "A trial ran. It was not\nfound ", " for children. More.")
    assert " ".join(in_sentence(passage).split()) == "It was not found safe at 1.5 mg for children."
    assert "⟦safe at 1.5 mg⟧ for children. More." in in_context(passage)
