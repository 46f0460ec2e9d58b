"""Making a hero's sheet match the paper one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tracker.campaign.pending import PendingAction
from tracker.campaign.purchases import add_new_items
from tracker.model.errors import Misuse, Refusal
from tracker.model.holdings import Item
from tracker.model.kinds import ActionKind
from tracker.model.text import clean_note, listing
from tracker.rules import notation
from tracker.rules.matching import matched
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming, find_item, read_wants


@dataclass(frozen=True)
class SheetSet:
    changes: list[str]


def set_sheet(
    pending: PendingAction,
    name: str,
    wants: Sequence[str],
    without: Sequence[str] = (),
    override: str = "",
    naming: Naming | None = None,
) -> SheetSet:
    pending.begin(ActionKind.HERO_SET)
    if not wants and not without:
        raise Misuse("Name the levels that the sheet should have, or what it should go without.")
    hero = pending.hero(name)
    wished = read_wants(pending.sheet(hero), wants, naming, as_held=True)
    add_new_items(pending, wished.added)
    before = pending.sheet(hero).copy()
    leaving = [_held_item(before, text) for text in without]
    override = clean_note(override, "reason")
    result = matched(before, wished.wants, leaving, override).accepted()
    if not result.steps:
        raise Refusal("no-change", f"{hero.name}'s sheet already says that.")
    pending.need_note("why the sheet changes")
    pending.add_steps(result, override)
    touched = {step.item.id: step.item for step in result.steps}.values()
    changes = list(_changes(before, result.after, list(touched)))
    pending.lines.append(f"{hero.name}'s sheet is set: {listing(changes, most=20)}.")
    pending.lines.append("No points move.")
    pending.notices += result.notices
    return SheetSet(changes=changes)


def _held_item(sheet: Sheet, text: str) -> Item:
    parent, child = find_item(sheet, text)
    item = child or parent
    if sheet.level(item.id) is None:
        what = notation.in_full(sheet.rules, item, None, sheet)
        raise Refusal("not-held", f"{sheet.hero.name} does not have {what}.")
    return item


def _changes(before: Sheet, after: Sheet, items: Sequence[Item]) -> Iterator[str]:
    rules = after.rules
    for item in items:
        was = before.level(item.id)
        now = after.level(item.id)
        if now is None:
            yield f"no {notation.in_full(rules, item, None, before)}"
        elif was is None:
            yield f"{notation.in_full(rules, item, now, after)} (new)"
        else:
            old = notation.level_text(rules, item, was, before)
            yield f"{notation.in_full(rules, item, now, after)} (was {old})"
