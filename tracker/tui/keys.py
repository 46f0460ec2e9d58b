"""Every action, once. The keys, the footer, the palette, the help and the manual's table all come from here."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tracker.store import locations
from tracker.tui import needs
from tracker.tui.desk import PICKER, Desk
from tracker.tui.dialogs import Chooser, Option
from tracker.tui.forms import (
    awards,
    builder,
    corrections,
    dice,
    heroes,
    plans,
    purchases,
    rules,
    saves,
    story,
    transfers,
)
from tracker.tui.forms.purchases import for_chosen
from tracker.tui.needs import Need, today

TABS = ("Party", "Hero", "Story", "Ledger", "Plan", "Rules")
EVERYWHERE = (PICKER, *TABS)


class Action(NamedTuple):
    key: str
    """Empty for one that is only in the palette."""
    label: str
    help: str
    tabs: Sequence[str]
    run: Callable[[Desk], object]
    needs: Sequence[Need] = ()
    footer: bool = True

    def why_not(self, desk: Desk) -> str:
        return next((why for need in self.needs if (why := need(desk))), "")


def _open(desk: Desk) -> None:
    if isinstance(desk.chosen, Path):
        desk.adopt(desk.chosen)
    elif desk.path:
        desk.show("Hero")
    else:
        desk.chosen.run()


def _filter(desk: Desk) -> None:
    desk.typing = True


def _quit(desk: Desk) -> None:
    def leave() -> None:
        desk.leaving = True

    if desk.drafts:
        options = [Option("Stay", lambda: None), Option("Quit, and lose the draft", leave)]
        Chooser(desk, "A hero's draft is not saved", options)
    else:
        leave()


def _theme(desk: Desk) -> None:
    def wear(theme: str) -> None:
        desk.theme = theme
        locations.remember("theme", theme)

    Chooser(desk, "Theme", [Option(theme, partial(wear, theme)) for theme in desk.themes])


def _on(*tabs: str) -> Callable[..., Action]:
    def action(
        key: str,
        label: str,
        help: str,
        run: Callable[[Desk], object],
        *wants: Need,
        footer: bool = True,
    ) -> Action:
        return Action(key, label, help, tabs, run, wants, footer)

    return action


def _wish(form: Callable[..., object]) -> Callable[[Desk], None]:
    return partial(for_chosen, form)


picker, party, hero, tale, ledger, plan, book = map(_on, EVERYWHERE)
sheet, one_hero, campaign, anywhere = (
    _on("Hero", "Plan"),
    _on("Party", "Hero", "Plan"),
    _on(*TABS),
    _on(*EVERYWHERE),
)
buying = (today, needs.catalogue)

# The footer shows those that can be done, in this order, as far as it has room.
ACTIONS = (
    picker("enter", "Open", "Open the chosen campaign", _open, needs.line),
    picker("n", "New", "Make a new campaign", saves.new),
    picker("s", "Sample", "Open a sample campaign", saves.sample),
    picker(
        "p",
        "Open a path",
        "Open a save from outside the saves folder",
        saves.open_path,
        footer=False,
    ),
    party("enter", "Sheet", "Open the chosen hero's sheet", _open, needs.no_request),
    party(
        "enter",
        "Approve",
        "Approve the chosen request, at today's price",
        plans.approve,
        needs.request,
        today,
    ),
    party(
        "y",
        "Approve",
        "Approve the chosen request",
        plans.approve,
        today,
        needs.request,
        footer=False,
    ),
    party("d", "Deny", "Deny the chosen request, with a reason", plans.deny, today, needs.request),
    _on("Party", "Plan")(
        "w", "Withdraw", "Withdraw the chosen request", plans.withdraw, today, needs.request
    ),
    hero(
        "c",
        "Build",
        "Build a hero in creation: ranks, budgets and a draft",
        builder.build,
        today,
        needs.creating,
    ),
    sheet(
        "enter",
        "Buy",
        "Buy the chosen line's next step",
        _wish(purchases.buy),
        *buying,
        needs.no_request,
    ),
    sheet("g", "Goal", "Add a goal", _wish(purchases.aim), *buying),
    plan(
        "B",
        "Buy affordable",
        "Buy goals in order, as far as the points go",
        plans.buy_affordable,
        *buying,
    ),
    plan(
        "i", "Advice", "Find the best use of a budget, and make it goals", plans.advice, needs.dice
    ),
    plan("x", "Drop", "Drop the chosen goal", plans.drop, today, needs.goal),
    plan("+", "Sooner", "Move the chosen goal up", partial(plans.move, step=-1), today, needs.goal),
    plan("-", "Later", "Move the chosen goal down", partial(plans.move, step=1), today, needs.goal),
    tale("n", "New arc", "Start an arc", story.start_arc, today, needs.no_open_arc),
    tale(
        "c",
        "Close arc",
        "Close the open arc, with its award",
        awards.close_arc,
        today,
        needs.open_arc,
    ),
    tale("s", "Session", "Add a game session, with who was there", story.add_session, today),
    tale(
        "e",
        "Edit",
        "Rename the chosen arc, or edit the chosen game session",
        story.edit,
        today,
        needs.line,
    ),
    tale(
        "enter",
        "Ledger",
        "Show the chosen arc's ledger",
        corrections.history,
        needs.line,
        footer=False,
    ),
    ledger(
        "enter",
        "Rows",
        "List the chosen action's rows, to correct one",
        corrections.open_rows,
        needs.line,
    ),
    ledger(
        "x",
        "Undo this",
        "Undo the chosen action or row",
        corrections.undo_chosen,
        today,
        needs.line,
    ),
    ledger(
        "e",
        "Amend",
        "Correct its amount, hero, note or date",
        corrections.amend_chosen,
        today,
        needs.line,
    ),
    ledger("A", "Audit", "Switch the audit view, which hides nothing", corrections.audit),
    ledger("/", "Search", "Search names, notes and purchases", _filter),
    ledger("f", "Narrow", "Show one hero or one arc", corrections.narrow),
    _on("Story", "Ledger")(
        "v", "As it was", "View the party as it then stood", story.view_then, needs.line
    ),
    book(
        "enter",
        "Change",
        "Change the chosen price or limit, after a preview",
        rules.change,
        today,
        needs.line,
    ),
    book(
        "x", "Take out", "Take the chosen house rule out", rules.take_out, today, needs.house_rule
    ),
    book(
        "f",
        "Apply file",
        "Check a rules file and apply it, after a preview",
        rules.apply_file,
        today,
    ),
    book("w", "Write file", "Export the rules to a file", rules.export),
    book("n", "Set rule", "Set any rule by its key", rules.add, today, footer=False),
    book("", "Update base", "Take this version's copy of the base rules", rules.update_base, today),
    campaign("a", "Award", "Award points to the party", awards.award, today, needs.hero),
    party("n", "New hero", "Add a hero: new, late joiner, successor or veteran", heroes.add, today),
    campaign(
        "u", "Undo", "Undo the latest action, after a preview", corrections.undo_latest, today
    ),
    sheet("h", "Hero", "Choose another hero", heroes.choose, needs.hero),
    _on(*(tab for tab in EVERYWHERE if tab != "Ledger"))(
        "/", "Filter", "Narrow the list by typing", _filter
    ),
    sheet("n", "New hero", "Add a hero", heroes.add, today, footer=False),
    sheet("r", "Roll", "See the odds under any conditions, and roll", dice.roll_dice, needs.dice),
    hero("x", "Refund", "Give a step back, for what was paid", purchases.refund, *buying),
    one_hero("b", "Buy any", "Buy anything by name, or a new skill", purchases.buy, *buying),
    one_hero("s", "Spend", "Record a named spend", awards.spend, today, needs.hero),
    one_hero(
        "G", "Grant", "Give something for free, with a reason", _wish(purchases.grant), *buying
    ),
    one_hero("k", "Ask", "Request a purchase from the GM", _wish(purchases.ask), *buying),
    one_hero(
        "e",
        "Edit hero",
        "Rename the hero, or edit their player and fields",
        heroes.edit,
        today,
        needs.hero,
    ),
    one_hero(
        "j", "Adjust", "Add or take away points, with a reason", awards.adjust, today, needs.hero
    ),
    one_hero("l", "History", "Show the hero's own ledger", corrections.history, needs.hero),
    one_hero(
        "z",
        "Retire",
        "Retire the hero, or return them to play",
        heroes.retire_or_return,
        today,
        needs.hero,
    ),
    hero("F", "Finish", "End the hero's creation", heroes.finish, today, needs.creating),
    hero(
        "N",
        "Rename item",
        "Rename a skill or other item, on every sheet",
        purchases.rename_item,
        *buying,
    ),
    sheet(
        "left",
        "Previous hero",
        "Show the hero before",
        partial(heroes.turn, step=-1),
        needs.hero,
        footer=False,
    ),
    sheet(
        "right",
        "Next hero",
        "Show the next hero",
        partial(heroes.turn, step=1),
        needs.hero,
        footer=False,
    ),
    campaign("U", "Redo", "Take the latest undo back", corrections.redo, today),
    campaign("P", "Paste", "Take a line from a players' page", plans.paste, today),
    anywhere("I", "Import", "Import a spreadsheet or a JSON export", transfers.import_file, today),
    campaign("X", "Export", "Export a players' page, a recap, CSV or JSON", transfers.export),
    campaign("V", "Verify", "Check the whole save, and a seal", saves.verify),
    campaign("S", "Back up", "Take a backup now", saves.back_up),
    anywhere("R", "Restore", "Restore a campaign from a backup", saves.restore, today),
    campaign(
        "E", "Edit campaign", "Change the campaign's title and fields", story.edit_campaign, today
    ),
    campaign("o", "Campaigns", "Open or make another campaign", Desk.put_away),
    anywhere("T", "Theme", "Choose the colours", _theme),
    anywhere("q", "Quit", "Leave; all but a builder's draft is already saved", _quit),
)
