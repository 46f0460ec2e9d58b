"""Comparing two files of one campaign, value by value, inside SQLite."""

from contextlib import suppress

from sqlalchemy import Column, MetaData
from sqlmodel import Session, and_, func, select

from tracker.model.entries import Action
from tracker.model.errors import FileError
from tracker.store import connections
from tracker.store.ledger import Ledger, latest
from tracker.store.save import Save
from tracker.store.tables import ACTIONS, ENTRIES


def identical_up_to(ledger: Ledger, other: Save) -> Action | None:
    """The other file's last action, if the ledger has all that it has, exactly as it has it."""
    with suppress(FileError):
        head = latest(other).head
        with ledger.save.reading() as session:
            attach = "ATTACH DATABASE ? AS other"
            session.connection().exec_driver_sql(attach, (connections.address(other.path),))
            actions = _identical_rows(session, ACTIONS.c.number, head.number)
            entries = _identical_rows(session, ENTRIES.c.id, head.last)
        if actions == head.number and entries == head.last:
            return ledger.action(head.number)
    return None


def _identical_rows(session: Session, key: Column[int], last: int) -> int:
    ours = key.table
    theirs = ours.to_metadata(MetaData(), schema="other").alias("theirs")
    same = and_(*(column.is_(theirs.c[column.name]) for column in ours.c))
    pairs = ours.join(theirs, and_(key == theirs.c[key.name], same))
    return session.exec(select(func.count()).select_from(pairs).where(key.between(1, last))).one()
