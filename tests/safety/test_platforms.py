"""Names, paths, clocks and other programs, as Windows and macOS have them."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from threading import Timer

import pytest

from tests.commands import ask, start, tracker
from tracker.store.faults import fault_of
from tracker.store.files import replace_file, typed_path
from tracker.store.save import Save

posix_only = pytest.mark.skipif(os.name == "nt", reason="on Windows a backslash parts folders")


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("To be continued...", "To be continued"),
        ("con", "con_"),
        ("LPT1.old", "LPT1_.old"),
        ("conquest", "conquest"),
        ('Sid "Lucky" Scorpio', "Sid -Lucky- Scorpio"),
        ("._hidden", "_hidden"),
        ("..", "_"),
        ("🎲" * 70, "🎲" * 50),
    ],
    ids=range(8),
)
def test_any_name_makes_a_file_that_every_system_takes(name, stem):
    assert ask("new", name)["campaign"] == stem
    ask("hero add Sid -c", name)
    (known,) = ask("list")["campaigns"]
    assert known["title"] == name


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        pytest.param(
            "My\\ Games/xp\\ log\\ \\(1\\).csv ", "My Games/xp log (1).csv", marks=posix_only
        ),
        ("'My Games/Bob'\\''s.csv' ", "My Games/Bob's.csv"),
        ('"C:\\My Games\\xp.csv"', "C:\\My Games\\xp.csv"),
        ("& 'C:\\My Games\\xp.csv'", "C:\\My Games\\xp.csv"),
        ("C:\\(old)\\ xp.csv", "C:\\(old)\\ xp.csv"),
        ("\\\\nas\\games\\#1.csv", "\\\\nas\\games\\#1.csv"),
        ("..\\games\\xp.csv", "..\\games\\xp.csv"),
    ],
)
def test_a_path_is_read_as_it_was_typed_or_dragged(typed, meant):
    assert typed_path(typed) == Path(meant)


def test_a_tilde_is_the_home_folder(campaign):
    ask("backup -o", "~/kept.campaign")
    assert (Path.home() / "kept.campaign").exists()
    assert ask("restore", "~/kept.campaign")["campaign"] == "coterie"


def test_what_macos_leaves_on_a_stick_is_not_a_campaign(campaign, saves):
    (saves / "._coterie.campaign").write_bytes(b"\0\5\26\7")
    assert [known["name"] for known in ask("list")["campaigns"]] == ["coterie"]
    assert ask("party")["campaign"] == "coterie"


def test_commits_are_flushed_to_the_drive_on_macos(campaign):
    with closing(Save(campaign.path).connect()) as database:
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_an_unknown_error_is_never_called_damage():
    fault = fault_of(sqlite3.OperationalError("invalid uri authority: nas"))
    assert fault.code == "unusable-save"
    assert "damage" not in fault.what


def test_a_new_file_that_a_scanner_holds_is_waited_for(campaign, monkeypatch):
    replace = Path.replace
    denials = [PermissionError(13, "Access is denied")] * 3

    def replace_when_scanned(source, target):
        if denials:
            raise denials.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_when_scanned)
    assert Path(ask("backup")["path"]).exists()
    assert not denials


def test_a_file_that_is_really_held_is_replaced_once_it_is_let_go(tmp_path):
    draft = tmp_path / "draft"
    draft.write_text("new")
    with draft.open() as held:
        Timer(0.2, held.close).start()
        replace_file(draft, tmp_path / "done")
    assert (tmp_path / "done").read_text() == "new"


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows has no time zone per process")
def test_backups_stay_in_order_when_the_machine_moves_west(campaign):
    try:
        with pytest.MonkeyPatch.context() as patch:
            for zone in ("EAST-12", "WEST+10"):
                patch.setenv("TZ", zone)
                time.tzset()
                campaign.award(1)
                newest = ask("backup")["path"]
            assert ask("backup --list")["backups"][0]["path"] == newest
    finally:
        time.tzset()


@pytest.mark.parametrize("line", ["party", "export --format json", "sheet Nobody --json"])
def test_a_closed_pipe_is_no_failure(campaign, line):
    with start("-m", "tracker", *line.split()) as process:
        process.stdout.close()
        assert process.stderr.read() == ""
    assert process.returncode == tracker(line).status
