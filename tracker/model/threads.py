"""Threads: side plots, and heroes' own goals, which stay open across arcs."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.model import payloads
from tracker.model.arcs import kept_unless
from tracker.model.entries import Entry, Filing


class ThreadNote(NamedTuple):
    text: str
    date: str
    filing: Filing
    private: bool


class Thread(NamedTuple):
    id: int
    title: str
    summary: str
    heroes: tuple[int, ...]
    private: bool
    date: str
    filing: Filing
    notes: tuple[ThreadNote, ...] = ()
    closed_at: Filing | None = None


def fold_threads(entries: Iterable[Entry]) -> dict[int, Thread]:
    threads: dict[int, Thread] = {}
    for entry in entries:
        match entry.facts:
            case payloads.NewThread() as new:
                threads[entry.id] = _new_thread(entry, new)
            case payloads.ThreadEdit() as edit if edit.thread in threads:
                threads[edit.thread] = _edited(threads[edit.thread], edit)
            case payloads.ThreadNote(thread=key, text=text) if key in threads:
                note = ThreadNote(text, entry.date, entry.filing, private=bool(entry.private))
                threads[key] = threads[key]._replace(notes=(*threads[key].notes, note))
            case payloads.ThreadClose(thread=key) if key in threads:
                threads[key] = threads[key]._replace(closed_at=entry.filing)
    return threads


def _new_thread(entry: Entry, new: payloads.NewThread) -> Thread:
    return Thread(
        id=entry.id,
        title=new.title,
        summary=new.summary,
        heroes=tuple(new.heroes),
        private=bool(entry.private),
        date=entry.date,
        filing=entry.filing,
    )


def _edited(thread: Thread, edit: payloads.ThreadEdit) -> Thread:
    return thread._replace(
        title=kept_unless(edit.title, thread.title),
        summary=kept_unless(edit.summary, thread.summary),
        heroes=thread.heroes if edit.heroes is None else tuple(edit.heroes),
        closed_at=None if edit.reopened else thread.closed_at,
    )
