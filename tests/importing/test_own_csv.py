"""The tracker's own CSV comes back whole."""

import csv
import random
from contextlib import suppress

import pytest

import tracker
from tests.exporting.reading import text
from tests.importing.files import Importer, as_text, cells_of
from tests.table import Table
from tracker.model.errors import TrackerError

WANTS = {
    "future-imperfect": [
        "Driving",
        "Climbing",
        "Driving 3",
        "Shooting: Handguns (lasers)",
        "Shooting: Handguns (blasters)",
        "Astrogation",
    ],
    "chaos": ["Acrobatics", "Acrobatics (Tumbling)", "Strength", "Intelligence 8", "Brawl 2"],
}


def played(path, rules, seed):
    """A campaign in which anything may have happened."""
    dice = random.Random(seed)
    table = Table.new(path, rules, heroes=["Oda", "=Finn"])
    names = ["Oda", "=Finn", "Wren"]

    def hero():
        return dice.choice(names)

    def want():
        return dice.choice(WANTS[rules])

    def earlier():
        return str(dice.randint(2, table.snapshot().head.number))

    moves = [
        lambda: table.award(dice.randint(1, 30), note="a;=b", private=dice.random() < 0.3),
        lambda: table.award(dice.randint(1, 30)),
        lambda: table.award(2, pool="story chips"),
        lambda: table.award(3, arc="1"),
        lambda: table.buy(hero(), want()),
        lambda: table.buy(hero(), want()),
        lambda: table.buy(hero(), want(), price=1, override="a bargain"),
        lambda: table.buy(hero(), want(), arc="1"),
        lambda: table.buy(hero(), "Rope", kind="gear", price=40),
        lambda: table.buy(hero(), "Knitting", new=True, trait="dexterity"),
        lambda: table.edit_item("Driving", aliases=["Wheels"]),
        lambda: table.grant(hero(), want()),
        lambda: table.refund(hero(), want()),
        lambda: table.set_sheet(hero(), want(), note="as on paper"),
        lambda: table.spend(hero(), 2),
        lambda: table.adjust(hero(), -dice.randint(1, 40), override="owed"),
        lambda: table.add_hero("Wren", creating=True),
        lambda: table.add_hero("Wren", inherit="Oda"),
        lambda: table.finish_hero("Wren"),
        lambda: table.retire_hero("Oda") if dice.random() < 0.3 else None,
        lambda: table.start_arc(f"Arc {dice.randint(1, 99)}"),
        lambda: table.close_arc(),
        lambda: table.add_session("A night out"),
        lambda: table.undo(earlier()),
        lambda: table.amend(earlier(), amount=dice.randint(1, 9), override="misheard"),
    ]
    for _ in range(45):
        with suppress(TrackerError):
            dice.choice(moves)()
    return table


def state(table, hero):
    sheet = table.rules_sheet(hero)
    return table.earned(hero), sheet.pools(), table.levels(hero), sheet.hero.status


def states(table):
    return {hero.name: state(table, hero.name) for hero in table.snapshot().heroes.values()}


def copy_of(table, folder, rules, **only):
    copy = Importer(Table.new(folder / "copy.campaign", rules), folder)
    copy.imports(text(table, "csv", **only))
    assert copy.campaign.problems() == []
    return copy


@pytest.mark.parametrize("rules", WANTS)
@pytest.mark.parametrize("seed", range(6))
def test_any_campaign_comes_back_with_the_same_points_and_sheets(tmp_path, rules, seed):
    table = played(tmp_path / "played.campaign", rules, seed)

    copy = copy_of(table, tmp_path, rules)

    assert states(copy.campaign) == states(table)
    assert copy.imports(text(table, "csv")).action is None


@pytest.mark.parametrize("rules", WANTS)
def test_heroes_who_were_built_come_back(tmp_path, rules):
    table = Table(tracker.sample(rules).path)

    assert states(copy_of(table, tmp_path, rules).campaign) == states(table)


def test_a_hero_with_nothing_yet_comes_back(tmp_path):
    table = Table.new(tmp_path / "bare.campaign", "freeform", heroes=["Oda"])

    assert copy_of(table, tmp_path, "freeform").balances == {"Oda": 0}


@pytest.mark.parametrize(("out", "back"), [({"hero": "Sid"}, {}), ({}, {"hero": "Sid"})])
def test_one_hero_moves_to_another_campaign(gm, campaign, out, back):
    campaign.award(9)
    campaign.buy("Sid", "Driving 2")
    gm.campaign = Table.new(gm.path.with_name("other.campaign"), heroes=["Oda"])

    gm.imports(text(campaign, "csv", **out), **back)

    assert gm.balances == {"Oda": 0, "Sid": 3}
    assert state(gm.campaign, "Sid") == state(campaign, "Sid")


def test_a_namesake_with_another_history_is_asked_about(gm, campaign):
    campaign.award(9)
    gm.campaign.add_hero("Sid")
    gm.campaign.award(2)

    gm.answers(text(campaign, "csv", hero="Sid"), "Sid 2")

    assert gm.balances == {"Sid": 2, "Sid 2": 9}


def test_an_export_with_no_details_keeps_its_points_if_the_gm_says_so(gm, campaign):
    campaign.award(9)
    campaign.buy("Sid", "Driving 2")
    older = as_text([cells[:-2] for cells in cells_of(text(campaign, "csv"))])

    gm.answers(older, "spend")

    assert gm.totals("Sid") == (9, 6)
    assert gm.campaign.balance("Sid", "cash") == 2500


def test_a_row_of_an_export_since_marked_private_becomes_private(gm, campaign):
    campaign.award(2, "Sid", note="Sid is the spy")
    exported = campaign.export("csv")
    gm.imports(exported)

    gm.imports(exported.replace('spy",""', 'spy","yes"'))

    assert [entry.private for entry in gm.history("Sid")] == [1]


def test_an_export_with_no_details_can_keep_its_purchases_as_named_spends(gm, campaign):
    campaign.award(5, "Sid")
    campaign.buy("Sid", "Driving 1")
    lines = csv.reader(campaign.export("csv").splitlines())

    gm.answers(as_text([line[:-2] for line in lines]), "spend")

    assert gm.totals("Sid") == (5, 3)


def test_a_private_row_does_not_make_its_public_twin_private(campaign, tmp_path):
    campaign.award(2, note="Good play")
    campaign.award(2, "Sid", note="Good play", private=True)

    assert Importer(campaign, tmp_path).imports(campaign.export("csv")).action is None
