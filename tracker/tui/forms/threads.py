"""Threads: side plots, and heroes' own goals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from tracker.campaign import story
from tracker.campaign.pending import PendingAction
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import TextField, TickField
from tracker.tui.dialogs.form import RecordForm
from tracker.tui.dialogs.heroes_field import HeroesField
from tracker.tui.dialogs.paragraphs_field import ParagraphsField
from tracker.views.roster import Member
from tracker.views.threads import ThreadView


@dataclass(eq=False)
class _WhoseField(HeroesField):
    def remark(self, member: Member) -> str:
        return ""


def _whose(app: TrackerApp, names: Sequence[str] = ()) -> HeroesField:
    roster = [
        Member(id=hero.id, name=hero.name, player=hero.player, left_out="no")
        for hero in app.state.now.heroes.values()
        if hero.name in names or not hero.retired
    ]
    field = _WhoseField("Heroes", lambda: roster, when=lambda: roster)
    field.choices = {member.id: True for member in roster if member.name in names}
    return field


def _secret(ticked: bool = False) -> TickField:
    return TickField("Private", ticked, hint="players see nothing of it")


def add(app: TrackerApp) -> RecordForm[None]:
    title = TextField("Title", required=True)
    private = _secret()
    summary = ParagraphsField("Summary", hint="optional")
    whose = _whose(app)

    def write(pending: PendingAction) -> None:
        story.add_thread(pending, title.value, whose.names(ticked=True), summary.value)

    fields = [title, private, summary, whose]
    return RecordForm(app, "New thread", fields, write, "Open it", private=private)


def edit(app: TrackerApp) -> RecordForm[None]:
    thread: ThreadView = app.tab.chosen
    title = TextField("Title", thread.title, required=True)
    private = _secret(thread.private)
    summary = ParagraphsField("Summary", thread.summary)
    whose = _whose(app, thread.heroes)

    def write(pending: PendingAction) -> None:
        story.edit_thread(
            pending,
            thread.title,
            new_title=title.value,
            summary=summary.value,
            heroes=whose.names(ticked=True),
            private=private.value,
        )

    fields = [title, private, summary, whose]
    return RecordForm(app, f"Edit {thread.title}", fields, write, "Save", private=private)


def note(app: TrackerApp) -> RecordForm[None]:
    title = app.tab.chosen.title
    text = ParagraphsField("What happened", required=True, lines=5, enter_submits=True)
    private = _secret()

    def write(pending: PendingAction) -> None:
        story.note_thread(pending, title, text.value)

    return RecordForm(app, f"A note on {title}", [text, private], write, "Add", private=private)


def close_or_reopen(app: TrackerApp) -> RecordForm[None]:
    thread: ThreadView = app.tab.chosen
    if thread.open:
        close = partial(story.close_thread, title=thread.title)
        return RecordForm(app, f"Close {thread.title}", [], close, "Close it")
    reopen = partial(story.edit_thread, title=thread.title, reopen=True)
    return RecordForm(app, f"Reopen {thread.title}", [], reopen, "Reopen")
