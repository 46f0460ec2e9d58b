"""The award dialog, which also closes an arc."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal

from tracker.campaign import awards, occasions, story
from tracker.campaign.awards import HALF
from tracker.campaign.pending import PendingAction, Receipt
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.errors import Refusal
from tracker.model.text import joined
from tracker.tui import actions
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import Hints, TextField, TickField
from tracker.tui.dialogs.form import RecordForm
from tracker.tui.dialogs.heroes_field import HeroesField
from tracker.tui.forms.common import OccasionFields, note_field, pool_choice
from tracker.views.roster import Member, attendance, award_roster
from tracker.views.story import SessionView

_IN_A_NUMBER = frozenset("0123456789.,")


@dataclass(eq=False)
class SharesField(HeroesField):
    """Who is in an award, and the share of anyone whose share differs."""

    about: Callable[[Member], str]
    shares: dict[int, str] = field(default_factory=dict, init=False)

    @property
    def value(self) -> object:
        return super().value, dict(self.shares)

    def hints(self) -> Hints:
        return [("space", "in/out"), ("h", "half"), ("0-9", "own share")]

    def remark(self, member: Member) -> str:
        if not self.is_ticked(member):
            return member.left_out or "left out"
        return f"{self.shares.get(member.id, ''):<6}{self.about(member)}"

    def type_on(self, member: Member, key: str) -> bool:
        share = self.shares.get(member.id, "")
        number = "" if share == HALF else share
        if key == "h":
            self.shares[member.id] = "" if share == HALF else HALF
        elif key in _IN_A_NUMBER:
            self.shares[member.id] = number + key
        elif key == "backspace":
            self.shares[member.id] = number[:-1]
        elif key in ("delete", "ctrl+u", "ctrl+w"):
            self.shares[member.id] = ""
        else:
            return False
        if self.shares[member.id]:
            self.tick(member, True)
        return True

    def as_shares(self) -> awards.Shares:
        """Heroes are named only where they differ, so that those passed over keep their reasons."""
        ticked = [member for member in self.members() if self.is_ticked(member)]
        unticked = [member for member in self.members() if not self.is_ticked(member)]
        typed = {member.name: self.shares.get(member.id, "") for member in ticked}
        return awards.Shares(
            amount=None,
            own={name: amounts.parse(it) for name, it in typed.items() if it not in ("", HALF)},
            halves=[name for name, share in typed.items() if share == HALF],
            also=[member.name for member in ticked if member.left_out],
            without=[member.name for member in unticked if not member.left_out],
        )


class AwardForm(RecordForm[awards.Awarded | None]):
    def __init__(self, app: TrackerApp) -> None:
        snapshot = app.state.now
        snapshot.read_all_sums()
        self._roster: list[Member] = []
        self._roster_basis: object = None
        self._balances_after: dict[str, Decimal] = {}
        self.amount = TextField("Amount", required=True)
        self.heroes = SharesField("Heroes", self._members, self.about)
        self.split = TickField("Split", hint="share the amount out between them")
        self.pool = pool_choice(snapshot.rules, rare=True)
        self.when = OccasionFields(snapshot)
        self._file_under_chosen(app.tab.chosen, snapshot)
        note = note_field("Note", required=False)
        fields = [self.amount, self.heroes, self.split, note, self.pool, *self.when.fields]
        super().__init__(app, "Award", fields, self.write, "Award", note=note)

    def _file_under_chosen(self, chosen: object, snapshot: Snapshot) -> None:
        """On an old game session of the Story tab, the award goes there."""
        if not isinstance(chosen, SessionView):
            return
        if not occasions.is_under_way(snapshot, snapshot.sessions[chosen.id]):
            self.when.session.chosen = str(chosen.session)
            self.when.session.rare = False

    def occasion(self, snapshot: Snapshot) -> occasions.Occasion:
        return self.when.occasion(snapshot)

    def _members(self) -> list[Member]:
        snapshot = self.app.state.now
        basis = snapshot, self.when.arc.value, self.when.session.value
        if basis != self._roster_basis:
            self._roster_basis = basis
            # An arc and a game session that disagree are refused in the preview.
            with suppress(Refusal):
                self._roster = award_roster(snapshot, self.occasion(snapshot))
        return self._roster

    def about(self, member: Member) -> str:
        has = amounts.shown(self.app.state.now.balances(member.id).get(self.pool.value, 0))
        after = self._balances_after.get(member.name) if self.screen.is_ready else None
        return has if after is None else f"{has} → {after:,}"

    def shares(self) -> awards.Shares:
        return self.heroes.as_shares()._replace(
            amount=self.amount.amount(), split=self.split.value, pool=self.pool.value
        )

    def write(self, pending: PendingAction) -> awards.Awarded | None:
        return awards.award(pending, self.shares(), self.occasion(pending.snapshot))

    def preview(self) -> Receipt[awards.Awarded | None]:
        shown = super().preview()
        given = shown.result.awards if shown.result else []
        self._balances_after = {share.name: share.balance for share in given}
        return shown


class CloseArcForm(AwardForm):
    def __init__(self, app: TrackerApp) -> None:
        # Its widget is slow to import, and an award has no need of it.
        from tracker.tui.forms.story import summary_field

        super().__init__(app)
        self._arc = story.arc_to_close(app.state.now)
        self.title = f"Close {self._arc.title}, with its award"
        self.verb = "Close the arc"
        self.amount.required = False
        self.amount.hint = "leave it empty to close with no award"
        if self._arc.award:
            self.amount.text = amounts.plain(self._arc.award)
        self._by_attendance = TickField(
            "By attendance", hint="each gets the share of its sessions that they came to"
        )
        self._summary = summary_field(self._arc.summary, lines=3)
        fields = [field for field in self.fields if field not in self.when.fields]
        place = fields.index(self.split) + 1
        self.fields = [*fields[:place], self._by_attendance, self._summary, *fields[place:]]
        self.then = self._offer_the_next

    def _offer_the_next(self) -> None:
        if self.app.state.now.planned_arcs:
            actions.call(self.app, "story.start_next_arc")

    def occasion(self, snapshot: Snapshot) -> occasions.Occasion:
        return occasions.whole_arc(snapshot, self._arc)

    def about(self, member: Member) -> str:
        there = attendance(self.app.state.now, member.id, self._arc)
        return joined("  ", super().about(member).ljust(12), there)

    def write(self, pending: PendingAction) -> awards.Awarded | None:
        shares = self.shares()._replace(by_attendance=self._by_attendance.value)
        shares = shares._replace(amount=shares.amount or None)
        return story.close_arc(pending, shares, self._summary.value)
