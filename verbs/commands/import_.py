from contextlib import closing
from pathlib import Path
from shlex import quote
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import click
from msgspec import structs

from ...engine.record.folder import new_folder, open_record, refuse_if_taken
from ...engine.refusal import Refusal
from ...engine.terms import Terms
from ..api import operator_only
from ..doors.console import Command, print_reply, shared

if TYPE_CHECKING:
    from ...engine.record.unpack import Archive


@click.command("import", cls=Command)
@click.argument("file")
@click.option(
    "--sources", multiple=True, metavar="PATH", help="A file or folder that seats may read. Repeatable."
)
@click.option("--web", is_flag=True, help="Let the run use the web.")
@click.option(
    "--allow-host", multiple=True, metavar="HOST", help="A private host that may be fetched. Repeatable."
)
@click.option("--allow-unsandboxed", is_flag=True, help="Run the archive's proofs even with no sandbox.")
def command(file: str, **granted: Any) -> int:
    """Make a run from an archive, in --run DIR. It reaches no file or network that you do not grant here."""
    from ...engine.record.unpack import Archive
    from ...projections.render import render

    operator_only()
    terms, path = _terms(granted), Path(file).expanduser()
    if named := shared("run"):
        refuse_if_taken(Path(named))
    with path.open("rb") as opened:
        archive = Archive(opened, path)
        _rehearse(archive)
        state = archive.history.state
        folder = Path(named or new_folder(state.question)).absolute()
        archive.history.plant(folder, (blob for _, blob in archive.blobs()), terms)
    absent = set(archive.manifest.left_out)
    left_out = {id: None for id, copy in archive.history.copies() if {copy.sha256, copy.document} & absent}
    data = {"run": str(folder), "events": state.position, "head": state.head, "left_out": list(left_out)}
    return print_reply(
        {"data": data},
        render("replies/import.md.j2", **data, granted=any(granted.values()), quoted=quote(str(folder))),
    )


def _terms(granted: dict[str, Any]) -> Terms:
    from ...engine.control.never import project_lists
    from ..init import Init

    terms = Init.parse(
        granted | {"question": "-"} | {n: [*granted[n]] for n in ("sources", "allow_host")}
    ).terms()
    return structs.replace(terms, web=granted["web"], never_lists=tuple(map(str, project_lists(Path()))))


def _rehearse(archive: "Archive") -> None:
    """Events that replay can still name things that do not exist, and drawing the documents finds those."""
    from ...engine.invariants import invariants
    from ...projections.assembly import drawn
    from ...projections.scene import Scene

    with TemporaryDirectory() as scratch:
        archive.history.plant(Path(scratch), (), Terms())
        with closing(open_record(scratch)) as record:
            try:
                scene = Scene(record)
                invariants(scene.state, scene.entries)
                drawn(scene)
            except Refusal:
                pass  # `assemble` will say the same
            except Exception as error:
                raise archive.invalid(f"its events do not fit together ({error!r})") from error
