"""Which files are a campaign's exports, exactly as they were written.

Nothing inside a file can say that no one has edited it, so each leaves a mark beside the mirrors.
"""

from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

from tracker.store import locations
from tracker.store.ledger import Ledger
from tracker.store.mirror import campaign_id


def mark_of(ledger: Ledger, export: Path) -> Path:
    """An empty file, named after the campaign and the export's contents."""
    with export.open("rb") as file:
        digest = file_digest(file, "sha256").hexdigest()[:32]
    return locations.mirrors_folder() / "exports" / f"{campaign_id(ledger)}-{digest}"


def move_mark(old: Path | None, new: Path) -> None:
    # Without its mark an export is still good. The next one only has to ask before replacing it.
    with suppress(OSError):
        if old:
            old.unlink(missing_ok=True)
        new.parent.mkdir(parents=True, exist_ok=True)
        new.touch()
