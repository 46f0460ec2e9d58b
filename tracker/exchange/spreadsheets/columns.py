"""A role for every column: proposed from its header and cells, given by the GM, or asked."""

import re
from collections.abc import Sequence

from tracker.exchange.spreadsheets import grids
from tracker.exchange.spreadsheets import vocabulary as known
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.proposal import Proposal
from tracker.exchange.spreadsheets.questions import IGNORE, all_heroes, has_role
from tracker.exchange.spreadsheets.records import POINT_ROLES, Column, Role, Table, column_place
from tracker.model.text import match_key, quoted

_ONE_COLUMN = (Role.HERO, Role.DATE, Role.STORY_DATE, Role.ARC, Role.PLAYER)
_NOT_OF_NUMBERS = (Role.NOTE, Role.GM_NOTE, Role.TYPE, Role.WANT)
ONLY_TEXT = "it holds only text"
_BY_THE_GM = "as you chose"


def chosen_roles(headers: Sequence[str], context: Context) -> dict[int, Role]:
    """By place, the roles that the GM gave."""
    # What is said of one column wins over what is said of several.
    answers = sorted(context.reading.columns.items(), key=lambda it: "," not in it[0])
    return {place: role for name, role in answers for place in places_called(name, role, headers)}


def places_called(name: str, role: Role, headers: Sequence[str]) -> list[int]:
    key = match_key(name)
    if named := [place for place, header in enumerate(headers) if match_key(header) == key]:
        return named
    if re.fullmatch("[A-Z]{1,2}", name) and column_place(name) < len(headers):
        return [column_place(name)]
    if role in (Role.IGNORE, Role.GRID) and "," in name:
        parts = (part.strip() for part in name.split(",") if part.strip())
        return [place for part in parts for place in places_called(part, role, headers)]
    return []


def label(column: Column) -> str:
    return quoted(column.header) if column.header else column.name


def assign_roles(table: Table, context: Context) -> None:
    chosen = chosen_roles([column.header for column in table.columns], context)
    proposal = Proposal(table, context, chosen)
    for column in table.columns:
        _propose(proposal, column)
    for role in _ONE_COLUMN:
        _keep_likeliest(proposal, role)
    if not table.having(Role.HERO) and Role.HERO not in context.reading.unused_roles:
        for column in proposal.proposed(Role.PLAYER):
            column.role = Role.HERO
    grids.find_grid(proposal)
    _weigh_rivals(proposal)
    for column in proposal.open_columns():
        if column.place not in proposal.doubts:
            _settle_by_contents(proposal, column)
    _ask(proposal)


def _ask(proposal: Proposal) -> None:
    """One answer can make heroes of all the unknown names, so only the first is asked about."""
    table = proposal.table
    doubts = [(table.columns[place], *doubt) for place, doubt in sorted(proposal.doubts.items())]
    strangers = [column for column, why, _ in doubts if why == grids.UNKNOWN_NAME]
    later = {column.place for column in strangers[1:]}
    for column, why, roles in doubts:
        if column.place in later:
            continue
        answers = has_role(column, *dict.fromkeys([*roles, Role.IGNORE]))
        if later and column is strangers[0]:
            answers.insert(0, all_heroes(strangers))
        said = f"the column {label(column)} {why}. What is it?"
        proposal.context.findings.ask(table.tab.name, table.header_line or 1, said, answers)


def _propose(proposal: Proposal, column: Column) -> None:
    context = proposal.context
    heading = proposal.heading(column)
    column.pool = heading.pool or context.rules.main_pool
    column.measure = heading.measure
    is_ignored = bool(column.header) and context.glossary.says(column.header, IGNORE)
    if column.place in proposal.chosen:
        column.role = proposal.chosen[column.place]
        column.why_left_out = _BY_THE_GM
    elif is_ignored or heading.role in context.reading.unused_roles:
        column.leave_out(_BY_THE_GM)
    elif heading.role in (*POINT_ROLES, Role.BALANCE):
        _propose_points(proposal, column)
    elif heading.role in _NOT_OF_NUMBERS or (heading.role is Role.DATE and heading.is_weak):
        column.role = None if proposal.contents(column).is_only_numbers else heading.role
    else:
        column.role = heading.role


def _propose_points(proposal: Proposal, column: Column) -> None:
    heading = proposal.heading(column)
    contents = proposal.contents(column)
    if not contents.cells or contents.has_numbers:
        column.role = None if heading.rest else heading.role
    elif contents.is_ticks or any(contents.types(proposal.context)):
        column.role = Role.TYPE
    elif heading.unit and not heading.rest:
        column.role = heading.role
    elif not heading.rest and not heading.is_category:
        roles = (Role.NOTE, Role.WANT, Role.TYPE, heading.role or Role.AMOUNT)
        proposal.doubt(column, "holds no numbers", *roles)


def _keep_likeliest(proposal: Proposal, role: Role) -> None:
    columns = proposal.table.having(role)
    columns.sort(key=lambda it: (it.place not in proposal.chosen, proposal.heading(it).is_weak))
    for column in columns[1:]:
        column.leave_out(f"{label(columns[0])} gives the {role}")


def _weigh_rivals(proposal: Proposal) -> None:
    """Two columns that each look like the points may well be the same points."""
    main = [
        column
        for column in proposal.table.having(*POINT_ROLES)
        if column.pool == proposal.context.rules.main_pool and not (column.hero or column.session)
    ]
    proposed = [column for column in main if column.place not in proposal.chosen]
    if any(proposal.chosen.get(column.place) is Role.AMOUNT for column in main):
        are_apart = any(column.role is Role.AWARDED for column in proposed)
        for column in proposed:
            if are_apart or column.role is Role.AMOUNT:
                column.leave_out("you chose another column for the amounts")
        return
    units = {column.place: proposal.heading(column).unit for column in proposed}
    for column in proposed:
        if units[column.place] == "karma" and "xp" in units.values():
            proposal.doubt(column, "may be another sort of points", Role.IGNORE, Role.AWARDED)
    gains = [column for column in proposed if column.role in (Role.AMOUNT, Role.AWARDED)]
    parts = [column for column in gains if proposal.heading(column).is_category]
    wholes = [column for column in gains if column not in parts]
    has_spent = any(column.role is Role.SPENT for column in main)
    wholes.sort(key=lambda it: (has_spent and it.role is Role.AMOUNT, not units[it.place]))
    for column in wholes[1:]:
        why = f"may repeat the points under {label(wholes[0])}, or add to them"
        proposal.doubt(column, why, Role.IGNORE, Role.AWARDED, Role.AMOUNT, Role.BALANCE)
    if wholes and len(parts) > 1 and proposal.contents(wholes[0]).is_sum_of(parts):
        proposal.doubt(wholes[0], "looks like the sum of the others", Role.IGNORE, Role.AWARDED)


def _settle_by_contents(proposal: Proposal, column: Column) -> None:
    """For a column whose header gave it no role."""
    contents = proposal.contents(column)
    may_change_amounts = "may change what the amounts mean"
    if not contents.cells:
        column.leave_out("it is empty" if column.header else "")
    elif proposal.heading(column).is_other and not grids.may_be_a_surname(proposal, column):
        column.leave_out("it is not points")
    elif contents.has_numbers:
        _settle_numbers(proposal, column)
    elif all(contents.types(proposal.context)):
        column.role = Role.TYPE
    elif any(contents.types(proposal.context)) or contents.is_ticks:
        proposal.doubt(column, may_change_amounts, Role.IGNORE, Role.TYPE)
    elif contents.speaks_of_points:
        proposal.doubt(column, "speaks of points", Role.NOTE, Role.WANT)
    elif contents.sorts_the_lines and not proposal.table.is_grid and not _are_apart(proposal):
        roles = [Role.IGNORE, Role.TYPE, Role.NOTE]
        if proposal.has_owner:
            proposal.doubt(column, may_change_amounts, *roles)
        else:
            proposal.doubt(column, "may name the heroes", Role.HERO, *roles)
    else:
        column.leave_out(ONLY_TEXT)


def _are_apart(proposal: Proposal) -> bool:
    """Whether awards and spends have columns of their own, so that no word can turn them."""
    return bool(proposal.table.having(Role.SPENT)) and not proposal.table.having(Role.AMOUNT)


def _settle_numbers(proposal: Proposal, column: Column) -> None:
    table = proposal.table
    heading = proposal.heading(column)
    is_alone = not table.having(*POINT_ROLES)
    # "Starting XP" usually repeats what the line before left.
    is_experience = heading.unit == "xp" and known.OPENING.isdisjoint(known.words_of(heading.rest))
    if is_experience and is_alone and proposal.has_owner and not proposal.doubts:
        column.role = heading.role
        return
    usual = Role.AMOUNT if is_alone else Role.AWARDED
    own = heading.role if heading.role in (Role.AWARDED, Role.SPENT, Role.BALANCE) else usual
    roles = [own, Role.AWARDED, Role.SPENT]
    if not is_experience and (heading.unit or not is_alone):
        roles.insert(0, Role.IGNORE)
    if column.header and not table.having(Role.HERO):
        is_likely = table.having(Role.SESSION, Role.DATE) and is_alone and not proposal.has_owner
        roles.insert(0 if is_likely else len(roles), Role.GRID)
    proposal.doubt(column, "holds numbers that could be points", *roles)
