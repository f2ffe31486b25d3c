"""reStructuredText, as rendered."""

from docutils.core import publish_parts

from ..document import Document
from ..passage import About
from .render import from_markup


def read(text: str) -> Document:
    settings = {
        "file_insertion_enabled": False,
        "raw_enabled": False,
        "report_level": 5,
        "halt_level": 5,
        "_disable_config": True,
    }
    return from_markup(
        publish_parts(text, writer="html5", settings_overrides=settings)["html_body"], About("rst")
    )
