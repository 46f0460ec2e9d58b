"""The API: bringing a spreadsheet in."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from tracker.api.base import Base, Details, Place, path_of
from tracker.campaign.pending import Receipt

if TYPE_CHECKING:
    from tracker.exchange.importing import ImportReport
    from tracker.exchange.spreadsheets.records import Progress


class Importing(Base):
    def import_file(
        self,
        file: Place,
        *,
        hero: str | Sequence[str] = "",
        columns: Mapping[str, str | Sequence[str]] | None = None,
        matches: Mapping[str, str] | None = None,
        new: bool = False,
        newest_first: bool | None = None,
        day_first: bool | None = None,
        decimal: str = "",
        encoding: str = "",
        skip_problems: bool = False,
        progress: "Progress | None" = None,
        **details: Unpack[Details],
    ) -> "Receipt[ImportReport]":
        """While a question is open it raises `ImportProblems`, whose `report` has them all."""
        from tracker.exchange import importing

        options = importing.Options(
            hero=hero,
            columns=columns or {},
            matches=matches or {},
            new=new,
            newest_first=newest_first,
            day_first=day_first,
            decimal=decimal,
            encoding=encoding,
            skip_problems=skip_problems,
        )
        cells = importing.read_file(path_of(file), options, progress)
        return self._write(
            lambda pending: importing.import_rows(pending, cells, options, progress), details
        )
