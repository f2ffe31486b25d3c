# pyright: basic
"""A report in DOCX, as Markdown with its footnotes and links. It runs in a capped process."""

from io import BytesIO

import mammoth
from turbohtml import parse

from ..refusal import Refusal
from .page import from_page

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
p[style-name='Block Text'] => blockquote > p:fresh
p[style-name='Source Code'] => pre:separator('\\n')
r[style-name='Verbatim Char'] => code
"""


def markdown(data: bytes) -> bytes:
    no_images = mammoth.images.img_element(lambda image: {})
    try:
        html = mammoth.convert_to_html(BytesIO(data), style_map=_STYLES, convert_image=no_images).value
    except MemoryError:
        raise
    except Exception as error:  # the library lets its zip and XML readers' own errors through
        raise Refusal(
            "format-unsupported",
            "The file is a zip archive, but no DOCX that can be read.",
            "Save it again as DOCX, or as Markdown, HTML or PDF.",
        ) from error
    return from_page(parse(html)).encode()
