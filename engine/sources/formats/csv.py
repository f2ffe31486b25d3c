"""CSV and its kin, as one table."""

import csv
import io
from collections import Counter

from ..document import Document, Table
from ..passage import About
from .refusals import unreadable
from .writer import MAX_HEADS, Writer

_SAMPLE = 50  # rows


def read(text: str) -> Document:
    if text[:4].lower() == "sep=":  # a spreadsheet's note to itself
        text = text.partition("\n")[2]
    try:
        rows = _rows(text, max("\t;,|", key=lambda delimiter: _fit(_rows(text[:20_000], delimiter))))
    except csv.Error as error:
        raise unreadable(f"The CSV is malformed: {error}.") from None
    lines = [" | ".join(row).strip() for row in rows]
    # Rows with one cell above the column heads are the table's caption.
    first = next((at for at, row in enumerate(rows[:_SAMPLE]) if len(row) > 1), 0)
    out = Writer()
    out.verbatim("\n".join(lines))
    heads = "\n".join(out.text().split("\n", first + 1)[: first + 1])[:MAX_HEADS]
    return Document(out.text(), About("csv"), tables=[Table(0, out.size, heads)])


def _rows(text: str, delimiter: str) -> list[list[str]]:
    rows: list[list[str]] = []
    for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True):
        cells = [" ".join(cell.split()) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(cells)
    return rows


def _fit(rows: list[list[str]]) -> int:
    """How many rows a delimiter parts alike. csv.Sniffer is misled by captions and decimal commas."""
    return max(Counter(len(row) for row in rows[:_SAMPLE] if len(row) > 1).values(), default=0)
