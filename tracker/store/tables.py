"""The two tables of a save. docs/save-file.md describes each column."""

from operator import attrgetter

from sqlmodel import Field, Index, SQLModel, text

from tracker.model.entries import Action, Entry

APPLICATION_ID = 0x54524B52  # "TRKR"
FORMAT = 2
"""It has the tables of format 1, and more kinds of entry."""

_action_values = attrgetter(*Action._fields)
_entry_values = attrgetter(*Entry._fields)


class ActionRow(SQLModel, table=True):
    __tablename__ = "action"

    number: int = Field(primary_key=True)
    kind: str
    by: str
    recorded_at: str
    about: str
    first: int
    last: int
    rows: int
    hash: str

    def as_action(self) -> Action:
        return Action._make(_action_values(self))


class EntryRow(SQLModel, table=True):
    __tablename__ = "entry"
    __table_args__ = (
        # Covers every balance, so that no sum touches the table.
        Index("entry_balance", "hero", "pool", "bucket", "arc", "session", "amount"),
        Index("entry_kind", "kind", "hero"),
        Index("entry_reverses", "reverses", sqlite_where=text("reverses IS NOT NULL")),
        Index("entry_amends", "amends", sqlite_where=text("amends IS NOT NULL")),
    )

    id: int = Field(primary_key=True)
    action: int = Field(foreign_key="action.number")
    row: int
    kind: str
    hero: int
    pool: str
    bucket: str
    amount: int
    arc: int
    session: int
    reverses: int | None
    amends: int | None
    date: str
    story_date: str
    note: str
    private: int
    waived: str
    reason: str
    version: int
    payload: str

    def as_entry(self) -> Entry:
        return Entry._make(_entry_values(self))


ACTIONS = SQLModel.metadata.tables["action"]
ENTRIES = SQLModel.metadata.tables["entry"]

TRIGGERS = [
    f'CREATE TRIGGER {table}_no_{change.lower()} BEFORE {change} ON "{table}"'
    " BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
    for table in ("action", "entry")
    for change in ("UPDATE", "DELETE")
]
