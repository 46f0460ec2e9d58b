"""Plain text in columns."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import zip_longest

from tracker.model.text import printable


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def columns(
    rows: Sequence[Sequence[object]], right: Sequence[int] = (), indent: str = ""
) -> Iterator[str]:
    """`right` numbers the columns that line up on the right. An empty column takes no room."""
    cells = [[_text(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip_longest(*cells, fillvalue="")]
    for row in cells:
        padded = [
            _padded(cell, widths[place], place in right)
            for place, cell in enumerate(row)
            if widths[place]
        ]
        yield (indent + "  ".join(padded)).rstrip()


def indented(text: str, indent: str) -> Iterator[str]:
    return ((indent + line).rstrip() for line in text.splitlines())


def _text(cell: object) -> str:
    return f"{cell:,}" if isinstance(cell, Decimal) else printable(str(cell))


def _padded(cell: str, most: int, right: bool) -> str:
    gap = " " * (most - width(cell))
    return gap + cell if right else cell + gap
