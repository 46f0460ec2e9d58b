"""Arcs, game sessions and the campaign's cover."""

from tracker.campaign import story
from tracker.campaign.pending import PendingAction
from tracker.model.arcs import Arc, Session
from tracker.tui.desk import Desk
from tracker.tui.fields import Tick, Words
from tracker.tui.form import recording
from tracker.tui.forms.common import sheet_fields, typed


def start_arc(desk: Desk) -> None:
    title = Words("Title", required=True)
    recording(
        desk, "New arc", [title], lambda pending: story.start_arc(pending, title.text), "Start"
    )


def _attendance(desk: Desk, absent: tuple[int, ...] = ()) -> list[Tick]:
    heroes = (
        hero for hero in desk.now.heroes.values() if hero.status == "active" or hero.id in absent
    )
    return [Tick(hero.name, hero.id not in absent, hint="present") for hero in heroes]


def _those(ticks: list[Tick], present: bool) -> list[str]:
    return [tick.label for tick in ticks if tick.on == present]


def add_session(desk: Desk) -> None:
    title, ticks = Words("Title", hint="optional"), _attendance(desk)

    def write(pending: PendingAction) -> None:
        story.add_session(pending, title.text, _those(ticks, False))

    recording(desk, "New game session", [title, *ticks], write, "Add")


def edit(desk: Desk) -> None:
    part: Arc | Session = desk.chosen
    title = Words("Title", part.title, required=isinstance(part, Arc))
    if isinstance(part, Arc):
        recording(
            desk,
            "Rename the arc",
            [title],
            lambda pending: story.edit_arc(pending, part.title, new_title=title.text),
            "Rename",
        )
        return
    day, ticks = Words("Played on", part.date), _attendance(desk, part.absent)

    def write(pending: PendingAction) -> None:
        absent, present = _those(ticks, False), _those(ticks, True)
        story.edit_session(
            pending, part.number, title=title.text, date=day.value, absent=absent, present=present
        )

    recording(desk, f"Edit game session {part.number}", [title, day, *ticks], write, "Save")


def edit_campaign(desk: Desk) -> None:
    cover = desk.now.cover
    title = Words("Title", cover.title, required=True)
    fields = sheet_fields(desk.now.rules, cover.fields.items(), campaign=True)

    def write(pending: PendingAction) -> None:
        story.edit_campaign(pending, title.text, typed(fields))

    recording(desk, "Edit the campaign", [title, *fields.values()], write, "Save")


def view_then(desk: Desk) -> None:
    part = desk.chosen
    if isinstance(part, Arc):
        desk.view(arc=part.title)
    elif isinstance(part, Session):
        desk.view(session=part.number)
    else:
        desk.view(action=part.action)
    desk.show("Party")
