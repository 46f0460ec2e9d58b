"""Entries in words, under today's names."""

from collections.abc import Sequence
from itertools import groupby

from tracker.campaign.catalogue import described
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts, payloads
from tracker.model.entries import Entry
from tracker.model.heroes import Hero
from tracker.model.holdings import Holdings, step_of
from tracker.model.kinds import STEP_KINDS, EntryKind, Waiver
from tracker.model.text import counted, listing, quoted
from tracker.model.wishes import Want, want_from
from tracker.rules import notation
from tracker.rules.sheet import Sheet

DESCRIBED = 24
"""Entries of one action that a brief line speaks of."""

_WAIVERS: dict[str, str] = {
    Waiver.SPECIAL_PRICE: "special price",
    Waiver.DEBT: "debt allowed",
    Waiver.DIP: "dip below zero",
    Waiver.MATCHED: "set to match a sheet",
}


def summary(snapshot: Snapshot, entries: Sequence[Entry]) -> str:
    """What some entries of one action did. Those that players see hold no note and no reason."""
    phrases = (_phrase(snapshot, list(run)) for _, run in groupby(entries, _run_key))
    return "; ".join(phrase for phrase in phrases if phrase)


def brief(snapshot: Snapshot, entries: Sequence[Entry], rows: int | None = None) -> str:
    """The summary of the first few entries, which says so where it is cut.

    A purchase is never cut, as its levels and price would then be wrong.
    """
    end = DESCRIBED
    while end < len(entries) and _continues_purchase(entries[end - 1], entries[end]):
        end += 1
    text = summary(snapshot, entries[:end])
    if end >= len(entries):
        return text
    rows = rows or len({entry.row for entry in entries})
    return f"{text}; … (cut short: {counted(rows, 'row')} in all)"


def _continues_purchase(entry: Entry, following: Entry) -> bool:
    return entry.kind in STEP_KINDS and _run_key(entry) == _run_key(following)


def _run_key(entry: Entry) -> tuple[str, int]:
    several_heroes = entry.kind in (EntryKind.AWARD, EntryKind.AMEND)
    return entry.kind, 0 if several_heroes else entry.hero


def marks(entries: Sequence[Entry]) -> list[str]:
    """The GM's exceptions, with their reasons."""
    waivers = dict.fromkeys((entry.waived, entry.reason) for entry in entries if entry.waived)
    said = []
    for codes, why in waivers:
        what = ", ".join(_WAIVERS.get(code, f"waived {code}") for code in str(codes).split(","))
        said.append(f"{what}: {why}" if why else what)
    return said


def awarded_text(snapshot: Snapshot, given: Sequence[tuple[int, str, int]]) -> str:
    """From the hero, pool and amount of each share."""
    by_share: dict[tuple[int, str], list[str]] = {}
    for hero, pool, amount in given:
        by_share.setdefault((amount, pool), []).append(snapshot.hero_name(hero))
    parts = []
    for (amount, pool), names in by_share.items():
        each = " each" if len(names) > 1 else ""
        parts.append(f"{notation.priced(snapshot.rules, amount, pool)}{each} to {listing(names)}")
    return "Awarded " + "; ".join(parts)


def _phrase(snapshot: Snapshot, run: list[Entry]) -> str:
    """For entries of one kind, which are one hero's unless they are awards."""
    if not all(entry.readable for entry in run):
        return "(unreadable)"
    first = run[0]
    if first.kind == EntryKind.AWARD:
        return awarded_text(snapshot, [(entry.hero, entry.pool, entry.amount) for entry in run])
    who = snapshot.hero_name(first.hero)
    if first.kind in STEP_KINDS:
        return f"{who} {steps_phrase(snapshot, run)}"
    if first.kind == EntryKind.START:
        return f"{who} starts with {listing(_size(snapshot, entry) for entry in run)}"
    if first.kind == EntryKind.CONVERT:
        pairs = zip(run[::2], run[1::2], strict=False)
        turned = listing(_conversion(snapshot, *pair) for pair in pairs)
        return f"{who} turns {turned or _size(snapshot, first)}"
    if first.kind == EntryKind.GOAL:
        goals = (want_from(entry.read(payloads.Goal).targets) for entry in run)
        wants = (want_text(snapshot, first.hero, want) for want in goals)
        return f"{who} aims for {listing(wants)}"
    sentences = (_of_hero(snapshot, entry, who) or _of_campaign(snapshot, entry) for entry in run)
    return "; ".join(dict.fromkeys(sentences))


def steps_phrase(snapshot: Snapshot, run: Sequence[Entry]) -> str:
    """Such as "buys Driving 3 for 4 XP", which is the same whoever does it."""
    steps = [step_of(entry) for entry in run]
    return notation.steps_phrase(Sheet(Hero(0, ""), snapshot.rules, Holdings(steps)), steps)


def want_text(snapshot: Snapshot, hero: int, want: Want) -> str:
    """The hero's sheet is read only where a level is shown through it."""
    rules = snapshot.rules
    needs_sheet = hero in snapshot.heroes and any(rules.kind(it.kind).shows for it, _ in want)
    sheet = snapshot.sheet(snapshot.heroes[hero]) if needs_sheet else None
    return notation.want_text(rules, want, sheet)


def _size(snapshot: Snapshot, entry: Entry) -> str:
    return notation.priced(snapshot.rules, abs(entry.amount), entry.pool)


def _conversion(snapshot: Snapshot, source: Entry, product: Entry) -> str:
    if product.amount < 0:
        return f"{_size(snapshot, product)} back into {_size(snapshot, source)}"
    return f"{_size(snapshot, source)} into {_size(snapshot, product)}"


def _of_hero(snapshot: Snapshot, entry: Entry, who: str) -> str:
    match entry.kind:
        case EntryKind.HERO:
            creating = entry.read(payloads.NewHero).creating
            return f"{who} enters creation" if creating else f"{who} joins"
        case EntryKind.HERO_EDIT:
            return f"{who} is edited: {_hero_edit(snapshot, entry.read(payloads.HeroEdit))}"
        case EntryKind.FINISH:
            return f"{who} is finished, and enters play"
        case EntryKind.RETIRE:
            return f"{who} dies" if entry.read(payloads.Retirement).dead else f"{who} retires"
        case EntryKind.RETURN:
            return f"{who} returns"
        case EntryKind.BEQUEST:
            return f"{who} passes on {_size(snapshot, entry)}"
        case EntryKind.ADJUST:
            sign = "+" if entry.amount > 0 else "-"
            return f"{who} is adjusted by {sign}{_size(snapshot, entry)}"
        case EntryKind.SPEND:
            return f"{who} spends {_size(snapshot, entry)}"
        case EntryKind.GOAL_DROP:
            return f"{who} drops a goal"
        case EntryKind.GOAL_ORDER:
            return f"{who} reorders their goals"
        case EntryKind.REQUEST:
            request = entry.read(payloads.Request)
            wants = listing(want_text(snapshot, entry.hero, want_from(it)) for it in request.wants)
            return f"Request {request.number}: {who} asks for {wants}"
    return ""


def _of_campaign(snapshot: Snapshot, entry: Entry) -> str:
    match entry.facts:
        case payloads.Cover(title=title):
            verb = "begun" if entry.action == 1 else "edited"
            return f"Campaign {verb}: {title or snapshot.cover.title}"
        case payloads.Rules() as rules:
            return _rules(rules)
        case payloads.CatalogueItem(removed=True) as item:
            return f"{item.name} is removed from the catalogue"
        case payloads.CatalogueItem(edited=True) as item:
            return f"{item.name} is edited: {described(snapshot.rules, item)}"
        case payloads.CatalogueItem(was=None) as item:
            return f"New {item.kind}: {item.name}"
        case payloads.CatalogueItem() as item:
            return f"{item.was} is renamed {item.name}"
        case payloads.Answer() as answer:
            asked = f"Request {answer.number} from {answer.asked_by}"
            return f"{asked} is {answer.verdict} by {answer.by}"
        case payloads.Amendment() as amendment:
            return _amendment(snapshot, amendment)
    return _of_story(snapshot, entry) or _of_thread(snapshot, entry)


def _of_story(snapshot: Snapshot, entry: Entry) -> str:
    match entry.facts:
        case payloads.NewArc():
            return f"Arc begins: {snapshot.arc_title(entry.id)}"
        case payloads.ArcPlan():
            return f"Arc planned: {snapshot.arc_title(entry.id)}"
        case payloads.ArcDrop(arc=arc):
            return f"Planned arc dropped: {snapshot.arc_title(arc)}"
        case payloads.ArcEdit(title=None) as edit:
            changed = edit.model_dump(exclude_none=True, exclude={"arc"})
            what = listing("place" if field == "before" else field for field in changed)
            return f"Arc edited: {snapshot.arc_title(edit.arc)} ({what})"
        case payloads.ArcEdit(title=title):
            return f"Arc renamed: {title}"
        case payloads.ArcClose(arc=arc):
            return f"Arc ends: {snapshot.arc_title(arc)}"
        case payloads.NewSession() as new:
            session = snapshot.sessions.get(entry.id)
            label = session.label if session else f"Session {new.number}"
            return label + _absence(snapshot, new.absent)
        case payloads.SessionEdit() as change:
            session = snapshot.sessions.get(change.session)
            label = session.label if session else "Session"
            return f"{label} is edited{_absence(snapshot, change.absent or [])}"
    return ""


def _of_thread(snapshot: Snapshot, entry: Entry) -> str:
    match entry.facts:
        case payloads.NewThread():
            return f"Thread opens: {snapshot.thread_title(entry.id)}"
        case payloads.ThreadEdit(thread=thread, reopened=reopened):
            verb = "reopened" if reopened else "edited"
            return f"Thread {verb}: {snapshot.thread_title(thread)}"
        case payloads.ThreadNote(thread=thread, text=text):
            return f"Note on {snapshot.thread_title(thread)}: {quoted(text)}"
        case payloads.ThreadClose(thread=thread):
            return f"Thread closed: {snapshot.thread_title(thread)}"
    return ""


def _hero_edit(snapshot: Snapshot, edit: payloads.HeroEdit) -> str:
    changes = []
    if edit.name is not None:
        changes.append(f"name {edit.name}")
    if edit.player is not None:
        changes.append(f"player {edit.player or 'cleared'}")
    if edit.ranks is not None:
        changes.append("ranks")
    changes += [snapshot.rules.field_name(key).lower() for key in edit.fields or ()]
    return listing(changes)


def _absence(snapshot: Snapshot, absent: Sequence[int]) -> str:
    return f" (absent: {listing(map(snapshot.hero_name, absent))})" if absent else ""


def _rules(rules: payloads.Rules) -> str:
    if rules.changes is None:
        return "Rules: " + " with ".join(layer.name for layer in rules.layers)
    changes = listing((change.rstrip(".") for change in rules.changes), most=3)
    return f"Rules changed: {changes or 'wording only'}"


def _amendment(snapshot: Snapshot, amendment: payloads.Amendment) -> str:
    turns = (amendment.was.amount or 0) * (amendment.now.amount or 0) < 0

    def shown(column: str, value: int | str) -> str:
        if column == "hero":
            return snapshot.hero_name(int(value))
        if column == "arc":
            return snapshot.arc_title(int(value)) or "none"
        if column == "session":
            session = snapshot.sessions.get(int(value))
            return str(session.number) if session else "none"
        if column == "private":
            return "yes" if value else "no"
        if column == "amount":
            return amounts.signed(int(value)) if turns else amounts.shown(abs(int(value)))
        return f'"{value}"'

    was = amendment.was.given()
    return listing(
        f"{column.replace('_', ' ')} {shown(column, was.get(column, 0))} → {shown(column, now)}"
        for column, now in amendment.now.given().items()
    )
