"""Files coming in and going out, and which campaign is the current one."""

import os

import pytest

from tests.table import Table
from tracker.store import locations

LOG = """Date,Hero,XP,Note
2024-01-05,Ash,5,The mill
2024-01-12,Ash,-2,A horse
2024-01-12,Bryn,4,The ford
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows terminals quote a dragged path")
def test_a_path_dragged_in_with_backslashes_opens(sit, campaign, tmp_path):
    (tmp_path / "My Games").mkdir()
    (tmp_path / "My Games" / "xp log.csv").write_text("Hero,XP\nSid,5\n")
    gm = sit(campaign)

    gm.press("I")
    gm.paste(rf"{tmp_path}/My\ Games/xp\ log.csv ")
    gm.press("enter", "enter")

    assert campaign.balance("Sid") == 5


def test_a_json_export_comes_back_as_a_campaign_with_the_same_seal(sit, campaign, saves, tmp_path):
    gm = sit(campaign)

    gm.press("X", "enter")
    gm.press("X", "json", "enter")
    gm.press("I", "coterie.json", "tab", "Twin", "enter", "enter")

    assert "Mara" in (tmp_path / "coterie.html").read_text(encoding="utf-8")
    assert Table(saves / "Twin.campaign").snapshot().head.seal == campaign.snapshot().head.seal
    gm.press("X")
    gm.fill("File", str(campaign.path), "enter")
    gm.reads("is a save")


def test_an_export_named_after_any_hero_has_a_safe_name(sit, campaign, tmp_path):
    campaign.add_hero('Tom "Lucky" Scorpio?')
    gm = sit(campaign)

    gm.press("X")
    gm.fill("Hero", "Tom", "enter")

    (written,) = tmp_path.glob("*.html")
    assert "lucky" in written.name
    assert not set(written.name) & set('"?')


def test_an_export_replaces_the_gm_s_own_file_only_with_a_tick(sit, campaign, tmp_path):
    own = tmp_path / "coterie.csv"
    own.write_text(LOG)
    gm = sit(campaign)

    gm.press("X", "csv", "enter")
    gm.reads("To replace it, use “Replace”")
    assert own.read_text() == LOG
    gm.press("space", "enter")

    assert own.read_text(encoding="utf-8") != LOG


def test_only_making_or_choosing_a_campaign_makes_it_current(sit, campaign, chaos, saves, tmp_path):
    (tmp_path / "old.csv").write_text("Hero,XP\nIlsa,5\n")
    locations.make_current(campaign.path)

    gm = sit(chaos)
    gm.award(5)
    gm.press("I", "old.csv", "enter", "enter")
    gm.is_told("Imported 1 row")
    gm.press("o")
    gm.go_to("marches")
    assert locations.chosen() == campaign.path

    gm.confirm()
    assert locations.chosen() == chaos.path
    gm.press("o")
    gm.new_campaign("Friday")
    assert locations.chosen() == saves / "Friday.campaign"


def test_a_sample_opens_from_the_picker_without_becoming_current(sit, campaign):
    gm = sit()
    gm.press("enter", "o")

    gm.press("s", "enter")

    gm.sees("Sid Scorpio")
    assert locations.chosen() == campaign.path


def test_a_save_outside_the_saves_folder_opens_by_its_path(sit, tmp_path):
    Table.new(tmp_path / "lent.campaign", heroes=["Ann"])
    gm = sit()

    gm.press("p", "len", "enter")

    gm.sees("Ann", 0)
