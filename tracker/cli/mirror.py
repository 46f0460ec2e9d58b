"""Telling the GM, after any command, that the save lacks actions which its mirror has."""

import sys
from collections.abc import Iterator
from contextlib import suppress

from tracker.campaign.campaign import Campaign
from tracker.campaign.mirroring import BEHIND, MissingActions
from tracker.cli.context import CliContext
from tracker.model.errors import FileError, TrackerError, with_remedies
from tracker.model.text import printable

SHOWN = 50


def report_missing(cli: CliContext, campaign: Campaign, failure: TrackerError | None) -> None:
    """On standard error, so that what a script reads is unchanged."""
    stopped = failure is not None and failure.code == BEHIND
    if isinstance(failure, FileError) and not stopped:
        return
    with suppress(FileError):
        missing = campaign.check_mirror()
        if missing is None:
            return
        notice = with_remedies(missing.message, missing.remedies, cli.spell)
        for line in _actions(missing) if stopped else [notice]:
            print(printable(line), file=sys.stderr)


def _actions(missing: MissingActions) -> Iterator[str]:
    from tracker.views.log import Log, Query

    yield "Made here, and not in the save:"
    if missing.count > SHOWN:
        yield f"  {missing.count - SHOWN:,} earlier actions, and then"
    for line in Log(missing.snapshot, Query(audit=True)).before(limit=min(missing.count, SHOWN)):
        note = f" · {line.note}" if line.note else ""
        yield f"  {line.ref}  {line.date}  {line.summary}{note} ({line.by})"
