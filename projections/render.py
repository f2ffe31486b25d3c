"""Filling templates."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from . import markup

TEMPLATES = Path(__file__).parents[1] / "templates"

_MARKDOWN: dict[str, Callable[..., str]] = {
    "text": markup.text,
    "quoted": markup.quoted,
    "code": markup.code,
    "link": markup.link,
}


@cache
def environment() -> Environment:
    made = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=lambda name: bool(name and ".html" in name),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    filters: dict[str, Any] = _MARKDOWN | {"counted": markup.count, "dollars": markup.dollars}
    made.filters.update(filters)
    return made


def render(template: str, /, **values: Any) -> str:
    return environment().get_template(template).render(values)


def render_document(template: str, /, **values: Any) -> str:
    """Every value is written as plain text unless it is `Markup`, so a template cannot forget to escape."""
    return _documents().get_template(f"documents/{template}.md.j2").render(values)


@cache
def _documents() -> Environment:
    made = environment().overlay(autoescape=True, finalize=_as_text)
    filters: dict[str, Any] = {name: _trusted(write) for name, write in _MARKDOWN.items()}
    made.filters = made.filters | filters  # a new table, since an overlay shares the old one
    return made


def _as_text(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    return Markup(markup.text(value))


def _trusted(write: Callable[..., str]) -> Callable[..., Markup]:
    return lambda *values: Markup(write(*values))
