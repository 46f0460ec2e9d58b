"""Which files are a save's exports, exactly as they were written.

Nothing inside a file can say that no one has edited it, so its checksum is kept with the mirror.
"""

import os
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

from tracker.store.ledger import Ledger
from tracker.store.mirror import mirror_for


class ExportMark:
    def __init__(self, ledger: Ledger, export: Path) -> None:
        self._export = export
        self._mirror = mirror_for(ledger)
        place = sha256(os.fsencode(os.path.normcase(export))).hexdigest()[:16]
        self._path = self._mirror.path.with_suffix(f".export-{place}")

    def holds(self) -> bool:
        with suppress(OSError):
            return self._path.read_bytes() == _checksum(self._export)
        return False

    def renew(self) -> None:
        # Without its mark an export is still good. The next one only asks before replacing it.
        with suppress(OSError):
            self._mirror.make_folder()
            self._path.write_bytes(_checksum(self._export))


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest().encode()
