"""Every command, and the app's keys, as the benchmark runs them."""

import shlex
import sys

from tests.benchmarks.timing import Slow

TRACKER = [sys.executable, "-m", "tracker"]
AIMS = "Driving Climbing Awareness Navigation Gambling Merchant Bravery Empathy Swimming Medicine"

# In order, on a fresh copy of the campaign; each line leaves what the next one needs.
COMMANDS = {
    "first write of the day": "session add",
    "--help": "--help",
    "party": "party",
    "party --at-arc": "party --at-arc 'Arc 9'",
    "sheet": "sheet 'Hero 3'",
    "log": "log",
    "log --hero": "log --hero 'Hero 3'",
    "search": "log --search 'no such words'",
    "award": "award 40",
    "quote": "quote 'Hero 3' Driving",
    "buy": "buy 'Hero 3' Driving",
    "undo": "undo",
    "redo": "redo",
    "refund": "refund 'Hero 3' Driving",
    "grant": "grant 'Hero 3' Climbing --note Gift",
    "spend": "spend 'Hero 3' 1 --note Rum",
    "adjust": "adjust 'Hero 3' --amount 1 --note Forgotten",
    "amend": "amend 2 --note Renamed",
    "hero add": "hero add Late --match lowest",
    "hero edit": "hero edit Late --player Ann",
    "hero rename": "hero rename 'Hero 6' Renamed",
    "hero retire": "hero retire Renamed",
    "hero return": "hero return Renamed",
    "hero add --creating": "hero add Nova --creating",
    "hero finish": "hero finish Nova",
    "hero set": "hero set Late 'Driving 3' --note Paper",
    "item add": "item add Sailing --trait Dexterity",
    "item edit": "item edit Sailing --alias Boats",
    "item remove": "item remove Sailing",
    "item rename": "item rename Argument Debate",
    "edit": "edit --title Benchmark",
    "arc start": "arc start Last",
    "arc close": "arc close --award 2",
    "arc rename": "arc rename Last Finale",
    "session edit": "session edit 1 --title First",
    "arc plan": "arc plan Next --award 6 --prep 'The bank comes calling.'",
    "arc edit": "arc edit Finale --summary 'It ended well.'",
    "arc add": "arc add Prologue --before 'Arc 1'",
    "thread add": "thread add Debt --hero 'Hero 3'",
    "thread note": "thread note Debt 'A letter came.'",
    "thread edit": "thread edit Debt --summary 'Still owed.'",
    "thread list": "thread list",
    "story": "story",
    "story --search": "story --search letter",
    "statement": "statement 'Hero 3'",
    "skills": "skills",
    "pace": "pace",
    "thread close": "thread close Debt",
    "arc drop": "arc drop Next",
    "arc list": "arc list",
    "session list": "session list",
    "plan add": "plan add 'Hero 3' 'Gambling 14'",
    "paste": "paste {line}",
    "plan move": "plan move 'Hero 3' 2 1",
    "plan drop": "plan drop 'Hero 3' 1",
    "plan show": "plan show 'Hero 3'",
    "plan buy": "plan buy 'Hero 3'",
    "request add": "request add 'Hero 4' Driving",
    "request approve": "request approve 1",
    "request add, a second": "request add 'Hero 4' Climbing",
    "request add, a third": "request add 'Hero 4' Swimming",
    "request list": "request list",
    "request deny": "request deny 2 --note No",
    "request withdraw": "request withdraw 3",
    "link": "link 'Hero 3'",
    "odds": "odds 'Hero 3' Driving",
    "roll": "roll 'Hero 3' Driving",
    "advise": "advise Late --budget 200 " + " ".join(f"--goal {skill}@7" for skill in AIMS.split()),
    "rules show": "rules show",
    "rules set": "rules set kinds.skill.learn 2",
    "rules export": "rules export",
    "rules check": "rules check {stem}.toml",
    "rules apply": "rules apply {stem}.toml",
    "rules update": "rules update",
    "list": "list",
    "verify": "verify",
    "export json": "export --format json -o {work}/out.json",
    "export csv": "export --format csv -o {work}/out.csv",
    "export markdown": "export --format markdown -o {work}/out.md",
    "export chronicle": "export --format chronicle -o {work}/chronicle.md",
    "export html, one hero": "export --format html --hero 'Hero 3' -o {work}/out.html",
    "export html": "export --format html -o {work}/out.html",
    "backup": "backup -o {work}/copy.backup",
    "restore": "restore {work}/copy.backup",
    "accept": "accept",
    "demo": "demo --no-open",
    "new": "new fresh",
    "use": "use fresh",
    "import": "import {stem}.csv --apply",
}


def words_of(line, places):
    return [word.format(**places) for word in shlex.split(line)]


DOWN = b"\x1b[B"
END = b"\x1b[F"
HOME = b"\x1b[H"
PAGE_UP = b"\x1b[5~"
RIGHT = b"\x1b[C"
LEFT = b"\x1b[D"
ESCAPE = b"\x1b[27u"
KEYS = {
    "Party: down": DOWN,
    "Party: End": END,
    "to Hero": b"2",
    "Hero: down": DOWN,
    "Hero: next hero": RIGHT,
    "to Story": b"3",
    "Story: move": HOME + DOWN,
    "to Ledger": b"4",
    "Ledger: page up": PAGE_UP,
    "Ledger: Home": HOME,
    "Ledger: End": END,
    "Ledger: audit": b"A",
    "to Plan": b"5",
    "to Rules": b"6",
    "Rules: down": DOWN,
    "to Skills": b"7",
    "Skills: down": DOWN,
    "to Pace": b"8",
    "Pace: down": DOWN,
    "to Party": b"1",
    "statement": b"t",
    "leaving a dialog": ESCAPE,
    "award dialog": b"a",
    "award: a digit": b"4",
}

ENTER = b"\r"
CLOSE = ("", ESCAPE)
"""A step with no name is not timed."""


def screens(spreadsheet):
    """The other dialogs, in a campaign that has an open arc, and Vex in creation."""
    return [
        ("help", Slow(b"?", "Keys")),
        CLOSE,
        ("palette", Slow(b"\x10", "Statement")),
        CLOSE,
        ("undo dialog", Slow(b"u", "is undone")),
        CLOSE,
        ("buy dialog", Slow(b"b", "Buy for")),
        ("buy: a want", Slow(b"Driving 30", "cannot")),
        CLOSE,
        ("paper sheet", Slow(b"m", "paper")),
        ("paper sheet: a level", RIGHT),
        ("paper sheet: back", LEFT),
        CLOSE,
        ("", b"3"),
        ("session dialog", Slow(b"s", "New game session")),
        CLOSE,
        ("closing an arc", Slow(b"c", "with its award")),
        CLOSE,
        ("", HOME + DOWN),
        ("recap", Slow(b"r", "as the players")),
        CLOSE,
        ("", b"2"),
        ("choosing a hero", Slow(b"h", "Which hero")),
        ("", Slow(b"Vex" + ENTER, "Build")),
        ("builder", Slow(b"c", "Left:")),
        ("builder: a level", RIGHT),
        ("builder: back", LEFT),
        CLOSE,
        ("live table dialog", Slow(b"L", "Start the live")),
        ("live table: start", Slow(ENTER, "http://127.0.0.1")),
        ("live table: next link", DOWN),
        CLOSE,
        ("import dialog", Slow(b"I", "Import")),
        ("", b"\x1b[200~" + bytes(spreadsheet) + b"\x1b[201~"),
        ("", b"\t" + RIGHT + b"\tanother"),  # into a new campaign
        ("import screen", Slow(ENTER, "Balance")),
    ]
