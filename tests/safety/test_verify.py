import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256
from itertools import chain
from pathlib import Path

import pytest

from tests.commands import ask, tracker
from tests.table import Table
from tracker.model.entries import Action, Entry
from tracker.model.holdings import Step
from tracker.model.kinds import THREAD_KINDS, Bucket, EntryKind

FORMAT_1 = Path(__file__).parent / "format-1.sql"


def meddle(campaign, script):
    with closing(sqlite3.connect(campaign.path)) as database:
        triggers = database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall()
        database.executescript("".join(f"DROP TRIGGER {name};" for (name,) in triggers) + script)


@pytest.fixture
def played(campaign):
    campaign.award(10)  # action 4: entries 9 and 10
    campaign.buy("Sid", "Driving 1", note="Lessons")  # action 5: entries 11 and 12
    campaign.award(1)
    return campaign


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE entry SET amount = 1",
        "DELETE FROM entry",
        "UPDATE action SET kind = ''",
        "DELETE FROM action",
    ],
)
def test_rows_cannot_be_changed_in_passing(played, change):
    with (
        closing(sqlite3.connect(played.path)) as database,
        pytest.raises(sqlite3.IntegrityError, match="append-only"),
    ):
        database.execute(change)


COLUMNS = [("entry", column, "id = 11") for column in Entry._fields] + [
    ("action", c, "number = 5") for c in Action._fields
]
CHANGES = [
    'coalesce("{0}", 0) + 100',
    "coalesce(\"{0}\", '') || 'x'",
    "x'00ff'",
    "CAST(x'ff' AS TEXT)",
]


@pytest.mark.parametrize(("table", "column", "row"), COLUMNS)
def test_changing_any_one_value_fails_verify_names_the_action_and_leaves_the_save_readable(
    played, table, column, row
):
    clean = played.path.read_bytes()
    for change in CHANGES[:1] if row.startswith(column) else CHANGES:
        played.path.write_bytes(clean)
        meddle(played, f'UPDATE "{table}" SET "{column}" = {change.format(column)} WHERE {row}')

        ran = tracker("verify --json")

        assert (ran.status, ran.data["ok"], ran.data["problems"][0]["action"]) == (1, False, 5), (
            change
        )
        for line in (
            "party",
            "sheet Sid",
            "log --all",
            *(f"export --format {f}" for f in ("json", "csv", "markdown", "html")),
        ):
            assert tracker(line).status == 0, (change, line)


def again(table, key, old, new):
    copy = f"CREATE TEMP TABLE copy AS SELECT * FROM {table} WHERE {key} = {old}"
    return f"{copy}; UPDATE copy SET {key} = {new}; INSERT INTO {table} SELECT * FROM copy"


def swapped(table, key, one, other):
    moves = ((one, 0), (other, one), (0, other))
    return ";".join(f"UPDATE {table} SET {key} = {new} WHERE {key} = {old}" for old, new in moves)


@pytest.mark.parametrize(
    ("script", "action"),
    [
        ("DELETE FROM entry WHERE id = 12", 5),
        ("DELETE FROM entry WHERE id = 14", 6),
        ("DELETE FROM action WHERE number = 5", 5),
        ("DELETE FROM action WHERE number = 6", 6),
        ("DELETE FROM action WHERE number = 5; DELETE FROM entry WHERE action = 5", 5),
        (again("entry", "id", 9, 99), 4),
        (again("action", "number", 6, 7), 7),
        (swapped("entry", "id", 11, 12), 5),
        (swapped("action", "number", 4, 5), 4),
        ("UPDATE entry SET payload = '{' WHERE kind = 'rules'", 1),
        ("""UPDATE entry SET payload = '{"items":[1]}' WHERE kind = 'kit'""", 2),
    ],
)
def test_adding_deleting_or_swapping_rows_fails_verify(played, script, action):
    meddle(played, script)
    assert Table(played.path).problems()[0].action == action
    assert tracker("party").status == tracker("sheet Sid").status == 0


def test_only_a_seal_finds_actions_cut_from_the_end_or_written_again(played):
    seal = ask("verify")["seal"]
    played.award(1)
    assert ask("verify --seal", seal)["ok"]

    meddle(played, "DELETE FROM entry WHERE action >= 6; DELETE FROM action WHERE number >= 6")
    assert ask("verify")["ok"]
    assert "cut short" in tracker("verify --seal", seal).out

    ask("accept")
    Table(played.path).award(99)
    assert "does not match the seal" in tracker("verify --seal", seal).out


@pytest.mark.parametrize(
    ("item", "before", "after", "cost", "why"),
    [
        ("driving", 1, 2, 1, "was charged 1 XP, where the rules said 3 XP"),
        ("driving", 1, 3, 4, "skips a level"),
        ("climbing", 1, 2, 3, "does not follow"),
        ("psi", None, 0, 1, "only for a Latent"),
        ("dexterity", 6, 8, 50, "leaves Sid with -42 XP"),
    ],
)
def test_the_replay_finds_a_wrong_step_under_a_sound_chain(played, item, before, after, cost, why):
    def forge(pending):
        step = Step(pending.rules.items[item], before, after)
        pending.add(
            "buy",
            step.payload,
            hero=pending.hero("Sid").id,
            pool="xp",
            bucket=Bucket.SPENT,
            amount=-cost * 100,
        )

    forged = played.record(forge).action
    problem = played.problems()[0]
    assert (problem.action, why in problem.message) == (forged, True)


def test_a_gift_that_format_1_refunded_at_a_siblings_price_still_verifies(campaign):
    campaign.award(50)
    campaign.buy("Sid", "Shooting: Handguns 6 (lasers, blasters)")
    campaign.grant("Sid", "Shooting: Handguns (needlers)")

    def refund_as_format_1_did(pending):
        sid = pending.hero("Sid")
        held = pending.sheet(sid).held
        _, paid, gift = (held.stacks[it.id][-1] for it in held.children("handguns"))
        step = Step(gift.item, gift.after, None, "refund", "xp", -paid.cost, returns=paid.entry)
        pending.add_step(sid.id, step, (), "", step.payload)

    before = campaign.balance("Sid")
    campaign.record(refund_as_format_1_did)

    assert (campaign.balance("Sid") - before, campaign.problems()) == (1, [])


def test_a_copy_of_the_save_alone_is_complete(played, tmp_path):
    copy = Table(Path(shutil.copy(played.path, tmp_path)))
    assert copy.snapshot().head == played.snapshot().head and not copy.problems()


def test_a_format_1_save_opens_whole(saves):
    saves.mkdir()
    with closing(sqlite3.connect(saves / "old.campaign")) as database:
        database.executescript(FORMAT_1.read_text(encoding="utf-8"))
        kinds = {kind for (kind,) in database.execute("SELECT kind FROM entry")}
    seal = FORMAT_1.read_text(encoding="utf-8").split("seal ")[1].split()[0]

    assert kinds == set(EntryKind) - {*THREAD_KINDS, EntryKind.ARC_PLAN, EntryKind.ARC_DROP}
    assert ask("verify --seal", seal) == {"ok": True, "seal": seal, "problems": []}
    party = [
        (hero["name"], hero["status"], hero["balance"], hero["earned"])
        for hero in ask("party")["heroes"]
    ]
    assert party == [
        ("Zoë", "active", 8.5, 16),
        ("Bram", "dead", 0, 11),
        ("Heir", "active", 8, 8),
        ("Old Hand", "active", 2, 9),
    ]
    held = {(item["name"], item["level"]) for item in ask("sheet Zoe")["items"]}
    assert held >= {("Fencing", 2), ("sabre", 1), ("Sailing", 0), ("Grit", 3)}
    assert ask("plan show Zoe")["cost"] == 7
    assert [request["status"] for request in ask("request list --all")["requests"]] == [
        "approved",
        "waiting",
    ]
    assert all(line["summary"] for line in ask("log --all --limit 0")["actions"])
    ask("award 1")


def test_the_chain_is_as_the_manual_describes_it(played):
    def spelt(values):
        return "".join(
            f"{len(v)}:{v}" if isinstance(v, str) else f"{'' if v is None else v}," for v in values
        )

    previous = ""
    with closing(sqlite3.connect(played.path)) as database:
        for *action, stored in database.execute("SELECT * FROM action").fetchall():
            entries = database.execute(
                "SELECT * FROM entry WHERE action = ? ORDER BY id", action[:1]
            )
            previous = sha256(spelt([previous, *action, *chain(*entries)]).encode()).hexdigest()
            assert previous == stored
    assert ask("verify")["seal"] == f"6-{previous[:16]}"
