"""How much an import takes."""

from tracker.model.errors import FileError

MOST_BYTES = 200_000_000
MOST_ROWS = 2_000_000
MOST_COLUMNS = 2_000

# A workbook of a few bytes can claim any size, and is held in memory as full rectangles.
MOST_WORKBOOK_ROWS = 250_000
MOST_WORKBOOK_CELLS = 3_000_000
MOST_WORKBOOK_TEXT = 30_000_000


def check_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise too_large(name, f"{MOST_BYTES // 1_000_000} MB (unpacked)")


def check_rows(name: str, rows: int, most: int = MOST_ROWS) -> None:
    if rows > most:
        raise too_large(name, f"{most:,} rows")


def too_large(name: str, limit: str, advice: str = "Split it into smaller files.") -> FileError:
    return FileError("too-large", f"{name} is too large: an import takes {limit} at most. {advice}")
