import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import unquote

from pydantic import Field

from ...engine.record.record import Decision, Reply
from ...engine.refusal import Refusal
from ...engine.sources.local import LocalFile, resolve
from ...engine.state.evidence import Source
from ..desk import Desk
from ..fields import Markdown, Name
from ..verb import Verb

if TYPE_CHECKING:
    from ...engine.audit.lookup import Shelf, Unread

T = TypeVar("T")
SHOWN = 20  # rows of the table


class Audit(Verb):
    """Put an existing report on trial, in a run that has no report yet."""

    seats = ("operator",)

    text: Markdown
    offline: bool = Field(False, description="Read local sources only, and fetch nothing.")
    folder: Name | None = Field(None, description="Where the report's relative links start from.")

    def plan(self, desk: Desk) -> Decision:
        from ...engine.audit import citations
        from ...engine.audit.trial import Trial, may_audit

        may_audit(desk.state())
        roots = desk.state().terms.sources
        # The report's own links are followed even in a run whose seats must stay offline.
        desk = Desk(desk.run, desk.seat)
        desk.library.web = not self.offline

        @cache
        def is_source(path: str) -> bool:
            with suppress(Refusal):
                return bool(roots and self._file(path, roots))
            return False

        imported = citations.read(self.text, is_source)
        addresses = dict.fromkeys(
            p.address for citing in imported.citing for p in citing.pointers if p.address
        )
        return Trial(imported, self._shelf(desk, list(addresses), imported.report.text)).decide

    def afterwards(self, desk: Desk, reply: Reply) -> None:
        reply |= verdict(desk.run.show("audit"))

    @classmethod
    def says(cls, reply: Reply) -> str:
        from ...projections.render import render

        return render("views/audit.md.j2", **reply["data"], shown=SHOWN)

    def _shelf(self, desk: Desk, addresses: list[str], report: str) -> "Shelf":
        from ...engine.audit.lookup import Opened, Unread

        shelf: dict[str, Opened | Unread] = {}
        opened: dict[str, Opened] = {}
        for address, found in _progress(self._sources(desk, addresses), len(addresses)):
            if isinstance(found, Unread):
                shelf[address] = found
            elif "bot-wall" in found.copy.about.marks:
                shelf[address] = Unread(f"{address} showed a bot wall in place of the page.")
            else:
                if not self.offline:
                    desk.library.check_retraction(found)
                shelf[address] = opened.setdefault(
                    found.id, Opened(found, desk.library.document(found), report)
                )
        return shelf

    def _sources(self, desk: Desk, addresses: list[str]) -> "Iterator[tuple[str, Source | Unread]]":
        from ...engine.audit.lookup import Unread
        from ...engine.sources.net.address import as_url, canonical

        spellings: dict[str, list[str]] = {}
        for address in addresses:
            if not (url := as_url(address)):
                yield address, self._local(desk, address)
            elif self.offline:
                yield address, Unread(f"{address} was not fetched, because of --offline.")
            else:
                spellings.setdefault(canonical(url), []).append(address)
        for url, result in desk.library.network.fetch_many(spellings) if spellings else ():
            try:
                if isinstance(result, Refusal):
                    raise result
                found = desk.library.keep_page(url, result)
            except Refusal as refusal:
                said = refusal.message if url in refusal.message else f"{url}: {refusal.message}"
                fix = f" {refusal.fix}" if refusal is result else ""
                found = Unread(said + fix, dead=refusal.code == "fetch-gone")
            yield from ((address, found) for address in spellings[url])

    def _local(self, desk: Desk, address: str) -> "Source | Unread":
        from ...engine.audit.lookup import Unread

        if not (roots := desk.state().terms.sources):
            return Unread(f"{address} is a local path, and no --sources was given.")
        try:
            return desk.library.source(str(self._file(address, roots).path))
        except Refusal as refusal:
            said = refusal.message if address in refusal.message else f"{address}: {refusal.message}"
            return Unread(said, dead=refusal.code == "source-not-found" and ":/" not in address)

    def _file(self, address: str, roots: tuple[str, ...]) -> LocalFile:
        """As written, else as a link: without its fragment, and from the report's own folder."""
        link = unquote(address.removeprefix("file://").partition("#")[0])
        others = [link, *([str(Path(self.folder, link))] if self.folder else [])]
        refusals: list[Refusal] = []
        for path in dict.fromkeys([address, *others]):
            try:
                return resolve(path, roots)
            except Refusal as refusal:
                refusals.append(refusal)
        raise next((one for one in refusals if one.code != "source-not-allowed"), refusals[0])


def verdict(data: Reply) -> Reply:
    """Open material gaps are a result, with its data, and not a refusal."""
    if not data["open_material"]:
        return {"data": data}
    message = f"Material gaps are open: {data['open_material']}."
    fix = "`show docket` lists them, and `moot research --run DIR` has models repair them."
    return {"ok": False, "code": "audit-failed", "message": message, "fix": fix, "data": data}


def _progress(items: Iterable[T], total: int) -> Iterable[T]:
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, "Reading sources", total, console=Console(stderr=True), transient=True)
