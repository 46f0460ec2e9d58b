"""The campaign's own title and fields, folded from the entries that stand."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tracker.model import payloads
from tracker.model.entries import Entry


class Cover(NamedTuple):
    title: str = "Campaign"
    fields: Mapping[str, str] = {}
    sample: bool = False


def fold_cover(entries: Iterable[Entry]) -> Cover:
    cover = Cover()
    for entry in entries:
        change = entry.read(payloads.Cover)
        cover = Cover(
            title=change.title or cover.title,
            fields={**cover.fields, **change.fields},
            sample=change.sample or cover.sample,
        )
    return cover
