"""The campaign's own title and fields."""

from collections.abc import Mapping

from tracker.campaign.heroes import changed_fields
from tracker.campaign.pending import PendingAction
from tracker.model import payloads
from tracker.model.errors import Refusal
from tracker.model.kinds import ActionKind, EntryKind
from tracker.model.text import clean_name


def edit_campaign(
    pending: PendingAction, title: str | None = None, fields: Mapping[str, str] | None = None
) -> None:
    pending.begin(ActionKind.CAMPAIGN)
    cover = pending.snapshot.cover
    title = cover.title if title is None else clean_name(title, "title")
    change = payloads.Cover(
        title=None if title == cover.title else title,
        fields=changed_fields(pending.rules, fields or {}, cover.fields, campaign=True),
    )
    if change == payloads.Cover():
        raise Refusal(
            "no-change", "That changes nothing about the campaign. Give a new title or field."
        )
    pending.add_row(EntryKind.CAMPAIGN, change)
    pending.lines.append(f"{title} is updated.")
