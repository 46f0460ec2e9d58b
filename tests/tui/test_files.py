"""Files coming in, going out and going wrong."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.table import Table
from tracker.campaign import maintenance
from tracker.store import locations
from tracker.store.tables import ENTRIES

LOG = "Date,Hero,XP,Note\n2024-01-05,Ash,5,The mill\n2024-01-12,Ash,-2,A horse\n2024-01-12,Bryn,4,The ford\n"


def test_a_spreadsheet_becomes_a_campaign_only_after_its_preview(sit, saves, tmp_path):
    (tmp_path / "old.csv").write_text(LOG)
    gm = sit()

    assert "Bryn" in gm.press("I", "old.csv", "enter")
    assert locations.saves() == []
    assert "Imported 3 rows" in gm.press("enter")
    assert Table(saves / "old.campaign").balance("Ash") == 3
    assert "Nothing in that file is new" in gm.press("I", "old.csv", "enter", "enter")


def test_an_import_s_mapping_is_corrected_and_its_problems_skipped(sit, campaign, tmp_path):
    (tmp_path / "old.csv").write_text("Hero,Loot,Note\nSid,5,The mill\nSid,lots,The ford\n")
    gm = sit(campaign, (100, 40))

    gm.press("I", "old.csv", "enter")
    assert "“Skip problems”" in gm.fill("Amount column", "Loot", "enter")
    assert campaign.balance("Sid") == 0
    gm.press(" ", "enter")

    assert campaign.balance("Sid") == 5


def test_a_json_export_comes_back_as_a_campaign_with_the_same_seal(sit, campaign, saves, tmp_path):
    gm = sit(campaign)

    gm.press(
        "X", "enter", "X", "json", "enter", "I", "coterie.json", "tab", "Twin", "enter", "enter"
    )

    assert "Mara" in (tmp_path / "coterie.html").read_text()
    assert Table(saves / "Twin.campaign").snapshot().head.seal == campaign.snapshot().head.seal
    gm.press("X")
    assert "is a save" in gm.fill("File", str(campaign.path), "enter")


def test_a_change_made_elsewhere_appears(sit, campaign):
    gm = sit(campaign)

    campaign.add_hero("Tobin")

    assert "Tobin" in gm.wait_for("3 heroes")


def test_verify_checks_the_save_and_a_seal(sit, campaign):
    gm = sit(campaign)

    assert "All is well: 3 actions checked" in gm.press("V", "enter")
    assert "does not match the seal" in gm.press("escape", "V", "2-0123456789abcdef", "enter")


def test_a_backup_is_taken_and_restored(sit, campaign):
    gm = sit(campaign)

    assert "Backed up to" in gm.press("S", "enter")
    gm.press("a", "5", "enter")
    assert "restored to action 3" in gm.press("R", "action 3", "enter", "enter")
    assert campaign.balance("Sid") == 0


def test_the_picker_opens_on_a_broken_save_and_restores_it(sit, campaign):
    maintenance.back_up(campaign)
    campaign.path.write_bytes(campaign.path.read_bytes()[:5000])
    gm = sit(campaign)

    assert "! unusable" in gm.screen
    assert "Press R to restore" in gm.press("enter", "escape")
    assert "2 heroes" in gm.press("R", "enter", "enter")


def test_a_save_that_is_moved_away_and_back(sit, campaign, tmp_path):
    gm = sit(campaign)
    campaign.path.rename(tmp_path / "away")

    gm.wait_for("is missing")
    for keys in (
        "2",
        "3",
        "4",
        "5",
        "6",
        "1",
        "a5",
        "enter",
        "escape",
        "u",
        "escape",
        "ctrl+p",
        "escape",
    ):
        gm.press(keys)
    assert not campaign.path.exists()
    (tmp_path / "away").rename(campaign.path)
    gm.wait_for("is missing", there=False)

    gm.press("a", "5", "enter")
    assert campaign.balance("Sid") == 5


def test_a_save_that_is_replaced_by_another_and_then_by_rubbish(sit, campaign, chaos):
    gm = sit(campaign)
    gm.press("4", "2")

    shutil.copy(chaos.path, campaign.path)
    gm.wait_for("Ilsa · 350 XP")
    campaign.path.write_text("not a save at all" * 99)

    gm.wait_for("is not a campaign")
    assert "is not a campaign" in gm.press("5", "4", "home")


def test_a_save_edited_by_hand_still_opens_and_fails_its_check(sit, campaign):
    campaign.award(5)
    with closing(sqlite3.connect(campaign.path, isolation_level=None)) as raw:
        for (trigger,) in raw.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            raw.execute(f"DROP TRIGGER {trigger}")
        raw.execute(
            f"UPDATE {ENTRIES.name} SET payload = 'rubbish' WHERE kind IN ('award', 'rules')"
        )
    gm = sit(campaign)

    assert "(unreadable)" in gm.press("4")
    assert "rules cannot be read" in gm.press("6")
    assert "It can still be read and exported" in gm.press("V", "enter")


def test_a_read_only_save_can_be_viewed_but_not_changed(sit, campaign):
    campaign.path.chmod(0o444)
    gm = sit(campaign)

    assert "Sid · 0 XP" in gm.press("2")
    assert "✗" in gm.press("a", "5", "enter")
    assert "is read-only" in gm.words
    assert campaign.balance("Sid") == 0


def test_a_lock_held_too_long_is_reported_and_the_award_can_be_tried_again(sit, campaign):
    gm = sit(campaign)
    gm.app.desk.writer.save.wait = 0.4

    with closing(sqlite3.connect(campaign.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "is locked by another program" in gm.press("a", "5", "enter")
    gm.press("enter")

    assert campaign.balance("Sid") == 5


@pytest.mark.parametrize("noticed", [True, False])
def test_a_dialog_does_not_write_to_a_save_that_took_its_place(sit, campaign, saves, noticed):
    other = Table.new(saves / "other.campaign", heroes=["Ann", "Bo"])
    gm = sit(campaign)
    gm.press("a", "3")

    shutil.copy(other.path, campaign.path)
    gm.wait_for("was replaced") if noticed else None
    gm.press("enter")

    assert campaign.path.read_bytes() == other.path.read_bytes()


def test_a_copy_taken_while_the_app_is_open_is_complete(sit, campaign, tmp_path):
    sit(campaign).press("a", "3", "enter")
    shutil.copy(campaign.path, tmp_path / "copy.campaign")
    copy = Table(tmp_path / "copy.campaign")
    assert (copy.balance("Sid"), copy.problems()) == (3, [])
