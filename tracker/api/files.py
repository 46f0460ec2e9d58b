"""The API: exports, checks and backups."""

from collections.abc import Iterator
from pathlib import Path

from tracker.api.base import Base, Place, path_of
from tracker.campaign import backing_up, restoring, verifying
from tracker.store import backup_names


class Files(Base):
    def export(self, format: str, *, hero: str | None = None, arc: str | None = None) -> str:
        """The text of an export: json, csv, markdown, chronicle or html."""
        return "".join(self.export_pieces(format, hero=hero, arc=arc))

    def export_pieces(
        self, format: str, *, hero: str | None = None, arc: str | None = None
    ) -> Iterator[str]:
        """The same, a piece at a time, for one too long to hold."""
        from tracker.exchange.exporting import export

        return export(self.snapshot(), format, hero, arc)

    def export_to(
        self,
        file: Place,
        format: str,
        *,
        hero: str | None = None,
        arc: str | None = None,
        force: bool = False,
    ) -> Path:
        """Without `force`, only an unedited export of this campaign is replaced."""
        from tracker.exchange.exporting import export_to

        path = path_of(file)
        export_to(path, self.snapshot(), format, hero, arc, force)
        return path

    def export_pages(self, folder: Place, *, force: bool = False) -> dict[str, Path]:
        """Writes each hero's own page into a folder, and gives the files by hero."""
        from tracker.exchange.exporting import export_pages

        return export_pages(path_of(folder), self.snapshot(), force)

    def recap(self, *, hero: str | None = None, arc: str | None = None) -> list[str]:
        """The Markdown recap, in parts that each fit a chat message."""
        from tracker.exchange.markdown import messages

        return messages(self.export("markdown", hero=hero, arc=arc))

    def verify(self, seal: str = "") -> verifying.Verification:
        return verifying.verify(self, seal)

    def backup(self, to: Place | None = None) -> Path:
        """A checked copy: among the campaign's own backups, unless a file is named."""
        return backing_up.back_up(self, path_of(to) if to else None)

    def backups(self) -> list[backup_names.Backup]:
        """Newest first."""
        return backup_names.backups(self.path)

    def restore(self, source: Place | None = None) -> restoring.Restored:
        """From a copy, or else from the newest good one. What it replaces is kept."""
        return restoring.restore_campaign(path_of(source) if source else None, self.path)

    def accept(self) -> restoring.Accepted:
        """Goes on with a save that lacks actions made here. They are kept as a backup."""
        return restoring.accept(self)
