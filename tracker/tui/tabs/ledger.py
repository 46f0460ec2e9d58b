"""The Ledger tab: a window on the log, which slides with the cursor. Its ends cost the same at any size."""

from tracker.model import amounts
from tracker.model.errors import Refusal
from tracker.model.text import counted
from tracker.tui.desk import Desk, Tab
from tracker.tui.ink import Lines, say, says, section, spread
from tracker.tui.listing import Column, Row
from tracker.views.log import Line, Log, Query

PAGE = 60
KEPT = 5 * PAGE


class LedgerTab(Tab):
    name = "Ledger"
    share = 0.68
    columns = (
        Column("No.", 14, right=True),
        Column("Date", 10, needs=70),
        Column("By", 10, needs=96),
        Column("What"),
    )

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.filter.hint = "search names, notes and purchases; enter finds"
        self.query, self._outer = Query(), list[Line]()
        self._around: Line | None = None
        self._earlier = self._later = False

    def basis(self) -> object:
        return self.desk.snapshot, self.query

    def ask(self, query: Query, around: Line | None = None) -> None:
        """A search can be long, so the first page is read on another thread."""
        self.query, self._around = query, around
        self.list.fill([])
        self.loaded = None
        self.desk.later("Searching", self.freshen, lambda _: None)

    def load(self) -> None:
        try:
            self.log = Log(self.desk.snapshot, self.query)
            if self.query.action:
                self.desk.snapshot.action(self.query.action)
        except Refusal:  # what it was narrowed to has been renamed, undone or left in the future
            self.query = Query(audit=self.query.audit)
            self.log = Log(self.desk.snapshot, self.query)
            self.list.fill([])
        following = not self._later and self.list.cursor >= len(self.list.items) - 1
        line, self._around = self._around or (None if following else self.list.current), None
        if line is None:
            self._jump("home" if self.query.action and not self.list.items else "end")
            return
        before = self.log.before(line, PAGE)
        after = self.log.after(before[-1] if before else None, PAGE)
        self._show([*before, *after], len(before), len(before) == PAGE, len(after) == PAGE)

    def _jump(self, end: str) -> None:
        lines = self.log.after(None, PAGE) if end == "home" else self.log.before(None, PAGE)
        full = len(lines) == PAGE
        self._show(
            lines, 0 if end == "home" else len(lines), full and end == "end", full and end == "home"
        )

    def _show(self, lines: list[Line], cursor: int, earlier: bool, later: bool) -> None:
        row = self.list.cursor - self.list.top
        self.list.fill(lines, lambda line: line.span)
        self.list.go(cursor)
        self.list.top, self._earlier, self._later = self.list.cursor - row, earlier, later

    def press(self, key: str) -> bool:
        if (key == "home" and self._earlier) or (key == "end" and self._later):
            self._jump(key)
            return True
        lines, cursor, reach = list(self.list.items), self.list.cursor, self.list.page + 1
        if key in ("up", "pageup") and self._earlier and cursor < reach:
            more = self.log.before(lines[0], size := max(PAGE, reach))
            whole = more + lines
            self._show(
                whole[:KEPT],
                cursor + len(more),
                len(more) == size,
                self._later or len(whole) > KEPT,
            )
        elif key in ("down", "pagedown") and self._later and len(lines) - cursor <= reach:
            more = self.log.after(lines[-1], size := max(PAGE, reach))
            cut = max(0, len(lines) + len(more) - KEPT)
            self._show(
                (lines + more)[cut:], cursor - cut, self._earlier or cut > 0, len(more) == size
            )
        return self.list.press(key)

    def filter_changed(self) -> None:
        """A search waits for Enter."""

    def filter_ended(self) -> None:
        self.ask(self.query._replace(search=self.filter.value))

    def open_rows(self, line: Line) -> None:
        self._outer = [line]
        self.ask(self.query._replace(action=line.action))

    def back(self) -> bool:
        if self.query.action:
            self.ask(self.query._replace(action=None), self._outer.pop() if self._outer else None)
        elif super().back() or self.query != Query():
            self.ask(Query(), self.list.current)
        else:
            return False
        return True

    def title(self) -> str:
        hero, arc, _, audit, action = self.query
        parts = [
            "Audit view" if audit else "Ledger",
            action and f"rows of action {action}",
            hero,
            arc,
        ]
        return " · ".join(part for part in parts if part)

    def place(self) -> str:
        return f"seal {self.desk.snapshot.head.seal}"

    def empty(self) -> str:
        return "Nothing matches. Press esc to see it all."

    def row(self, item: Line) -> Row:
        marks = "".join(
            f"({mark.partition(':')[0]}) " for mark in ["undone"] * item.undone + list(item.marks)
        )
        what = marks + item.summary + (f" · {item.note[:200]}" if item.note else "")
        return Row([item.ref, item.date, item.by, what], "faint" if item.undone else "")

    def detail(self, item: Line, width: int) -> tuple[str, Lines]:
        snapshot, lead = self.desk.snapshot, item.entries[0]
        lines = [say(item.summary), *says(["Undone"] * item.undone + list(item.marks), "warn")]
        lines += section(
            "Private note" if lead.private else "Note", says([lead.note] if lead.note else [])
        )
        session, recorded = (
            snapshot.sessions.get(lead.session),
            str(item.recorded_at)[:16].replace("T", " "),
        )
        when = [item.date, lead.story_date, snapshot.arc_title(lead.arc), session and session.label]
        lines += section("When", says(part for part in when if part))
        lines += section("Recorded", says([f"by {item.by}", f"{recorded} UTC"]))
        moved = [
            spread(
                say(snapshot.hero_name(e.hero)),
                say(f"{amounts.signed(e.amount)} {snapshot.rules.pool_name(e.pool)}"),
                width,
            )
            for e in item.entries
            if e.amount and e.readable
        ]
        rows = counted(item.size, "row") if item.row is None else "Amounts"
        return f"Action {item.ref}", lines + section(rows, moved)
