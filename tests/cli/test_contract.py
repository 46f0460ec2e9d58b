"""What outside scripts rely on: names, flags, JSON fields and exit statuses."""

import json

import pytest

from tests.commands import ask, start, tracker
from tracker.cli.options import decoded


@pytest.fixture
def coterie():
    ask("new coterie")
    ask("hero add Sid --player Ben")
    ask("hero add Mara")
    ask("arc start 'Cold Start'")
    ask("session add Customs --absent Mara")
    ask("arc close --award 10 Mara=2,5 --note 'Got the ship flying'")


def test_an_evening_at_the_command_line(coterie):
    quoted = ask("quote sid 'Driving 2'")
    bought = ask("buy sid 'Driving 2' --by Noor --date 2026-01-10 --note Lessons")
    assert [(step["what"], step["cost"]) for step in bought["steps"]] == [
        ("Driving 0", 1),
        ("Driving 1", 2),
        ("Driving 2", 3),
    ]
    assert (
        quoted["action"],
        quoted["cost"],
        bought["action"],
        bought["cost"],
        bought["campaign"],
    ) == (
        None,
        6,
        7,
        6,
        "coterie",
    )

    party = [
        (hero["name"], hero["balance"], hero["earned"], hero["spent"])
        for hero in ask("party")["heroes"]
    ]
    assert party == [("Sid", 4, 10, 6), ("Mara", 2.5, 2.5, 0)]

    ask("buy Sid 'Shooting: Handguns (lasers)'")
    sheet = ask("sheet Sid")
    items = [(item["kind"], item["name"], item["level"], item["parent"]) for item in sheet["items"]]
    assert {
        ("skill", "Driving", 2, None),
        ("specialization", "lasers", 1, "Shooting: Handguns"),
    } <= set(items)
    assert (sheet["pools"]["xp"], sheet["derived"]["Nerve"]) == (3, 3)

    ask("undo")
    logged = ask("log --limit 1")["actions"]
    assert [(a["action"], a["by"], a["date"], a["note"], a["undone"]) for a in logged] == [
        (7, "Noor", "2026-01-10", "Lessons", False)
    ]
    assert [a["undone"] for a in ask("log --all --limit 2")["actions"]] == [True, False]
    assert ask("sheet Sid --at-action 6")["balance"] == 10
    assert ask("verify")["ok"]


def test_plans_odds_rolls_advice_and_requests(coterie):
    ask("grant Sid 'Dexterity 2d10' 'Shooting: Handguns 4 (lasers)' --note Veteran")
    found = ask("odds Sid 'Shooting: Handguns (lasers)' --tn 7")
    assert (found["chance"], found["exact"], found["dice"]) == (0.953344, "14896/15625", "6d10")
    rolled = ask("roll Sid Driving --tn 7 --dice 10,4")
    assert (rolled["result"], rolled["success"]) == (7, True)

    advice = ask("advise Sid --goal Driving@7*2 --goal Climbing@5")
    assert advice["after"] > advice["before"]
    assert ask("quote Sid", *advice["wants"])["cost"] == advice["cost"] <= 10
    assert ask("advise Sid")["steps"]

    ask("plan add Sid 'Driving 4'")
    plan = ask("plan show Sid")
    assert (plan["cost"], plan["short"], plan["arcs_to_go"], len(plan["steps"])) == (15, 5, 1, 5)

    assert ask("request add Sid Climbing --note Cliffs")["request"] == 1
    assert ask("request list")["requests"][0]["wants"] == "Climbing 0"
    assert ask("request approve 1")["cost"] == 1


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("buy Mara 'Driving 4'", 1),
        ("quote Mara 'Driving 4'", 1),
        ("buy Nobody Driving", 1),
        ("award -5", 1),
        ("award 0", 1),
        ("award 1e30", 1),
        ("award 1,250", 1),
        ("award 3.333", 1),
        ("award 99999999999999999999999", 1),
        ("spend Sid -5 --note x", 1),
        ("undo 999999999999", 1),
        ("sheet Sid --at-action 99999999999999999999999", 1),
        ("sheet Sid --at-session 99999999999999999999999", 1),
        ("award 1 --date yesterday", 1),
        (f"hero add {'x' * 200}", 1),
        (f"award 1 --note {'x' * 20_000}", 1),
        ("award", 2),
        ("award many", 2),
        ("award 1 --splt", 2),
        ("spend Sid 1", 2),
        ("grant Sid Driving", 2),
        ("undo last", 2),
        ("hero", 2),
        ("awrad 1", 2),
        ("party -c nowhere", 3),
        ("party -c ~nobody-here/x", 3),
        ("new coterie", 3),
        ("rules apply nowhere.toml", 3),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_failure_has_its_status_says_why_and_writes_nothing(coterie, saves, line, status):
    before = {path: path.read_bytes() for path in saves.rglob("*") if path.is_file()}

    plain, scripted = tracker(line), tracker(line, "--json")

    assert (plain.status, scripted.status, plain.out) == (status, status, "")
    assert plain.err.strip()
    assert scripted.data["error"]["code"] and scripted.data["error"]["message"]
    assert before == {path: path.read_bytes() for path in saves.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("typed", "read"), [("2,5", 2.5), ("2.5", 2.5), ("1 250", 1250), ("1,250.50", 1250.5)]
)
def test_amounts_are_never_cut_short(coterie, typed, read):
    assert ask("award", typed, "Sid")["awards"][0]["amount"] == read


@pytest.mark.parametrize("name", ["[/]", "[DM] Zoë", "山田 🎲", "a=b", "'; DROP TABLE entry; --"])
def test_names_show_as_typed(coterie, name):
    assert name in tracker("hero add", name).out
    assert name in tracker("award 3", name).out
    for line in ("party", "log"):
        assert name in tracker(line).out
    assert name in tracker("sheet", name).out
    assert name in tracker("buy", name, "Driving 9").err


def test_the_campaign_is_picked_by_option_then_environment_then_last_use(tmp_path, monkeypatch):
    ask("demo --no-open")
    assert ask("party")["campaign"] == "sample"
    ask("new 'Première Nuit'")
    ask("new", tmp_path / "odd%name#1.campaign")
    ask("demo --no-open")
    assert ask("party")["campaign"] == "odd%name#1"
    ask("use premierenuit")
    assert [c["name"] for c in ask("list")["campaigns"] if c["current"]] == ["Première Nuit"]
    monkeypatch.setenv("TRACKER_CAMPAIGN", "sample")
    assert ask("party")["campaign"] == "sample"
    assert (
        ask("-c 'premiere nuit' hero add Sid")["campaign"]
        == ask("hero -c 'premiere nuit' add Mara")["campaign"]
    )


def test_the_sample_takes_no_import_unless_it_is_named(tmp_path):
    (tmp_path / "log.csv").write_text("Hero,XP\nSid Scorpio,1\n")
    ask("demo --no-open")
    assert tracker("import --apply", tmp_path / "log.csv").status == 1
    assert ask("import --apply -c sample", tmp_path / "log.csv")["new"] == 1


def test_a_mistyped_campaign_is_not_created(coterie, saves):
    assert "Did you mean coterie?" in tracker("hero add Tobin -c coterei").err
    assert [path.name for path in saves.glob("*.campaign")] == ["coterie.campaign"]


@pytest.mark.parametrize(
    ("line", "unneeded"),
    [("--help", {"sqlmodel", "textual"}), ("party", {"textual", "rich", "jinja2"})],
)
def test_a_command_imports_only_what_it_needs(coterie, line, unneeded):
    process = start("-X", "importtime", "-m", "tracker", line)
    imported = {row.rpartition("|")[2].strip() for row in process.communicate()[1].splitlines()}
    assert process.returncode == 0
    assert "click" in imported and not imported & unneeded


def test_json_is_utf_8_whatever_the_locale(coterie, monkeypatch):
    ask("hero add 'Zoë 🎲'")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    said = start("-m", "tracker", "party", "--json", encoding="utf-8").communicate()[0]
    assert json.loads(said)["heroes"][-1]["name"] == "Zoë 🎲"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("A ~{secret~} door", "ascii"), ("Zażółć gęślą jaźń, powiedział stary żołnierz.", "cp1250")],
)
def test_a_text_from_standard_input_is_read_as_it_was_written(text, encoding):
    assert decoded(text.encode(encoding)) == text
