"""Saves that cannot be used, and the backups that make up for them."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from tests.commands import ask, start, tracker
from tests.safety.test_verify import meddle
from tests.table import Table
from tracker.model.errors import FileError
from tracker.store import backup_names, backups, locations


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")


def contents(path):
    return path.read_bytes() if path.exists() else None


HARMS = {
    "is empty": lambda path: path.write_bytes(b""),
    "cut off": lambda path: path.write_bytes(path.read_bytes()[:9000]),
    "is cut off": lambda path: path.write_bytes(path.read_bytes()[:-10]),
    "is not a campaign": foreign,
    "not a campaign": lambda path: path.write_text("Hero,XP\n" * 99),
    "no campaign at": Path.unlink,
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_bad_save_gets_a_plain_message_stays_untouched_and_can_be_restored(campaign, harm):
    campaign.award(7)
    locations.make_current(campaign.path)
    backup = ask("backup")["path"]
    HARMS[harm](campaign.path)
    left = contents(campaign.path)

    for line in ("party", "award 1", "verify", "backup"):
        ran = tracker(line)
        assert (ran.status, harm in ran.err, backup in ran.err) == (3, True, True), ran
    assert tracker("list").status == 0
    assert contents(campaign.path) == left

    ask("restore", backup)
    assert ask("sheet Sid")["balance"] == 7
    set_aside = [each.path for each in backup_names.backups(campaign.path) if each.why == "damaged"]
    assert [contents(path) for path in set_aside] == ([] if left is None else [left])


def test_a_folder_is_not_a_campaign(tmp_path):
    ran = tracker("party -c", tmp_path)
    assert (ran.status, "is a folder" in ran.err) == (3, True)


def test_a_newer_format_is_refused_untouched(campaign):
    backup = ask("backup")["path"]
    meddle(campaign, "PRAGMA user_version = 3")
    before = campaign.path.read_bytes()
    for ran in (tracker("party"), tracker("award 1"), tracker("restore", backup)):
        assert (ran.status, "Upgrade tracker" in ran.err) == (3, True)
    assert campaign.path.read_bytes() == before


def test_a_read_only_save_can_be_viewed_and_not_written(campaign):
    campaign.path.chmod(0o444)
    assert ask("party")["heroes"] and ask("verify")["ok"]
    ran = tracker("award 1")
    assert (ran.status, "read-only" in ran.err) == (3, True)


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk_writes_nothing(campaign):
    import resource

    before = campaign.path.read_bytes()

    def full():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before), len(before)))

    process = start("-B", "-m", "tracker", "award", 1, "--note", "x" * 9000, preexec_fn=full)
    error = process.communicate()[1]
    assert (process.returncode, "disk is full" in error, "Traceback" in error) == (3, True, False)
    assert not campaign.problems() and campaign.path.read_bytes() == before


def test_a_commit_that_was_reported_as_failed_never_appears_later(campaign):
    impatient = Table(campaign.path, wait=0.05)
    with closing(sqlite3.connect(campaign.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM entry").fetchone()
        with pytest.raises(FileError, match="locked by another program"):
            impatient.award(100)
    impatient.award(1)
    assert campaign.balance("Sid") == 1


def test_backups_come_unasked_before_the_days_first_write_a_rules_change_and_an_import(
    campaign, tmp_path
):
    (tmp_path / "log.csv").write_text("Hero,XP\nSid,1\n")
    campaign.award(1)
    campaign.set_rule("kinds.skill.price", 2)
    ask("import --apply", tmp_path / "log.csv")
    taken = sorted((backup.action, backup.why) for backup in backup_names.backups(campaign.path))
    assert taken == [(1, "daily"), (4, "before-rules"), (5, "before-import")]


def age(campaign, days):
    """Leaves the campaign with a backup from each of so many days before today."""
    (first,) = backup_names.backups(campaign.path)
    for ago in range(1, days + 1):
        taken = datetime.now() - timedelta(ago)
        shutil.copy(first.path, first.path.with_name(f"{taken:%Y-%m-%dT%H%M%S}-1-daily.campaign"))
    first.path.unlink()


def test_backups_thin_out_with_age(campaign):
    age(campaign, 1500)
    campaign.award(1)
    kept = backup_names.backups(campaign.path)
    assert backups.NEWEST < len(kept) < 35
    assert kept[0].taken.date() == date.today()
    assert kept[-1].taken.date() < date.today() - timedelta(1000)


def test_a_damaged_save_pushes_no_good_backup_out(campaign):
    age(campaign, 60)
    meddle(campaign, "UPDATE entry SET note = 'x' WHERE id = 4")
    good = backup_names.backups(campaign.path)
    campaign.award(1)
    assert "fails its check" in campaign.last.notices[0]
    assert backup_names.good_backups(campaign.path) == good


def test_a_restore_keeps_what_it_replaces(campaign):
    backup = ask("backup")["path"]
    campaign.award(5)
    ask("restore", backup)
    assert campaign.balance("Sid") == 0
    ask("restore", next(b.path for b in backup_names.backups(campaign.path) if b.why == "replaced"))
    assert campaign.balance("Sid") == 5


def test_a_restore_checks_its_source_and_never_lands_on_another_campaign_unasked(
    campaign, tmp_path
):
    copy = Path(ask("backup -o", tmp_path / "copy.campaign")["path"])
    assert tracker("backup -o", copy).status == 3
    ask("new other")
    assert ask("restore", copy)["campaign"] == "coterie"
    assert ask("verify")["seal"].startswith("1-")
    assert ask("restore -c third", copy)["action"] == 3

    meddle(Table(copy), "UPDATE entry SET note = 'x' WHERE id = 4")
    before = campaign.path.read_bytes()
    assert tracker("restore -c coterie", copy).status == 3
    assert campaign.path.read_bytes() == before


def test_a_new_campaign_does_not_inherit_the_backups_of_one_that_had_its_name(campaign):
    campaign.path.unlink()
    again = Table.new(campaign.path, "chaos", heroes=["Ilsa"])
    assert [
        Table(backup.path).snapshot().action(1) for backup in backup_names.backups(again.path)
    ] == [again.snapshot().action(1)]
    assert len(list(campaign.path.parent.glob("backups/coterie-until-*/*.campaign"))) == 1


def test_a_backup_to_a_folder_is_given_a_name_there(campaign, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()

    campaign.backup(stick)

    (copy,) = stick.iterdir()
    assert copy.name == f"coterie-{date.today()}-3.campaign"
    assert Table(copy).problems() == []
