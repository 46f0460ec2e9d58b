"""The API: threads."""

from typing import Unpack

from tracker.api.base import Base, Details, Names, names
from tracker.campaign import story
from tracker.campaign.pending import Receipt
from tracker.views.threads import ThreadView, thread_views


class Threads(Base):
    """Here `private` keeps the thread, or the note on it, from the players."""

    def add_thread(
        self, title: str, *, heroes: Names = (), summary: str = "", **details: Unpack[Details]
    ) -> Receipt[None]:
        whose = names(heroes)
        return self._write(
            lambda pending: story.add_thread(pending, title, whose, summary), details
        )

    def edit_thread(
        self,
        title: str,
        *,
        new_title: str | None = None,
        summary: str | None = None,
        heroes: Names | None = None,
        reopen: bool = False,
        **details: Unpack[Details],
    ) -> Receipt[None]:
        whose = None if heroes is None else names(heroes)
        return self._write(
            lambda pending: story.edit_thread(
                pending,
                title,
                new_title=new_title,
                summary=summary,
                heroes=whose,
                private=details.get("private"),
                reopen=reopen,
            ),
            details,
        )

    def note_thread(self, title: str, text: str, **details: Unpack[Details]) -> Receipt[None]:
        return self._write(lambda pending: story.note_thread(pending, title, text), details)

    def close_thread(self, title: str, **details: Unpack[Details]) -> Receipt[None]:
        return self._write(lambda pending: story.close_thread(pending, title), details)

    def threads(self, *, closed: bool = False) -> list[ThreadView]:
        """The open ones; and with `closed`, the rest too."""
        return thread_views(self.snapshot(), closed=closed)
