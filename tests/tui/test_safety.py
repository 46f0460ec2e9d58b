"""Saves that are locked, moved, replaced, damaged or gone."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.table import Table
from tracker.campaign import backing_up
from tracker.campaign.known_campaigns import known_campaigns
from tracker.store.tables import ENTRIES


@contextmanager
def locked(campaign):
    with closing(sqlite3.connect(campaign.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.fixture
def behind(campaign, tmp_path):
    """An older copy has taken the save's place, and lacks an award of 5."""
    shutil.copy(campaign.path, tmp_path / "laptop")
    campaign.award(5, note="Tonight")
    shutil.copy(tmp_path / "laptop", campaign.path)
    return campaign


def test_a_change_made_elsewhere_appears(sit, campaign):
    gm = sit(campaign)

    campaign.add_hero("Tobin")

    gm.wait_for("3 heroes")
    gm.sees("Tobin", 0)


def test_verify_checks_the_save_and_a_seal(sit, campaign):
    gm = sit(campaign)

    gm.press("V", "enter")
    gm.reads("All is well: 3 actions checked")
    gm.press("escape", "V", "2-0123456789abcdef", "enter")
    gm.reads("does not match the seal")


def test_a_backup_is_taken_and_restored(sit, campaign):
    gm = sit(campaign)

    gm.press("S", "enter")
    gm.is_told("Backed up to")
    gm.award(5)
    gm.press("R")
    gm.choose("action 3")
    gm.confirm()

    gm.is_told("restored to action 3")
    assert campaign.balance("Sid") == 0


def test_a_copy_of_another_campaign_never_takes_the_open_one_s_place(
    sit, campaign, chaos, tmp_path
):
    backing_up.back_up(chaos, tmp_path / "kept.campaign")
    before = campaign.path.read_bytes()
    gm = sit(campaign)

    gm.press("R")
    gm.choose("kept.campaign")
    gm.confirm()

    gm.is_told("marches is restored")
    assert campaign.path.read_bytes() == before


def test_a_broken_save_is_restored_from_its_newest_good_copy(sit, campaign):
    backing_up.back_up(campaign)
    campaign.award(5)
    campaign.path.write_bytes(campaign.path.read_bytes()[:5000])
    gm = sit(campaign)

    gm.sees("coterie", "! unusable")
    gm.press("enter", "escape")
    gm.reads("Press R to restore")
    gm.press("R", "enter", "enter")

    gm.sees("Sid", 5)


def test_a_missing_campaign_is_listed_and_restored(sit, campaign, saves):
    campaign.award(5)
    shutil.rmtree(saves)
    gm = sit()

    gm.sees("coterie", "! missing")
    gm.press("enter", "enter", "enter")

    gm.sees("Sid", 5)


def test_a_missing_campaign_is_forgotten_only_when_that_is_confirmed(sit, campaign):
    campaign.path.unlink()
    gm = sit()

    gm.press("x", "enter")
    gm.sees("coterie", "! missing")
    gm.press("x", "right", "enter")

    gm.does_not_read("! missing")
    assert known_campaigns() == []


def test_a_write_to_a_save_that_lacks_actions_shows_them_and_they_are_restored(sit, behind):
    gm = sit(behind)
    gm.reads("coterie lacks 1 action made here")

    gm.award(2)
    gm.sees("Awarded 5 XP each", "Tonight")
    gm.click("Restore them")

    gm.sees("Sid", 5)
    gm.does_not_read("made here")
    assert behind.balance("Sid") == 5


def test_a_save_that_lacks_actions_is_accepted_and_the_write_goes_on(sit, behind):
    gm = sit(behind)

    gm.press("M", "enter")
    gm.reads("lacks 1 action")
    gm.award(2)
    gm.click("Accept the save")
    gm.confirm()

    gm.does_not_read("lacks 1 action")
    assert behind.balance("Sid") == 2


def test_a_save_that_is_moved_away_and_back(sit, campaign, tmp_path):
    gm = sit(campaign)
    campaign.path.rename(tmp_path / "away")

    gm.wait_for("is missing")
    for keys in (*"234561", "a5", "enter", "escape", "u", "escape", "ctrl+p", "escape"):
        gm.press(keys)
    assert not campaign.path.exists()
    (tmp_path / "away").rename(campaign.path)
    gm.wait_for("is missing", there=False)

    gm.award(5)
    assert campaign.balance("Sid") == 5


def test_a_save_that_is_replaced_by_another_and_then_by_rubbish(sit, campaign, chaos):
    gm = sit(campaign)
    gm.press("4", "2")

    shutil.copy(chaos.path, campaign.path)
    gm.wait_for("Ilsa · 350 XP")
    campaign.path.write_text("not a save at all" * 99)

    gm.wait_for("is not a campaign")
    gm.press("5", "4", "home")
    gm.reads("is not a campaign")


def test_a_save_edited_by_hand_still_opens_and_fails_its_check(sit, campaign):
    campaign.award(5)
    with closing(sqlite3.connect(campaign.path, isolation_level=None)) as raw:
        triggers = raw.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall()
        for (trigger,) in triggers:
            raw.execute(f"DROP TRIGGER {trigger}")
        raw.execute(
            f"UPDATE {ENTRIES.name} SET payload = 'rubbish' WHERE kind IN ('award', 'rules')"
        )
    gm = sit(campaign)

    gm.open_tab("Ledger")
    gm.reads("(unreadable)")
    gm.open_tab("Rules")
    gm.reads("rules cannot be read")
    gm.press("V", "enter")
    gm.reads("It can still be read and exported")


def test_a_read_only_save_can_be_viewed_but_not_changed(sit, campaign):
    campaign.path.chmod(0o444)
    gm = sit(campaign)

    gm.open_tab("Hero")
    gm.sees("Sid · 0 XP")
    gm.award(5)

    gm.reads("✗")
    gm.reads("is read-only")
    assert campaign.balance("Sid") == 0


def test_a_lock_held_too_long_is_reported_and_the_award_can_be_tried_again(sit, campaign):
    gm = sit(campaign)
    gm.app.state.writer.save.wait = 0.4

    with locked(campaign):
        gm.award(5)
        gm.reads("is locked by another program")
    gm.confirm()

    assert campaign.balance("Sid") == 5


def test_ctrl_c_stops_a_write_that_waits_for_a_lock(sit, campaign):
    gm = sit(campaign)

    with locked(campaign):
        gm.press("a", "77", "enter", "ctrl+c")

    gm.reads("It was cancelled, and nothing was written")
    assert campaign.balance("Sid") == 0


def test_quitting_cancels_a_write_that_waits_for_a_lock_and_says_so(sit, campaign):
    gm = sit(campaign)

    with locked(campaign):
        gm.press("a", "77", "enter", "ctrl+q")

    assert gm.has_quit
    assert "nothing was written" in gm.app.farewell
    assert campaign.balance("Sid") == 0


def test_quitting_on_the_heels_of_a_write_prints_its_receipt(sit, campaign):
    gm = sit(campaign)

    gm.press("a", "77", "enter", "ctrl+q")

    assert gm.has_quit
    assert ("Awarded 77 XP" in gm.app.farewell) == (campaign.balance("Sid") == 77)
    assert gm.app.farewell


@pytest.mark.parametrize("noticed", [True, False])
def test_a_dialog_does_not_write_to_a_save_that_took_its_place(sit, campaign, saves, noticed):
    other = Table.new(saves / "other.campaign", heroes=["Ann", "Bo"])
    gm = sit(campaign)
    gm.press("a", "3")

    shutil.copy(other.path, campaign.path)
    if noticed:
        gm.wait_for("was replaced")
    gm.confirm()

    assert campaign.path.read_bytes() == other.path.read_bytes()


def test_a_copy_taken_while_the_app_is_open_is_complete(sit, campaign, tmp_path):
    sit(campaign).award(3)

    shutil.copy(campaign.path, tmp_path / "copy.campaign")

    copy = Table(tmp_path / "copy.campaign")
    assert (copy.balance("Sid"), copy.problems()) == (3, [])
