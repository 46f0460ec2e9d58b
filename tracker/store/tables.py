"""The two tables of a save. docs/save-file.md describes each column."""

from typing import Any

from sqlmodel import Field, Index, SQLModel, text

APPLICATION_ID = 0x54524B52  # "TRKR"
FORMAT = 1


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


# Rows are read as plain columns: model objects cost ten times as much.
ACTIONS: Any = SQLModel.metadata.tables["action"]
ENTRIES: Any = SQLModel.metadata.tables["entry"]

TRIGGERS = [
    f'CREATE TRIGGER {table}_no_{change.lower()} BEFORE {change} ON "{table}"'
    " BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
    for table in ("action", "entry")
    for change in ("UPDATE", "DELETE")
]
