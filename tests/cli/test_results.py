"""Cases that are easy to get wrong: other pools, creation, inheritance and long purchases."""

import csv
import getpass
import io
import json
import os
import shutil
import time

import pytest

from tests.commands import ask, tracker
from tracker.store import locations

RANKS = "--ranks skills=5,edges=4,race=3,psi=2,traits=1"


@pytest.fixture
def sid():
    ask("new coterie")
    ask("hero add Sid")


@pytest.fixture
def beats(sid):
    """Five story chips make one XP."""
    ask("rules set pools.story-chips.converts '{to = \"xp\", rate = 5}'")
    return ask("award 12 --pool chips")["action"]


def xp_and_chips(hero="Sid"):
    pools = ask("sheet", hero)["pools"]
    assert ask("verify")["ok"]
    return pools["xp"], pools["story-chips"]


def test_a_plan_counts_every_pool(sid):
    said = ask("plan add Sid Starship --price 90000 --kind gear")["summary"]

    assert "87,500 cash short" in said
    assert "affordable" not in said
    assert ask("plan show Sid")["shorts"] == {"cash": 87_500}


def test_amending_what_was_converted_converts_it_back(beats):
    ask(f"amend {beats} --amount 2")
    assert xp_and_chips() == (0, 2)
    assert ask("sheet Sid")["earned"] == 0

    ask("undo")
    assert xp_and_chips() == (2, 2)


def test_an_adjustment_converts_back_no_more_than_it_must(beats):
    ask("adjust Sid --amount -3 --pool chips --note Miscounted")
    assert xp_and_chips() == (1, 4)


def test_points_move_to_another_hero_with_what_they_made(beats):
    ask("hero add Mara")
    ask(f"amend {beats} --hero Mara")
    assert (xp_and_chips(), xp_and_chips("Mara")) == ((0, 0), (2, 2))


def test_converting_back_what_was_spent_needs_an_override_and_leaves_that_debt(beats):
    ask("spend Sid 2 --note Rum")
    assert "cannot lose 2 XP" in tracker(f"amend {beats} --amount 2").err

    ask(f"amend {beats} --amount 2 --override Miscounted")
    assert xp_and_chips() == (-2, 2)


def test_converting_back_is_at_the_rate_of_the_day(beats):
    ask("rules set pools.story-chips.converts.rate 20")
    ask(f"amend {beats} --amount 2")
    assert xp_and_chips() == (0, 2)


def test_no_override_keeps_what_an_undone_award_was_turned_into(beats):
    ask("award 3 --pool chips")
    ask(f"undo {beats} --override Miscounted")
    assert xp_and_chips() == (0, 3)


def test_undoing_an_amended_award_leaves_nothing_of_it(beats):
    ask(f"amend {beats} --amount 2")
    ask(f"undo {beats}")
    assert xp_and_chips() == (0, 0)


def test_a_creation_budget_still_counts_in_an_undo_after_creation(sid):
    ask(f"hero add Nova {RANKS}")
    rough = ask("buy Nova Limp --kind rough-edge --price 5")["action"]
    ask("buy Nova Lucky --kind edge --price 21")
    ask("hero finish Nova")

    for line in (f"undo {rough}", f"undo {rough} --override Please"):
        refused = tracker(line)
        assert (refused.status, "-5 edge points" in refused.err) == (1, True)

    ask(f"undo {rough} --cascade")
    assert not {"Limp", "Lucky"} & {item["name"] for item in ask("sheet Nova")["items"]}


def test_better_ranks_are_not_undone_from_under_what_they_bought(sid):
    ask("hero add Nova --ranks skills=5,edges=1,race=3,psi=2,traits=4")
    better = ask(f"hero edit Nova {RANKS}")["action"]
    ask("buy Nova Lucky --kind edge --price 16")
    ask("hero finish Nova")

    assert tracker(f"undo {better}").status == 1


@pytest.mark.parametrize("whose", ["", "--hero A", "--hero B"])
def test_an_inheritance_is_not_amended(whose):
    ask("new marches --rules chaos")
    ask("hero add A")
    ask("hero retire A")
    inherited = ask("hero add B --inherit A")["action"]

    assert "whole balance" in tracker(f"amend {inherited} {whose} --amount 900").err
    assert ask("sheet B")["balance"] == 350


def test_a_request_that_is_met_another_way_shows_as_met_until_that_is_undone(sid):
    ask("request add Sid 'Driving 1'")
    ask("grant Sid 'Driving 2' --note Taught")

    assert ask("request list")["requests"] == []
    assert [request["status"] for request in ask("request list --all")["requests"]] == ["met"]
    assert "is met" in tracker("request approve 1").err

    ask("undo")
    assert [request["status"] for request in ask("request list")["requests"]] == ["waiting"]


def test_a_derived_value_with_a_half_is_a_decimal_everywhere(sid):
    ask("rules set derived.size.value '7 / 2'")

    assert ask("sheet Sid")["derived"]["Size"] == 3.5
    assert "Size 3.5" in tracker("sheet Sid").out
    assert "<dd>3.5</dd>" in tracker("export --format html").out


def test_a_long_purchase_is_told_whole_in_the_log_and_in_its_undo(sid):
    wants = ["Driving 9", "Climbing 9", "Gambling 9"]
    ask("award 200")
    assert ask("buy Sid", *wants)["cost"] == 165

    assert "Gambling 9 for 165 XP" in ask("log --limit 1")["actions"][0]["summary"]
    assert "Gambling 9 for 165 XP" in ask("undo")["summary"]


def test_a_line_that_is_cut_says_so(sid):
    for number in range(30):
        ask(f"hero add 'Hero {number}'")
    ask("award 1")

    assert "cut short: 31 rows in all" in ask("log --limit 1")["actions"][0]["summary"]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed here")
def test_the_page_gives_the_local_day(sid, monkeypatch):
    days = set()
    with monkeypatch.context() as patched:
        # A day apart, so that the date always differs between them.
        for zone in ("AAA-12", "BBB12"):
            patched.setenv("TZ", zone)
            time.tzset()
            days.add(tracker("export --format html").out.partition("stood on ")[2][:10])
    time.tzset()
    assert len(days) == 2


@pytest.mark.parametrize("note", ["x;=1+1;", "x; @SUM(A1)", 'x;"=1+1', "=1+1"])
def test_no_spreadsheet_finds_a_formula_whichever_sign_it_splits_at(sid, note):
    ask("award 1 --note", note)
    text = tracker("export --format csv").out

    for separator in ",;":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        assert [cell for row in rows for cell in row if cell.lstrip().startswith(("=", "@"))] == []


@pytest.mark.parametrize("format", ["csv", "json", "markdown", "html"])
def test_an_export_replaces_only_an_earlier_export_unless_forced(sid, tmp_path, format):
    own = tmp_path / "log.csv"
    own.write_text("Hero,XP\nSid,4\n")

    refused = tracker(f"export --format {format} -o", own)
    assert (refused.status, "--force" in refused.err) == (3, True)
    assert own.read_text() == "Hero,XP\nSid,4\n"

    ask(f"export --format {format} --force -o", own)
    ask("award 1 --note Later")
    ask(f"export --format {format} -o", own)
    assert b"Later" in own.read_bytes()


@pytest.mark.parametrize("format", ["csv", "markdown", "html"])
def test_an_export_that_was_edited_is_someones_own_work(sid, tmp_path, format):
    file = tmp_path / "log.txt"
    ask(f"export --format {format} -o", file)
    edited = file.read_bytes().replace(b"Sid", b"Sir", 1)
    file.write_bytes(edited)

    assert tracker(f"export --format {format} -o", file).status == 3
    assert file.read_bytes() == edited


def test_an_export_does_not_replace_another_campaigns(sid, tmp_path):
    file = tmp_path / "campaign.json"
    ask("export --format json -o", file)
    archive = file.read_bytes()
    ask("new other")

    assert tracker("export --format json -o", file).status == 3
    assert file.read_bytes() == archive


def test_two_exports_that_are_alike_can_each_be_written_again(sid, tmp_path):
    for _ in range(2):
        assert [tracker("export --format csv -o", tmp_path / it).status for it in "ab"] == [0, 0]
        ask("award 1")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_an_export_that_comes_first_still_leaves_the_mirror_private(sid, tmp_path, monkeypatch):
    monkeypatch.setenv("TRACKER_MIRRORS", str(tmp_path / "mirrors"))
    copy = shutil.copy(locations.find(), tmp_path)

    ask("export --format csv -o", tmp_path / "a.csv", "-c", copy)

    assert (tmp_path / "mirrors").stat().st_mode & 0o077 == 0


def test_a_tilde_is_the_home_folder(sid, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ask("export --format csv -o '~/x.csv'")

    assert os.path.isfile(os.path.expanduser("~/x.csv"))  # noqa: PTH111, PTH113
    assert not (tmp_path / "~").exists()


def test_json_is_ascii_so_that_a_shell_can_re_encode_it(sid, tmp_path):
    ask("hero add 'Zoë 🎲'")
    exported = tracker("export --format json").out
    assert exported.isascii()
    assert tracker("party --json").out.isascii()

    (tmp_path / "twin.json").write_text(exported, encoding="utf-16")
    assert ask("import --apply", tmp_path / "twin.json")["heroes"][1]["name"] == "Zoë 🎲"
    assert json.loads(exported)["heroes"][1]["name"] == "Zoë 🎲"


def test_an_account_with_no_name_can_still_write(sid, monkeypatch):
    def as_on_windows():
        raise ModuleNotFoundError("No module named 'pwd'")

    monkeypatch.setattr(getpass, "getuser", as_on_windows)
    ask("award 1")
    assert ask("log --limit 1")["actions"][0]["by"] == "unknown"
