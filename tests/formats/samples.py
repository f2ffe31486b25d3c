"""Small files of each format, built in memory."""

import io
import tarfile
import zipfile
import zlib

import pytest

from moot.engine.refusal import Refusal
from moot.engine.sources.quotes.locate import locate


def quotable(document, quote):
    try:
        return locate(document, quote) is not None
    except Refusal as refusal:
        assert refusal.code in ("quote-not-in-source", "quote-empty")
        return False


def refusal(call, *arguments):
    with pytest.raises(Refusal) as caught:
        call(*arguments)
    return caught.value


def lines(*texts, top=700, size=10):
    """A PDF content stream that prints a paragraph."""
    shown = " T* ".join(f"({text}) Tj" for text in texts)
    return f"BT /F {size} Tf {size * 1.2} TL 72 {top} Td {shown} ET\n".encode("cp1252")


def stream(data, entries=b""):
    return b"<< %s /Length %d >>\nstream\n%s\nendstream" % (entries, len(data), data)


def pdf(*pages, image=None, trailer=b"", entries=b""):
    """Each page is a content stream, or None for a page that is corrupt. `image` is a PNG, drawn by /I Do."""
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Count %d /Kids [%s] >>"
        % (len(pages), b" ".join(b"%d 0 R" % (5 + 2 * n) for n in range(len(pages)))),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        _image(image) if image else b"null",
    ]
    for content in pages:
        page = (
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents %d 0 R "
            b"/Resources << /Font << /F 3 0 R >> /XObject << /I 4 0 R >> >> >>" % (len(objects) + 2)
        )
        objects += [b"(not a page)" if content is None else page, stream(content or b"", entries)]
    out, offsets = b"%PDF-1.4\n", b""
    for number, body in enumerate(objects, 1):
        offsets += b"%010d 00000 n \n" % len(out)
        out += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    count = len(objects) + 1
    tail = b"trailer\n<< /Size %d /Root 1 0 R %s >>\nstartxref\n%d\n%%%%EOF\n" % (count, trailer, len(out))
    return out + b"xref\n0 %d\n0000000000 65535 f \n" % count + offsets + tail


PICTURE = b"q 612 0 0 792 0 0 cm /I Do Q"


def _image(png):
    width, height = int.from_bytes(png[16:20]), int.from_bytes(png[20:24])
    entries = (
        b"/Subtype /Image /Width %d /Height %d /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /FlateDecode "
        b"/DecodeParms << /Predictor 15 /Colors 3 /Columns %d >>" % (width, height, width)
    )
    return stream(png[41 : 41 + int.from_bytes(png[33:37])], entries)


def deflated(megabytes, wbits=15):
    packer = zlib.compressobj(1, wbits=wbits)
    return b"".join(packer.compress(b" " * 1_000_000) for _ in range(megabytes)) + packer.flush()


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return out.getvalue()


def docx(body, core="<core/>"):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": document, "docProps/core.xml": core})


def tar_gz(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return out.getvalue()
