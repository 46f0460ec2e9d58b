import os
import shutil
import sqlite3
from contextlib import closing
from threading import Event, Timer

import pytest

from tests.commands import start
from tests.table import Table, refused
from tracker.campaign import purchases, replay, story, verifying
from tracker.exchange.exporting import export
from tracker.model.errors import Refusal
from tracker.store import ledger, locations
from tracker.store.mirror import mirrors_at


def race(*arguments):
    racers = [start("-m", "tracker", *arguments) for _ in range(16)]
    said = ["".join(racer.communicate()) for racer in racers]
    for sign in ("locked", "Traceback", "lacks", "mirror"):
        assert [text for text in said if sign in text] == []
    return sorted(racer.returncode for racer in racers)


def test_sixteen_racing_to_spend_the_same_xp_never_overspend(campaign):
    campaign.award(30, "Sid")
    assert race("spend", "Sid", 10, "--note", "Mine") == [0] * 3 + [1] * 13
    assert campaign.balance("Sid") == 0 and not campaign.problems()


@pytest.mark.parametrize("first_write", [False, True])
def test_sixteen_awarding_at_once_all_land_in_the_save_and_its_mirror(campaign, first_write):
    if first_write:
        shutil.rmtree(locations.mirrors_folder())
        shutil.rmtree(locations.backup_folder(campaign.path))
    assert race("award", 1) == [0] * 16
    for copy in (campaign, Table(mirrors_at(campaign.path)[0].path)):
        assert copy.balance("Mara") == 16
        assert not copy.problems()


@pytest.mark.parametrize("lock", ["BEGIN", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])
def test_a_write_that_waits_for_a_lock_can_be_cancelled(campaign, lock):
    cancelled = Event()
    patient = Table(campaign.path, wait=3600)
    with closing(sqlite3.connect(campaign.path, isolation_level=None)) as other:
        other.execute(lock)
        other.execute("SELECT * FROM entry").fetchone()
        Timer(0.3, cancelled.set).start()
        with pytest.raises(Refusal, match="cancelled"):
            patient.record(lambda pending: story.start_arc(pending, "Late"), cancelled=cancelled)
    assert campaign.snapshot().head.number == 3


def test_a_write_that_slips_in_before_the_lock_is_taken_into_account(campaign):
    campaign.award(1, "Sid")
    rivals = [Table(campaign.path)]

    def buy_while_another_spends(pending):
        purchases.buy(pending, "Sid", ["Driving"])
        while rivals:
            rivals.pop().spend("Sid", 1)

    with pytest.raises(Exception, match="1 short"):
        campaign.record(buy_while_another_spends)
    assert campaign.balance("Sid") == 0


def test_what_was_shown_is_what_is_charged(campaign):
    campaign.award(20)

    def buy(pending):
        purchases.buy(pending, "Sid", ["Driving 1"])

    shown = campaign.preview(buy)
    Table(campaign.path).set_rule("kinds.skill.price", 9)
    with refused(campaign, "changed elsewhere"):
        campaign.record(buy, shown=shown)


def test_a_verify_in_progress_locks_no_writer_out(campaign, monkeypatch):
    impatient = Table(campaign.path, wait=0)
    follow = replay.Replay.follow
    monkeypatch.setattr(replay.Replay, "follow", lambda *page: (impatient.award(1), follow(*page)))
    verdict = verifying.verify(campaign)
    assert (verdict.actions, verdict.problems, campaign.balance("Sid")) == (3, [], 3)


@pytest.mark.parametrize("format_", ["json", "csv"])
def test_an_export_in_progress_locks_no_writer_out_and_shows_one_moment(
    campaign, monkeypatch, format_
):
    monkeypatch.setattr(ledger, "PAGE", 2)
    impatient = Table(campaign.path, wait=0)
    written = ""
    for part in export(campaign.snapshot(), format_):
        impatient.award(1, note="Meanwhile")
        written += part
    assert campaign.balance("Sid") > 1 and "Meanwhile" not in written


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
def test_killed_writers_lose_nothing_that_was_acknowledged():
    soak = start("-m", "tests.safety.soak", 25, 7)
    said, error = soak.communicate()
    assert (soak.returncode, error) == (0, "")
    assert "25 writers killed" in said
    assert " 0 between the commit and the mirror" not in said
