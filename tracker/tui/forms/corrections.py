"""Putting things right, and finding them in the ledger."""

from tracker.campaign import amend, undo
from tracker.campaign.pending import PendingAction
from tracker.model.arcs import Arc
from tracker.model.errors import Refusal
from tracker.tui.desk import Desk
from tracker.tui.fields import Tick, Words
from tracker.tui.form import Form, override, recording
from tracker.tui.forms.common import arc_choice, hero_choice
from tracker.tui.tabs.ledger import LedgerTab
from tracker.views.log import Line, Query


def _undo(desk: Desk, title: str, ref: str | None, verb: str = "Undo") -> None:
    cascade, waiver = (
        Tick("Cascade", hint="also undo what depends on it", cue="--cascade", rare=True),
        override(),
    )

    def write(pending: PendingAction) -> None:
        undo.undo(pending, ref, cascade.on, waiver.value)

    recording(desk, title, [cascade, waiver], write, verb, slow=True).look_ahead()


def undo_latest(desk: Desk) -> None:
    _undo(desk, "Undo the latest action", None)


def undo_chosen(desk: Desk) -> None:
    _undo(desk, f"Undo action {desk.chosen.ref}", desk.chosen.ref)


def redo(desk: Desk) -> None:
    if (last := desk.now.ledger.last_undo()) is None:
        raise Refusal("nothing-to-redo", "There is no undo to take back.")
    _undo(desk, "Redo", str(last.number), "Redo")


def amend_chosen(desk: Desk) -> None:
    line: Line = desk.chosen
    lead, waiver = line, override()
    amount, hero = Words("Amount", hint="as it is"), hero_choice(desk.now, "Hero", "as it is")
    hero.hint = "picks their share, or moves it to them"
    note, day = Words("Its note", lead.note), Words("Its date", lead.date)
    story_day, private = (
        Words("Its story date", lead.story_date),
        Tick("Note is private", bool(lead.private)),
    )

    def write(pending: PendingAction) -> None:
        was = ((note, lead.note), (day, lead.date), (story_day, lead.story_date))
        new_note, new_day, new_story_day = (
            None if field.value == old else field.value for field, old in was
        )
        hidden = None if private.on == bool(lead.private) else private.on
        asked = amend.Correction(
            hero.value or None, amount.amount(), new_note, new_day or None, new_story_day, hidden
        )
        amend.amend(pending, line.ref, asked._replace(override=waiver.value))

    recording(
        desk,
        f"Amend {line.ref}: {line.summary}",
        [amount, hero, note, day, story_day, private, waiver],
        write,
        "Amend",
    )


def _ledger(desk: Desk) -> LedgerTab:
    desk.show(LedgerTab.name)
    assert isinstance(desk.tab, LedgerTab)
    return desk.tab


def open_rows(desk: Desk) -> None:
    if desk.chosen.row is None:
        _ledger(desk).open_rows(desk.chosen)


def audit(desk: Desk) -> None:
    tab = _ledger(desk)
    tab.ask(tab.query._replace(audit=not tab.query.audit))


def narrow(desk: Desk) -> None:
    tab = _ledger(desk)
    hero, arc = (
        hero_choice(desk.snapshot, "Hero", "everyone"),
        arc_choice(desk.snapshot, "every arc"),
    )
    hero.chosen, arc.chosen = tab.query.hero or "", tab.query.arc or ""

    def show(query: Query) -> None:
        form.close()
        tab.ask(query)

    def look() -> Query:
        return tab.query._replace(hero=hero.value or None, arc=arc.value or None)

    form = Form(desk, "Narrow the ledger", [hero, arc], look, lambda _: [], show, "Show")


def history(desk: Desk) -> None:
    """The ledger of the chosen arc on the Story tab, and elsewhere of the hero in view."""
    if desk.tab_name == "Story":
        part = desk.chosen
        query = Query(
            arc=(part.title if isinstance(part, Arc) else desk.snapshot.arc_title(part.arc)) or None
        )
    else:
        query = Query(hero=desk.hero.name)
    tab = _ledger(desk)
    tab.filter.put("")
    tab.ask(query)
