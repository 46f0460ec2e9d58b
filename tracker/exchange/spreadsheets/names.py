"""Who is meant by each name in a file."""

import re
from collections.abc import Sequence

from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.questions import (
    IGNORE,
    Answer,
    Unclear,
    leave_out,
    means,
    means_other,
)
from tracker.exchange.spreadsheets.records import Row, Table
from tracker.exchange.spreadsheets.spellings import is_error
from tracker.model.text import clean_name, listing, match_key, near, quoted

_EVERYONE = re.compile(
    r"all|everyone|everybody|(the|whole)?(party|group|crew)|allpcs|each|ditto|same|[\"'”〃^]+"
)
_JOINER = re.compile(r"[,&/+;]|\band\b")
_LARGEST_PARTY = 50
"""Among more heroes than this, many names are alike."""


class Names:
    def __init__(
        self, tables: Sequence[Table], logs: Sequence[list[Row]], context: Context
    ) -> None:
        self._context = context
        self._unclear: dict[str, Unclear] = {}
        self._meant: dict[str, list[str]] = {}
        heroes = context.snapshot.heroes
        self._cast = {key: heroes[hero].name for key, hero in context.hero_ids.items()}
        for table in tables:
            for name in (*table.owners, *(column.hero for column in table.columns if column.hero)):
                self._settle(name, is_plain=True)
        written = {
            name: table.is_grid
            for table, rows in zip(tables, logs, strict=True)
            for name in dict.fromkeys([row.hero for row in rows])
            if name
        }
        # A name that joins others is looked at once those others are known.
        for name in sorted(written, key=lambda name: bool(_JOINER.search(name))):
            self._settle(name, is_plain=False, must_be_known=written[name])
        for name, unclear in self._unclear.items():
            if _EVERYONE.fullmatch(match_key(name)):
                self._unclear[name] = Unclear(unclear.text, *self._for_everyone(name))

    def meant_by(self, name: str) -> list[str]:
        """Several heroes each get the whole of a row. No one does while it is an open question."""
        return self._meant.get(name, [])

    def applied(self, table: Table, rows: list[Row]) -> list[Row]:
        if all(self.meant_by(name) == [name] for name in {row.hero for row in rows}):
            return rows
        owners = [hero for name in table.owners for hero in self.meant_by(name)]
        named = []
        for row in rows:
            for hero in self.meant_by(row.hero) if row.hero else owners:
                named.append(row if hero == row.hero else row._replace(hero=hero))
            if row.hero in self._unclear:
                question = self._unclear[row.hero].question(row.tab, row.line)
                self._context.findings.questions.append(question)
        return named

    def _settle(self, name: str, is_plain: bool, must_be_known: bool = False) -> None:
        if name in self._meant:
            return
        meaning = self._context.glossary.meaning(name)
        if match_key(meaning) == IGNORE:
            self._meant[name] = []
        elif meaning:
            is_one = match_key(meaning) in (*self._cast, match_key(name))
            parts = [meaning] if is_one else re.split(r"[+,]", meaning)
            self._meant[name] = [self._hero(part) for part in parts]
        elif is_plain or match_key(name) in self._cast:
            self._meant[name] = [self._hero(name)]
        elif unclear := self._doubt(name, must_be_known):
            self._unclear[name] = unclear
        else:
            self._meant[name] = [self._hero(name)]

    def _hero(self, name: str) -> str:
        """As the name was first spelt."""
        return self._cast.setdefault(match_key(name), clean_name(name, "hero's name"))

    def _doubt(self, name: str, must_be_known: bool) -> Unclear | None:
        as_written = means(name, name, f"it is a new hero called {name}")
        if is_error(name):
            said = f"{quoted(name)} is a formula whose result is not in the file."
            return Unclear(said, means_other(name, "HERO", "name the hero"), leave_out(name))
        if _EVERYONE.fullmatch(match_key(name)):
            return Unclear(f"{quoted(name)} is not one hero. Who is meant?")
        parts = [part.strip() for part in _JOINER.split(name) if match_key(part)]
        if len(parts) > 1 and any(match_key(part) in self._cast for part in parts):
            each = means(name, "+".join(parts), f"{listing(parts)} each get the whole of it")
            said = f"{quoted(name)} is not one hero. Who is meant?"
            return Unclear(said, each, as_written, leave_out(name))
        alike = self._alike(name)
        if must_be_known:
            alike = alike or near(name, self._cast.values(), 0.0)
        answers = [means(name, hero, f"it is {hero}") for hero in alike]
        if must_be_known:
            other = means_other(name, "HERO", "name the hero")
            said = f"no hero is called {quoted(name)}. Who is meant?"
            return Unclear(said, *answers, other, as_written, leave_out(name))
        if alike:
            said = f"{quoted(name)} is very like {quoted(alike[0])}. Are they the same hero?"
            return Unclear(said, *answers, as_written)
        return None

    def _alike(self, name: str) -> list[str]:
        """Such as Mara and Mara Voss, or a slip of one letter. Guard 1 and Guard 2 are not."""
        if len(self._cast) > _LARGEST_PARTY:
            return []
        digits = re.findall(r"\d+", name)
        others = [hero for hero in self._cast.values() if re.findall(r"\d+", hero) == digits]
        longer = [hero for hero in others if _is_part(name, hero) or _is_part(hero, name)]
        return list(dict.fromkeys(longer + near(name, others, 0.85)))

    def _for_everyone(self, name: str) -> list[Answer]:
        party = list(dict.fromkeys(self._cast.values()))
        answers = [
            means_other(name, "HERO+HERO", "name the heroes"),
            means(name, name, f"it is a hero called {name}"),
            leave_out(name),
        ]
        if party:
            each = f"{listing(party)} each get the whole of it"
            answers.insert(0, means(name, "+".join(party), each))
        return answers


def _is_part(short: str, full: str) -> bool:
    words = [match_key(word).strip('.()"') for word in full.split()]
    return len(words) > 1 and match_key(short) in (words[0], words[-1])
