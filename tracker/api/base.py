"""What every part of the API shares: the details of a write, and the making of one."""

import datetime
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypedDict, TypeVar

from tracker.campaign import campaign
from tracker.campaign.occasions import file_under
from tracker.campaign.pending import ActionMeta, Operation, PendingAction, Receipt
from tracker.store.files import typed_path

T = TypeVar("T")

Place = str | os.PathLike[str]
Day = str | datetime.date
Names = str | Iterable[str]


class Details(TypedDict, total=False):
    """The keywords that every write takes."""

    by: str
    note: str
    private: bool
    date: Day
    story_date: str
    dry_run: bool


class NewName(TypedDict, total=False):
    """What to make of a name that the catalogue does not have."""

    new: bool
    kind: str
    trait: str
    section: str
    effect: str


class WantDetails(Details, NewName, total=False):
    pass


def meta_of(details: Details) -> ActionMeta:
    return ActionMeta(
        by=details.get("by", ""),
        note=details.get("note", ""),
        private=details.get("private", False),
        date=str(details.get("date", "")),
        story_date=details.get("story_date", ""),
    )


def check_keywords(details: Mapping[str, object], allowed: type = Details) -> None:
    """A misspelt keyword, such as `dryrun`, must not pass in silence."""
    for keyword in details.keys() - allowed.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {keyword!r}")


def path_of(place: Place) -> Path:
    return typed_path(place) if isinstance(place, str) else Path(place)


def names(given: Names) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def filed(operation: Operation[T], hero: str, arc: str | None, session: int | None) -> Operation[T]:
    """The same operation, filed under an earlier arc or game session if one is named."""

    def run(pending: PendingAction) -> T:
        file_under(pending, hero, arc, session)
        return operation(pending)

    return run


class Base(campaign.Campaign):
    def _write(
        self, operation: Operation[T], details: Details, allowed: type = Details
    ) -> Receipt[T]:
        check_keywords(details, allowed)
        if details.get("dry_run"):
            return self.preview(operation, meta_of(details))
        return self.record(operation, meta_of(details))
