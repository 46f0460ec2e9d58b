"""A link as a QR code, for a terminal."""

from itertools import zip_longest

import segno

BORDER = 2
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def qr_lines(url: str) -> list[str]:
    """Two rows of the code to a line, with the dark squares as ink."""
    rows = [list(row) for row in segno.make_qr(url, error="L").matrix_iter(border=BORDER)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return ["".join(_BLOCKS[cell] for cell in zip(*pair, strict=True)) for pair in pairs]
