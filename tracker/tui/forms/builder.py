"""The builder: a draft of a hero in creation, in which anything moves up and down until it is saved."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from rich.text import Text

from tracker.campaign import building, heroes
from tracker.campaign.building import Draft, Move
from tracker.campaign.pending import PendingAction
from tracker.model import amounts
from tracker.model.errors import Refusal
from tracker.model.holdings import Item
from tracker.model.text import sentence
from tracker.model.wishes import Target
from tracker.rules import notation, ranks
from tracker.rules.quote import NEEDS_PRICE
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming
from tracker.tui import sheets
from tracker.tui.desk import Desk, Dialog
from tracker.tui.dialogs import Chooser, Option
from tracker.tui.fields import Choice, Field, Tick
from tracker.tui.form import Form, recording
from tracker.tui.forms.common import sheet_fields, typed
from tracker.tui.forms.purchases import NewName, price_field, wants_field
from tracker.tui.ink import Lines, joined, say, wrapped
from tracker.tui.listing import Listing
from tracker.tui.sheets import SheetLine


class Builder(Dialog):
    width = 110

    def __init__(self, desk: Desk) -> None:
        self.hero = desk.hero
        self._kept = (desk.path, self.hero.id)
        self.desk, self.list = (
            desk,
            Listing(sheets.COLUMNS, lambda line: sheets.sheet_row(self.sheet, line)),
        )
        lost = None
        try:
            self.adopt(desk.drafts.get(self._kept, Draft()))
        except Refusal as refusal:
            lost = Refusal(
                "draft", f"The unsaved draft no longer fits, and is dropped. {refusal.message}"
            )
            self.adopt(Draft())
        super().__init__(desk, f"Build {self.hero.name}")
        self.error = lost

    def sketch(self, draft: Draft) -> Sheet:
        sketched: list[Sheet] = []
        self.desk.reader.preview(
            lambda pending: sketched.append(building.sketch(pending, self.hero.name, draft))
        )
        return sketched[0]

    def adopt(self, draft: Draft) -> None:
        self.sheet, self.draft = self.sketch(draft), draft
        self.desk.drafts[self._kept] = draft
        if draft == Draft():
            del self.desk.drafts[self._kept]
        self.list.fill(sheets.sheet_lines(self.sheet), SheetLine.identity)

    def press(self, key: str, typed: str) -> None:
        self.error, line = None, self.list.current
        commands: dict[str, Callable[[], None]] = {
            "r": self.rank,
            "e": self._describe,
            "b": self._ask,
            "/": self._find,
        }
        commands |= {"s": self._save, "f": self._finish}
        if key in ("right", "enter", "+", "=") and line:
            sheets.settle_want(self.desk, self.sheet, line, self._raise)
        elif key in ("left", "-", "backspace", "delete") and line and line.item and not line.adds:
            self._lower(line.item)
        elif key in commands:
            commands[key]()
        else:
            self.list.press(key)

    def click(self, row: int, double: bool) -> None:
        self.list.go(row)
        self.press("enter" if double else "", "")

    def _find(self) -> None:
        lines = [
            (at, line) for at, line in enumerate(self.list.items) if isinstance(line, SheetLine)
        ]
        names = ((at, sheets.label(self.sheet, line)) for at, line in lines)
        Chooser(
            self.desk,
            "Go to",
            [Option(name, partial(self.list.go, at)) for at, name in names if name[0] != " "],
        )

    def _raise(self, text: str, naming: Naming) -> None:
        try:
            self._move(Move(text, naming=naming))
        except Refusal as refusal:
            if refusal.code != NEEDS_PRICE and naming == Naming():
                raise
            self._ask(text, naming)

    def _lower(self, item: Item) -> None:
        sheet, level = self.sheet, self.sheet.level(item.id)
        lower = (level or 0) - sheet.rules.kind(item.kind).stride
        born_with = level is not None and level <= (sheet.held.start(item.id) or -1)
        if born_with and sheet.rules.tariff(item, True).lower:
            self._move(Move(notation.want_text(sheet.rules, (Target(item, lower),))))
        else:
            self._move(Move(notation.in_full(sheet.rules, item, None, sheet), down=True))

    def _move(self, move: Move) -> None:
        """A move that only takes back an earlier one drops that one, so that the ledger is spared the dithering."""
        moves, before = self.draft.moves, _levels(self.sheet)
        draft = self.draft._replace(moves=(*moves, move))
        after = _levels(self.sketch(draft))
        changed = [key for key in before | after if before.get(key) != after.get(key)]
        names = {item.name for key in changed if (item := self.sheet.item(key))}
        for place in [
            at for at, old in enumerate(moves) if any(name in old.text for name in names)
        ][:-4:-1]:
            shorter = self.draft._replace(moves=moves[:place] + moves[place + 1 :])
            with suppress(Refusal):
                if _levels(self.sketch(shorter)) == after:
                    draft = shorter
                    break
        self.adopt(draft)
        if gained := [key for key in changed if key not in before]:
            self.list.find(lambda line: line.item and line.item.id == gained[0])

    def _form(self, title: str, fields: list[Field], drafted: Callable[[], Draft]) -> None:
        def keep(_: Sheet) -> None:
            self.adopt(drafted())
            form.close()

        form = Form(
            self.desk,
            title,
            fields,
            lambda: self.sketch(drafted()),
            budgets,
            keep,
            "Put in the draft",
        )
        form.look_ahead()

    def _ask(self, text: str = "", naming: Naming | None = None) -> None:
        rules = self.sheet.rules
        wants, price, new = wants_field(rules, "What", text), price_field(), NewName(rules, naming)

        def drafted() -> Draft:
            more = (Move(want, price=price.amount(), naming=new.value) for want in wants.several())
            return self.draft._replace(moves=(*self.draft.moves, *more))

        self._form("Add to the draft", [wants, price, *new.fields], drafted)

    def rank(self) -> None:
        rules, hero = self.sheet.rules, self.sheet.hero
        aspects, top = rules.book.creation.aspects, ranks.highest_rank(rules)
        if not aspects:
            raise Refusal("no-ranks", f"{rules.book.name} has no ranks in creation.")
        choices = {
            aspect: Choice(
                sentence(aspect),
                _ranks(rules, aspect),
                str(hero.ranks.get(aspect, max(1, top - place))),
            )
            for place, aspect in enumerate(aspects)
        }
        total = rules.book.creation.pooled
        pooled = Tick(
            "Pooled", hero.pooled, hint=f"any ranks that come to {total}", when=lambda: total
        )

        def drafted() -> Draft:
            chosen = ranks.ranks_text(
                {aspect: int(choice.value) for aspect, choice in choices.items()}
            )
            return self.draft._replace(ranks=chosen, pooled=pooled.on)

        self._form(f"{hero.name}'s ranks", [*choices.values(), pooled], drafted)

    def _describe(self) -> None:
        fields = sheet_fields(self.sheet.rules, self.sheet.hero.fields.items())
        fields = {
            key: field for key, field in fields.items() if key not in self.sheet.rules.rank_rows
        }
        self._form(
            f"About {self.hero.name}",
            list(fields.values()),
            lambda: self.draft._replace(fields=(*typed(fields).items(),)),
        )

    def _save(self) -> None:
        self.desk.record(
            lambda pending: building.build(pending, self.hero.name, self.draft), self._saved
        )

    def _finish(self) -> None:
        def write(pending: PendingAction) -> None:
            building.sketch(pending, self.hero.name, self.draft)
            heroes.finish_hero(pending, self.hero.name)

        recording(
            self.desk,
            f"Save the draft and finish {self.hero.name}",
            [],
            write,
            "Finish",
            then=self._saved,
        )

    def _saved(self) -> None:
        self.desk.drafts.pop(self._kept, None)
        self.close()

    def draw(self, width: int, height: int) -> Lines:
        top, line = wrapped(budgets(self.sheet), width), self.list.current
        priced = sheets.next_of(self.sheet, line) if line else None
        said = sheets.quote_lines(self.sheet, priced)[:1] if priced else []
        said = wrapped([say(f"✗ {self.error.message}", "bad")] if self.error else said, width)[:2]
        rows = self.list.draw(width, max(2, height - len(top) - 2))
        return [*top, *rows, *[say("")] * (2 - len(said)), *said]

    def keys(self) -> list[tuple[str, str]]:
        ranked = [("r", "Ranks")] if self.sheet.rules.book.creation.aspects else []
        return [
            ("s", "Save"),
            ("right", "Up"),
            ("left", "Down"),
            *ranked,
            ("e", "About"),
            ("/", "Find"),
            ("f", "Finish"),
            ("b", "Type a want"),
        ]


def build(desk: Desk) -> None:
    builder = Builder(desk)
    if builder.sheet.rules.book.creation.aspects and not builder.sheet.hero.ranks:
        builder.rank()


def budgets(sheet: Sheet) -> Lines:
    rules = sheet.rules

    def budget(pool: str, left: int) -> Text:
        size = f"/{amounts.shown(sheet.size(pool))}" if rules.book.pools[pool].allowance else ""
        text = f"{rules.pool_name(pool)} {amounts.shown(left)}{size}{' over!' * (left < 0)}"
        return say(text, "bad" if left < 0 else "good" if left else "")

    paying = {rules.tariff(Item("", kind, ""), True).pool for kind in rules.book.kinds}
    pools = [budget(pool, left) for pool, left in sheet.pools().items() if left or pool in paying]
    return [say("Left: ", "heading") + joined(pools, " · "), *sheets.summary(sheet, pools=False)]


def _levels(sheet: Sheet) -> dict[str, int | None]:
    return {item.id: sheet.level(item.id) for item in sheet.held}


def _ranks(rules: Ruleset, aspect: str) -> dict[str, str]:
    rows = rules.book.creation.aspects[aspect].items()
    return {
        str(rank): f"{rank}: "
        + ", ".join(f"{row.replace('_', ' ')} {values[rank - 1]}" for row, values in rows)
        for rank in range(1, ranks.highest_rank(rules) + 1)
    }
