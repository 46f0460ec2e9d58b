"""How much an import takes."""

from tracker.model.errors import FileError

MOST_BYTES = 200_000_000
MOST_ROWS = 2_000_000
# A workbook is held as a full rectangle, so one stray cell in a far corner would fill the memory.
MOST_CELLS = 50_000_000


def check_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise _too_large(
            name, f"{MOST_BYTES // 1_000_000} MB (unpacked)", "Split it into smaller files."
        )


def check_rows(name: str, rows: int) -> None:
    if rows > MOST_ROWS:
        raise _too_large(name, f"{MOST_ROWS:,} rows", "Split it into smaller files.")


def check_cells(name: str, cells: int) -> None:
    if cells > MOST_CELLS:
        raise _too_large(
            name, f"{MOST_CELLS:,} cells", "Delete the empty rows and columns past its table."
        )


def _too_large(name: str, limit: str, remedy: str) -> FileError:
    return FileError("too-large", f"{name} is too large: an import takes {limit} at most. {remedy}")
