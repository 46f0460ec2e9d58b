"""Threads: opening one, adding notes to it, and closing it.

A thread, or a note on one, is private if the action that wrote it is.
"""

from collections.abc import Sequence

from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model import payloads
from tracker.model.errors import Misuse, Refusal
from tracker.model.kinds import ActionKind, EntryKind
from tracker.model.text import clean_name, clean_text, match_key, new_text


def add_thread(
    pending: PendingAction, title: str, heroes: Sequence[str] = (), summary: str = ""
) -> None:
    pending.begin(ActionKind.THREAD)
    new = payloads.NewThread(
        title=_free_title(pending.snapshot, title),
        summary=clean_text(summary, "summary"),
        heroes=sorted(pending.hero_ids(heroes)),
    )
    pending.add_row(EntryKind.THREAD, new)
    kind = "A private thread" if pending.meta.private else "A thread"
    pending.lines.append(f"{kind} opens: {new.title}.")


def _free_title(snapshot: Snapshot, title: str, own: int = 0) -> str:
    title = clean_name(title, "title")
    for thread in snapshot.threads.values():
        if match_key(thread.title) == match_key(title) and thread.id != own:
            advice = "Reopen it, or choose" if thread.closed_at else "Choose"
            raise Refusal(
                "name-taken",
                f"There is already a thread called {thread.title}. {advice} another title.",
            )
    return title


def edit_thread(
    pending: PendingAction,
    title: str,
    *,
    new_title: str | None = None,
    summary: str | None = None,
    heroes: Sequence[str] | None = None,
    private: bool | None = None,
    reopen: bool = False,
) -> None:
    """None leaves a thing as it is."""
    pending.begin(ActionKind.THREAD_EDIT)
    thread = pending.snapshot.thread(title)
    title = (
        thread.title if new_title is None else _free_title(pending.snapshot, new_title, thread.id)
    )
    whose = thread.heroes if heroes is None else tuple(sorted(pending.hero_ids(heroes)))
    edit = payloads.ThreadEdit(
        thread=thread.id,
        title=None if title == thread.title else title,
        summary=new_text(summary, thread.summary, "summary"),
        heroes=None if whose == thread.heroes else list(whose),
        reopened=reopen and thread.closed_at is not None,
    )
    if edit != payloads.ThreadEdit(thread=thread.id):
        pending.add_row(EntryKind.THREAD_EDIT, edit)
    if private is not None and private != thread.private:
        amendment = payloads.Amendment(
            was=payloads.Columns(private=int(thread.private)),
            now=payloads.Columns(private=int(private)),
        )
        pending.next_row()
        pending.add(EntryKind.AMEND, amendment, amends=thread.id, filing=thread.filing)
    if not pending.entries:
        raise Refusal("no-change", f"That changes nothing about {thread.title}.")
    pending.lines.append(f"{title} is open again." if edit.reopened else f"{title} is updated.")


def note_thread(pending: PendingAction, title: str, text: str) -> None:
    pending.begin(ActionKind.THREAD_NOTE)
    thread = pending.snapshot.thread(title)
    text = clean_text(text, "note")
    if not text:
        raise Misuse("The note is empty. Say what happened.")
    pending.add_row(EntryKind.THREAD_NOTE, payloads.ThreadNote(thread=thread.id, text=text))
    kind = "A private note" if pending.meta.private else "A note"
    pending.lines.append(f"{kind} is added to {thread.title}.")


def close_thread(pending: PendingAction, title: str) -> None:
    pending.begin(ActionKind.THREAD_CLOSE)
    thread = pending.snapshot.thread(title)
    if thread.closed_at:
        raise Refusal("thread-closed", f"{thread.title} is already closed.")
    pending.add_row(EntryKind.THREAD_CLOSE, payloads.ThreadClose(thread=thread.id))
    pending.lines.append(f"{thread.title} is closed.")
