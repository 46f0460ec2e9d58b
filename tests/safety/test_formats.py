"""A save, backup or JSON export of format 1 opens whole, and is upgraded by its first write."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.commands import ask, tracker
from tests.safety.test_verify import FORMAT_1
from tracker.store import backup_names

SEAL = FORMAT_1.read_text(encoding="utf-8").split("seal ")[1].split()[0]
READS = (
    "party",
    "sheet Zoe",
    "statement Zoe",
    "skills",
    "pace",
    "story",
    "list",
    "verify",
    "backup",
    "award 1 --dry-run",
    *(f"export --format {it}" for it in ("json", "csv", "markdown", "chronicle", "html")),
)


def format_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture
def old(saves):
    saves.mkdir()
    with closing(sqlite3.connect(saves / "old.campaign")) as database:
        database.executescript(FORMAT_1.read_text(encoding="utf-8"))
    return saves / "old.campaign"


def test_neither_reading_nor_a_refusal_changes_it(old):
    before = old.read_bytes()

    assert [line for line in READS if tracker(line).status] == []
    assert tracker("buy Zoe 'Fencing 99'").status == 1
    assert old.read_bytes() == before


def test_its_first_write_upgrades_it_after_a_backup_and_old_seals_still_hold(old):
    ask("backup")
    ask("thread add 'The debt'")

    [kept] = [backup for backup in backup_names.backups(old) if backup.why == "before-upgrade"]
    assert (format_of(kept.path), format_of(old)) == (1, 2)
    assert ask("verify --seal", SEAL)["ok"]

    old.unlink()
    ask("restore -c old")
    assert (format_of(old), len(ask("thread list")["threads"])) == (2, 1)

    ask("restore", kept.path)
    assert (format_of(old), ask("verify")["seal"]) == (1, SEAL)


def test_its_json_export_keeps_its_format_and_comes_back_whole(old, tmp_path):
    ask("export --format json -o", tmp_path / "twin.json")
    assert json.loads((tmp_path / "twin.json").read_bytes())["version"] == 1

    assert ask("import --apply", tmp_path / "twin.json")["seal"] == SEAL
    assert json.loads(tracker("export --format json -c twin").out)["version"] == 2
