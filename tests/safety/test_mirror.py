"""The mirror: nothing that was reported is lost with a save, its folder, or a sync conflict."""

import shutil
from pathlib import Path

import pytest

from tests.commands import ask, tracker
from tests.safety.test_verify import meddle
from tests.table import Table
from tracker.store import locations
from tracker.store.copies import copies_of
from tracker.store.mirror import all_mirrors, mirrors_at


def balance(*options):
    return ask("sheet Sid", *options)["balance"]


def listed():
    """Each campaign's name, and whether it is missing."""
    return {known["name"]: known["missing"] for known in ask("list")["campaigns"]}


def mirror_of(save):
    return mirrors_at(save)[0].path


@pytest.fixture
def save():
    """Sid has 3 XP, at action 3."""
    path = Path(ask("new coterie")["path"])
    ask("hero add Sid")
    ask("award 3")
    return path


@pytest.fixture
def on_the_laptop(save, tmp_path):
    """Plays a copy of the save on another machine, and gives the file that results."""
    copy = Path(shutil.copy(save, tmp_path / "laptop.campaign"))

    def play(*lines):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TRACKER_MIRRORS", str(tmp_path / "laptop's mirrors"))
            for line in lines:
                ask(line, "-c", copy)
        return copy

    return play


def test_the_mirror_is_a_sound_save_in_a_dot_folder_of_the_users_home(monkeypatch):
    monkeypatch.delenv("TRACKER_MIRRORS")
    ask("new coterie")
    ask("hero add Sid")
    (mirror,) = (Path.home() / ".campaign-tracker").rglob("*.campaign")
    assert ask("verify -c", mirror) == ask("verify")
    assert listed() == {"coterie": False}


def test_the_copy_that_is_advised_has_the_latest_evening(save):
    save.write_bytes(b"")
    advised = tracker("party").err.split("copy is ")[1].split(". To")[0]
    ask("restore", advised)
    assert balance() == 3


def test_a_deleted_saves_folder_is_listed_and_brought_back(save, saves):
    ask("new other")
    shutil.rmtree(saves)
    assert listed() == {"coterie": True, "other": True}
    assert "coterie" in tracker("restore").err
    assert "`tracker restore`" in tracker("party -c coterie").err

    ask("restore -c coterie")
    assert balance() == 3
    assert listed() == {"coterie": False, "other": True}


def test_a_new_checkout_elsewhere_gets_the_campaign_back(save, saves, tmp_path, monkeypatch):
    shutil.rmtree(saves)
    monkeypatch.setenv("TRACKER_SAVES", str(tmp_path / "clone"))
    assert Path(ask("restore")["path"]).parent == tmp_path / "clone"
    ask("award 1")
    assert balance() == 4
    assert listed() == {"coterie": False}
    assert not saves.exists()


def test_a_save_kept_elsewhere_comes_back_where_it_was(tmp_path, saves):
    path = tmp_path / "games" / "far.campaign"
    ask("new", path)
    shutil.rmtree(path.parent)
    shutil.rmtree(saves)
    assert ask("restore -c far")["path"] == str(path)


def test_a_moved_save_is_not_missing(save):
    save.rename(save.with_name("renamed.campaign"))
    assert listed() == {"renamed": False}
    assert len(all_mirrors()) == 1


def test_an_old_copy_at_a_new_path_does_not_cost_the_longer_line(save, on_the_laptop):
    ask("award 4")
    save.unlink()
    notices = ask("award 10 -c", on_the_laptop())["notices"]
    assert "1 action that this save lacks" in notices[0]
    ask("restore -c coterie")
    assert balance() == 7


def test_a_campaign_whose_name_was_taken_comes_back_beside_the_new_one(save):
    save.unlink()
    ask("new coterie --rules chaos")
    ask("hero add Ilsa")
    (old,) = (name for name, missing in listed().items() if missing)

    ask("restore -c", old)
    assert balance("-c", old) == 3
    assert ask("party")["heroes"][0]["name"] == "Ilsa"
    assert listed() == {"coterie": False, old: False}


def test_saves_that_share_a_first_action_go_their_own_ways(save, saves, tmp_path):
    shutil.copy(save, saves / "copied.campaign")
    ask("restore -c restored", ask("backup")["path"])
    ask("export --format json -o", tmp_path / "imported.json")
    ask("import --apply", tmp_path / "imported.json")
    awards = {"coterie": 1, "copied": 2, "restored": 3, "imported": 4}
    for name, amount in [*awards.items()] * 2:
        assert ask("award -c", name, amount)["notices"] == []

    shutil.rmtree(saves)
    for name, amount in awards.items():
        ask("restore -c", name)
        assert balance("-c", name) == 3 + 2 * amount


@pytest.mark.parametrize("played", [(), ("award 20",), ("award 20",) * 3])
class TestASaveThatLacksActions:
    @pytest.fixture(autouse=True)
    def conflict(self, save, on_the_laptop, played):
        ask("award 4 --note Tonight")
        ask("award 5")
        shutil.copy(on_the_laptop(*played), save)

    def test_is_read_with_a_notice_and_takes_no_writes(self, save, played):
        before = save.read_bytes()
        read = tracker("party --json")
        assert read.data["heroes"][0]["balance"] == 3 + 20 * len(played)
        assert "lacks 2 actions" in read.err

        stopped = tracker("award 1")
        assert stopped.status == 3
        assert all(words in stopped.err for words in ("Tonight", "restore`", "accept`"))
        assert save.read_bytes() == before
        missing = Table(save).missing_actions()
        assert (missing.first, missing.count, missing.others) == (4, 2, len(played))

    def test_can_be_restored_even_after_a_backup_of_it(self, played):
        ask("backup")
        (kept,) = ask("restore")["kept"]
        ask("award 1")
        assert balance() == 13
        assert balance("-c", kept) == 3 + 20 * len(played)

    def test_can_be_accepted(self, save, played):
        kept = ask("accept")["kept"]
        ask("award 1")
        save.unlink()
        ask("restore")
        assert balance() == 4 + 20 * len(played)
        assert balance("-c", kept) == 12


@pytest.mark.parametrize("line", ["party", "list", "award 1 --dry-run"])
def test_a_save_that_was_played_elsewhere_is_caught_up(save, on_the_laptop, line):
    shutil.copy(on_the_laptop("award 20", "award 1"), save)
    assert tracker(line).err == ""
    save.unlink()
    ask("restore")
    assert balance() == 24


@pytest.mark.parametrize("line", ["party", "session add"])
def test_a_save_with_no_mirror_gets_one(save, saves, line):
    shutil.rmtree(locations.mirrors_folder())
    ask(line)
    shutil.rmtree(saves)
    ask("restore")
    assert balance() == 3


@pytest.mark.parametrize("lost", [False, True])
def test_restoring_an_older_backup_keeps_the_other_line_and_stops_no_write(save, lost):
    older = ask("backup")["path"]
    ask("award 4")
    if lost:
        save.unlink()
    (kept,) = ask("restore", older)["kept"]
    assert balance("-c", kept) == 7

    save.unlink()
    ask("restore")
    ask("award 1")
    assert balance() == 4


def test_a_restore_leaves_a_save_that_lacks_nothing(save, on_the_laptop):
    shutil.copy(on_the_laptop("award 20"), save)
    assert ask("restore")["source"] is None
    assert balance() == 23


def test_damaged_actions_never_reach_the_mirror(save, on_the_laptop):
    shutil.copy(on_the_laptop("award 20", "award 100"), save)
    meddle(Table(save), "UPDATE entry SET amount = 1 WHERE action IN (3, 5)")
    assert "Action 5 was changed" in ask("session add")["notices"][-1]
    ask("restore")
    assert balance() == 23
    assert ask("verify")["ok"]


def test_a_save_whose_first_action_is_damaged_is_still_known(save):
    meddle(Table(save), "UPDATE action SET hash = 'x' WHERE number = 1")
    assert listed() == {"coterie": False}
    ask("restore")
    assert ask("verify")["ok"]


def test_a_damaged_save_is_not_accepted(save):
    meddle(Table(save), "UPDATE action SET hash = 'x' WHERE number = 3")
    assert tracker("accept").status == 3
    ask("restore")
    assert balance() == 3


def test_a_mirror_that_cannot_be_written_is_reported_and_catches_up_later(save, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TRACKER_MIRRORS", str(save / "not a folder"))
        assert "mirror" in ask("award 1")["notices"][0]
        assert "mirror" in tracker("new other").out
    ask("use coterie")
    mirror_of(save).chmod(0o444)
    assert "mirror" in ask("award 1")["notices"][0]
    mirror_of(save).chmod(0o644)
    assert ask("award 1")["notices"] == []
    assert balance("-c", mirror_of(save)) == 6


def test_a_backup_that_is_newer_than_a_stale_mirror_comes_first(save):
    mirror_of(save).chmod(0o444)
    ask("award 4")
    ask("backup")
    assert [copy.why for copy in copies_of(save)] == ["asked", "mirror", "daily"]


def test_a_mirror_that_cannot_be_opened_is_made_again(save):
    mirror_of(save).write_text("rubbish" * 99)
    assert ask("award 1")["notices"] == []
    assert balance("-c", mirror_of(save)) == 4


def test_a_rotten_mirror_is_passed_over_and_mended_by_the_days_backup(save):
    ask("backup")
    ask("award 4")
    meddle(Table(mirror_of(save)), "UPDATE entry SET amount = 1 WHERE action = 4")
    save.unlink()
    assert "is not sound" in ask("restore")["summary"]
    assert balance() == 3

    meddle(Table(mirror_of(save)), "UPDATE entry SET amount = 1 WHERE action = 3")
    shutil.rmtree(locations.backup_folder(save))
    ask("award 1")
    assert ask("verify -c", mirror_of(save))["ok"]


def test_only_a_deleted_campaign_can_be_forgotten(save):
    assert tracker("forget coterie").status == 1
    save.unlink()
    assert "Did you mean coterie?" in tracker("forget coterei").err
    ask("forget coterie")
    assert listed() == {}
    assert list(locations.mirrors_folder().iterdir()) == []


def test_making_the_sample_leaves_nothing_missing():
    ask("demo --no-open")
    assert listed() == {"sample": False}


def test_a_copy_goes_to_its_own_campaign_whatever_folder_it_is_in(save, tmp_path):
    copy = tmp_path / "backups" / "rpg" / "kept.campaign"
    ask("backup -o", copy)
    assert ask("restore", copy)["path"] == str(save)
    assert not (tmp_path / "rpg.campaign").exists()


def test_a_copy_of_another_campaign_never_takes_a_damaged_ones_place(save, tmp_path):
    copy = ask("backup -o", tmp_path / "kept.campaign")["path"]
    damaged = Path(ask("new other")["path"])
    damaged.write_bytes(b"")
    assert ask("restore", copy)["campaign"] == "coterie"

    save.unlink()
    ask("forget coterie")
    assert "Name the save" in tracker("restore", copy).err
    assert damaged.read_bytes() == b""


def test_a_copy_that_fits_two_saves_is_asked_about(save, saves, tmp_path):
    copy = ask("backup -o", tmp_path / "kept.campaign")["path"]
    own = ask("backup")["path"]
    shutil.copy(save, saves / "twin.campaign")
    ask("new other")
    assert tracker("restore --json", copy).data["error"]["code"] == "which-campaign"
    assert ask("restore", own)["campaign"] == "coterie"


def test_a_long_import_reaches_the_mirror_whole(save, tmp_path):
    (tmp_path / "log.csv").write_text("Hero,XP\n" + "Sid,1\n" * 6_000)
    ask("import --apply", tmp_path / "log.csv")
    assert ask("verify -c", mirror_of(save)) == ask("verify")
    assert balance("-c", mirror_of(save)) == 6_003


def test_a_damaged_mirror_neither_stops_nor_rolls_back_a_sound_save(save):
    meddle(Table(mirror_of(save)), "UPDATE action SET hash = 'x' WHERE number = 3")
    assert ask("award 1")["notices"] == []
    assert ask("verify -c", mirror_of(save)) == ask("verify")

    older = save.read_bytes()
    ask("award 10")
    save.write_bytes(older)
    meddle(Table(mirror_of(save)), "UPDATE entry SET amount = 1 WHERE action = 3")
    assert tracker("restore").status == 3
    assert balance() == 4


def test_a_name_given_for_a_file_is_told_how_to_be_given(save):
    assert "-c coterie" in tracker("restore coterie").err


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entry SET amount = 1 WHERE action = 3",
        "UPDATE entry SET note = CAST(note AS BLOB) WHERE action = 3",
        "UPDATE entry SET amends = 0 WHERE action = 3",
        "UPDATE action SET by = 'someone' WHERE number = 2",
        "DELETE FROM entry WHERE action = 2 AND kind = 'kit'",
    ],
)
def test_the_days_backup_finds_damage_that_the_mirror_does_not_share(save, damage):
    ask("award 4")
    meddle(Table(save), damage)
    shutil.rmtree(locations.backup_folder(save))
    assert "fails its check" in ask("session add")["notices"][-1]
    assert ask("verify -c", mirror_of(save))["ok"]


def test_a_mirror_copied_from_the_live_save_vouches_for_no_backup(save, tmp_path):
    (tmp_path / "log.csv").write_text("Hero,XP\n" + "Sid,1\n" * 6_000)
    ask("import --apply", tmp_path / "log.csv")
    for file in (mirror_of(save), save):
        meddle(Table(file), "UPDATE entry SET amount = 7 WHERE id = 100")
    shutil.rmtree(locations.backup_folder(save))

    assert "fails its check" in " ".join(ask("session add")["notices"])
