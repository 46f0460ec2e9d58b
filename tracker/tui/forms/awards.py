"""The award dialog, and the other ways in which points move without a purchase."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from rich.text import Text

from tracker.campaign import adjustments, awards, occasions, story
from tracker.campaign.pending import PendingAction, Receipt
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.story import Hero
from tracker.tui.desk import Desk
from tracker.tui.fields import Choice, Words
from tracker.tui.form import override, recording, told
from tracker.tui.forms.common import arc_choice, pool_choice, why
from tracker.tui.ink import Lines, fitted, say

HALF = "half"


@dataclass(eq=False, kw_only=True)
class Share(Words):
    """One hero's place in an award: in or out, and a share of their own if it differs."""

    left_out: Callable[[], str]
    balance: Callable[[], str]
    choice: bool | None = None
    attendance: str = ""

    @property
    def ticked(self) -> bool:
        return not self.left_out() if self.choice is None else self.choice

    @property
    def value(self) -> str:
        return f"{self.ticked} {self.text}"

    def press(self, key: str, typed: str) -> None:
        if key == "space":
            self.choice = not self.ticked
        elif key == "h":
            self.choice = True
            self.put("" if self.text == HALF else HALF)
        elif not typed.strip("0123456789.,"):
            super().press("ctrl+u" if key == "backspace" and self.text == HALF else key, typed)
            self.choice = True if typed else self.choice

    def keys(self) -> list[tuple[str, str]]:
        return [("space", "In or out"), ("h", "Half"), ("0-9", "Own")]

    def draw(self, width: int, focused: bool) -> Text:
        tick = say("[x]" if self.ticked else "[ ]", "cursor" if focused else "")
        if not self.ticked:
            return tick + say(f" {self.left_out() or 'left out'}", "faint")
        own = super().draw(8, True) if focused else fitted(say(self.text), 8)
        return (
            tick + say(" ") + own + say(f" {self.balance()}") + say(f"  {self.attendance}", "faint")
        )


class _When:
    """The fields that file something under an earlier arc or game session."""

    def __init__(self, snapshot: Snapshot) -> None:
        sessions = {
            str(s.number): s.label.removeprefix("Session ")
            for s in reversed(snapshot.sessions.values())
        }
        self.arc = arc_choice(snapshot, "now", rare=True)
        self.session = Choice("Session", {"": "now"} | sessions, rare=True, when=lambda: sessions)

    def occasion(self, snapshot: Snapshot) -> awards.Occasion:
        session = int(self.session.value) if self.session.value else None
        return awards.occasion(snapshot, self.arc.value or None, session)


class _Award:
    def __init__(self, desk: Desk, closing: bool) -> None:
        self.desk, self.closing, snapshot = desk, closing, desk.now
        self.amount = Words(
            "Amount", required=not closing, hint="leave empty to close with no award" * closing
        )
        self.split = Choice("Shared", {"": "each gets this", "split": "split between them"})
        self.pool, self.when, self.note = (
            pool_choice(snapshot.rules),
            _When(snapshot),
            why("Note", False),
        )
        self.moves: dict[int, int] = {}
        self._left_out = cache(self._passed_over)
        snapshot.read_all_sums()
        self.shares = {hero.id: self._share(hero) for hero in snapshot.heroes.values()}

    def _passed_over(self, snapshot: Snapshot, arc: str, session: str) -> dict[int, str]:
        if self.closing and snapshot.open_arc:
            return dict(occasions.whole_arc(snapshot, snapshot.open_arc).left_out)
        return dict(
            awards.occasion(
                snapshot, None if session else arc or None, int(session) if session else None
            ).left_out
        )

    def _share(self, hero: Hero) -> Share:
        snapshot = self.desk.now

        def left_out() -> str:
            return self._left_out(snapshot, self.when.arc.value, self.when.session.value).get(
                hero.id, ""
            )

        def balance() -> str:
            has, gain = (
                self.desk.now.balances(hero.id).get(self.pool.value, 0),
                self.moves.get(hero.id),
            )
            return amounts.shown(has) + ("" if gain is None else f" → {amounts.shown(has + gain)}")

        share = Share(
            hero.name,
            left_out=left_out,
            balance=balance,
            when=lambda: not (hero.retired and left_out()),
        )
        if (
            self.closing
            and snapshot.open_arc
            and (sessions := snapshot.sessions_in(snapshot.open_arc.id))
        ):
            share.attendance = (
                f"at {occasions.attended(snapshot, hero, sessions)} of {len(sessions)} sessions"
            )
        return share

    def _asked(self) -> awards.Shares:
        amount, listed = (
            self.amount.amount(),
            [share for share in self.shares.values() if share.when()],
        )
        ticked = [share for share in listed if share.ticked]
        own = {
            share.label: amounts.parse(share.text)
            for share in ticked
            if share.text not in ("", HALF)
        }
        if halves := [share.label for share in ticked if share.text == HALF]:
            pot, parts = (
                (amount or 0) - sum(own.values()),
                2 * (len(ticked) - len(own)) - len(halves),
            )
            half = pot // parts if self.split.value else (amount or 0) // 2
            own |= dict.fromkeys(
                halves, (half - half % amounts.POINT or half) if self.split.value else half
            )
        # Heroes are named only where that is needed, so that those passed over keep their reasons.
        to = [share.label for share in ticked] if any(share.left_out() for share in ticked) else []
        without = [share.label for share in listed if not share.ticked and not share.left_out()]
        return awards.Shares(amount, to, own, without, bool(self.split.value), self.pool.value)

    def write(self, pending: PendingAction) -> None:
        self.moves = {}
        if self.closing:
            asked = self._asked()
            story.close_arc(pending, asked if asked.amount or asked.own else None)
        else:
            awards.award(pending, self._asked(), self.when.occasion(pending.snapshot))
        self.moves = {
            hero: change
            for (hero, pool), change in pending.moved.items()
            if pool == self.pool.value
        }

    def show(self, receipt: Receipt[object]) -> Lines:
        # The heroes' own lines already give balances, attendance and who is out.
        repeated = ("Now: ", "Attendance: ", "Left out: ")
        return [line for line in told(receipt) if not line.plain.startswith(repeated)]


def award(desk: Desk, closing: bool = False) -> None:
    asked = _Award(desk, closing)
    asked.pool.rare = True
    title = f"Close {story.arc_to_close(desk.now).title}, with its award" if closing else "Award"
    earlier = [] if closing else [asked.when.arc, asked.when.session]
    heroes = list(asked.shares.values())
    # Under a long list of heroes, the other fields would never be seen.
    middle = (
        [asked.split, asked.note, *heroes]
        if len(heroes) > 9
        else [*heroes, asked.split, asked.note]
    )
    fields = [asked.amount, *middle, asked.pool, *earlier]
    recording(
        desk,
        title,
        fields,
        asked.write,
        "Close the arc" if closing else "Award",
        note=asked.note,
        show=asked.show,
    )


def close_arc(desk: Desk) -> None:
    award(desk, closing=True)


def adjust(desk: Desk) -> None:
    hero, when, waiver = desk.hero, _When(desk.now), override()
    amount, note, pool = (
        Words("Amount", required=True, hint="such as 2 or -2"),
        why("Why"),
        pool_choice(desk.now.rules),
    )

    def write(pending: PendingAction) -> None:
        adjustments.adjust(
            pending,
            hero.name,
            amount.amount() or 0,
            pool.value,
            waiver.value,
            when.occasion(pending.snapshot),
        )

    fields = [amount, note, pool, waiver, when.arc, when.session]
    recording(desk, f"Adjust {hero.name}'s points", fields, write, "Adjust", note=note)


def spend(desk: Desk) -> None:
    hero, pool = desk.hero, pool_choice(desk.now.rules, desk.hero.creating)
    amount, note = Words("Amount", required=True), why("On what")

    def write(pending: PendingAction) -> None:
        adjustments.spend(pending, hero.name, amount.amount() or 0, pool.value)

    recording(desk, f"{hero.name} spends", [amount, note, pool], write, "Spend", note=note)
