"""Which entries count, as conditions on the entry table.

Each takes the parameter `head`: the id of the last entry that the reader knows of.
"""

from sqlalchemy import ColumnElement, Integer
from sqlalchemy.orm import aliased
from sqlmodel import and_, bindparam, col, func, select

from tracker.store.tables import EntryRow

Condition = ColumnElement[bool]
HEAD = bindparam("head", type_=Integer)

_Later = aliased(EntryRow, name="later")


def unindexed(column: int) -> ColumnElement[int]:
    """Adding nothing to a column keeps SQLite off its index, where another is the better one."""
    return col(column) + 0


def in_force(entry: type[EntryRow]) -> Condition:
    """Every reversal names the original entry, so each flips it and the reversals before it."""
    original = func.coalesce(entry.reverses, entry.id)
    flips = (
        select(func.count())
        .where(col(_Later.reverses) == original, _Later.id > entry.id, col(_Later.id) <= HEAD)
        .correlate(entry)
        .scalar_subquery()
    )
    return flips % 2 == 0


def stands(entry: type[EntryRow]) -> Condition:
    return and_(col(entry.reverses).is_(None), unindexed(entry.id) <= HEAD, in_force(entry))


KNOWN = unindexed(EntryRow.id) <= HEAD
IN_FORCE = in_force(EntryRow)
STANDS = stands(EntryRow)
