"""Arcs: planning, starting, describing, ordering and closing them."""

from tracker.campaign import awards
from tracker.campaign.occasions import attended, whole_arc
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts, payloads
from tracker.model.arcs import Arc, PlannedArc
from tracker.model.entries import Filing
from tracker.model.errors import Field, Refusal, Remedy
from tracker.model.kinds import ActionKind, EntryKind
from tracker.model.text import clean_name, clean_text, listing, match_key, new_text
from tracker.rules.notation import priced

LAST = 0
"""In place of the arc that another is put before."""


def plan_arc(pending: PendingAction, title: str, prep: str = "", award: int | None = None) -> None:
    pending.begin(ActionKind.ARC_PLAN)
    plan = payloads.ArcPlan(
        title=_free_title(pending.snapshot, title),
        prep=clean_text(prep, "prep"),
        award=None if award is None else amounts.positive(award, "An arc's award"),
    )
    pending.add_row(EntryKind.ARC_PLAN, plan)
    pending.lines.append(f"{plan.title} is planned.")


def drop_arc(pending: PendingAction, title: str) -> None:
    pending.begin(ActionKind.ARC_DROP)
    arc = pending.snapshot.any_arc(title)
    if isinstance(arc, Arc):
        raise Refusal(
            "not-planned",
            f"{arc.title} has begun, so it cannot be dropped. Undo its start instead.",
        )
    pending.add_row(EntryKind.ARC_DROP, payloads.ArcDrop(arc=arc.id))
    pending.lines.append(f"{arc.title} is no longer planned.")


def start_arc(pending: PendingAction, title: str) -> None:
    """A planned arc of that title is the one that starts."""
    pending.begin(ActionKind.ARC)
    snapshot = pending.snapshot
    if still_open := snapshot.open_arc:
        raise Refusal(
            "arc-open",
            f"{still_open.title} is still open, and one arc runs at a time. Close it first.",
        )
    plan = snapshot.planned_arc(title)
    title = plan.title if plan else _free_title(snapshot, title)
    pending.next_row()
    open_arc(pending, title)
    pending.lines.append(f"Arc {len(snapshot.arcs) + 1} begins: {title}.")


def open_arc(pending: PendingAction, title: str, before: int = LAST) -> int:
    """Whoever puts an arc before another must close it in the same action."""
    plan = pending.snapshot.planned_arc(title)
    pending.filing = Filing(pending.next_id)
    new = payloads.NewArc(title=title, before=before, plan=plan.id if plan else 0)
    return pending.add(EntryKind.ARC, new).id


def add_older_arc(pending: PendingAction, title: str, before: str, summary: str = "") -> None:
    """An arc that was played before one that is already here. The open arc stays open."""
    pending.begin(ActionKind.ARC)
    later = pending.snapshot.arc(before)
    title = _free_title(pending.snapshot, title)
    pending.next_row()
    arc = open_arc(pending, title, later.id)
    if text := clean_text(summary, "summary"):
        pending.add(EntryKind.ARC_EDIT, payloads.ArcEdit(arc=arc, summary=text))
    pending.add(EntryKind.ARC_CLOSE, payloads.ArcClose(arc=arc))
    pending.lines.append(f"{title} is added as arc {later.number}, before {later.title}.")


def _free_title(snapshot: Snapshot, title: str, own: int = 0) -> str:
    title = clean_name(title, "title")
    for arc in snapshot.all_arcs:
        if match_key(arc.title) == match_key(title) and arc.id != own:
            which = f"Arc {arc.number}" if isinstance(arc, Arc) else "A planned arc"
            raise Refusal(
                "name-taken", f"{which} is already called {arc.title}. Choose another title."
            )
    return title


def edit_arc(
    pending: PendingAction,
    title: str,
    *,
    new_title: str | None = None,
    summary: str | None = None,
    prep: str | None = None,
    award: int | None = None,
    before: str | None = None,
) -> None:
    """None leaves a thing as it is. An `award` of 0 expects none, and `before` "" puts it last."""
    pending.begin(ActionKind.ARC_EDIT)
    snapshot = pending.snapshot
    arc = snapshot.any_arc(title)
    title = arc.title if new_title is None else _free_title(snapshot, new_title, arc.id)
    if award:
        amounts.positive(award, "An arc's award")
    edit = payloads.ArcEdit(
        arc=arc.id,
        title=None if title == arc.title else title,
        summary=new_text(summary, arc.summary, "summary"),
        prep=new_text(prep, arc.prep, "prep"),
        award=None if award == (arc.award or 0) else award,
        before=None if before is None else _new_place(snapshot, arc, before),
    )
    if edit == payloads.ArcEdit(arc=arc.id):
        raise Refusal(
            "no-change",
            f"That changes nothing about {arc.title}. Give a new title, summary, prep or place.",
        )
    pending.add_row(EntryKind.ARC_EDIT, edit)
    pending.lines.append(_edit_text(snapshot, arc, edit))


def _new_place(snapshot: Snapshot, arc: Arc | PlannedArc, before: str) -> int | None:
    """The arc that it is to come before, or None if it already does."""
    later = snapshot.any_arc(before) if before else None
    if later and later.id == arc.id:
        raise Refusal("bad-order", f"{arc.title} cannot come before itself. Name another arc.")
    if isinstance(arc, PlannedArc) and isinstance(later, Arc):
        raise Refusal(
            "bad-order",
            f"{arc.title} is only planned, so it cannot come before {later.title}.",
            Remedy(Field.ADD_ARC, "If it was played earlier, drop the plan and add it with"),
        )
    order = list(snapshot.arcs if isinstance(arc, Arc) else snapshot.planned_arcs)
    wanted = later.id if later and later.id in order else LAST
    following = [*order, LAST][order.index(arc.id) + 1]
    return None if wanted == following else wanted


def _edit_text(snapshot: Snapshot, arc: Arc | PlannedArc, edit: payloads.ArcEdit) -> str:
    if edit.title:
        return f"{arc.title} is now {edit.title}."
    if edit.before:
        return f"{arc.title} now comes before {snapshot.arc_title(edit.before)}."
    return f"{arc.title} is updated."


def arc_to_close(snapshot: Snapshot) -> Arc:
    if snapshot.open_arc is None:
        raise Refusal("no-open-arc", "No arc is open, so none can close. Start one first.")
    return snapshot.open_arc


def close_arc(
    pending: PendingAction, shares: awards.Shares | None = None, summary: str | None = None
) -> awards.Awarded | None:
    pending.begin(ActionKind.ARC_CLOSE)
    snapshot = pending.snapshot
    arc = arc_to_close(snapshot)
    summary = new_text(summary, arc.summary, "summary")
    pending.lines.append(f"Arc {arc.number} ends: {arc.title}.")
    awarded = None
    if shares and shares.gives_something:
        awarded = awards.award(pending, shares, whole_arc(snapshot, arc))
        _tell_attendance(pending, arc)
    elif arc.award:
        expected = priced(pending.rules, arc.award)
        pending.notices.append(f"Its plan expected an award of {expected}, and none is given.")
    if summary is not None:
        pending.add_row(EntryKind.ARC_EDIT, payloads.ArcEdit(arc=arc.id, summary=summary))
    pending.add_row(EntryKind.ARC_CLOSE, payloads.ArcClose(arc=arc.id))
    if following := next(iter(snapshot.planned_arcs.values()), None):
        pending.lines.append(f"Planned next: {following.title}.")
    return awarded


def _tell_attendance(pending: PendingAction, arc: Arc) -> None:
    snapshot = pending.snapshot
    if sessions := snapshot.sessions_in(arc.id):
        counts = (
            f"{hero.name} {attended(snapshot, hero, sessions)} of {len(sessions)}"
            for hero in snapshot.heroes.values()
            if hero.played(arc.id, arc.end)
        )
        pending.lines.append(f"Attendance: {listing(counts, most=40)}.")
