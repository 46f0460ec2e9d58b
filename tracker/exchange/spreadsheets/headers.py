"""Finding a tab's header, and what each column is for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from tracker.exchange.spreadsheets.records import Tab
from tracker.exchange.spreadsheets.spellings import is_blank, is_number, session_label
from tracker.model.errors import Misuse
from tracker.model.text import listing, match_key, one_line, quoted, suggest

# The usual names of each role, likeliest first. A unit, as in "XP gained", is set aside before they are matched.
_NAMES = {
    "hero": "hero, character, pc, char, hero name, character name, pc name, char name, player character, heroes, "
    "characters, adventurer, who, name, recipient, charakter, held, personnage, personaje",
    "amount": "amount, change, delta, value, net, gain loss, earned spent, gained spent, session xp, adjustment",
    "awarded": "awarded, award, awards, earned, gained, gain, received, reward, given, granted, in, credit, income",
    "spent": "spent, spend, spends, spending, cost, price, paid, used, out, debit, expense",
    "want": "want, wants, purchase, purchases, purchased, bought, buy, advance, advancement, upgrade, skill",
    "note": "note, notes, reason, what for, description, comment, comments, details, detail, memo, why, for, what, "
    "spent on, remarks, remark, event, source, summary, notiz, grund",
    "date": "date, day, when, date played, played, played on, session date, game date, real date, date time, "
    "timestamp, datum, fecha",
    "arc": "arc, story arc, arc title, arc name, chapter, adventure, story, season, act",
    "session": "session, game session, session no, session number, session nr, session id, sess, game, episode, "
    "session title, session name, sitzung",
    "balance": "balance, running balance, running total, remaining, unspent, available, left, current, new balance, "
    "total, new total, cumulative, banked, sum",
    "type": "type, kind, entry type, transaction, transaction type, action",
    "story-date": "story date, in game date, in story date, in world date, world date",
    "player": "player, player name, played by",
    "private": "private, secret, gm only, hidden",
}
IGNORE = "ignore"
ROLES = (*_NAMES, IGNORE)
_USUAL = {
    match_key(name): (rank, role)
    for role, names in _NAMES.items()
    for rank, name in enumerate(names.split(", "))
} | {"": (-1, "amount")}
_UNIT = re.compile(r"\b(e?xps?|experience|points?|pts|karma|punkte)\b", re.IGNORECASE)
_COUNTS = frozenset(("", "no", "nr", "week"))
_NO_HERO = _COUNTS | {"id", "row", "level", "gm", "dm", "hours", "average", "party", "year"}
_POINTS = frozenset(("amount", "awarded", "spent", "want"))
_OCCASIONS = frozenset(("session", "date", "arc"))
_TITLE_ROWS, _SAMPLE, _WIDEST = 60, 200, 2_000


class Layout(NamedTuple):
    line: int
    headers: list[str]
    roles: dict[str, int]
    heroes: dict[int, str]
    """In a grid, the hero of each column."""
    sessions: dict[int, str]
    """In a grid that has a row for each hero, the game session of each column."""

    @property
    def numbers(self) -> list[int]:
        """The columns that hold amounts."""
        named = (self.roles.get(role) for role in ("amount", "awarded", "spent", "balance"))
        return [*self.heroes, *self.sessions, *(column for column in named if column is not None)]

    def label(self, column: int) -> str:
        return (
            quoted(self.headers[column]) if self.headers[column] else f"column {_letters(column)}"
        )


def check_roles(columns: Mapping[str, str]) -> dict[str, str]:
    """The user's choices, under the roles' own names."""
    chosen = {}
    for name, header in columns.items():
        role = IGNORE if match_key(name) == IGNORE else _usual(name)[1]
        if not role:
            raise Misuse(
                f"{quoted(name)} is not a role for a column. Choose from {listing(ROLES, 'or', 20)}."
            )
        chosen[role] = header.strip()
    return chosen


def find_layout(tab: Tab, chosen: Mapping[str, str]) -> Layout | None:
    """The row near the top that names the most columns, if it is enough to read amounts by."""
    layouts = (_layout(tab, line, cells, chosen) for line, cells in _top(tab))
    usable = [
        one for one in layouts if one.heroes or one.sessions or not _POINTS.isdisjoint(one.roles)
    ]
    best = max(usable, key=_likelihood, default=None)
    if (
        best
        and not best.sessions
        and any(is_number(best.headers[column]) for column in best.numbers)
    ):
        # Columns were named by letter, and there is no header at all.
        return best._replace(line=0, headers=[""] * len(best.headers))
    return best


def _likelihood(layout: Layout) -> tuple[int, bool]:
    """A title such as "Arc:, Cold Start" can pass for the top of a grid, so a log wins a tie."""
    across = len(layout.heroes) + len(layout.sessions)
    return sum(bool(layout.headers[column]) for column in layout.roles.values()) + min(
        across, 2
    ), not across


def check_chosen(tabs: Sequence[Tab], chosen: Mapping[str, str]) -> None:
    tops = [cells for tab in tabs for _, cells in _top(tab)]
    for role, text in chosen.items():
        for header in _listed(role, text):
            if all(_column_called(header, cells) is None for cells in tops):
                widest = max(tops, key=lambda cells: sum(map(bool, cells)), default=[])
                raise Misuse(
                    f"No column is called {quoted(header)}.{suggest(header, filter(None, widest))}"
                )


def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _top(tab: Tab) -> Iterator[tuple[int, list[str]]]:
    filled = ((line, cells) for line, cells in enumerate(tab.lines, 1) if any(cells))
    for line, cells in islice(filled, _TITLE_ROWS):
        yield line, [one_line(cell[:200]) for cell in cells[:_WIDEST]]


def _usual(header: str) -> tuple[int, str]:
    """How likely a name the header is, and for which role."""
    words = re.sub(r"[\W_]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header))
    if not words.strip():
        return 0, "amount" if match_key(header) in ("+/-", "±") else ""
    bare = re.sub(r"\(.*\)|\[.*\]", "", header)
    spellings = (match_key(words), match_key(_UNIT.sub("", words)))
    found = next((_USUAL[key] for key in spellings if key in _USUAL), None)
    return found or (
        _usual(bare) if bare != header else (0, "amount" if _UNIT.fullmatch(spellings[0]) else "")
    )


def _listed(role: str, text: str) -> list[str]:
    return [header for header in (text.split(",") if role == IGNORE else [text]) if header.strip()]


def _column_called(header: str, headers: Sequence[str]) -> int | None:
    named = next(
        (column for column, other in enumerate(headers) if match_key(other) == match_key(header)),
        None,
    )
    if named is None and re.fullmatch("[A-Z]", header) and column_number(header) < len(headers):
        return column_number(header)
    return named


def _layout(tab: Tab, line: int, headers: list[str], chosen: Mapping[str, str]) -> Layout:
    picked = [
        (role, _column_called(name, headers))
        for role, text in chosen.items()
        for name in _listed(role, text)
    ]
    roles = {role: column for role, column in picked if role != IGNORE and column is not None}
    taken = {column for _, column in picked}
    usual = sorted(
        (*_usual(header), column) for column, header in enumerate(headers) if column not in taken
    )
    for _, role, column in usual:
        if role and role not in chosen:
            roles.setdefault(role, column)
    if "player" in roles and "hero" not in roles and not {"hero", "player"} & chosen.keys():
        roles["hero"] = roles.pop("player")
    _settle_amounts(roles, chosen)
    layout = Layout(line, headers, roles, {}, {})
    unclaimed = sorted(column for _, role, column in usual if not role)
    return _as_grid(layout, unclaimed, tab) if _POINTS.isdisjoint(roles) else layout


def _as_grid(layout: Layout, unclaimed: list[int], tab: Tab) -> Layout:
    headers, roles = layout.headers, layout.roles
    if "hero" in roles:
        return layout._replace(
            sessions={c: headers[c] for c in unclaimed if session_label(headers[c])[0] is not None}
        )
    cornered = (
        _OCCASIONS.isdisjoint(roles)
        and 0 in unclaimed
        and match_key(headers[0]).strip("#.") in _COUNTS
    )
    heroes = (
        _grid_heroes(headers, unclaimed, tab)
        if cornered or not _OCCASIONS.isdisjoint(roles)
        else {}
    )
    kept = {
        role: column for role, column in roles.items() if role not in ("balance", "type", "player")
    }
    if len(heroes) > cornered:
        return layout._replace(roles=kept | ({"session": 0} if cornered else {}), heroes=heroes)
    return layout


def _settle_amounts(roles: dict[str, int], chosen: Mapping[str, str]) -> None:
    """A row's points come from one signed column, or from awarded and spent; never from both."""
    if "amount" in roles and "awarded" in roles:
        for role in (
            ("awarded", "spent") if "amount" in chosen or "spent" not in roles else ("amount",)
        ):
            if role not in chosen:
                roles.pop(role, None)
    if "amount" in roles and "awarded" in roles:
        del roles["amount"]
    elif "amount" in roles and "spent" in roles:
        roles["awarded"] = roles.pop("amount")


def _grid_heroes(headers: list[str], columns: list[int], tab: Tab) -> dict[int, str]:
    heroes = {}
    for column in columns:
        name = _UNIT.sub("", headers[column]).replace("()", "").strip(" -:")
        if match_key(name).strip("#.") not in _NO_HERO and not is_number(name):
            filled = (
                cells[column]
                for cells in tab.lines
                if column < len(cells) and not is_blank(cells[column])
            )
            if any(map(is_number, islice(filled, _SAMPLE))):
                heroes[column] = name
    return heroes
