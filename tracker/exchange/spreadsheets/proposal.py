"""The roles of a table's columns, while they are being worked out."""

from collections.abc import Mapping, Sequence

from tracker.exchange.spreadsheets.contents import Contents
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.headers import Heading, heading_of
from tracker.exchange.spreadsheets.records import Column, Role, Table


class Proposal:
    def __init__(self, table: Table, context: Context, chosen: Mapping[int, Role]) -> None:
        self.table = table
        self.context = context
        self.chosen = chosen
        """By place, the roles that the GM gave."""
        self.doubts: dict[int, tuple[str, Sequence[Role]]] = {}
        """By place, why a column must be asked about, and its likeliest roles."""
        self._headings = [heading_of(column.header, context) for column in table.columns]
        self._contents = [Contents(table, column) for column in table.columns]

    def heading(self, column: Column) -> Heading:
        return self._headings[column.place]

    def contents(self, column: Column) -> Contents:
        return self._contents[column.place]

    def open_columns(self) -> list[Column]:
        return [column for column in self.table.columns if column.role is None]

    def proposed(self, *roles: Role) -> list[Column]:
        return [column for column in self.table.having(*roles) if column.place not in self.chosen]

    def doubt(self, column: Column, why: str, *likeliest: Role) -> None:
        column.role = None
        self.doubts[column.place] = (why, likeliest)

    @property
    def has_owner(self) -> bool:
        """Whether anything but a grid's headers says whose the points are."""
        table = self.table
        return bool(table.having(Role.HERO) or table.owners or self.context.reading.heroes)
