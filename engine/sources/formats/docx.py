# pyright: basic
"""Word documents, with tracked changes accepted. mammoth has no type stubs."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

import mammoth

from ...refusal import Refusal
from ..document import MAX_SOURCE, Document
from ..passage import About
from . import xml
from .metadata import describe
from .refusals import too_large, unreadable
from .render import from_markup


def read(data: bytes) -> Document:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise Refusal("source-encrypted", "The document is encrypted.", "Save a copy without its password.")
    try:
        about = _about(ZipFile(BytesIO(data))) if data.startswith(b"PK") else None
        if about is None:
            raise Refusal(
                "source-unsupported",
                "The source is an archive or an office file other than DOCX.",
                "Save it as DOCX, PDF or CSV.",
            )
        converted = mammoth.convert_to_html(
            BytesIO(data), style_map="p[style-name='Title'] => h1:fresh", convert_image=lambda _: []
        )
    except BadZipFile:
        raise unreadable("The DOCX is truncated or damaged.") from None
    return from_markup(converted.value, about)


def _about(archive: ZipFile) -> About | None:
    names = archive.namelist()
    if not any(name.startswith("word/") for name in names):
        return None
    if sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename) > MAX_SOURCE:
        raise too_large(f"unpacks to more than {MAX_SOURCE:,} bytes")
    core = xml.parse(archive.read("docProps/core.xml") if "docProps/core.xml" in names else "<core/>")
    title, authors, date, doi = (
        core.findtext(tag, "") for tag in ("title", "creator", "created", "identifier")
    )
    return describe(About("docx"), title, authors.split(";"), date, doi)
