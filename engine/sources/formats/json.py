"""JSON, indented, with its strings unescaped and its numbers exactly as written."""

import re

from msgspec import DecodeError, json

from ..document import Document
from ..passage import About
from . import plain
from .refusals import unreadable
from .writer import links_in, tidy

_MAX_INDENT = 40


def read(text: str) -> Document:
    try:
        indented = json.format(text, indent=1)
        text = re.sub(r'"(?:[^"\\]|\\.)*+"', lambda found: f'"{json.decode(found[0])}"', indented)
    except (DecodeError, RecursionError) as error:
        if "truncated" in str(error):
            raise unreadable("The JSON is truncated.") from None
        return plain.read(text)  # JSON Lines, or prose that opens with a bracket
    text = tidy(re.sub(rf"(?m)^ {{{_MAX_INDENT},}}", " " * _MAX_INDENT, text))
    return Document(text, About("json"), links_in(text))
