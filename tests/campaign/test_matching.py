"""Making a sheet match the paper one, and editing the skill list."""

from decimal import Decimal

import pytest

import tracker
from tests.commands import ask
from tests.commands import tracker as run


@pytest.fixture
def crew():
    campaign = tracker.create("crew")
    tracker.use("crew")
    campaign.add_hero("Sid")
    campaign.add_hero("Mara")
    campaign.award(30)
    campaign.buy("Sid", "Driving 3", "Arts 1 (painting, sculpture)")
    return campaign


def levels(campaign, hero="Sid"):
    snapshot = campaign.snapshot()
    sheet = snapshot.sheet(snapshot.hero(hero))
    return {item.id: sheet.level(item.id) for item in sheet.held}


def refused(action, *arguments, **keywords):
    with pytest.raises(tracker.Refusal) as refusal:
        action(*arguments, **keywords)
    return refusal.value


def test_a_sheet_goes_up_and_down_and_no_points_move(crew):
    before = crew.party()
    was = levels(crew)
    done = ask(
        'hero set Sid "Driving 1" "Gambling 2" "Strength d4" "Acuity 3d10"',
        *("--without", "Arts", "--note", "From paper"),
    )
    now = levels(crew)
    assert (now["driving"], now["gambling"], now["strength"]) == (1, 2, 4)
    assert (now["acuity"], now["acuity-training"]) == (10, 3)
    assert not any(key.startswith("arts") for key in now)
    assert "Driving 1 (was 3)" in done["changes"]
    assert crew.party().heroes == before.heroes
    assert crew.verify().problems == []
    crew.undo()
    assert levels(crew) == was
    assert crew.verify().problems == []


def test_setting_down_and_up_again_cannot_be_refunded_for_points(crew):
    balance = crew.sheet("Sid").balance
    crew.set_sheet("Sid", "Driving 1", note="Paper")
    crew.set_sheet("Sid", "Driving 3", note="Paper")
    crew.refund("Sid", "Driving", to=1)
    assert crew.sheet("Sid").balance == balance
    crew.refund("Sid", "Driving")
    assert crew.sheet("Sid").balance == balance + Decimal(2)


def test_a_trait_set_below_its_free_level_can_be_set_back(crew):
    crew.set_sheet("Sid", "Strength d4", note="Paper")
    crew.set_sheet("Sid", "Strength d8", note="Paper")
    assert levels(crew)["strength"] == 8
    assert crew.verify().problems == []


def test_a_bare_name_keeps_its_level_and_parts_can_be_swapped(crew):
    crew.set_sheet(
        "Sid", "Arts (music)", without=["Arts (painting)", "Arts (sculpture)"], note="Paper"
    )
    assert {key: level for key, level in levels(crew).items() if key.startswith("arts")} == {
        "arts": 1,
        "arts/music": 1,
    }
    assert refused(crew.set_sheet, "Sid", "Driving", note="Paper").code == "no-change"


@pytest.mark.parametrize(
    ("wants", "without", "code"),
    [
        (["Strength d14"], [], "cap"),
        ([], ["Strength"], "free-level"),
        ([], ["Gambling"], "not-held"),
        (["Driving 1", "Driving 4"], [], "bad-want"),
        (["Driving 2"], ["Driving"], "bad-want"),
        ([], ["Arts (painting)", "Arts (sculpture)"], "leaves"),
    ],
)
def test_a_sheet_outside_the_rules_is_refused(crew, wants, without, code):
    assert refused(crew.set_sheet, "Sid", *wants, without=without, note="Paper").code == code


def test_an_override_lets_the_paper_win(crew):
    crew.set_sheet("Sid", "Strength d14", note="Paper", override="A cyborg")
    assert levels(crew)["strength"] == 14
    assert crew.verify().problems == []


def test_setting_needs_a_note(crew):
    assert run('hero set Sid "Driving 1"').status == 2


def test_an_item_is_added_and_edited_without_buying(crew):
    ask("item add Lockpicking --trait Dexterity --alias Picks")
    ask("item edit Lockpicking --alias Locks --trait Acuity")
    assert crew.quote("Sid", "locks 1").cost == 3
    assert crew.quote("Sid", "picks 1").cost == 3
    assert crew.snapshot().rules.items["lockpicking"].trait == "acuity"
    ask("item edit Locks --without-alias picks")
    assert refused(crew.quote, "Sid", "picks 1").code == "unknown-item"
    crew.undo()
    crew.undo()
    assert crew.snapshot().rules.items["lockpicking"].trait == "dexterity"
    assert crew.verify().problems == []


def test_a_renamed_item_keeps_its_edits(crew):
    crew.edit_item("Driving", aliases="Wheels", trait="Reflexes")
    crew.rename_item("Wheels", "Drive")
    item = crew.snapshot().rules.by_name["wheels"]
    assert (item.name, item.trait) == ("Drive", "reflexes")


def test_a_name_or_alias_in_use_is_refused(crew):
    assert refused(crew.add_item, "bluff", trait="Presence").code == "name-taken"
    assert refused(crew.edit_item, "Driving", aliases="Gambling").code == "name-taken"
    assert refused(crew.add_item, "Sailing").code == "needs-trait"


def test_a_removed_item_is_not_offered_and_formulas_that_name_it_still_work(crew):
    ask("item remove Bravery")
    assert refused(crew.buy, "Sid", "Bravery").code == "unknown-item"
    assert crew.sheet("Sid").derived["Nerve"] == 3
    crew.add_item("Bravery", trait="Essence")
    crew.buy("Sid", "Bravery 1")
    assert crew.sheet("Sid").derived["Nerve"] == 4
    assert crew.verify().problems == []


def test_an_item_in_use_is_not_removed(crew):
    crew.add_goals("Mara", "Gambling 2")
    crew.request("Mara", "Climbing 1")
    assert "Sid has it" in refused(crew.remove_item, "Driving").message
    assert "Mara aims for it" in refused(crew.remove_item, "Gambling").message
    assert "Mara has asked for it" in refused(crew.remove_item, "Climbing").message
    assert refused(crew.remove_item, "Dexterity").code == "in-use"
