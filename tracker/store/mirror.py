"""The mirror: a second copy of a save's ledger, outside the saves folder.

A mirror belongs to one campaign, known by its first action, at one path. So two saves that share
a first action have one each, as do two campaigns that have had the same name.

It is written only after the save, and so is never ahead of a save that has lost nothing.
"""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from tracker.model.entries import Action, Entry
from tracker.model.errors import FileError
from tracker.store import backup_names, backups, bulk, connections, files, locations
from tracker.store.faults import LOST
from tracker.store.ledger import Ledger, latest
from tracker.store.save import Copy, Save
from tracker.store.soundness import first_break, flaws, is_intact

WAIT = 2.0
"""Seconds to wait for a mirror that some other program holds. It must not hold a write up."""
_LABEL = "save.json"


def campaign_id(ledger: Ledger) -> str:
    """From the hash of the first action, which every copy of a campaign shares."""
    first = ledger.action(1)
    return sha256(str(first and first.hash).encode()).hexdigest()[:16]


def identify(path: Path) -> str | None:
    """The campaign in a file. None if there is none, or if its first action is damaged."""
    with suppress(FileError):
        ledger = latest(Copy(path, WAIT))
        if is_intact(ledger, 1):
            return campaign_id(ledger)
    return None


def _folder_for(save: Path) -> Path:
    place = os.path.normcase(os.path.realpath(save))
    name = files.safe_file_name(locations.name_of(Path(place))[:30])
    return locations.mirrors_folder() / f"{name}-{sha256(os.fsencode(place)).hexdigest()[:12]}"


@dataclass(frozen=True)
class Label:
    """Says whose the mirrors in a folder are, for when the save is gone."""

    save: Path
    in_saves_folder: bool


class Mirror:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.campaign_id = path.stem
        self.copy = Copy(path, WAIT)
        self._unchecked = path.with_suffix(".unchecked")
        """A file that is there while the mirror is a copy of the live save."""

    @classmethod
    def of(cls, save: Path, campaign_id: str) -> "Mirror":
        return cls(_folder_for(save) / (campaign_id + locations.SUFFIX))

    def ledger(self) -> Ledger | None:
        """None if there is no mirror yet, or it cannot be read."""
        with suppress(FileError, OSError):
            if self.path.exists():
                return latest(self.copy)
        return None

    @property
    def twin(self) -> Copy | None:
        """Itself, unless it may share damage with its save."""
        return None if self._unchecked.exists() else self.copy

    def label(self) -> Label | None:
        with suppress(OSError, ValueError, TypeError, KeyError):
            stored = json.loads(self.path.with_name(_LABEL).read_bytes())
            return Label(save=Path(stored["save"]), in_saves_folder=stored["in_saves_folder"])
        return None

    def is_writable(self) -> bool:
        try:
            self.copy.check_writable()
        except FileError:
            return False
        return os.access(self.path.parent, os.W_OK)

    def changed(self) -> datetime:
        return datetime.fromtimestamp(self.path.stat().st_mtime).astimezone()

    def is_orphan(self) -> bool:
        """Whether its save is gone, or is now another campaign."""
        label = self.label()
        if label is None or not os.path.lexists(label.save):
            return True
        there = identify(label.save)
        if there is None:
            # A save too damaged to tell is taken for the campaign last played there.
            there = _newest_first(self.path.parent, "*")[0].campaign_id
        return there != self.campaign_id

    def catch_up(self, save: Save, written: tuple[Action, Sequence[Entry]] | None = None) -> None:
        """Appends the actions that it lacks. One that was just `written` need not be read back."""
        with self._locked(save):
            own = self._ledger_unless_lost()
            ledger = latest(save)
            if own is None or not ledger.holds(own.head):
                if own and not flaws(self.copy):
                    raise self.copy.fault("other-line", "has actions that the save lacks.")
                with self._checked_copy(save) as checked:
                    self._set_aside()
                    self._take_line(save, checked)
            elif written and written[0].number == own.head.number + 1 and ledger.holds(written[0]):
                with self.copy.writing() as session:
                    bulk.append(session, [written[0]], written[1])
            elif ledger.head.number > own.head.number:
                self._append_sound(ledger, own.head)

    def _append_sound(self, ledger: Ledger, after: Action) -> None:
        """Takes the actions up to the first that is damaged."""
        flaw = first_break(ledger, after)
        last = ledger.action(flaw.action - 1) if flaw and flaw.action else ledger.head
        if last and last.number > after.number:
            sound = Ledger(ledger.save, last)
            with self.copy.writing() as session:
                bulk.append(session, sound.actions(after.number + 1), sound.entries(after.last + 1))
        if flaw:
            raise _unsound(ledger.save, flaw.message)

    def renew(self, save: Save, checked: Copy) -> None:
        """Starts again from a backup or a save that was just checked, so that no rot lasts here."""
        with self._locked(save):
            own = self._ledger_unless_lost()
            ledger = latest(checked)
            if latest(save).holds(ledger.head) and (own is None or ledger.holds(own.head)):
                self._take_line(save, checked.path)

    def follow(self, save: Save, already_kept: Path | None = None) -> Path | None:
        """Takes the save's line for its own. Gives the backup of any line that it leaves."""
        with self._locked(save), self._checked_copy(save) as checked:
            own = self._ledger_unless_lost()
            kept = None
            if own and not _holds(checked, own.head) and not _holds(already_kept, own.head):
                kept, _ = backups.take(save, backup_names.REPLACED, source=self.copy)
            self._take_line(save, checked)
            return kept

    def make_folder(self) -> None:
        # Mirrors hold the GM's private notes.
        locations.mirrors_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.parent.mkdir(exist_ok=True)

    def drop(self) -> None:
        with self.copy.translate_errors():
            for path in self.path.parent.glob(f"{self.campaign_id}.*"):
                files.remove_file(path)
            if not any(self.path.parent.glob(f"*{locations.SUFFIX}")):
                with suppress(OSError):
                    self.path.with_name(_LABEL).unlink(missing_ok=True)
                    self.path.with_name("lock").unlink(missing_ok=True)
                    self.path.parent.rmdir()

    def _ledger_unless_lost(self) -> Ledger | None:
        try:
            return latest(self.copy)
        except FileError as error:
            if error.code not in LOST:
                raise
        return None

    def _take_line(self, save: Save, checked: Path) -> None:
        is_the_save = checked == save.path
        if is_the_save:
            files.write_whole(self._unchecked, "")
        self._become(save, checked)
        if not is_the_save:
            self._unchecked.unlink(missing_ok=True)

    def _become(self, save: Save, checked: Path) -> None:
        label = {
            "save": str(save.path.absolute()),
            "in_saves_folder": save.path.absolute().parent == locations.folder(),
        }
        files.write_whole(self.path.with_name(_LABEL), json.dumps(label))
        files.sweep(self.path.parent)
        if self._ledger_unless_lost():
            # Through SQLite, because others may be reading it.
            with Copy(checked).held_still() as new, self.copy.alone() as live:
                new.backup(live)
            return
        with files.scratch(self.path) as draft:
            Copy(checked).copy_to(draft)
            self._set_aside()
            files.replace_file(draft, self.path)
        files.flush_folder(locations.mirrors_folder())

    def _set_aside(self) -> None:
        """What is left of a damaged mirror may still be all that there is of some action."""
        files.move_database(self.path, self.path.with_suffix(".damaged"))

    @contextmanager
    def _checked_copy(self, save: Save) -> Iterator[Path]:
        with files.scratch(self.path) as draft:
            save.copy_to(draft, lasting=False)
            if found := flaws(Copy(draft)):
                raise _unsound(save, found[0].message)
            yield draft

    @contextmanager
    def _locked(self, save: Save) -> Iterator[None]:
        """The lock is on a file of its own, because the mirror may be missing or damaged."""
        lock = self.path.with_name("lock")
        with self.copy.translate_errors():
            if not lock.exists():
                self.make_folder()
                lock.touch()
            with closing(connections.connect(lock, save.wait)) as database:
                database.execute("PRAGMA journal_mode=OFF")
                database.execute("BEGIN IMMEDIATE")
                yield


def mirror_for(ledger: Ledger) -> Mirror:
    return Mirror.of(ledger.save.path, campaign_id(ledger))


def _unsound(save: Save, why: str) -> FileError:
    return FileError("damaged-save", f"{save.path} is not sound. {why}")


def _holds(copy: Path | None, action: Action) -> bool:
    if copy is None or copy.stem.endswith(backup_names.DAMAGED):
        return False
    return latest(Copy(copy)).holds(action)


def mirrors_at(save: Path) -> list[Mirror]:
    """Those of every campaign that has been at this path, the last one played first."""
    return _newest_first(_folder_for(save), "*")


def all_mirrors(campaign_id: str = "*") -> list[Mirror]:
    return _newest_first(locations.mirrors_folder(), f"*/{campaign_id}")


def _newest_first(folder: Path, pattern: str) -> list[Mirror]:
    found = []
    with suppress(OSError):
        for path in folder.glob(pattern + locations.SUFFIX):
            with suppress(OSError):
                if not path.name.startswith("."):
                    found.append((path.stat().st_mtime, path))
    return [Mirror(path) for _, path in sorted(found, reverse=True)]
