"""Arcs, game sessions and the campaign's cover."""

from functools import partial

from tracker.campaign import story
from tracker.campaign.pending import PendingAction
from tracker.model import amounts
from tracker.model.arcs import Session
from tracker.model.errors import Field, Refusal
from tracker.tui import actions
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import ChoiceField, TextField, named
from tracker.tui.dialogs.form import RecordForm
from tracker.tui.dialogs.heroes_field import HeroesField
from tracker.tui.dialogs.paragraphs_field import ParagraphsField
from tracker.tui.forms.common import SheetFields
from tracker.views.roster import session_roster
from tracker.views.story import ArcStatus, ArcView, SessionView, is_planned


def summary_field(text: str = "", lines: int = 5, rare: bool = False) -> ParagraphsField:
    hint = "what happened, for the table; Markdown will do"
    return ParagraphsField("Summary", text, hint=hint, lines=lines, rare=rare)


def _prep_field(text: str = "", lines: int = 5, rare: bool = False) -> ParagraphsField:
    return ParagraphsField("Prep", text, hint="for you alone", lines=lines, rare=rare)


def _award_field(text: str = "") -> TextField:
    return TextField("Award", text, hint="what you expect to give each hero", remedy=Field.AWARD)


def start_arc(app: TrackerApp) -> RecordForm[None]:
    """It offers the chosen planned arc, or else the next one."""
    chosen = app.tab.chosen
    return _start(app, chosen.title) if is_planned(chosen) else start_next_arc(app)


def start_next_arc(app: TrackerApp) -> RecordForm[None]:
    return _start(app, next((arc.title for arc in app.state.now.planned_arcs.values()), ""))


def _start(app: TrackerApp, offered: str) -> RecordForm[None]:
    title = TextField("Title", offered, required=True)

    def write(pending: PendingAction) -> None:
        story.start_arc(pending, title.value)

    return RecordForm(app, "New arc", [title], write, "Start")


def plan_arc(app: TrackerApp) -> RecordForm[None]:
    title = TextField("Title", required=True)
    award = _award_field()
    prep = _prep_field(lines=8)

    def write(pending: PendingAction) -> None:
        story.plan_arc(pending, title.value, prep.value, award.amount())

    return RecordForm(app, "Plan an arc", [title, award, prep], write, "Plan")


def add_older_arc(app: TrackerApp) -> RecordForm[None]:
    title = TextField("Title", required=True)
    before = ChoiceField("Before", named(arc.title for arc in app.state.now.arcs.values()))
    summary = summary_field()

    def write(pending: PendingAction) -> None:
        story.add_older_arc(pending, title.value, before.value, summary.value)

    return RecordForm(app, "Add an older arc", [title, before, summary], write, "Add")


def drop_arc(app: TrackerApp) -> RecordForm[None]:
    title = app.tab.chosen.title
    return RecordForm(app, f"Drop {title}", [], partial(story.drop_arc, title=title), "Drop")


def move_sooner(app: TrackerApp) -> None:
    _move(app, -1)


def move_later(app: TrackerApp) -> None:
    _move(app, 1)


def _move(app: TrackerApp, step: int) -> None:
    title = app.tab.chosen.title
    others = [arc.title for arc in app.state.now.planned_arcs.values()]
    place = others.index(title) + step
    others.remove(title)
    if not 0 <= place <= len(others):
        raise Refusal("no-change", f"{title} is already {'first' if step < 0 else 'last'}.")
    before = others[place] if place < len(others) else ""
    app.record(partial(story.edit_arc, title=title, before=before))


def _attendance(app: TrackerApp, session: Session | None = None) -> HeroesField:
    roster = session_roster(app.state.now, session)
    return HeroesField("Present", lambda: roster, when=lambda: roster)


def add_session(app: TrackerApp) -> RecordForm[None]:
    title = TextField("Title", hint="optional")
    present = _attendance(app)
    summary = summary_field(lines=3, rare=True)
    prep = _prep_field(lines=3, rare=True)

    def write(pending: PendingAction) -> None:
        absent = present.names(ticked=False)
        story.add_session(pending, title.value, absent, summary=summary.value, prep=prep.value)

    return RecordForm(app, "New game session", [title, present, summary, prep], write, "Add")


def write_up(app: TrackerApp) -> RecordForm[None]:
    part = app.tab.chosen
    summary = summary_field(part.summary, lines=12)

    def write(pending: PendingAction) -> None:
        if isinstance(part, ArcView):
            story.edit_arc(pending, part.title, summary=summary.value)
        else:
            story.edit_session(pending, part.session, summary=summary.value)

    return RecordForm(app, f"Write up {part.label}", [summary], write, "Save")


def edit(app: TrackerApp) -> RecordForm[None] | None:
    part = app.tab.chosen
    if isinstance(part, ArcView):
        return _edit_arc(app, part)
    if isinstance(part, SessionView):
        return _edit_session(app, part)
    actions.call(app, "threads.edit")
    return None


def _edit_arc(app: TrackerApp, arc: ArcView) -> RecordForm[None]:
    planned = is_planned(arc)
    title = TextField("Title", arc.title, required=True)
    summary = summary_field(arc.summary, lines=6, rare=planned)
    prep = _prep_field(arc.prep, lines=10 if planned else 5)
    award = _award_field(amounts.plain(amounts.of(arc.award)) if arc.award else "")
    award.rare = arc.status == ArcStatus.CLOSED
    others = (it.title for it in app.state.now.arcs.values() if it.id != arc.id)
    before = ChoiceField("Move before", named(others, "–"), rare=True, when=lambda: not planned)

    def write(pending: PendingAction) -> None:
        story.edit_arc(
            pending,
            arc.title,
            new_title=title.value,
            summary=summary.value,
            prep=prep.value,
            award=award.amount() or 0,
            before=before.value or None,
        )

    fields = [title, summary, prep, award, before]
    return RecordForm(app, f"Edit {arc.title}", fields, write, "Save")


def _edit_session(app: TrackerApp, session: SessionView) -> RecordForm[None]:
    title = TextField("Title", session.title)
    day = TextField("Played on", session.date)
    summary = summary_field(session.summary, lines=4)
    prep = _prep_field(session.prep, lines=2)
    present = _attendance(app, app.state.now.sessions[session.id])

    def write(pending: PendingAction) -> None:
        story.edit_session(
            pending,
            session.session,
            title=title.value,
            date=day.value,
            absent=present.names(ticked=False),
            present=present.names(ticked=True),
            summary=summary.value,
            prep=prep.value,
        )

    fields = [title, day, present, summary, prep]
    return RecordForm(app, f"Edit game session {session.session}", fields, write, "Save")


def edit_campaign(app: TrackerApp) -> RecordForm[None]:
    cover = app.state.now.cover
    title = TextField("Title", cover.title, required=True)
    about = SheetFields(app.state.now.rules, cover.fields, campaign=True)

    def write(pending: PendingAction) -> None:
        story.edit_campaign(pending, title.value, about.value)

    return RecordForm(app, "Edit the campaign", [title, *about.fields], write, "Save")
