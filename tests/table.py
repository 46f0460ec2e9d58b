"""The Python API, with a few short cuts for tests."""

from contextlib import contextmanager

import pytest

import tracker


class Table(tracker.Campaign):
    """`last` is the receipt of the latest write. Where a note is needed, one is supplied."""

    @classmethod
    def new(cls, path, rules="future-imperfect", heroes=()):
        table = cls(tracker.create(path, rules=rules).path)
        for name in heroes:
            table.add_hero(name)
        return table

    def record(self, *arguments, **keywords):
        self.last = super().record(*arguments, **keywords)
        return self.last

    def adjust(self, *arguments, note="a correction", **keywords):
        return super().adjust(*arguments, note=note, **keywords)

    def spend(self, *arguments, note="something", **keywords):
        return super().spend(*arguments, note=note, **keywords)

    def grant(self, *arguments, note="a gift", **keywords):
        return super().grant(*arguments, note=note, **keywords)

    def balance(self, hero, pool=""):
        return self.rules_sheet(hero).balance(pool) / 100

    def earned(self, hero):
        return float(self.sheet(hero).earned)

    def rules_sheet(self, hero):
        return self.snapshot().sheet(self.snapshot().hero(hero))

    def levels(self, hero):
        """Everything held, by id."""
        sheet = self.rules_sheet(hero)
        return {item.id: sheet.level(item.id) for item in sheet.held}

    def problems(self, seal=""):
        return self.verify(seal).problems


@contextmanager
def refused(table, *words):
    """What is done inside is refused, with these words in the message, and writes nothing."""
    before = table.path.read_bytes()
    with pytest.raises(tracker.TrackerError) as failure:
        yield
    for word in words:
        assert word in str(failure.value)
    assert table.path.read_bytes() == before
