"""The JSON export: the whole ledger as it is stored, and the new save that it can become."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, get_args, get_type_hints

from tracker.campaign import verifying
from tracker.campaign.campaign import Campaign
from tracker.campaign.snapshot import Snapshot
from tracker.model.entries import Action, Entry
from tracker.model.errors import FileError, Misuse, Refusal, TrackerError
from tracker.model.results import NOT_IN_JSON, SPREAD, as_object, to_json
from tracker.model.text import counted, listing, one_line, quoted
from tracker.store import locations
from tracker.store.chain import PAGE
from tracker.store.ledger import latest
from tracker.store.save import Save, creating
from tracker.store.tables import FORMAT
from tracker.views.party import HeroPoints, party_view

MARK = "tracker-campaign"
MOST_BYTES = 1_000_000_000

_TABLES: Mapping[str, Any] = {"actions": Action, "entries": Entry}
# What folding can raise on rows that the tracker did not write.
_NONSENSE = (TrackerError, LookupError, TypeError, ValueError, AttributeError)
# In ASCII, which survives any re-encoding. Bytes are found only in a damaged save.
_spelt = json.JSONEncoder(separators=(",", ":"), default=repr).encode


@dataclass(frozen=True)
class Overview:
    """For people and scripts. An import ignores it."""

    title: str
    rules: str
    heroes: list[HeroPoints]


@dataclass(frozen=True)
class ArchiveReport:
    campaign: str
    path: Path
    overview: Overview = field(metadata=SPREAD)
    new: int
    already: int
    problems: list[str]
    notices: list[str]
    seal: str
    action: int | None
    """None in a preview."""
    lines: list[str] = field(metadata=NOT_IN_JSON)


class Archive(NamedTuple):
    seal: str
    actions: list[Action]
    entries: list[Entry]


def written(snapshot: Snapshot) -> Iterator[str]:
    head: dict[str, object] = {
        "format": MARK,
        "version": snapshot.ledger.save.format(),
        "seal": snapshot.head.seal,
    }
    with suppress(*_NONSENSE):
        head |= as_object(_overview(snapshot))
    head["columns"] = {name: record._fields for name, record in _TABLES.items()}
    yield "{" + ",".join(f'\n"{key}": {to_json(value)}' for key, value in head.items())
    yield from _table("actions", snapshot.ledger.actions())
    yield from _table("entries", snapshot.ledger.entries())
    yield "\n}\n"


def _overview(snapshot: Snapshot) -> Overview:
    party = party_view(snapshot)
    return Overview(title=party.title, rules=party.game, heroes=party.heroes)


def _table(name: str, rows: Iterable[object]) -> Iterator[str]:
    yield f',\n"{name}": ['
    lines = map(_spelt, rows)
    joiner = "\n"
    while page := list(islice(lines, PAGE)):
        yield joiner + ",\n".join(page)
        joiner = ",\n"
    yield "\n]"


def is_archive(path: Path) -> bool:
    """Whether a file is meant as JSON, by its name or by how it begins."""
    if path.suffix.casefold() == ".json":
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return (
                    file.read(200)
                    .translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
                    .startswith(b'{"')
                )
    return False


def read_archive(path: Path, target: Path | None, apply: bool) -> ArchiveReport:
    """Without a target, the save takes the file's name.

    A preview makes every check, on a save that it throws away.
    """
    target = target or locations.path_for(path.stem)
    if apply:
        locations.check_free(target)
    archive = _load(path)
    with Save(target).translate_errors(), TemporaryDirectory() as folder:
        overview = _build(path, archive, target if apply else Path(folder) / "preview")
    notices = Campaign(target).update_mirror() if apply else _in_the_way(target)
    actions = len(archive.actions)
    balances = listing((f"{hero.name} {hero.balance}" for hero in overview.heroes), most=40)
    outcome = "is now the campaign" if apply else "would become the new campaign"
    lines = [
        f"{path.name} holds {overview.title}: {counted(actions, 'action')}, seal {archive.seal}.",
        f"Balances: {balances or 'no heroes yet'}.",
        f"It {outcome} {target}.",
        *notices,
    ]
    return ArchiveReport(
        campaign=target.stem,
        path=target,
        overview=overview,
        new=actions,
        already=0,
        problems=[],
        notices=notices,
        seal=archive.seal,
        action=actions if apply else None,
        lines=[one_line(line) for line in lines],
    )


def _in_the_way(target: Path) -> list[str]:
    try:
        locations.check_free(target)
    except FileError as taken:
        return [taken.message]
    return []


def _build(path: Path, archive: Archive, target: Path) -> Overview:
    try:
        with creating(target, archive.actions, archive.entries) as draft:
            return _checked(path, draft, archive.seal)
    except (OverflowError, UnicodeError):
        raise _unusable(path, "it holds a number or a character that no save can") from None


def _checked(path: Path, draft: Save, seal: str) -> Overview:
    try:
        verdict = verifying.verify_copy(draft, seal)
        if verdict.problems:
            why = verdict.problems[0].message
        elif verdict.seal != seal:
            why = f"It claims the seal {quoted(seal)}, and its history gives {verdict.seal}."
        elif (snapshot := Snapshot(latest(draft))).layers is None:
            why = "It has no rules."
        else:
            return _overview(snapshot)
    except Misuse:
        why = f"{quoted(seal)} is not a seal."
    except _NONSENSE:
        why = "Its entries make no sense together."
    raise _broken(path, why)


def _load(path: Path) -> Archive:
    whole = _parsed(path)
    if not isinstance(whole, dict) or whole.get("format") != MARK:
        raise _unusable(path, "it is JSON, but of something else")
    if type(whole.get("version")) is not int or whole["version"] < 1:
        raise _unusable(path, "its version is not a plain whole number, such as 1")
    if whole["version"] > FORMAT:
        advice = f"and this tracker reads up to format {FORMAT}. Upgrade tracker to import it."
        raise FileError("newer-export", f"{path} has a newer format, {advice}")
    if not isinstance(whole.get("seal"), str):
        raise _unusable(path, "it has no seal")
    archive = Archive(whole["seal"], _rows(path, whole, "actions"), _rows(path, whole, "entries"))
    if stray := next(
        (entry for entry in archive.entries if not 0 < entry.action <= len(archive.actions)), None
    ):
        raise _broken(path, f"The action of entry {stray.id} is missing.")
    return archive


def _parsed(path: Path) -> Any:
    try:
        if not path.is_file():
            raise FileError("no-file", f"There is no file at {path}. Check its name.")
        if path.stat().st_size > MOST_BYTES:
            raise Refusal(
                "too-large",
                f"{path} is too large: the limit is 1 GB. Copy the save itself instead.",
            )
        return json.loads(path.read_bytes())
    except OSError as error:
        raise FileError("unusable-file", f"{path} cannot be read: {error.strerror}.") from None
    except json.JSONDecodeError as error:
        raise _unusable(path, f"it is cut off or is not JSON, at line {error.lineno}") from None
    except (ValueError, RecursionError):
        raise _unusable(path, "it cannot be read as JSON in Unicode") from None


def _rows(path: Path, whole: dict[str, Any], name: str) -> list[Any]:
    record = _TABLES[name]
    rows = whole.get(name)
    columns = whole.get("columns")
    if not (isinstance(columns, dict) and columns.get(name) == list(record._fields)):
        raise _unusable(path, f"the columns of its {name} are not the usual ones")
    if not (isinstance(rows, list) and rows):
        raise _unusable(path, f"it has no {name}")
    sorts = [get_args(hint) or (hint,) for hint in get_type_hints(record).values()]
    sound: set[tuple[type, ...]] = set()
    for number, row in enumerate(rows, 1):
        shape = tuple(map(type, row)) if type(row) is list else ()
        if shape not in sound:
            if len(shape) != len(sorts) or any(
                found not in sort for found, sort in zip(shape, sorts, strict=True)
            ):
                raise _unusable(path, f"row {number} of its {name} has the wrong sort of values")
            sound.add(shape)
        if row[0] != number:
            raise _broken(path, f"Number {number} of its {name} is missing or out of place.")
        rows[number - 1] = record._make(row)
    return rows


def _unusable(path: Path, why: str) -> FileError:
    return FileError(
        "bad-export", f"{path} is not a campaign's export: {why}. Export it again, as JSON."
    )


def _broken(path: Path, why: str) -> Refusal:
    return Refusal(
        "broken-export",
        f"{path} fails its check, so no save was made. {why} Export a sound save again.",
    )
