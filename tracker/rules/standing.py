"""Standing rules: judged on a whole sheet, never on the steps that lead to it."""

import math
from collections.abc import Iterator

from tracker.model.holdings import Step
from tracker.rules import written
from tracker.rules.breach import STANDING, Breach
from tracker.rules.formulas import formula
from tracker.rules.schema import OWN, Standing
from tracker.rules.sheet import Sheet


def standing_breaches(sheet: Sheet) -> Iterator[Breach]:
    for key, rule in sheet.rules.book.standing.items():
        if rule.when and not sheet.value(rule.when):
            continue
        if rule.kinds:
            yield from _column_breaches(sheet, key, rule)
        elif not sheet.value(rule.rule):
            yield Breach(STANDING, key, _why(rule))


def _why(rule: Standing) -> str:
    return rule.why or f"the rules require {rule.rule}"


def _column_breaches(sheet: Sheet, key: str, rule: Standing) -> Iterator[Breach]:
    columns: dict[int, list[Step]] = {}
    for kind in rule.kinds:
        for item in sheet.held.ids(kind):
            last = sheet.held.stacks[item][-1]
            column = math.floor(sheet.value(rule.by, last.item, own=last.after or 0))
            columns.setdefault(column, []).append(last)
    for column, steps in sorted(columns.items()):
        here = len(steps)
        below = len(columns.get(column - 1, ()))
        if sheet.value(rule.rule, column=column, here=here, below=below):
            continue
        counts = f"{here} at {_column_name(sheet, rule, column)}"
        if ("below", ()) in formula(rule.rule).inputs:
            counts += f", over {below} at {_column_name(sheet, rule, column - 1)}"
        yield Breach(
            code=STANDING,
            item=f"{key} {column}",
            why=f"{_why(rule)} ({counts})",
            by=here,
            latest=max(steps, key=lambda step: step.entry).item.id,
        )


def _column_name(sheet: Sheet, rule: Standing, column: int) -> str:
    if rule.by == OWN:
        return written.write(sheet.rules.kind(rule.kinds[0]).style, column)
    return f"{rule.by} {column}"
