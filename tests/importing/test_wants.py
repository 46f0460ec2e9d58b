import pytest

from tests.importing.files import PURCHASES, VETERAN, Importer, says

OPENING = "Hero,XP,Purchase\nOda,30,\n"


def test_wants_are_priced_by_the_rules(gm):
    done = gm.imports(PURCHASES)

    assert gm.balances == {"Finn": 3}
    assert gm.campaign.levels("Finn").items() >= {"driving": 2, "handguns/lasers": 1}.items()
    assert done.notices == []


def test_a_veteran_has_an_opening_grant_and_a_special_price(gm):
    done = gm.imports(VETERAN)

    assert gm.balances == {"Oda": 5}
    assert [entry.facts.after for entry in gm.history("Oda", "grant")] == [0, 1, 2]
    assert [(e.facts.name, e.amount, e.waived) for e in gm.history("Oda", "buy")] == [
        ("Driving", -400, ""),
        ("Climbing", -300, "price"),
    ]
    assert says(done, "opening grant") and says(done, "special price of 3 XP")


def test_an_opening_grant_brings_the_specialization_that_comes_with_the_skill(gm):
    gm.imports(OPENING + "Oda,-4,Shooting: Handguns 3 (lasers)\n")

    assert [entry.facts.name for entry in gm.history("Oda", "buy")] == ["Shooting: Handguns"]
    assert gm.balances == {"Oda": 26}


@pytest.mark.parametrize(("paid", "granted"), [(0, 3), (1, 3), (5, 3), (7, 2), (10, 0), (20, 0)])
def test_a_want_is_charged_what_the_row_says(gm, paid, granted):
    gm.imports(OPENING + f"Oda,-{paid},Driving 3\n")

    assert gm.balances == {"Oda": 30 - paid}
    assert len(gm.history("Oda", "grant")) == granted


def test_a_price_that_the_gm_names_comes_from_the_row(gm):
    gm.imports(OPENING + "Oda,-6,Dexterity d8\n")

    assert gm.balances == {"Oda": 24}


def test_several_wants_share_a_cell(gm):
    gm.imports(OPENING + "Oda,,Driving 1; Climbing\n")

    assert gm.campaign.levels("Oda").items() >= {"driving": 1, "climbing": 0}.items()


def test_a_purchase_may_dip_on_the_way(gm):
    gm.imports("Hero,XP,Purchase\nOda,-6,Driving 2\nOda,10,\n")

    assert gm.history("Oda", "buy")[-1].waived == "dip"


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("Oda,-1,Drivng", 'called "Drivng"'),
        ("Oda,3,Driving 1", "costs points"),
        ("Oda,,Dexterity d8", "names its price"),
        ("Oda,-1,Shooting: Handguns", "needs a first"),
        ("Oda,-1,Climbing 0", "already has"),
    ],
)
def test_what_the_quote_refuses_is_a_problem_with_its_row(gm, row, why):
    problem = gm.is_stopped(f"{OPENING}Oda,-1,Climbing\n{row}\n")[4]

    assert why in problem and "--" not in problem


def test_a_new_skill_comes_with_its_specialization_beside_one_named_by_a_word(gm):
    gm.imports(OPENING + "Oda,,Knitting 1 (socks); handguns (lasers)\n", new=True)

    assert {"knitting/socks", "handguns/lasers"} <= gm.campaign.levels("Oda").keys()
    assert gm.campaign.snapshot().rules.items["knitting"].trait == ""


def test_undoing_a_row_takes_its_opening_grant_with_it(gm):
    done = gm.imports(VETERAN)

    gm.campaign.undo(f"{done.action}.2")

    assert "driving" not in gm.campaign.levels("Oda")
    assert gm.balances == {"Oda": 9}


def test_another_game_keeps_its_own_prices_and_gives_no_starting_points(chaos, tmp_path):
    gm = Importer(chaos, tmp_path)

    gm.imports("Hero,XP,Purchase\nOda,50,\nOda,-2,Acrobatics 4\nOda,,Acrobatics (Tumbling)\n")

    assert chaos.earned("Oda") == 50
    assert chaos.levels("Oda")["acrobatics"] == 4
    assert chaos.problems() == []
