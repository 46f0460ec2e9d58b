"""Making a hero's sheet match the paper one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from tracker.campaign.pending import PendingAction
from tracker.campaign.purchases import add_new_items
from tracker.model.errors import Misuse, Refusal
from tracker.model.holdings import Item, last_steps
from tracker.model.kinds import ActionKind
from tracker.model.text import clean_note, listing
from tracker.model.wishes import Target, Want
from tracker.rules import notation
from tracker.rules.matching import matched
from tracker.rules.quote import Quote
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
    return _write(pending, before, wished.wants, leaving, override)


def _write(
    pending: PendingAction,
    before: Sheet,
    wants: Sequence[Want],
    without: Sequence[Item],
    override: str,
) -> SheetSet:
    name = before.hero.name
    override = clean_note(override, "reason")
    result = matched(before, wants, without, override).accepted()
    if not result.steps:
        raise Refusal("no-change", f"{name}'s sheet already says that.")
    pending.need_note("why the sheet changes")
    pending.add_steps(result, override)
    changes = list(_changes(before, result))
    pending.lines.append(f"{name}'s sheet is set: {listing(changes, most=20)}.")
    pending.lines.append("No points move.")
    pending.notices += result.notices
    return SheetSet(changes=changes)


@dataclass(frozen=True)
class Paper:
    """What a paper sheet says, as it is entered a line at a time."""

    start: Sheet
    levels: dict[Item, int | None] = field(default_factory=dict)
    """None for what it goes without."""
    added: tuple[Item, ...] = ()
    """Those that are new to the catalogue."""

    @cached_property
    def quote(self) -> Quote:
        return matched(self.start, self.wants, self.without, override="")

    @property
    def changes(self) -> list[str]:
        return list(_changes(self.start, self.quote))

    @property
    def wants(self) -> list[Want]:
        """One for each family, so that a new skill comes together with its first part."""
        families: dict[str, list[Target]] = {}
        for item, level in sorted(self.levels.items(), key=lambda pair: bool(pair[0].parent)):
            if level is not None:
                families.setdefault(item.family, []).append(Target(item, level))
        return [tuple(targets) for targets in families.values()]

    @property
    def without(self) -> list[Item]:
        return [item for item, level in self.levels.items() if level is None]

    def with_wants(self, texts: Sequence[str], naming: Naming | None = None) -> "Paper":
        wished = read_wants(self.quote.after, texts, naming, as_held=True)
        start = self.start
        if wished.added:
            start = start.under_rules(start.rules.with_changes(wished.added))
        levels = {item: level for want in wished.wants for item, level in want}
        return Paper(start, self.levels | levels, (*self.added, *wished.added))

    def lowered(self, item: Item) -> "Paper":
        sheet = self.quote.after
        kind = sheet.rules.kind(item.kind)
        level = sheet.level(item.id)
        if level is not None and level > kind.first:
            return replace(self, levels=self.levels | {item: level - kind.stride})
        if sheet.held.start(item.id) is not None:
            raise Refusal("free-level", f"{item.name} goes no lower.")
        kept = {it: at for it, at in self.levels.items() if item.id not in (it.id, it.parent)}
        if self.start.level(item.id) is not None:
            kept[item] = None
        return replace(self, levels=kept)


def set_to_paper(pending: PendingAction, paper: Paper, override: str = "") -> SheetSet:
    pending.begin(ActionKind.HERO_SET)
    add_new_items(pending, [item for item in paper.added if item in paper.levels])
    before = pending.sheet(pending.hero(paper.start.hero.name)).copy()
    return _write(pending, before, paper.wants, paper.without, override)


def _held_item(sheet: Sheet, text: str) -> Item:
    parent, child = find_item(sheet, text)
    item = child or parent
    if sheet.level(item.id) is None:
        what = notation.in_full(sheet.rules, item, None, sheet)
        raise Refusal("not-held", f"{sheet.hero.name} does not have {what}.")
    return item


def _changes(before: Sheet, result: Quote) -> Iterator[str]:
    after = result.after
    rules = after.rules
    for item in (step.item for step in last_steps(result.steps)):
        was = before.level(item.id)
        now = after.level(item.id)
        if now is None:
            yield f"no {notation.in_full(rules, item, None, before)}"
        elif was is None:
            yield f"{notation.in_full(rules, item, now, after)} (new)"
        else:
            old = notation.level_text(rules, item, was, before)
            yield f"{notation.in_full(rules, item, now, after)} (was {old})"
