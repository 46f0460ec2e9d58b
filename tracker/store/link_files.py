"""The secrets of players' links. They lie outside the save, so no copy of it carries one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tracker.model.errors import FileError
from tracker.store.files import at_home, remove_file, write_whole

SECRET_BYTES = 18
_ENDING = ".link"


class LinkFiles:
    """One campaign's. Each link has a file of its own, so two writers never undo each other."""

    def __init__(self, campaign: str) -> None:
        links = at_home(os.environ.get("TRACKER_LINKS") or "~/.campaign-tracker/links")
        self.folder = links.absolute() / campaign

    def secret(self, name: str) -> str:
        """Empty where there is none."""
        return self._read(name + _ENDING)

    def names(self) -> list[str]:
        return [path.stem for path in self.folder.glob(f"*{_ENDING}")]

    def renew(self, name: str) -> str:
        secret = secrets.token_urlsafe(SECRET_BYTES)
        self._write(name + _ENDING, secret)
        return secret

    def revoke(self, name: str) -> None:
        with self._translate_errors():
            remove_file(self.folder / (name + _ENDING))

    def address(self) -> str:
        """Where the campaign was last served."""
        return self._read("address")

    def remember_address(self, address: str) -> None:
        self._write("address", address)

    def _read(self, file: str) -> str:
        with self._translate_errors(), suppress(FileNotFoundError):
            return (self.folder / file).read_text(encoding="utf-8", errors="replace").strip()
        return ""

    def _write(self, file: str, text: str) -> None:
        with self._translate_errors():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(self.folder / file, text, private=True)

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            message = f"The links in {self.folder} cannot be used: {error.strerror}."
            raise FileError("unusable-folder", message) from None
