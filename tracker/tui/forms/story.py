"""Arcs, game sessions and the campaign's cover."""

from tracker.campaign import story
from tracker.campaign.pending import PendingAction
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import TextField
from tracker.tui.dialogs.form import RecordForm
from tracker.tui.dialogs.heroes_field import HeroesField
from tracker.tui.forms.common import SheetFields
from tracker.views.roster import session_roster
from tracker.views.story import ArcView, SessionView


def start_arc(app: TrackerApp) -> RecordForm[None]:
    title = TextField("Title", required=True)

    def write(pending: PendingAction) -> None:
        story.start_arc(pending, title.value)

    return RecordForm(app, "New arc", [title], write, "Start")


def _attendance(app: TrackerApp, absent: tuple[int, ...] = ()) -> HeroesField:
    roster = session_roster(app.state.now, absent)
    return HeroesField("Present", lambda: roster, when=lambda: roster)


def add_session(app: TrackerApp) -> RecordForm[None]:
    title = TextField("Title", hint="optional")
    present = _attendance(app)

    def write(pending: PendingAction) -> None:
        story.add_session(pending, title.value, absent=present.names(ticked=False))

    return RecordForm(app, "New game session", [title, present], write, "Add")


def edit(app: TrackerApp) -> RecordForm[None]:
    part = app.tab.chosen
    return _rename_arc(app, part) if isinstance(part, ArcView) else _edit_session(app, part)


def _rename_arc(app: TrackerApp, arc: ArcView) -> RecordForm[None]:
    title = TextField("Title", arc.title, required=True)

    def write(pending: PendingAction) -> None:
        story.edit_arc(pending, arc.title, new_title=title.value)

    return RecordForm(app, "Rename the arc", [title], write, "Rename")


def _edit_session(app: TrackerApp, session: SessionView) -> RecordForm[None]:
    title = TextField("Title", session.title)
    day = TextField("Played on", session.date)
    present = _attendance(app, app.state.now.sessions[session.id].absent)

    def write(pending: PendingAction) -> None:
        story.edit_session(
            pending,
            session.session,
            title=title.value,
            date=day.value,
            absent=present.names(ticked=False),
            present=present.names(ticked=True),
        )

    fields = [title, day, present]
    return RecordForm(app, f"Edit game session {session.session}", fields, write, "Save")


def edit_campaign(app: TrackerApp) -> RecordForm[None]:
    cover = app.state.now.cover
    title = TextField("Title", cover.title, required=True)
    about = SheetFields(app.state.now.rules, cover.fields, campaign=True)

    def write(pending: PendingAction) -> None:
        story.edit_campaign(pending, title.value, about.value)

    return RecordForm(app, "Edit the campaign", [title, *about.fields], write, "Save")
