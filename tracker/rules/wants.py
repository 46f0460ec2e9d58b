"""Reading a want: from words such as `Shooting: Handguns 4 (lasers)` to items and absolute levels."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.model import bounds
from tracker.model.errors import Refusal
from tracker.model.holdings import Item
from tracker.model.text import (
    clean_name,
    listing,
    match_key,
    near,
    one_line,
    pick,
    quoted,
    slug,
    suggest,
)
from tracker.model.wishes import Target, Want
from tracker.rules import notation
from tracker.rules.sheet import Sheet, level_after

_LEVEL = re.compile(r"(.*?\S) ?(?<![0-9])(?:(?<= )([0-9]*) ?[dD])?(-?[0-9]+)")
_REPEAT = re.compile(r"(.*\S) [x×]?([0-9]{1,4})")


class Naming(NamedTuple):
    """What to make of a name that the catalogue does not have."""

    new: bool = False
    kind: str = ""
    trait: str = ""
    section: str = ""
    effect: str = ""


class Wishlist(NamedTuple):
    wants: list[Want]
    added: list[Item]
    """Items that these wants bring into the campaign's catalogue."""


class Words(NamedTuple):
    name: str
    dice: str = ""
    level: str = ""
    children: Sequence[str] = ()


def read_wants(sheet: Sheet, texts: Sequence[str], naming: Naming | None = None) -> Wishlist:
    bounds.at_most(len(texts), bounds.WANTS, "wants at once")
    reader = _Reader(sheet, naming or Naming())
    wants = [reader.read(text) for text in texts]
    if (effects := reader.effects()) and all(
        target.item.effects != effects for want in wants for target in want
    ):
        raise Refusal(
            "bad-effect",
            "Only something new can be given an effect. For a listed item, set a house rule.",
        )
    return Wishlist(wants, reader.added)


def find_item(sheet: Sheet, text: str) -> tuple[Item, Item | None]:
    """The item that `Skill` or `Skill (child)` names, and that child."""
    reader = _Reader(sheet, Naming(), adding=False)
    (item, level), *others = reader.read(text)
    if reader.words.dice or (reader.words.level and level != sheet.level(item.id)):
        raise Refusal(
            "bad-want",
            f"{quoted(text)} is not a line of {sheet.hero.name}'s sheet. Name {item.name} alone.",
        )
    children = [target.item for target in others if target.item.parent]
    if len(children) > 1:
        raise Refusal("bad-want", f"{quoted(text)} names more than one thing. Name one at a time.")
    return item, children[0] if children else None


def _readings(text: str) -> Iterator[Words]:
    """The ways to split a want, longest name first."""
    heads: list[tuple[str, Sequence[str]]] = [(text, ())]
    depth = 0
    for place in range(len(text) - 1, 0, -1) if text.endswith(")") else ():
        depth += {")": 1, "(": -1}.get(text[place], 0)
        if not depth:
            children = re.split(r",(?![^()]*\))", text[place + 1 : -1])
            heads.append(
                (text[:place].strip(), [child.strip() for child in children if child.strip()])
            )
            break
    for head, named in heads:
        yield Words(head, children=named)
        if match := _LEVEL.fullmatch(head):
            yield Words(match[1], match[2] or "", match[3], named)


class _Reader:
    """Reads wants in order, so that each builds on those before it."""

    def __init__(self, sheet: Sheet, naming: Naming, adding: bool = True) -> None:
        self.adding, self.words = adding, Words("")
        self.sheet, self.rules, self.naming = sheet, sheet.rules, naming
        self.kind = self.rules.find_kind(naming.kind) if naming.kind else ""
        self.levels: dict[str, int] = {}
        self.coined: dict[str, Item] = {}
        self.added: list[Item] = []

    def read(self, text: str) -> Want:
        if len(text) > bounds.WANT:
            raise Refusal("too-long", f"A want can be {bounds.WANT:,} characters long at most.")
        readings = list(_readings(one_line(text)))
        known = ((words, item) for words in readings if (item := self._known(words.name)))
        words, item = next(known, None) or self._unknown(readings)
        self.words, targets = words, [Target(item, self._level(item, words))]
        if words.dice:
            if item.id not in self.rules.dice_counts:
                raise Refusal(
                    "bad-level", f"{item.name} is not a die. Give a level, such as {item.name} 2."
                )
            counter = self.rules.items[self.rules.dice_counts[item.id]]
            targets.append(Target(counter, self._checked(counter, words.dice)))
        targets += [self._child(item, child) for child in words.children]
        self.levels |= {item.id: max(level, self._reached(item) or 0) for item, level in targets}
        return tuple(targets)

    def _reached(self, item: Item) -> int | None:
        return self.levels.get(item.id, self.sheet.level(item.id))

    def _beyond_catalogue(self, parent: str) -> list[Item]:
        keys = self.sheet.held.under.get(parent, ()) if parent else self.sheet.held.stacks
        held = (self.sheet.held.stacks[key][-1].item for key in keys if key not in self.rules.items)
        return [item for item in (*held, *self.coined.values()) if item.parent == parent]

    def _known(self, name: str) -> Item | None:
        listed = self.rules.by_name.get(match_key(name))
        if listed and not (self.kind not in ("", listed.kind) and self._kind_is_top_and_open()):
            return listed
        return next(
            (
                item
                for item in self._beyond_catalogue("")
                if match_key(item.name) == match_key(name)
            ),
            None,
        )

    def _kind_is_top_and_open(self) -> bool:
        return self.rules.kind(self.kind).open and not self.rules.kind(self.kind).parents

    def _level(self, item: Item, words: Words) -> int:
        kind = self.rules.kind(item.kind)
        if words.level:
            return self._checked(item, words.level)
        if words.children:
            # Only that it be held: any level that it has will do, and none lowers it.
            start = self.sheet.held.start(item.id)
            return kind.first if start is None else min(start, self.sheet.level(item.id) or start)
        return (
            kind.first
            if notation.is_single(self.rules, item)
            else level_after(self.rules, item, self._reached(item))
        )

    def _checked(self, item: Item, digits: str) -> int:
        kind = self.rules.kind(item.kind)
        if len(digits) > 9 or int(digits) > bounds.LEVEL:
            raise Refusal(
                "bad-level",
                f"{item.name} cannot go to {digits[:20]}: levels stop at {bounds.LEVEL:,}.",
            )
        if int(digits) < kind.first or (int(digits) - kind.first) % kind.stride:
            levels = ", ".join(
                notation.level_text(self.rules, item, kind.first + n * kind.stride)
                for n in range(3)
            )
            raise Refusal(
                "bad-level",
                f"{item.name} has no level {digits}. Its levels run {levels} and so on.",
            )
        return int(digits)

    def _unknown(self, readings: list[Words]) -> tuple[Words, Item]:
        rules, words = self.rules, readings[-1]
        kinds = [key for key, kind in rules.book.kinds.items() if not kind.parents]
        if not kinds:
            raise Refusal(
                "no-catalogue",
                f"{rules.book.name} has nothing to buy. Record a named spend instead.",
            )
        usual = rules.book.dice.skill if rules.book.dice else ""
        usual = usual or next((key for key in kinds if rules.kind(key).start is None), kinds[0])
        kind = self.kind if self.kind in kinds else usual
        if not (self.naming.new or rules.kind(kind).open):
            names = [item.name for item in (*rules.by_name.values(), *self._beyond_catalogue(""))]
            opened = listing([key for key in kinds if rules.kind(key).open], "or")
            remedy = " To add it to this campaign, use --new." + (
                f" For a new {opened}, give --kind." if opened else ""
            )
            hint = suggest(words.name, dict.fromkeys(names))
            raise Refusal(
                "unknown-item",
                f"There is no {rules.kind_name(kind)} called {quoted(words.name)}.{hint}{remedy * self.adding}",
            )
        probe = Item("", kind, "")
        # Where the catalogue has "Name (this)", "Name (that)" is another of the sort.
        if not rules.child_kinds(probe) or any(
            name.startswith(match_key(f"{words.name}(")) for name in rules.by_name
        ):
            words = [reading for reading in readings if not reading.children][-1]
        if notation.is_single(rules, probe):
            words = [
                reading
                for reading in readings
                if not reading.level and reading.children == words.children
            ][-1]
        return words, self._coin(words.name, kind, "", rules.kind(kind).open)

    def _child(self, parent: Item, text: str) -> Target:
        name, level = text.rstrip("* "), 0
        known = [*self.rules.choices(parent), *self._beyond_catalogue(parent.id)]
        named = {match_key(self.rules.name(child)): child for child in known}
        if match_key(text) in named:
            name = text
        elif (
            (match := _REPEAT.fullmatch(name))
            and match_key(name) not in named
            and match_key(match[1]) in named
        ):
            name, level = match[1], int(match[2])
        child = named.get(match_key(name)) or self._unknown_child(parent, name, known)
        kind = self.rules.kind(child.kind)
        if name != text and text.endswith("*"):
            if not kind.star:
                raise Refusal(
                    "bad-want",
                    f"A {self.rules.kind_name(child.kind)} takes no star: {quoted(text)}.",
                )
            level = kind.first + kind.stride
        return Target(child, self._checked(child, str(level or kind.first)))

    def _unknown_child(self, parent: Item, name: str, known: list[Item]) -> Item:
        rules = self.rules
        kinds = [key for key in rules.child_kinds(parent) if not rules.kind(key).choices]
        fitting = [key for key in kinds if rules.kind(key).sign == name.startswith(("+", "-"))]
        kind = self.kind if self.kind in kinds else next(iter(fitting or kinds), "")
        offered = [rules.name(child) for child in known if child.kind == kind or not kind]
        if kind and rules.is_open(parent, kind):
            return self._coin(
                name, kind, parent.id, True, [c for c in known if rules.kind(c.kind).choices]
            )
        takes_none = not kind or (
            rules.kind(kind).included and not offered and parent not in self.added
        )
        if takes_none:
            what = rules.kind_plural(kind) if kind else f"such part as {quoted(name)}"
            raise Refusal(
                "takes-none",
                f"{parent.name} has no {what}.{suggest(name, offered) or ' Ask for it alone.'}",
            )
        if not self.naming.new:
            raise Refusal(
                "unknown-child",
                f"{parent.name} has no {rules.kind_name(kind)} called {quoted(name)}.{suggest(name, offered)}"
                + f" To add it to this campaign, use --new --kind {kind}." * self.adding,
            )
        return self._coin(name, kind, parent.id, False)

    def _coin(
        self, name: str, kind: str, parent: str, is_open: bool, alike: Sequence[Item] = ()
    ) -> Item:
        """A new item. One from an open list lives on the hero's sheet alone."""
        rules, name = self.rules, clean_name(name)
        held = [
            item
            for item in (*self.sheet.held, *self.coined.values())
            if item.kind == kind and item.parent == parent
        ]
        digits = re.findall(r"\d+", name)
        rivals = [
            rules.name(item) for item in (*held, *alike) if re.findall(r"\d+", item.name) == digits
        ]
        if is_open and not self.naming.new and (likely := near(name, rivals, 0.82)):
            raise Refusal(
                "near-miss",
                f"{quoted(name)} is very like {quoted(likely[0])}. If it is another thing, use --new.",
            )
        key = stem = (f"{parent}/" if parent else "") + slug(name)
        while self.sheet.item(key) or key in self.coined or key in rules.book.derived:
            key = f"{stem}-{kind}" if key == stem else key + "+"
        effects = rules.effects_in(name) if rules.kind(kind).sign else ()
        item = Item(key, kind, name, self.effects() or effects)
        if not parent:
            item = item._replace(trait=self._trait(kind, name), section=self._section(kind, name))
        self.coined[key] = item
        if not is_open:
            self.added.append(item)
        return item

    def effects(self) -> tuple[tuple[str, int], ...]:
        effects = self.rules.effects_in(self.naming.effect.replace(",", "&"))
        if len(effects) < max(
            bool(self.naming.effect), len(re.findall(r"[+-] ?\d", self.naming.effect))
        ):
            raise Refusal(
                "bad-effect",
                f"{quoted(self.naming.effect)} is no effect. Write +1, then a value of the sheet.",
            )
        return effects

    def _trait(self, kind: str, name: str) -> str:
        rules = self.rules
        kinds = {
            rules.items[item.trait].kind
            for item in rules.of_kind(kind)
            if item.trait in rules.items
        }
        traits = [item for item in rules.items.values() if item.kind in kinds]
        if traits and not self.naming.trait:
            names = listing((trait.name for trait in traits), "or")
            raise Refusal(
                "needs-trait", f"{quoted(name)} needs a trait. Give --trait with {names}."
            )
        return pick(self.naming.trait, traits, rules.names, "trait").id if self.naming.trait else ""

    def _section(self, kind: str, name: str) -> str:
        sections = self.rules.book.sections
        if not self.naming.section and any(item.section for item in self.rules.of_kind(kind)):
            raise Refusal(
                "needs-section",
                f"{quoted(name)} needs a section. Give --section with {listing(sections, 'or')}.",
            )
        return (
            pick(self.naming.section, sections, lambda section: [section], "section")
            if self.naming.section
            else ""
        )
