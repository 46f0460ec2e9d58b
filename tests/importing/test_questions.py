"""Every cell is booked, left out for a reason, or asked about; and answers are kept."""

import shlex
from itertools import pairwise

import pytest

from tests.commands import ask, tracker
from tests.importing.files import PLAYED_GRID, as_xlsx, says
from tracker.model.errors import Field

TWO_CURRENCIES = """Date,Hero,Amount,Type,Note
2025-05-03,Finn,12,XP,The weir
2025-05-03,Finn,400,Gold,The weir
2025-05-10,Finn,-150,Gold,A boat
"""
CATEGORIES = "Session,Date,Combat XP,Roleplay XP\n1,2025-05-03,200,25\n2,2025-05-10,350,75\n"
NO_HERO = "Session,XP,Note\n1,250,The weir\n2,400,The lock\n"
GRID_ANSWERS = {"matches": {"Wrenny": "Wren", "GTA": "General Technical Aptitude"}, "new": True}


@pytest.mark.parametrize(
    ("log", "earned", "spent"),
    [
        ("Character,XP,Bonus XP,Spent/Lost\nFinn,7,2,\nFinn,3,,4\nFinn,5,1,3\n", 18, 7),
        ("Hero,Earned/Spent,XP\nFinn,Earned,12\nFinn,Spent,5\n", 12, 5),
        ("Hero,+/-,XP\nFinn,+,12\nFinn,-,5\n", 12, 5),
        ("Hero,XP +,XP -,Gold +,Gold -,Level,Hours\nFinn,12,5,300,20,2,4\n", 12, 5),
        ("Hero,Type,XP\nFinn,Award,12\nFinn,Spend,5\nFinn,Spend,-1\n", 12, 4),
        ("Hero,Type,XP\nFinn,Award,12\nFinn,Spend,-5\nFinn,Refund,5\n", 12, 0),
        ("Hero,Earned,Spent,Refund?\nFinn,12,,\nFinn,,5,\nFinn,,2,yes\n", 12, 3),
        ("Hero,Earned,Spent,Refunded\nFinn,12,5,2\n", 12, 3),
        ("Hero,Earned,Spent\nFinn,12,\nFinn,-2,\nFinn,,3\n", 10, 3),
        ("Hero,XP,What it was\nFinn,12,Gain\nFinn,5,Spend\n", 12, 5),
        ("Hero,XP\nFinn,2+1\nFinn,=4 + 2.5\n", 9.5, 0),
        ("Session,Finn,,Oda,\n,Earned,Spent,Earned,Spent\n1,5,2,4,\n2,3,,3,1\n", 8, 2),
        (",Finn,,Oda,\nSession,Earned,Spent,Earned,Spent\n1,5,2,4,\n2,3,,3,1\n", 8, 2),
        ("Session,Finn,Oda,Wren\n1,3.0,3,2+1\n2,4.0,4,4\n", 7, 0),
        ("Hero,Karma,Nuyen\nFinn,11,8855\n", 11, 0),
    ],
)
def test_what_is_plain_needs_no_question(gm, log, earned, spent):
    gm.imports(log)

    assert gm.totals("Finn") == (earned, spent)


@pytest.mark.parametrize(
    ("log", "answers", "earned", "spent"),
    [
        ("Hero,XP,Glory\nFinn,4,30\n", ["ignore"], 4, 0),
        ("Hero,XP,Glory\nFinn,4,30\n", ["awarded"], 34, 0),
        ("Hero,Starting XP,XP earned,XP total\nFinn,0,3,3\nFinn,3,4,7\n", ["ignore"], 7, 0),
        ("Hero,XP,Karma\nFinn,4,30\n", ["ignore"], 4, 0),
        ("Hero,Earned,Spent,XP\nFinn,4,1,3\nFinn,2,,5\n", ["balance"], 6, 1),
        ("Hero,XP,Combat XP,Quest XP\nFinn,5,2,3\n", ["ignore"], 5, 0),
        ("Hero,XP,Void\nFinn,4,\nFinn,9,x\n", ["type", "ignore"], 4, 0),
        ("Hero,Type,XP\nFinn,Award,9\nFinn,Spend,-6\nFinn,Spend,2\n", ["spend"], 9, 8),
        ("Hero,Type,XP\nFinn,Award,9\nFinn,Spend,-6\nFinn,Spend,2\n", ["refund"], 9, 4),
        ("Hero,Total XP\nFinn,40\n", ["amount"], 40, 0),
        ("Hero,XP\nFinn,4\n,2\n", ["above"], 6, 0),
        ("Hero,XP\nFinn,4 (late)\n", ["4"], 4, 0),
        ("Hero,XP\nFinn,4\nOda,1\nEveryone,2\n", ["Finn+Oda"], 6, 0),
        ("Session,Finn,Oda\n1,5,4\nSpent,2,1\n", ["spend"], 5, 2),
        ("Starting XP,20,10\nSession,Finn,Oda\n1,5,4\n", ["award"], 25, 0),
        ("Hero,XP,Purchase\nFinn,9,\nFinn,-3,A ship\n", ["spend"], 9, 3),
        ("Bearer,Glory\nFinn,4\n", ["amount", "hero"], 4, 0),
        ("Bearer,Glory\nFinn,+4\nFinn,+2.5\n", ["amount", "hero"], 6.5, 0),
        ("Session,Finn,Oda\n1,5,\n2,,3\n", ["Finn and Oda are heroes, with a column each"], 5, 0),
    ],
)
def test_what_is_not_plain_is_asked_and_answered_in_place(gm, log, answers, earned, spent):
    gm.answers(log, *answers)

    assert gm.totals("Finn") == (earned, spent)
    assert gm.imports(log).result.new == 0


def test_a_second_currency_is_asked_about_once_for_all_its_rows(gm):
    [question] = gm.is_asked(TWO_CURRENCIES, skip_problems=True)

    assert '"Gold"' in question.text
    assert gm.previews(TWO_CURRENCIES, matches={"gold": "ignore"}).result.heroes[0].balance == 12
    gm.imports(TWO_CURRENCIES, matches={"Gold": "cash"})
    assert (gm.campaign.balance("Finn"), gm.campaign.balance("Finn", "cash")) == (12, 250)


def test_a_column_for_each_pool(gm):
    gm.imports("Hero,XP,Story chips,Cash earned,Cash spent\nFinn,4,2,100,30\n")

    pools = ("xp", "story-chips", "cash")
    assert [gm.campaign.balance("Finn", pool) for pool in pools] == [4, 2, 70]


def test_sorts_of_award_are_not_heroes(gm):
    assert gm.is_asked(CATEGORIES)[0].answers[0].field is Field.HERO

    gm.imports(CATEGORIES, hero="Finn")

    assert gm.balances == {"Finn": 650}


def test_a_log_with_no_hero_goes_to_one_called_party_or_to_several_each(gm):
    assert gm.previews(NO_HERO, hero="Party").result.heroes[0].balance == 650

    gm.imports(NO_HERO, hero=["Oda", "Finn"])

    assert gm.balances == {"Oda": 650, "Finn": 650}


def test_a_row_with_no_amount_is_mentioned(gm):
    done = gm.imports("Hero,Earned,Spent,Note\nFinn,4,,The weir\nFinn,,,Swapped boots\n")

    assert gm.balances == {"Finn": 4}
    assert says(done, 'Row 3: "Finn, Swapped boots" has no amount')


def test_a_note_for_the_gm_only_is_private(gm):
    gm.imports("Hero,XP,Notes (GM only)\nOda,5,The pilot lied\n")

    assert [(it.note, it.private) for it in gm.history("Oda")] == [("The pilot lied", 1)]


def test_an_item_that_a_private_row_brings_in_is_private(gm):
    log = "Hero,XP,Purchase,Private\nOda,5,,\nOda,-1,Necromancy 0,yes\nOda,-1,Knitting 0,\n"

    gm.imports(log, new=True)

    assert [entry.private for entry in gm.campaign.snapshot().item_entries] == [1, 0]


def test_a_grid_with_purchases_asks_about_each_unknown_word_with_its_likeliest_answer(gm):
    likeliest = [question.answers[0] for question in gm.is_asked(PLAYED_GRID)]

    assert [(answer.subject, answer.value) for answer in likeliest] == [
        ("Wrenny", "Wren"),
        ("Skulking", "new"),
        ("GTA", "General Technical Aptitude"),
    ]


def test_a_grid_with_purchases_gives_sheets_absences_and_notes_and_reconciles(gm):
    done = gm.imports(PLAYED_GRID, **GRID_ANSWERS)

    snapshot = gm.campaign.snapshot()
    assert gm.balances == {"Oda": 9, "Finn": 6, "Wren": 5}
    assert [(it.file.earned, it.file.balance) for it in done.result.heroes] == [
        (11, 9),
        (8, 6),
        (8, 5),
    ]
    assert gm.campaign.levels("Wren")["driving"] == 1
    assert gm.campaign.levels("Oda").items() >= {"fast-draw": 0, "skulking": 0}.items()
    assert "general-technical-aptitude/mechanics" in gm.campaign.levels("Finn")
    assert [
        (list(map(snapshot.hero_name, session.absent)), session.summary)
        for session in snapshot.sessions.values()
    ] == [(["Wren"], ""), ([], "Sank the barge"), ([], "Finn kept the map"), (["Finn"], "")]
    assert not any(entry.note for entry in gm.history("Oda", "award", "buy"))


def test_a_purchase_that_names_no_hero_is_asked_about(gm):
    gm.answers("Session,Oda,Finn,Purchases\n1,4,4,Climbing 0 for 1\n", "it is Finn's")

    assert gm.balances == {"Oda": 4, "Finn": 3}


def test_a_purchase_that_cannot_be_read_is_kept_as_a_named_spend(gm):
    grid = "Session,Oda,Finn,Purchases\n1,4,4,Oda bought a round of drinks (2)\n"

    gm.answers(grid, "spend")

    assert [(it.amount, it.note) for it in gm.history("Oda", "spend")] == [
        (-200, "bought a round of drinks")
    ]
    assert gm.imports(grid).result.new == 0


def test_a_refund_that_names_a_skill_takes_it_off_the_sheet(gm):
    gm.imports("Hero,Type,XP,Skill\nOda,Award,9,\nOda,Spend,1,Climbing\nOda,Refund,1,Climbing\n")

    assert gm.totals("Oda") == (9, 0)
    assert "climbing" not in gm.campaign.levels("Oda")


def test_next_weeks_longer_file_asks_nothing_again(gm):
    log = "Date,Amount,Type,Heat\n03/04/2025,12,XP,1\n03/04/2025,400,Gold,2\n"
    gm.imports(log, hero="Finn", day_first=True, matches={"Gold": "cash"}, columns={"ignore": "D"})

    done = gm.imports(log + "10/04/2025,3,XP,2\n10/04/2025,50,Gold,2\n")

    assert (done.result.new, done.result.already) == (2, 2)
    assert gm.history("Finn")[-1].date == "2025-04-10"
    assert (gm.campaign.balance("Finn"), gm.campaign.balance("Finn", "cash")) == (15, 450)


def test_another_heros_log_is_not_taken_for_the_last_ones(gm):
    gm.imports(NO_HERO, hero="Finn")
    gm.path = gm.path.with_name("oda")

    assert "Whose log" in gm.is_asked(NO_HERO)[0].text


def test_a_tab_unlike_the_others_is_asked_about_and_money_makes_no_hero(gm):
    log = "Date,XP +,XP -,Gold +,Gold -\n2025-05-03,5,1,300,20\n"
    book = as_xlsx({"Oda": log, "Finn": log, "Shop": "Item,Cost\nRope,2\n", "Gold": log})

    gm.answers(book, "ignore")

    assert gm.balances == {"Oda": 4, "Finn": 4}


def test_each_likeliest_answer_can_be_pasted(gm, tmp_path):
    file = tmp_path / "grid.csv"
    file.write_text(PLAYED_GRID, encoding="utf-8")
    asked = tracker("import --apply", file)
    lines = asked.out.splitlines()
    firsts = [after for line, after in pairwise(lines) if line.endswith("?")]
    pasted = [word for line in firsts for word in shlex.split(line.partition(": ")[2])]

    done = ask("import --apply", file, *pasted)

    assert asked.status == 1
    assert [(hero["name"], hero["balance"]) for hero in done["heroes"]] == [
        ("Oda", 9),
        ("Finn", 6),
        ("Wren", 5),
    ]


def test_questions_are_in_the_json_and_roles_take_several_columns(gm, tmp_path):
    file = tmp_path / "log.csv"
    file.write_text("Ruhm;Ehre;Weg\n1.250;2;3\n", encoding="utf-8")
    roles = "--column awarded=Ruhm --column awarded=Ehre --column spent=Weg"

    asked = tracker(f"import --json {roles}", file).data

    assert [it["answers"][0]["field"] for it in asked["questions"]] == ["hero", "decimal"]
    assert "--hero NAME" in asked["problems"][0]["message"]
    for mark, balance in {"comma": 1249, ",": 1249, "point": 0.25, ".": 0.25}.items():
        [hero] = ask(f"import {roles} --hero Oda --decimal {mark}", file)["heroes"]
        assert hero["balance"] == balance


@pytest.mark.parametrize(
    ("log", "column"),
    [
        ("Session,Won,Burned\n1,3,1\n2,4,2\n", "Won"),
        ("Session,Won,Burned\n1,3,3\n2,4,4\n", "Burned"),
        ("Session,Won,Table favour\n1,3,1\n2,4,\n", "Won"),
        ("Session,Glory,Upkeep\n1,3,\n2,,2\n", "Glory"),
        ("Session,Glory,Upkeep\n1,3,1\n1,4,2\n", "Glory"),
        ("Session,Oda,Finn,Heat\n1,3,3,1\n2,4,4,2\n", "Heat"),
    ],
)
def test_a_word_that_may_be_no_heros_name_is_asked_about(gm, log, column):
    (question,) = gm.is_asked(log)

    assert f'the column "{column}" holds numbers under a name that no hero has' in question.text


def test_what_is_said_of_one_column_wins_over_what_is_said_of_several(gm):
    log = "Session,Oda,Finn,Heat\n1,3,,\n2,,4,\n3,,,5\n"

    gm.imports(log, columns={"ignore": "Heat", "grid": "Oda,Finn,Heat"})

    assert gm.balances == {"Oda": 3, "Finn": 4}
