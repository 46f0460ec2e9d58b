"""What is open in the app: the campaign, the moment and the hero in view. It draws nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tracker.campaign.campaign import Campaign
from tracker.campaign.mirroring import MissingActions
from tracker.campaign.snapshot import Snapshot
from tracker.model.errors import FileError, Refusal, TrackerError
from tracker.model.heroes import Hero
from tracker.rules.sheet import Sheet
from tracker.store import locations

if TYPE_CHECKING:
    from tracker.campaign.building import Draft

GLANCE = 0.15
"""Seconds that a read waits for a lock. The screen stands still meanwhile."""
NO_HERO = "There is no hero yet. Press n on the Party tab to add one."
REPLACED = "The save was replaced by another, so nothing was written. Look again."


class Change(Enum):
    NONE = auto()
    SOME = auto()
    REPLACED = auto()
    """The file now holds another campaign, or another line of this one."""


class AppState:
    reader: Campaign
    """For the screen. It gives up on a lock almost at once."""
    writer: Campaign
    """For other threads, which can wait."""
    now: Snapshot
    snapshot: Snapshot
    """What is in view: now, or a moment in the past."""

    def __init__(self) -> None:
        self.by = ""
        """Who is acting, as last given in a dialog."""
        self.drafts: dict[tuple[Path | None, int], Draft] = {}
        """By save and hero, what the builder has not saved."""
        self.looks = 0
        """How many times a change on the disk has been taken in."""
        self.close()

    def close(self) -> None:
        self.path: Path | None = None
        self.hero_id = 0
        self.settings_asked: set[str] = set()
        """The figures that the rules leave open, and for which the builder has asked."""
        self.trouble: TrackerError | None = None
        """Why the save cannot be read or written just now."""
        self.missing: MissingActions | None = None
        self.file_marks: object = None
        self._moment: dict[str, Any] = {}

    def open(self, path: Path) -> None:
        reader = Campaign(path, GLANCE)
        snapshot = reader.snapshot()
        self.close()
        self.path = path
        self.reader = reader
        self.writer = Campaign(path)
        self.now = snapshot
        self.snapshot = snapshot
        self.look_again()

    def look_again(self) -> Change:
        """Takes in what has happened to the file; or with none open, to the saves folder."""
        marks = [_marks(path) for path in ([self.path] if self.path else locations.saves())]
        if marks == self.file_marks and not self.trouble:
            return Change.NONE
        self.file_marks = marks
        self.looks += 1
        self.trouble = None
        change = Change.SOME
        if not self.path:
            return change
        try:
            change = self._move_to(self.reader.snapshot())
            self.missing = self.reader.missing_actions()
            self.reader.save.check_writable()
        except FileError as error:
            self.trouble = error
        return change

    def _move_to(self, now: Snapshot) -> Change:
        if now is self.now:
            return Change.SOME
        same_line = continues(now, self.now)
        creating = {hero.id for hero in now.heroes.values() if hero.creating and same_line}
        for path, hero in list(self.drafts):
            if path == self.path and hero not in creating:
                del self.drafts[path, hero]
        self.now = now
        try:
            self.view(**self._moment)
        except Refusal:  # that moment has been undone
            self.view()
        return Change.SOME if same_line else Change.REPLACED

    def view(self, **moment: Any) -> None:
        """Turns to an arc, a game session or an action; or with none, to now."""
        self.snapshot = self.now.at(**moment)
        self._moment = moment

    @property
    def past(self) -> str:
        return self.snapshot.past if self.path else ""

    @property
    def hero(self) -> Hero:
        heroes = self.snapshot.heroes
        if not heroes:
            raise Refusal("no-heroes", NO_HERO)
        return heroes.get(self.hero_id) or min(heroes.values(), key=lambda hero: hero.retired)

    @property
    def sheet(self) -> Sheet:
        return self.snapshot.sheet(self.hero)


def continues(later: Snapshot, earlier: Snapshot) -> bool:
    return later.ledger.action(earlier.head.number) == earlier.head


@contextmanager
def translate_os_errors() -> Iterator[None]:
    """A path that the system will not take, such as an overlong one, fails like any other file."""
    try:
        yield
    except OSError as error:
        raise FileError("unusable-file", f"That file cannot be used: {error.strerror}.") from None


def _marks(path: Path) -> object:
    try:
        stat = path.stat()
    except OSError:
        return path
    return path, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
