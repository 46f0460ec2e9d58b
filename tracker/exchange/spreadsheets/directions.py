"""What an amount does: from its column, its sign, and the words beside it."""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.exchange.spreadsheets import vocabulary as known
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.questions import IGNORE, Answer, has_role, leave_out, means
from tracker.exchange.spreadsheets.records import POINT_ROLES, Column, Effect, Role, Table
from tracker.model.text import match_key, quoted

_EFFECTS = {Role.AWARDED: Effect.AWARD, Role.SPENT: Effect.SPEND, Role.REFUNDED: Effect.REFUND}
_SPENDS_ABOVE_ZERO = "spends above zero"


class Kind(NamedTuple):
    """What the words on a line say of its amounts."""

    effect: Effect | None = None
    pool: str = ""
    is_left_out: bool = False


PLAIN = Kind()
_LEFT_OUT = Kind(is_left_out=True)


class Directions:
    def __init__(self, table: Table, numbers: Mapping[str, int], context: Context) -> None:
        self._table = table
        self._numbers = numbers
        self._context = context
        self._types = table.having(Role.TYPE)
        self._points = table.having(*POINT_ROLES)
        self._kinds = {
            (column.place, cell): kind
            for column in self._types
            for cell, kind in self._kinds_in(column).items()
        }
        self._spending_signs = {
            column.place: self._spending_sign(column) for column in self._points
        }

    def kind_of(self, cells: list[str]) -> Kind:
        kind = PLAIN
        for column in self._types:
            said = self._kinds.get((column.place, cells[column.place]), PLAIN)
            kind = Kind(
                effect=Effect.REFUND
                if said.effect is Effect.REFUND
                else kind.effect or said.effect,
                pool=kind.pool or said.pool,
                is_left_out=kind.is_left_out or said.is_left_out,
            )
        return kind

    def change(self, column: Column, number: int, kind: Kind) -> tuple[int, Effect]:
        """What a number does to the balance. An award below zero takes back what was earned."""
        effect = self._effect(column, kind)
        if effect is None:
            return number, Effect.SPEND if number < 0 else Effect.AWARD
        if effect is Effect.AWARD:
            return number, effect
        if effect is Effect.REFUND or number * self._spending_signs[column.place] < 0:
            return abs(number), Effect.REFUND
        return -abs(number), Effect.SPEND

    def _effect(self, column: Column, kind: Kind) -> Effect | None:
        if column.role is Role.AMOUNT or kind.effect is Effect.REFUND:
            return kind.effect
        return _EFFECTS.get(column.role or Role.AMOUNT)

    def _spending_sign(self, column: Column) -> int:
        """The sign that spends are written with. The other one is a refund. With 0, none is."""
        if column.role is not Role.SPENT and not self._types:
            return 0
        spends = [
            (line, number)
            for line, cells in self._table.lines
            if (number := self._numbers.get(cells[column.place]))
            and self._effect(column, self.kind_of(cells)) is Effect.SPEND
        ]
        above = [line for line, number in spends if number > 0]
        if len(above) in (0, len(spends)):
            return 0
        if (sum(number for _, number in spends) or spends[0][1]) > 0:
            return 1
        if self._context.glossary.says(_SPENDS_ABOVE_ZERO, Effect.REFUND):
            return -1
        if not self._context.glossary.says(_SPENDS_ABOVE_ZERO, Effect.SPEND):
            answers = [
                means(_SPENDS_ABOVE_ZERO, Effect.SPEND, "it is a spend too"),
                means(_SPENDS_ABOVE_ZERO, Effect.REFUND, "it is a refund"),
            ]
            said = "this spend is above zero, and others are below. Is it a refund?"
            self._context.findings.ask(self._table.tab.name, above[0], said, answers)
        return 0

    def _kinds_in(self, column: Column) -> dict[str, Kind]:
        figures: dict[str, list[tuple[int, int]]] = {}
        for line, cells in self._table.lines:
            for points in self._points:
                if number := self._numbers.get(cells[points.place]):
                    figures.setdefault(cells[column.place], []).append((line, number))
        words = {cell: _word(column, cell) for cell in self._table.texts(column)}
        units = {known.unit_of(word) for word in words.values()}
        found = {cell: self._kind(word, units) for cell, word in words.items()}
        kinds = {cell: kind for cell, kind in found.items() if kind}
        # Under "Earned" and "Spent" an amount's direction is known, whatever stands beside it.
        needs_no_word = not self._table.having(Role.AMOUNT) and not any(units)
        unclear = {}
        for cell, word in words.items():
            if cell in kinds or cell not in figures:
                continue
            could_be_a_pool = _is_currency(word) or known.unit_of(word) or word != cell.strip()
            only_takes = all(number < 0 for _, number in figures[cell])
            if could_be_a_pool or not (needs_no_word or (only_takes and not any(units))):
                said = f"it is not clear what {quoted(word)} says of the amount. What is it?"
                answers = self._answers(column, word, figures[cell])
                if not kinds and _is_signed(figures) and not could_be_a_pool:
                    answers.insert(0, answers.pop())
                self._context.findings.ask(self._table.tab.name, figures[cell][0][0], said, answers)
                unclear[cell] = _LEFT_OUT
        return kinds | unclear

    def _kind(self, word: str, units: set[str]) -> Kind | None:
        """None for a word that is not known."""
        context = self._context
        meaning = context.glossary.meaning(word) or word
        words = known.words_of(meaning)
        if not words:
            return PLAIN
        if match_key(meaning) == IGNORE:
            return _LEFT_OUT
        pool = context.pool_called(word) or next(filter(None, map(context.pool_called, words)), "")
        if not pool and known.unit_of(meaning) and len(units - {""}) == 1:
            pool = context.rules.main_pool
        if not pool and (_is_currency(meaning) or known.unit_of(meaning)):
            return None
        rest = [part for part in words if not context.pool_called(part) and part not in known.UNITS]
        effect = known.effect_of(" ".join(rest))
        is_only_a_pool = pool and (not rest or context.pool_called(word))
        return Kind(effect=effect, pool=pool) if effect or is_only_a_pool else None

    def _answers(self, column: Column, word: str, figures: list[tuple[int, int]]) -> list[Answer]:
        rules = self._context.rules
        award = means(word, Effect.AWARD, "an award")
        spend = means(word, Effect.SPEND, "a spend")
        effects = [spend, award] if set(known.words_of(word)) & known.WANT else [award, spend]
        effects.append(means(word, Effect.REFUND, "a refund"))
        pools = [
            means(word, pool, f"it is {rules.pool_name(pool)}, gained or spent by its sign")
            for pool in dict.fromkeys(self._context.pool_names.values())
        ]
        if _is_currency(word) or known.unit_of(word):
            return [leave_out(word), *reversed(pools)]
        answers = [*effects, leave_out(word), *pools, *has_role(column, Role.IGNORE)]
        return [pools[0], *answers] if any(number < 0 for _, number in figures) else answers


def _word(column: Column, cell: str) -> str:
    """A tick under "Refund?" says what the header says."""
    header = column.name.strip(" ?")
    if match_key(cell) in known.YES:
        return header
    if match_key(cell) in known.NO:
        return "" if known.effect_of(header) else f"not {header}"
    return cell.strip()


def _is_signed(figures: Mapping[str, list[tuple[int, int]]]) -> bool:
    return any(number < 0 for found in figures.values() for _, number in found)


def _is_currency(word: str) -> bool:
    return not known.OTHER_THINGS.isdisjoint(known.words_of(word))
