"""Every action, once. The keys, the footer, the palette, help and the manual all come from here."""

from dataclasses import dataclass

from tracker.model.errors import Field
from tracker.tui import preconditions as needs
from tracker.tui.preconditions import Precondition

PICKER = "Campaigns"
TABS = ("Party", "Hero", "Story", "Ledger", "Plan", "Rules")
EVERYWHERE = (PICKER, *TABS)
SHEET = ("Hero", "Plan")
ONE_HERO = ("Party", "Hero", "Plan")
FILTERED = tuple(tab for tab in EVERYWHERE if tab != "Ledger")


@dataclass(frozen=True)
class Action:
    key: str
    """Empty for one that is only in the palette."""
    label: str
    help: str
    tabs: tuple[str, ...]
    run: str
    """A method of the tab; or `module.name` in forms/, which takes the app and may give a form."""
    preconditions: tuple[Precondition, ...] = ()
    footer: bool = True
    remedy: Field | None = None
    """A refusal with this remedy points here."""


GETTING_ABOUT = (
    ("1-6, tab", "Switch tabs"),
    ("↑ ↓ pgup pgdn home end", "Move in a list"),
    ("ctrl+d ctrl+u", "Scroll the right-hand pane"),
    ("esc", "Leave a dialog, a filter or the past, with nothing written"),
    ("ctrl+c", "Copy the text that is selected, or stop a write that is waiting"),
    ("ctrl+q", "Leave, even from a dialog"),
    ("ctrl+p", "Find any command by name"),
    ("?", "Show the keys"),
)

# The footer shows those that can be done, in this order, as far as it has room.
ACTIONS = (
    # The list of campaigns
    Action(
        "enter",
        "Open",
        "Open the chosen campaign",
        tabs=(PICKER,),
        run="open_chosen",
        preconditions=(needs.line,),
    ),
    Action("n", "New", "Make a new campaign", tabs=(PICKER,), run="campaigns.NewCampaignForm"),
    Action("s", "Sample", "Open a sample campaign", tabs=(PICKER,), run="campaigns.choose_sample"),
    Action(
        "p",
        "Open a path",
        "Open a save from outside the saves folder",
        tabs=(PICKER,),
        run="campaigns.OpenPathForm",
        footer=False,
    ),
    Action(
        "x",
        "Forget",
        "Forget a campaign that was deleted on purpose",
        tabs=(PICKER,),
        run="mirror.forget",
        preconditions=(needs.missing_campaign,),
    ),
    Action(
        "M",
        "Missing actions",
        "See the actions that the save lacks, and restore or accept",
        tabs=TABS,
        run="mirror.review_missing",
        preconditions=(needs.missing_actions,),
        remedy=Field.ACCEPT,
    ),
    # Requests
    Action(
        "enter",
        "Sheet",
        "Open the chosen hero's sheet",
        tabs=("Party",),
        run="open_sheet",
        preconditions=(needs.no_request,),
    ),
    Action(
        "enter",
        "Approve",
        "Approve the chosen request, at today's price",
        tabs=("Party",),
        run="requests.approve",
        preconditions=(needs.request, needs.today),
    ),
    Action(
        "y",
        "Approve",
        "Approve the chosen request",
        tabs=("Party",),
        run="requests.approve",
        preconditions=(needs.today, needs.request),
        footer=False,
    ),
    Action(
        "d",
        "Deny",
        "Deny the chosen request, with a reason",
        tabs=("Party",),
        run="requests.deny",
        preconditions=(needs.today, needs.request),
    ),
    Action(
        "w",
        "Withdraw",
        "Withdraw the chosen request",
        tabs=("Party", "Plan"),
        run="requests.withdraw",
        preconditions=(needs.today, needs.request),
    ),
    # Buying and planning
    Action(
        "c",
        "Build",
        "Build a hero in creation: ranks, budgets and a draft",
        tabs=("Hero",),
        run="builder.build",
        preconditions=(needs.today, needs.creating),
    ),
    Action(
        "enter",
        "Buy",
        "Buy the chosen line's next step",
        tabs=SHEET,
        run="purchases.buy_chosen",
        preconditions=(needs.today, needs.catalogue, needs.no_request),
    ),
    Action(
        "g",
        "Goal",
        "Add a goal",
        tabs=SHEET,
        run="purchases.add_goal",
        preconditions=(needs.today, needs.catalogue),
    ),
    Action(
        "B",
        "Buy affordable",
        "Buy goals in order, as far as the points go",
        tabs=("Plan",),
        run="plans.buy_affordable",
        preconditions=(needs.today, needs.catalogue),
    ),
    Action(
        "i",
        "Advice",
        "Find the best use of a budget, and make it goals",
        tabs=("Plan",),
        run="plans.AdviceForm",
        preconditions=(needs.dice,),
    ),
    Action(
        "x",
        "Drop",
        "Drop the chosen goal",
        tabs=("Plan",),
        run="plans.drop",
        preconditions=(needs.today, needs.goal),
    ),
    Action(
        "+",
        "Sooner",
        "Move the chosen goal up",
        tabs=("Plan",),
        run="plans.move_up",
        preconditions=(needs.today, needs.goal),
    ),
    Action(
        "-",
        "Later",
        "Move the chosen goal down",
        tabs=("Plan",),
        run="plans.move_down",
        preconditions=(needs.today, needs.goal),
    ),
    # The story
    Action(
        "n",
        "New arc",
        "Start an arc",
        tabs=("Story",),
        run="story.start_arc",
        preconditions=(needs.today, needs.no_open_arc),
    ),
    Action(
        "c",
        "Close arc",
        "Close the open arc, with its award",
        tabs=("Story",),
        run="awards.CloseArcForm",
        preconditions=(needs.today, needs.open_arc),
    ),
    Action(
        "s",
        "Session",
        "Add a game session, with who was there",
        tabs=("Story",),
        run="story.add_session",
        preconditions=(needs.today,),
    ),
    Action(
        "e",
        "Edit",
        "Rename the chosen arc, or edit the chosen game session",
        tabs=("Story",),
        run="story.edit",
        preconditions=(needs.today, needs.line),
    ),
    Action(
        "enter",
        "Ledger",
        "Show the chosen arc's ledger",
        tabs=("Story",),
        run="ledger.show_arc",
        preconditions=(needs.line,),
        footer=False,
    ),
    # The ledger
    Action(
        "enter",
        "Rows",
        "List the chosen action's rows, to correct one",
        tabs=("Ledger",),
        run="open_rows",
        preconditions=(needs.line,),
    ),
    Action(
        "x",
        "Undo this",
        "Undo the chosen action or row",
        tabs=("Ledger",),
        run="corrections.undo_chosen",
        preconditions=(needs.today, needs.line),
    ),
    Action(
        "e",
        "Amend",
        "Correct its amount, hero, note or date",
        tabs=("Ledger",),
        run="corrections.AmendForm",
        preconditions=(needs.today, needs.line),
        remedy=Field.AMEND,
    ),
    Action(
        "A",
        "Audit",
        "Switch the audit view, which hides nothing",
        tabs=("Ledger",),
        run="switch_audit",
    ),
    Action(
        "/", "Search", "Search names, notes and purchases", tabs=("Ledger",), run="start_filter"
    ),
    Action("f", "Narrow", "Show one hero or one arc", tabs=("Ledger",), run="ledger.NarrowForm"),
    Action(
        "v",
        "As it was",
        "View the party as it then stood",
        tabs=("Story", "Ledger"),
        run="view_past",
        preconditions=(needs.line,),
    ),
    # The rules
    Action(
        "enter",
        "Change",
        "Change the chosen price or limit, after a preview",
        tabs=("Rules",),
        run="rules.change",
        preconditions=(needs.today, needs.line),
    ),
    Action(
        "x",
        "Take out",
        "Take the chosen house rule out",
        tabs=("Rules",),
        run="rules.take_out",
        preconditions=(needs.today, needs.house_rule),
    ),
    Action(
        "f",
        "Apply file",
        "Check a rules file and apply it, after a preview",
        tabs=("Rules",),
        run="rules.apply_file",
        preconditions=(needs.today,),
    ),
    Action(
        "w",
        "Write file",
        "Export the rules to a file",
        tabs=("Rules",),
        run="exporting.RulesFileForm",
    ),
    Action(
        "n",
        "Set rule",
        "Set any rule by its key",
        tabs=("Rules",),
        run="rules.set_any",
        preconditions=(needs.today,),
        footer=False,
    ),
    Action(
        "",
        "Update base",
        "Take this version's copy of the base rules",
        tabs=("Rules",),
        run="rules.update_base",
        preconditions=(needs.today,),
    ),
    # Every evening
    Action(
        "a",
        "Award",
        "Award points to the party",
        tabs=TABS,
        run="awards.AwardForm",
        preconditions=(needs.today, needs.hero),
    ),
    Action(
        "n",
        "New hero",
        "Add a hero: new, late joiner, successor or veteran",
        tabs=("Party",),
        run="heroes.NewHeroForm",
        preconditions=(needs.today,),
    ),
    Action(
        "u",
        "Undo",
        "Undo the latest action, after a preview",
        tabs=TABS,
        run="corrections.undo_latest",
        preconditions=(needs.today,),
    ),
    Action(
        "h",
        "Hero",
        "Choose another hero",
        tabs=SHEET,
        run="heroes.choose",
        preconditions=(needs.hero,),
    ),
    Action("/", "Filter", "Narrow the list by typing", tabs=FILTERED, run="start_filter"),
    # One hero
    Action(
        "n",
        "New hero",
        "Add a hero",
        tabs=SHEET,
        run="heroes.NewHeroForm",
        preconditions=(needs.today,),
        footer=False,
    ),
    Action(
        "r",
        "Roll",
        "See the odds under any conditions, and roll",
        tabs=SHEET,
        run="dice.RollForm",
        preconditions=(needs.dice,),
    ),
    Action(
        "x",
        "Refund",
        "Give a step back, for what was paid",
        tabs=("Hero",),
        run="purchases.refund",
        preconditions=(needs.today, needs.catalogue),
    ),
    Action(
        "b",
        "Buy any",
        "Buy anything by name, or a new skill",
        tabs=ONE_HERO,
        run="purchases.BuyForm",
        preconditions=(needs.today, needs.catalogue),
    ),
    Action(
        "s",
        "Spend",
        "Record a named spend",
        tabs=ONE_HERO,
        run="points.spend",
        preconditions=(needs.today, needs.hero),
    ),
    Action(
        "G",
        "Grant",
        "Give something for free, with a reason",
        tabs=ONE_HERO,
        run="purchases.grant",
        preconditions=(needs.today, needs.catalogue),
    ),
    Action(
        "k",
        "Ask",
        "Request a purchase from the GM",
        tabs=ONE_HERO,
        run="purchases.ask",
        preconditions=(needs.today, needs.catalogue),
    ),
    Action(
        "e",
        "Edit hero",
        "Rename the hero, or edit their player and fields",
        tabs=ONE_HERO,
        run="heroes.edit",
        preconditions=(needs.today, needs.hero),
    ),
    Action(
        "j",
        "Adjust",
        "Add or take away points, with a reason",
        tabs=ONE_HERO,
        run="points.adjust",
        preconditions=(needs.today, needs.hero),
    ),
    Action(
        "l",
        "History",
        "Show the hero's own ledger",
        tabs=ONE_HERO,
        run="ledger.show_hero",
        preconditions=(needs.hero,),
    ),
    Action(
        "z",
        "Retire",
        "Retire the hero, or return them to play",
        tabs=ONE_HERO,
        run="heroes.retire_or_return",
        preconditions=(needs.today, needs.hero),
    ),
    Action(
        "F",
        "Finish",
        "End the hero's creation",
        tabs=("Hero",),
        run="heroes.finish",
        preconditions=(needs.today, needs.creating),
    ),
    Action(
        "N",
        "Rename item",
        "Rename a skill or other item, on every sheet",
        tabs=("Hero",),
        run="purchases.rename_item",
        preconditions=(needs.today, needs.catalogue),
    ),
    Action(
        "left",
        "Previous hero",
        "Show the hero before",
        tabs=SHEET,
        run="previous_hero",
        preconditions=(needs.hero,),
        footer=False,
    ),
    Action(
        "right",
        "Next hero",
        "Show the next hero",
        tabs=SHEET,
        run="next_hero",
        preconditions=(needs.hero,),
        footer=False,
    ),
    # The whole campaign
    Action(
        "U",
        "Redo",
        "Take the latest undo back",
        tabs=TABS,
        run="corrections.redo",
        preconditions=(needs.today,),
    ),
    Action(
        "L",
        "Live table",
        "Serve players' phones, show their links, and see who is connected",
        tabs=TABS,
        run="live_table.open_table",
        preconditions=(needs.hero,),
    ),
    Action(
        "P",
        "Paste",
        "Take a line from a players' page",
        tabs=TABS,
        run="requests.paste",
        preconditions=(needs.today,),
    ),
    Action(
        "I",
        "Import",
        "Import a spreadsheet or a JSON export",
        tabs=EVERYWHERE,
        run="importing.ImportForm",
        preconditions=(needs.today,),
    ),
    Action(
        "X",
        "Export",
        "Export a players' page, a recap, CSV or JSON",
        tabs=TABS,
        run="exporting.ExportForm",
    ),
    Action("V", "Verify", "Check the whole save, and a seal", tabs=TABS, run="safety.VerifyForm"),
    Action("S", "Back up", "Take a backup now", tabs=TABS, run="safety.BackupForm"),
    Action(
        "R",
        "Restore",
        "Restore a campaign from its mirror or a backup",
        tabs=EVERYWHERE,
        run="safety.choose_copy",
        preconditions=(needs.today,),
        remedy=Field.RESTORE,
    ),
    Action(
        "E",
        "Edit campaign",
        "Change the campaign's title and fields",
        tabs=TABS,
        run="story.edit_campaign",
        preconditions=(needs.today,),
    ),
    Action(
        "o", "Campaigns", "Open or make another campaign", tabs=TABS, run="general.close_campaign"
    ),
    Action("T", "Theme", "Choose the colours", tabs=EVERYWHERE, run="general.choose_theme"),
    Action(
        "q",
        "Quit",
        "Leave; all but a builder's draft is already saved",
        tabs=EVERYWHERE,
        run="general.leave",
    ),
)
