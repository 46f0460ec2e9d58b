import json
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.exporting.reading import text
from tests.table import Table
from tracker.api import demo
from tracker.exchange import archive
from tracker.exchange.archive import is_archive, read_archive
from tracker.exchange.exporting import export, export_to
from tracker.model.entries import Action, Entry
from tracker.model.errors import FileError, Misuse, Refusal, TrackerError
from tracker.store.chain import Link


@pytest.fixture
def exported(campaign, tmp_path):
    campaign.award(10, note="Für die Crew\u00a0🎲")
    campaign.buy("Sid", "Driving 1")
    export_to(tmp_path / "out.json", campaign.snapshot(), "json")
    return tmp_path / "out.json"


@pytest.fixture
def target(tmp_path):
    (tmp_path / "new").mkdir()
    return tmp_path / "new" / "copy.campaign"


def edit(path, change):
    whole = json.loads(path.read_bytes())
    change(whole)
    path.write_text(json.dumps(whole))


def reseal(whole):
    previous = ""
    for row in whole["actions"]:
        link = Link(previous, Action(*row))
        link.take(Entry(*entry) for entry in whole["entries"] if entry[1] == row[0])
        previous = row[-1] = link.hash
    whole["seal"] = Action(*whole["actions"][-1]).seal


@pytest.mark.parametrize("game", demo.sample_games())
def test_export_then_import_gives_the_same_history_rules_goals_and_seal(game, tmp_path, target):
    old = Table(demo.sample(game).path)
    old.set_rule("kinds.skill.price", "new * 2")
    export_to(tmp_path / "out.json", old.snapshot(), "json")

    report = read_archive(tmp_path / "out.json", target, apply=True)

    was, now = old.snapshot(), Table(target).snapshot()
    assert list(now.ledger.entries()) == list(was.ledger.entries())
    assert list(now.ledger.actions()) == list(was.ledger.actions())
    assert now.layers == was.layers
    assert [now.goals(hero) for hero in now.heroes.values()] == [
        was.goals(hero) for hero in was.heroes.values()
    ]
    assert report.seal == now.head.seal == was.head.seal
    assert text(Table(target), "json") == text(old, "json")


def test_a_preview_reports_and_makes_nothing(exported, target):
    report = read_archive(exported, target, apply=False)

    assert [(hero.name, hero.balance) for hero in report.overview.heroes] == [
        ("Sid", 7),
        ("Mara", 10),
    ]
    assert (report.new, report.already, report.problems) == (5, 0, [])
    assert not list(target.parent.iterdir())


def test_with_no_name_given_the_save_takes_the_files(exported, saves):
    read_archive(exported, None, apply=True)

    assert Table(saves / "out.campaign").balance("Sid") == 7


def test_an_import_never_overwrites(exported, campaign):
    before = campaign.path.read_bytes()

    assert "already exists" in read_archive(exported, campaign.path, apply=False).notices[0]
    with pytest.raises(FileError, match="already exists"):
        read_archive(exported, campaign.path, apply=True)
    assert campaign.path.read_bytes() == before


def _cut_tail(whole):
    last = whole["actions"].pop()
    del whole["entries"][last[5] - 1 :]


def _cheapen(whole):
    whole["entries"][-1][7] = -1
    reseal(whole)


@pytest.mark.parametrize(
    ("change", "error", "says"),
    [
        (lambda whole: whole["entries"][-1].__setitem__(7, 0), Refusal, "Action 5 was changed"),
        (lambda whole: whole["entries"].pop(3), Refusal, "missing"),
        (lambda whole: whole["actions"].pop(), Refusal, "missing"),
        (_cut_tail, Refusal, "cut short"),
        (_cheapen, Refusal, "the rules said"),
        (lambda whole: whole.update(seal="5-0000000000000000"), Refusal, "does not match the seal"),
        (
            lambda whole: whole.update(seal=Action(*whole["actions"][0]).seal),
            Refusal,
            "claims the seal",
        ),
        (lambda whole: whole.update(seal="wax"), Refusal, "not a seal"),
        (lambda whole: whole.update(version="1"), FileError, "whole number"),
        (lambda whole: whole.update(version=3), FileError, "Upgrade"),
        (lambda whole: whole["entries"][-1].__setitem__(7, "-200"), FileError, "wrong sort"),
        (lambda whole: whole["entries"][-1].__setitem__(7, 2**70), FileError, "no save can"),
        (lambda whole: whole["entries"][-1].__setitem__(14, "\ud800"), FileError, "no save can"),
        (lambda whole: whole.clear(), FileError, "something else"),
    ],
)
def test_a_changed_export_is_refused_and_leaves_nothing(exported, target, change, error, says):
    edit(exported, change)

    with pytest.raises(error, match=says):
        read_archive(exported, target, apply=True)
    assert not list(target.parent.iterdir())


def test_a_cut_off_or_huge_file_is_refused(exported, target, monkeypatch):
    exported.write_bytes(exported.read_bytes()[:-200])
    with pytest.raises(FileError, match="cut off"):
        read_archive(exported, target, apply=True)

    monkeypatch.setattr(archive, "MOST_BYTES", 100)
    with pytest.raises(Refusal, match="too large"):
        read_archive(exported, target, apply=True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_survives_an_editor_and_a_new_name(exported, campaign, target, encoding):
    mailed = exported.with_suffix(".txt")
    tidied = json.dumps(
        json.loads(exported.read_bytes()), indent=4, sort_keys=True, ensure_ascii=False
    )
    mailed.write_text(tidied, encoding=encoding, newline="\r\n")

    assert is_archive(mailed)
    assert read_archive(mailed, target, apply=True).seal == campaign.snapshot().head.seal


def test_a_spreadsheet_is_not_taken_for_an_export(campaign, tmp_path):
    export_to(tmp_path / "out.csv", campaign.snapshot(), "csv")

    assert not is_archive(tmp_path / "out.csv")


def test_a_save_that_fails_its_check_can_still_get_its_data_out(campaign):
    campaign.award(10)
    with closing(sqlite3.connect(campaign.path)) as database, database:
        database.execute("DROP TRIGGER entry_no_update")
        database.execute("UPDATE entry SET amount = 99900, note = x'ff00' WHERE kind = 'award'")
        database.execute("UPDATE entry SET payload = '{' WHERE kind = 'rules'")
    damaged = Table(campaign.path)

    assert damaged.problems()
    assert json.loads(text(damaged, "json"))["entries"][-1][7] == 99900


@pytest.mark.parametrize("only", [{"hero": "Sid"}, {"arc": "1"}])
def test_json_is_all_or_nothing(campaign, only):
    with pytest.raises(Misuse, match="whole campaign"):
        export(campaign.snapshot(), "json", **only)


LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
VALUES = st.recursive(
    LEAVES, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4
)


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_no_json_gives_a_traceback(exported, target, data):
    whole = json.loads(exported.read_bytes())
    row = data.draw(st.sampled_from([whole, *whole["actions"], *whole["entries"]]))
    place = data.draw(st.sampled_from(list(whole) if row is whole else range(len(row))))
    row[place] = data.draw(VALUES | VALUES.map(json.dumps) | st.integers(-1, 12))
    if data.draw(st.booleans()):
        with suppress(TypeError, LookupError):
            reseal(whole)
    changed = exported.with_name("changed.json")
    changed.write_text(json.dumps(whole))

    with suppress(TrackerError):
        assert read_archive(changed, target, apply=False).seal == whole["seal"]
    assert not list(target.parent.iterdir())
