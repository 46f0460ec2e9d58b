"""What is open in the app: the campaign, the tab, the hero in view and the dialogs. It draws nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from tracker.campaign.building import Draft
from tracker.campaign.campaign import Campaign
from tracker.campaign.pending import ActionMeta, Operation, PendingAction, Receipt
from tracker.campaign.snapshot import Snapshot
from tracker.model.errors import FileError, Refusal, TrackerError
from tracker.model.story import Hero
from tracker.model.text import match_key
from tracker.rules.sheet import Sheet
from tracker.store import locations
from tracker.tui.fields import Words
from tracker.tui.ink import Lines, Scroll, say, says
from tracker.tui.listing import Column, Heading, Listing, Row

T = TypeVar("T")

GLANCE = 0.15
"""Seconds that a read waits for a lock. The screen stands still meanwhile."""
PICKER = "Campaigns"
_REPLACED = "The save was replaced by another, so nothing was written. Look again."


class Tab:
    name = ""
    columns: Sequence[Column] = ()
    share = 0.62
    """Of the screen's width, for the list."""

    def __init__(self, desk: "Desk") -> None:
        self.desk, self.list, self.scroll = desk, Listing(self.columns, self.row), Scroll("ctrl+d")
        self.filter = Words("Filter", hint="type to narrow the list")
        self.loaded: object = None

    def freshen(self) -> None:
        if self.loaded != (basis := self.basis()):
            self.load()
            self.loaded = basis

    def basis(self) -> object:
        """All that the list depends on."""
        return self.desk.snapshot, self.filter.value

    def passes(self, *texts: str) -> bool:
        return not self.filter.value or match_key(self.filter.value) in match_key(" ".join(texts))

    def press(self, key: str) -> bool:
        return self.list.press(key)

    def back(self) -> bool:
        """Escape: lets go of whatever narrows the list, and says whether anything did."""
        narrowed = bool(self.filter.text)
        self.filter.put("")
        return narrowed

    def moved(self) -> None:
        """The cursor is on another line."""

    def filter_changed(self) -> None:
        self.freshen()
        self.list.go(0)
        self.moved()

    def filter_ended(self) -> None:
        pass

    def load(self) -> None:
        raise NotImplementedError

    def row(self, item: Any) -> Row:
        raise NotImplementedError

    def detail(self, item: Any, width: int) -> tuple[str, Lines]:
        raise NotImplementedError

    def title(self) -> str:
        return self.name

    def intro(self) -> Lines:
        return []

    def empty(self) -> str:
        return ""

    def place(self) -> str:
        things = [at for at, item in enumerate(self.list.items) if not isinstance(item, Heading)]
        scrolls = len(self.list.items) > self.list.page and self.list.cursor in things
        return f"{things.index(self.list.cursor) + 1} of {len(things)}" if scrolls else ""


class Dialog:
    width = 76

    def __init__(self, desk: "Desk", title: str) -> None:
        self.desk, self.title = desk, title
        self.error: TrackerError | None = None
        """Why the last thing tried here failed."""
        desk.dialogs.append(self)

    def close(self) -> None:
        self.desk.dialogs[:] = [dialog for dialog in self.desk.dialogs if dialog is not self]

    def press(self, key: str, typed: str) -> None:
        raise NotImplementedError

    def click(self, row: int, double: bool) -> None:
        pass

    def draw(self, width: int, height: int) -> Lines:
        raise NotImplementedError

    def keys(self) -> list[tuple[str, str]]:
        return []


class Job(NamedTuple):
    """Slow work for another thread, and what to do with its result."""

    doing: str
    work: Callable[[], Any]
    then: Callable[[Any], object]


class Desk:
    def __init__(self, tabs: Sequence[type[Tab]]) -> None:
        self._kinds = {tab.name: tab for tab in tabs}
        self.dialogs: list[Dialog] = []
        self.jobs: list[Job] = []
        self.toast: Lines = []
        self.progress = ""
        self.by = ""
        self.theme = locations.setting("theme")
        self.themes: Sequence[str] = ()
        self.leaving, self.wrote_at = False, 0.0
        self.drafts: dict[tuple[Path | None, int], Draft] = {}
        """By save and hero, what the builder has not saved."""
        self.put_away()

    def put_away(self) -> None:
        self.path: Path | None = None
        self.tab_name, self.typing, self.trouble, self.hero_id = PICKER, False, "", 0
        self._tabs: dict[str, Tab] = {}
        self._moment: dict[str, Any] = {}
        self._seen: object = None

    def open(self, path: Path) -> None:
        reader = Campaign(path, GLANCE)
        snapshot = reader.snapshot()
        self.put_away()
        self.path, self.reader, self.writer, self.now, self.snapshot = (
            path,
            reader,
            Campaign(path),
            snapshot,
            snapshot,
        )
        self.tab_name = "Party"
        self.look_again()

    def adopt(self, path: Path) -> None:
        """Opens a campaign, and makes it the command line's too."""
        self.open(path)
        if not locations.is_sample(path):
            # A folder that takes no settings should not stop anyone from looking.
            with suppress(FileError):
                locations.make_current(path)

    def look_again(self) -> bool:
        """Takes in what has happened to the file, and says whether anything has."""
        seen = _marks(self.path) if self.path else [_marks(path) for path in locations.saves()]
        if seen == self._seen and not self.trouble:
            return False
        self._seen, self.trouble = seen, ""
        if not self.path:
            self.tab.loaded = None
            return True
        try:
            if (now := self.reader.snapshot()) is not self.now:
                same = _continues(now, self.now)
                for path, hero in list(self.drafts):
                    if path == self.path and not (
                        same and hero in now.heroes and now.heroes[hero].creating
                    ):
                        del self.drafts[path, hero]
                if self.dialogs and not same:
                    self.dialogs.clear()
                    self.toast = [say(_REPLACED, "warn")]
                self.now = now
                self._follow()
            self.reader.save.check_writable()
        except FileError as error:
            self.trouble = error.message
        return True

    def _follow(self) -> None:
        try:
            self.view(**self._moment)
        except Refusal:  # that moment has been undone
            self.view()

    def view(self, **moment: Any) -> None:
        """Shows the campaign at an arc, a game session or an action; or with none, as it is now."""
        self.snapshot, self._moment = self.now.at(**moment), moment

    @property
    def tab(self) -> Tab:
        if self.tab_name not in self._tabs:
            self._tabs[self.tab_name] = self._kinds[self.tab_name](self)
        return self._tabs[self.tab_name]

    def show(self, tab: str) -> None:
        self.tab_name, self.typing = tab, False

    @property
    def chosen(self) -> Any:
        self.tab.freshen()
        return self.tab.list.current

    @property
    def hero(self) -> Hero:
        heroes = self.snapshot.heroes
        if not heroes:
            raise Refusal("no-heroes", "There is no hero yet. Press n on the Party tab to add one.")
        return heroes.get(self.hero_id) or min(heroes.values(), key=lambda hero: hero.retired)

    @property
    def sheet(self) -> Sheet:
        return self.snapshot.sheet(self.hero)

    def later(self, doing: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self.jobs.append(Job(doing, work, then))

    def record(
        self,
        operation: Operation[object],
        then: Callable[[], object] = lambda: None,
        meta: ActionMeta | None = None,
        shown: Receipt[object] | None = None,
    ) -> None:
        def recorded(receipt: Receipt[object]) -> None:
            self.look_again()
            self.wrote_at = monotonic()
            told = says(receipt.lines[:2]) + says(receipt.notices, "warn")
            way_back = {"undo": "  U redoes it.", "redo": ""}.get(
                self.now.head.kind, "  u undoes it."
            )
            self.toast = (
                [told[0] + say(way_back, "key"), *told[1:]] if told and receipt.action else told
            )
            then()

        def on_what_was_seen(pending: PendingAction) -> None:
            if not _continues(pending.snapshot, seen):
                raise Refusal("replaced", _REPLACED)
            operation(pending)

        seen = self.now
        self.later(
            "Writing",
            lambda: self.writer.record(on_what_was_seen, meta or ActionMeta(self.by), shown),
            recorded,
        )

    def fail(self, error: TrackerError) -> None:
        if self.dialogs:
            self.dialogs[-1].error = error
        else:
            self.toast = [say(error.message, "bad")]


@contextmanager
def translate_os_errors() -> Iterator[None]:
    """A path that the system will not take, such as an overlong one, fails like any other file."""
    try:
        yield
    except OSError as error:
        raise FileError("unusable-file", f"That file cannot be used: {error.strerror}.") from None


def _continues(later: Snapshot, earlier: Snapshot) -> bool:
    return later.ledger.action(earlier.head.number) == earlier.head


def _marks(path: Path) -> object:
    try:
        stat = path.stat()
    except OSError:
        return path
    return path, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
