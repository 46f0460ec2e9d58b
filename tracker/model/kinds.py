"""The words that the ledger stores. docs/save-file.md says what each one means."""

from enum import StrEnum


class EntryKind(StrEnum):
    CAMPAIGN = "campaign"
    RULES = "rules"
    ITEM = "item"

    HERO = "hero"
    HERO_EDIT = "hero-edit"
    FINISH = "finish"
    RETIRE = "retire"
    RETURN = "return"

    KIT = "kit"
    BUY = "buy"
    GRANT = "grant"
    REFUND = "refund"

    START = "start"
    AWARD = "award"
    ADJUST = "adjust"
    SPEND = "spend"
    CONVERT = "convert"
    BEQUEST = "bequest"

    ARC = "arc"
    ARC_EDIT = "arc-edit"
    ARC_CLOSE = "arc-close"
    ARC_PLAN = "arc-plan"
    ARC_DROP = "arc-drop"
    SESSION = "session"
    SESSION_EDIT = "session-edit"
    THREAD = "thread"
    THREAD_EDIT = "thread-edit"
    THREAD_NOTE = "thread-note"
    THREAD_CLOSE = "thread-close"

    GOAL = "goal"
    GOAL_DROP = "goal-drop"
    GOAL_ORDER = "goal-order"
    REQUEST = "request"
    ANSWER = "answer"

    AMEND = "amend"
    REVERSAL = "reversal"


SETTING_KINDS = (EntryKind.CAMPAIGN, EntryKind.RULES, EntryKind.ITEM)
HERO_KINDS = (
    EntryKind.HERO,
    EntryKind.HERO_EDIT,
    EntryKind.FINISH,
    EntryKind.RETIRE,
    EntryKind.RETURN,
)
STEP_KINDS = (EntryKind.BUY, EntryKind.GRANT, EntryKind.REFUND)
HOLDING_KINDS = (EntryKind.KIT, *STEP_KINDS)
AMOUNT_KINDS = (EntryKind.START, EntryKind.AWARD, EntryKind.ADJUST, EntryKind.SPEND)
POINT_KINDS = (*AMOUNT_KINDS, EntryKind.CONVERT, EntryKind.BEQUEST)
ARC_KINDS = (
    EntryKind.ARC,
    EntryKind.ARC_EDIT,
    EntryKind.ARC_CLOSE,
    EntryKind.ARC_PLAN,
    EntryKind.ARC_DROP,
)
SESSION_KINDS = (EntryKind.SESSION, EntryKind.SESSION_EDIT)
THREAD_KINDS = (
    EntryKind.THREAD,
    EntryKind.THREAD_EDIT,
    EntryKind.THREAD_NOTE,
    EntryKind.THREAD_CLOSE,
)
GOAL_KINDS = (EntryKind.GOAL, EntryKind.GOAL_DROP, EntryKind.GOAL_ORDER)
REQUEST_KINDS = (EntryKind.REQUEST, EntryKind.ANSWER)


class ActionKind(StrEnum):
    NEW = "new"
    CAMPAIGN = "campaign"
    RULES = "rules"
    ITEM = "item"
    IMPORT = "import"

    HERO = "hero"
    HERO_EDIT = "hero-edit"
    HERO_SET = "hero-set"
    BUILD = "build"
    FINISH = "finish"
    RETIRE = "retire"
    RETURN = "return"

    AWARD = "award"
    ADJUST = "adjust"
    SPEND = "spend"
    BUY = "buy"
    GRANT = "grant"
    REFUND = "refund"

    ARC = "arc"
    ARC_EDIT = "arc-edit"
    ARC_CLOSE = "arc-close"
    ARC_PLAN = "arc-plan"
    ARC_DROP = "arc-drop"
    SESSION = "session"
    SESSION_EDIT = "session-edit"
    THREAD = "thread"
    THREAD_EDIT = "thread-edit"
    THREAD_NOTE = "thread-note"
    THREAD_CLOSE = "thread-close"

    GOAL = "goal"
    GOAL_DROP = "goal-drop"
    GOAL_ORDER = "goal-order"
    REQUEST = "request"
    APPROVE = "approve"
    DENY = "deny"
    WITHDRAW = "withdraw"

    UNDO = "undo"
    REDO = "redo"
    AMEND = "amend"


class Bucket(StrEnum):
    """Every bucket but the last counts as earned."""

    STARTING = "starting"
    AWARDED = "awarded"
    CONVERTED = "converted"
    SPENT = "spent"


class Waiver(StrEnum):
    """What an entry can set aside, besides a rule of the game."""

    SPECIAL_PRICE = "price"
    DEBT = "debt"
    DIP = "dip"
    MATCHED = "matched"
    """A step given up for nothing, to match a paper sheet."""


class Status(StrEnum):
    CREATING = "creating"
    ACTIVE = "active"
    RETIRED = "retired"
    DEAD = "dead"


class Verdict(StrEnum):
    WAITING = "waiting"
    APPROVED = "approved"
    DENIED = "denied"
    WITHDRAWN = "withdrawn"
    MET = "met"
    """Never stored: the hero came by all of it another way."""
