"""Plain text in columns."""

from collections.abc import Iterator, Sequence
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
    """`right` numbers the columns that line up on the right."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip_longest(*cells, fillvalue="")]
    for row in cells:
        gaps = [" " * (most - width(cell)) for cell, most in zip(row, widths, strict=False)]
        padded = (
            gap + cell if n in right else cell + gap
            for n, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        )
        yield (
            indent + "  ".join(cell for cell, most in zip(padded, widths, strict=False) if most)
        ).rstrip()
