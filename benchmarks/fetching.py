"""A cold fetch and extraction of a 100 kB page and a 20-page PDF from loopback, and a quote check in 500 pages."""

import io
import statistics
import sys
import time
from itertools import cycle, islice
from pathlib import Path

import pypdfium2
from peer import cpu, vault

from moot.verbs.api import init, open_run

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.loopback import Loopback, Reply


def pdf_of(folder: Path, pages: int) -> bytes:
    """That many pages, drawn in turn from the journal articles in a folder."""
    articles = [pypdfium2.PdfDocument(path) for path in sorted(folder.glob("*.pdf"))]
    articles = [pdf for pdf in articles if 1 < len(pdf) < 40]
    made, saved = pypdfium2.PdfDocument.new(), io.BytesIO()
    for article in cycle(articles):
        made.import_pages(article, list(islice(range(len(article)), pages - len(made))))
        if len(made) == pages:
            break
    made.save(saved)
    return saved.getvalue()


def time_fetches(moot: str, peer: str | None, data: Path, scratch: Path, repeats: int) -> dict[str, float]:
    page = min((data / "pages").glob("*.html"), key=lambda path: abs(path.stat().st_size - 100_000))
    served = {
        "page": ("html", Reply(page.read_bytes())),
        "PDF": ("pdf", Reply(pdf_of(data / "pdfs", 20), headers={"Content-Type": "application/pdf"})),
    }
    times: dict[str, list[float]] = {}
    with Loopback({f"/file.{suffix}": reply for suffix, reply in served.values()}) as server:
        for n in range(repeats):
            run = scratch / f"fetch-{n}"
            init("What does it say?", run, allow_host=[server.host]).close()
            folder = vault(peer, scratch / f"peer-fetch-{n}", []) if peer else None
            for name, (suffix, _) in served.items():
                url = server.url(f"/file.{suffix}")
                ours = cpu([moot, "blue", "fetch", "--source", url, "--run", str(run)])
                times.setdefault(f"cold fetch, {name}", []).append(ours)
                if peer:
                    times.setdefault(f"peer fetch, {name}", []).append(cpu([peer, "fetch", url], cwd=folder))
    medians = {name: statistics.median(each) for name, each in times.items()}
    return medians | {"cite in a stored 500-page PDF, newly opened": _long_pdf(data, scratch)}


def _long_pdf(data: Path, scratch: Path) -> float:
    (path := scratch / "long.pdf").write_bytes(pdf_of(data / "pdfs", 500))
    with init("What does it say?", scratch / "long-pdf", sources=str(path), min_inquiries=0) as run:
        blue = run.seat("blue")
        blue.ingest(text="It says so.")
        lines = blue.read(source=path.name, page=499)["data"]["text"].splitlines()
        quote = " ".join(max(lines, key=len).split()[1:9])
        blue.cite(source="s-1", claim="It says so", quote=quote)
    with open_run(scratch / "long-pdf") as run:
        start = time.process_time()
        run.seat("blue").cite(source="s-1", claim="It says so", quote=quote)
        return time.process_time() - start
