import pytest


@pytest.fixture
def vex(campaign):
    campaign.add_hero("Vex", ranks="skills=5,edges=4,race=3,psi=2,traits=1")
    return campaign


def start_a_draft(gm):
    gm.press("end", "2", "c", "right")
    gm.reads("skill points 42/43")


def test_the_builder_keeps_every_budget_live_and_saves_one_action(sit, campaign):
    gm = sit(campaign)
    gm.press("n", "Vex")
    gm.fill("Joins", "in cr", "enter")
    gm.reads("5: skill points 43")
    head = campaign.snapshot().head.number

    gm.confirm()
    gm.reads("skill points 43/43")
    gm.filter("Driving")
    gm.press(*["right"] * 4)
    gm.reads("skill points 39/43")
    gm.press("left", "left")
    gm.reads("skill points 41/43")
    gm.filter("Strength")
    gm.press(*["right"] * 3)
    gm.reads("trait points -1/3 over!")
    gm.press("s")
    gm.reads("over budget by 1 trait point")
    gm.press("down", "down", "left")
    gm.reads("trait points 0/3")
    gm.filter("sharp")
    gm.press("enter", "Lucky", "enter", "3", "enter", "e", "Smuggler", "enter")
    gm.press("escape", "c")
    gm.reads("edge points 13/16")
    assert campaign.snapshot().head.number == head
    gm.press("s")

    snapshot = campaign.snapshot()
    assert snapshot.head.number == head + 1
    assert "refund" not in [entry.kind for entry in snapshot.history(snapshot.hero("Vex"))]
    built = {"driving": 1, "strength": 12, "dexterity": 4, "lucky": 1}
    assert campaign.levels("Vex").items() >= built.items()
    gm.press("c")
    gm.filter("Driving")
    gm.press("left", "f")
    gm.reads("Unspent, and lost")
    gm.confirm()
    assert campaign.levels("Vex")["driving"] == 0
    assert campaign.snapshot().hero("Vex").status == "active"
    assert campaign.problems() == []
    assert not gm.app.dialogs


def test_a_draft_outlives_other_changes_and_is_not_lost_unasked(sit, vex):
    gm = sit(vex)
    start_a_draft(gm)
    gm.cancel()
    gm.reads("unsaved draft")

    gm.press("e")
    gm.fill("Player", "Ann", "enter")

    gm.press("q")
    gm.reads("draft is not saved")
    gm.press("enter", "c")
    gm.reads("skill points 42/43")
    gm.press("s")
    gm.does_not_read("unsaved draft")


def test_neither_ctrl_c_nor_ctrl_q_loses_a_draft_unasked(sit, vex):
    gm = sit(vex)
    start_a_draft(gm)

    gm.press("ctrl+c", "ctrl+q", "ctrl+q")
    gm.reads("draft is not saved")
    gm.cancel()
    gm.reads("skill points 42/43")
    gm.press("ctrl+q", "right", "enter")

    assert gm.has_quit


def test_a_draft_goes_when_its_hero_is_finished_elsewhere(sit, vex):
    gm = sit(vex)
    start_a_draft(gm)
    gm.cancel()

    vex.finish_hero("Vex")

    gm.wait_for("unsaved draft", there=False)
    gm.press("q")
    assert gm.has_quit


def test_one_price_is_not_charged_for_each_of_several_wants(sit, vex):
    gm = sit(vex)
    start_a_draft(gm)
    gm.press("b", "Driving; Climbing")
    gm.fill("Price", "4")
    gm.reads("A price is for one thing")
