"""Reading a want: from words such as `Shooting: Handguns 4 (lasers)` to items and levels."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from tracker.model import bounds
from tracker.model.errors import Field, Refusal, Remedy
from tracker.model.holdings import Item, Step
from tracker.model.text import listing, match_key, near, one_line, quoted, sentence, suggest
from tracker.model.wishes import Target, Want
from tracker.rules import levels, new_items, notation, want_words, written
from tracker.rules.new_items import Naming
from tracker.rules.schema import Written
from tracker.rules.sheet import Sheet, level_after
from tracker.rules.want_words import Words

__all__ = ["Naming", "Wishlist", "find_item", "read_wants"]

_REPEAT = re.compile(r"(?P<name>.*\S) [x×]?(?P<times>[0-9]{1,4})")
_LIKE_A_LEVEL = re.compile(r"(?=.*[0-9])[-+0-9dD., ]+")
_VERY_LIKE = 0.82

Finder = Callable[[Words], Item | None]


class Wishlist(NamedTuple):
    wants: list[Want]
    added: list[Item]
    """Items that these wants bring into the campaign's catalogue."""


def read_wants(
    sheet: Sheet, texts: Sequence[str], naming: Naming | None = None, *, as_held: bool = False
) -> Wishlist:
    """A name without a level means its next level; or with `as_held`, the level that it has."""
    bounds.at_most(len(texts), bounds.WANTS, "wants at once")
    naming = naming or Naming()
    reader = _Reader(sheet, naming, as_held=as_held)
    if any(kind.shows for kind in sheet.rules.book.kinds.values()):
        reader.seen = _as_it_will_be(_Reader(sheet, naming, as_held=as_held), texts)
    wants = [reader.read(text) for text in texts]
    effects = new_items.typed_effects(sheet.rules, naming.effect)
    if effects and all(target.item.effects != effects for want in wants for target in want):
        raise Refusal(
            "bad-effect",
            "Only something new can be given an effect. For a listed item, set a house rule.",
        )
    return Wishlist(wants, reader.added)


def _as_it_will_be(reader: "_Reader", texts: Sequence[str]) -> Sheet:
    """A level that is shown through its trait is read with that trait as the wants leave it."""
    sheet = reader.sheet.copy()
    for text in texts:
        with suppress(Refusal):  # the real reading refuses it
            for item, level in reader.read(text):
                before = sheet.level(item.id)
                if reader.as_held or before is None or level > before:
                    sheet.held.apply(Step(item, before, level))
    return sheet


def find_item(sheet: Sheet, text: str) -> tuple[Item, Item | None]:
    """The item that `Skill` or `Skill (child)` names, and that child."""
    reader = _Reader(sheet, Naming(), can_add=False)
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


def _word_set(name: str) -> set[str]:
    return {match_key(word) for word in re.findall(r"[^\s:(),/-]+", name)}


class _Reader:
    """Reads wants in order, so that each builds on those before it."""

    def __init__(
        self, sheet: Sheet, naming: Naming, *, can_add: bool = True, as_held: bool = False
    ) -> None:
        self.sheet = sheet
        self.rules = sheet.rules
        self.seen = sheet
        self.naming = naming
        self.can_add = can_add
        self.as_held = as_held
        self.kind = self.rules.find_kind(naming.kind) if naming.kind else ""
        self.words = Words("")
        """How the last want was split."""
        self.levels: dict[str, int] = {}
        self.coined: dict[str, Item] = {}
        self.added: list[Item] = []

    def read(self, text: str) -> Want:
        if len(text) > bounds.WANT:
            raise Refusal("too-long", f"A want can be {bounds.WANT:,} characters long at most.")
        readings = list(want_words.readings(one_line(text)))
        if level := self._hero_level(readings):
            return (level,)
        self.words, item = self._recognise(readings)
        targets = [Target(item, self._level(item, self.words))]
        if self.words.dice:
            targets.append(self._dice_count(item, self.words.dice))
        targets += [self._child(item, child) for child in self.words.children]
        for target in targets:
            reached = self._reached(target.item)
            if reached is None or target.level > reached:
                self.levels[target.item.id] = target.level
        return tuple(targets)

    def _hero_level(self, readings: list[Words]) -> Target | None:
        """Such as `level 5`, in a game that has levels."""
        rule = self.rules.book.level
        words = readings[-1]
        if not rule or match_key(words.name) != match_key(self.rules.level_name):
            return None
        top = levels.highest(rule)
        level = written.read(Written.PLAIN, words.level[:9] or str(self.sheet.hero_level + 1))
        if level is None or not rule.first <= level <= top:
            name = self.rules.level_name
            raise Refusal("bad-level", f"Give a {name} from {rule.first} to {top}.")
        return Target(levels.LEVEL._replace(name=sentence(self.rules.level_name)), level)

    # Which item

    def _recognise(self, readings: list[Words]) -> tuple[Words, Item]:
        if found := self._as_written(readings, self._by_name):
            return found
        if self.naming.new or self.rules.kind(self.kind).open:
            return self._unknown(readings)
        if found := self._with_level_word(readings, self._by_name):
            return found
        # Where any name will do, a word of another thing's name may be just what was meant.
        if not self.rules.kind(self._kind_of_new()).open:
            found = self._as_written(readings, self._by_word)
            found = found or self._with_level_word(readings, self._by_word)
        return found or self._unknown(readings)

    def _as_written(self, readings: list[Words], find: Finder) -> tuple[Words, Item] | None:
        return next(((words, item) for words in readings if (item := find(words))), None)

    def _with_level_word(self, readings: list[Words], find: Finder) -> tuple[Words, Item] | None:
        """Such as `Driving Expert`. A known name before a garbled level is refused for that."""
        for reading in readings:
            for words, tail in want_words.tails(reading):
                item = None if words.level else find(words)
                if item is None:
                    continue
                for level, name in self.rules.kind(item.kind).levels.items():
                    printed = notation.level_text(self.rules, item, level, self.seen) + name
                    if match_key(tail) in (match_key(name), match_key(printed)):
                        return words._replace(named_level=level), item
                if _LIKE_A_LEVEL.fullmatch(tail):
                    raise self._no_such_level(item, tail)
        return None

    def _by_name(self, words: Words) -> Item | None:
        key = match_key(words.name)
        listed = self.rules.by_name.get(key)
        asked = self.rules.kind(self.kind)
        # An open kind takes any name, even one that something of another kind has.
        if listed and (listed.kind == self.kind or not asked.open or asked.parents):
            return listed
        return next((it for it in self._unlisted("") if match_key(it.name) == key), None)

    def _by_word(self, words: Words) -> Item | None:
        """The one item whose name has these words in it, or the one such that is held."""
        typed = _word_set(words.name)
        if not typed or (words.children and self._brackets_are_in_name(words)):
            return None
        known = dict.fromkeys((*self.rules.by_name.values(), *self._unlisted("")))
        fitting = [
            item for item in known if self.kind in ("", item.kind) and typed <= _word_set(item.name)
        ]
        held = [item for item in fitting if self._reached(item) is not None]
        likely = held or fitting
        if len(likely) > 1:
            names = listing((item.name for item in likely), "or")
            raise Refusal(
                "ambiguous-item", f"{quoted(words.name)} could be {names}. Name one in full."
            )
        return likely[0] if likely else None

    def _brackets_are_in_name(self, words: Words) -> bool:
        """Where the catalogue has "Name (this)", "Name (that)" is another of the sort."""
        opening = match_key(f"{words.name}(")
        return any(name.startswith(opening) for name in self.rules.by_name)

    def _unlisted(self, parent: str) -> list[Item]:
        """What the hero holds or has just named under this parent, outside the catalogue."""
        stacks = self.sheet.held.stacks
        keys = self.sheet.held.under.get(parent, ()) if parent else stacks
        held = (stacks[key][-1].item for key in keys if key not in self.rules.items)
        return [item for item in (*held, *self.coined.values()) if item.parent == parent]

    # Which level

    def _reached(self, item: Item) -> int | None:
        return self.levels.get(item.id, self.sheet.level(item.id))

    def _level(self, item: Item, words: Words) -> int:
        first = self.rules.kind(item.kind).first
        reached = self._reached(item)
        if words.named_level is not None:
            return words.named_level
        if words.level:
            return self._checked(item, words.level)
        if self.as_held:
            return first if reached is None else reached
        if words.children:
            # Only that it be held: any level that it has will do, and none lowers it.
            start = self.sheet.held.start(item.id)
            return first if start is None else min(start, self.sheet.level(item.id) or start)
        if notation.is_single(self.rules, item):
            return first
        return level_after(self.rules, item, reached)

    def _dice_count(self, die: Item, digits: str) -> Target:
        if die.id not in self.rules.dice_counts:
            raise Refusal(
                "bad-level", f"{die.name} is not a die. Give a level, such as {die.name} 2."
            )
        counter = self.rules.items[self.rules.dice_counts[die.id]]
        return Target(counter, self._checked(counter, digits))

    def _checked(self, item: Item, typed: str) -> int:
        kind = self.rules.kind(item.kind)
        shown = bounds.LEVEL + 1 if len(typed) > 9 else written.read(kind.style, typed)
        if shown is not None and shown > bounds.LEVEL:
            raise Refusal(
                "bad-level",
                f"{item.name} cannot go to {typed[:20]}: levels stop at {bounds.LEVEL:,}.",
            )
        level = self._bought_level(item, shown) if kind.shows and shown is not None else shown
        if level is None or level < kind.first or (level - kind.first) % kind.stride:
            raise self._no_such_level(item, typed)
        return level

    def _bought_level(self, item: Item, shown: int) -> int | None:
        """The lowest level at which the sheet would show this number."""
        kind = self.rules.kind(item.kind)
        last = (self._reached(item) or kind.first) + bounds.STEPS * kind.stride
        tried = range(kind.first, last + 1, kind.stride)
        return next((it for it in tried if self.seen.shown_level(item, it) == shown), None)

    def _no_such_level(self, item: Item, typed: str) -> Refusal:
        kind = self.rules.kind(item.kind)
        first_few = (kind.first + place * kind.stride for place in range(3))
        run = ", ".join(notation.level_text(self.rules, item, it, self.seen) for it in first_few)
        return Refusal(
            "bad-level", f"{item.name} has no level {typed[:20]}. Its levels run {run} and so on."
        )

    # Parts

    def _child(self, parent: Item, text: str) -> Target:
        known = [*self.rules.choices(parent), *self._unlisted(parent.id)]
        named = {match_key(self.rules.name(child)): child for child in known}
        name = text if match_key(text) in named else text.rstrip("* ")
        starred = name != text and text.endswith("*")
        level = ""
        if match_key(name) not in named:
            name, level = self._child_and_level(parent, name, named)
        child = named.get(match_key(name)) or self._unknown_child(parent, name, known)
        kind = self.rules.kind(child.kind)
        if starred and not kind.star:
            what = self.rules.kind_name(child.kind)
            raise Refusal("bad-want", f"A {what} takes no star: {quoted(text)}.")
        if starred:
            return Target(child, kind.first + kind.stride)
        return Target(child, self._checked(child, level) if level else kind.first)

    def _child_and_level(self, parent: Item, text: str, named: dict[str, Item]) -> tuple[str, str]:
        """A number is part of a new child's name, unless its kind has a notation of its own."""
        repeat = _REPEAT.fullmatch(text)
        if repeat and match_key(repeat["name"]) in named:
            return repeat["name"], repeat["times"]
        kind = self.rules.kind(self._kind_of_new_child(parent, text))
        words = want_words.with_level(Words(text))
        if words and (kind.shows or kind.written):
            return words.name, words.level
        return text, ""

    def _unknown_child(self, parent: Item, name: str, known: list[Item]) -> Item:
        rules = self.rules
        kind = self._kind_of_new_child(parent, name)
        if kind and rules.is_open(parent, kind):
            fixed = [child for child in known if rules.kind(child.kind).choices]
            return self._coin(name, kind, parent.id, is_open=True, alike=fixed)
        offered = [rules.name(child) for child in known if kind in ("", child.kind)]
        hint = suggest(name, offered)
        if not kind or (rules.kind(kind).included and not offered and parent not in self.added):
            what = rules.kind_plural(kind) if kind else f"such part as {quoted(name)}"
            raise Refusal(
                "takes-none", f"{parent.name} has no {what}.{hint or ' Ask for it alone.'}"
            )
        if not self.naming.new:
            raise self._unknown_name(
                "unknown-child",
                f"{parent.name} has no {rules.kind_name(kind)} called {quoted(name)}.{hint}",
            )
        return self._coin(name, kind, parent.id, is_open=False)

    def _kind_of_new_child(self, parent: Item, name: str) -> str:
        rules = self.rules
        kinds = [key for key in rules.child_kinds(parent) if not rules.kind(key).choices]
        if self.kind in kinds:
            return self.kind
        fitting = [key for key in kinds if rules.kind(key).sign == name.startswith(("+", "-"))]
        return next(iter(fitting or kinds), "")

    # New names

    def _kind_of_new(self) -> str:
        if self.kind in new_items.top_kinds(self.rules):
            return self.kind
        return new_items.usual_kind(self.rules)

    def _unknown(self, readings: list[Words]) -> tuple[Words, Item]:
        rules = self.rules
        kind = self._kind_of_new()
        probe = Item(id="", kind=kind, name="")
        if not rules.child_kinds(probe) or self._brackets_are_in_name(readings[-1]):
            readings = [reading for reading in readings if not reading.children]
        if not (self.naming.new or rules.kind(kind).open):
            raise self._unknown_item(kind, readings[-1].name)
        if not (self.naming.new or self.kind):
            self._check_not_listed(kind, readings[-1], notation.is_single(rules, probe))
        if notation.is_single(rules, probe):
            readings = [reading for reading in readings if not reading.level]
        words = readings[-1]
        return words, self._coin(words.name, kind, "", is_open=rules.kind(kind).open)

    def _check_not_listed(self, kind: str, words: Words, single: bool) -> None:
        """No kind was given, so what looks like a slip for a listed item is not taken as new."""
        listed = [item.name for item in self.rules.by_name.values()]
        has_a_level = single and bool(words.level) and bool(listed)
        if has_a_level or near(words.name, listed, _VERY_LIKE):
            message = f"Nothing is called {quoted(words.name)}.{suggest(words.name, listed)}"
            remedy = Remedy(
                Field.KIND, f"If it is a new {self.rules.kind_name(kind)}, give", ".", kind
            )
            raise Refusal("unknown-item", message, remedy)

    def _unknown_item(self, kind: str, name: str) -> Refusal:
        rules = self.rules
        known = (*rules.by_name.values(), *self._unlisted(""))
        hint = suggest(name, dict.fromkeys(item.name for item in known))
        message = f"There is no {rules.kind_name(kind)} called {quoted(name)}.{hint}"
        opened = [key for key in new_items.top_kinds(rules) if rules.kind(key).open]
        if not opened:
            return self._unknown_name("unknown-item", message)
        other_kind = Remedy(Field.KIND, f"For a new {listing(opened, 'or')}, give")
        return self._unknown_name("unknown-item", message, other_kind)

    def _unknown_name(self, code: str, message: str, *remedies: Remedy) -> Refusal:
        if not self.can_add:
            return Refusal(code, message)
        add = Remedy(Field.NEW, "To add it to this campaign, use")
        return Refusal(code, message, add, *remedies)

    def _coin(
        self, name: str, kind: str, parent: str, *, is_open: bool, alike: Sequence[Item] = ()
    ) -> Item:
        """A new item. One from an open list lives on the hero's sheet alone."""
        if is_open and not self.naming.new:
            self._check_not_a_slip(name, kind, parent, alike)
        item = new_items.new_item(self.rules, name, kind, self.naming, parent, self._is_taken)
        self.coined[item.id] = item
        if not is_open:
            self.added.append(item)
        return item

    def _is_taken(self, key: str) -> bool:
        return key in self.sheet.held.stacks or key in self.coined

    def _check_not_a_slip(self, name: str, kind: str, parent: str, alike: Sequence[Item]) -> None:
        own = (*self.sheet.held, *self.coined.values())
        siblings = [item for item in own if item.kind == kind and item.parent == parent]
        digits = re.findall(r"\d+", name)
        rivals = [
            self.rules.name(item)
            for item in (*siblings, *alike)
            if re.findall(r"\d+", item.name) == digits
        ]
        if likely := near(name, rivals, _VERY_LIKE):
            raise Refusal(
                "near-miss",
                f"{quoted(name)} is very like {quoted(likely[0])}.",
                Remedy(Field.NEW, "If it is another thing, use"),
            )
