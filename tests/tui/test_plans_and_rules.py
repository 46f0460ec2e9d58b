import zlib

from tracker.exchange import line


def test_goals_are_added_reordered_and_bought_in_order(sit, campaign):
    campaign.start_arc("Cold Start")
    campaign.close_arc(4)
    gm = sit(campaign)

    assert "9 XP in all: 5 short, about 2 arcs to go" in gm.press(
        "5", "g", "Driving 2; Climbing 1", "enter"
    )
    gm.go_to("Climbing 1")
    assert "1. Climbing 1" in gm.press("+")
    assert campaign.balance("Sid") == 4
    gm.press("B", "enter")
    assert campaign.levels("Sid").items() >= {"climbing": 1, "driving": 0}.items()
    assert "No goals yet" in gm.press("home", "x", "enter")


def test_advice_becomes_goals_with_one_key(sit, campaign):
    campaign.award(6)
    gm = sit(campaign)

    assert "Buy Driving 2 for 6 XP" in gm.press("5", "i", "Driving@5", "enter")
    gm.press("enter")

    assert [goal.want for goal in campaign.plan("Sid").goals] == ["Driving 2"]
    assert campaign.balance("Sid") == 6


def test_requests_are_approved_denied_and_withdrawn(sit, campaign):
    campaign.award(6)
    gm = sit(campaign)
    for want in ("Driving", "Climbing", "Gambling"):
        gm.press("k", want, "tab", "Please", "enter")

    assert "3 requests waiting" in gm.words
    gm.go_to("Driving")
    assert "is approved" in gm.press("enter", "enter")
    assert "is denied" in gm.press("d", "No cliffs here", "enter")
    assert "is withdrawn" in gm.press("w", "enter")
    assert campaign.balance("Sid") == 5


def test_a_line_pasted_anywhere_opens_its_preview(sit, campaign):
    gm = sit(campaign)
    said = f"no.{campaign.snapshot().hero('Sid').id}asgoals,driving=1,total3inxp,code{line.campaign_code(campaign.snapshot())}"

    assert "Sid aims for Driving 1" in gm.paste(
        f"Plan for Sid {said}-{zlib.crc32(said.encode()):08x}"
    )
    gm.press("enter")
    assert [goal.want for goal in campaign.plan("Sid").goals] == ["Driving 1"]


def test_a_price_changes_in_place_after_a_preview(sit, campaign):
    gm = sit(campaign)
    gm.press("6", "/skills price new", "enter")
    head = campaign.snapshot().head

    assert "Sid: next, Awareness 1 at 4 XP (was 2 XP)" in gm.press("enter", "new * 4", "enter")
    assert campaign.snapshot().head == head
    assert "1 house rule" in gm.press("enter")
    assert "Costs 4 XP" in gm.press("2")
    assert "1 house rule" not in gm.press("6", "x", "enter")


def test_rules_go_to_a_file_and_come_back_changed(sit, campaign, tmp_path):
    gm = sit(campaign)
    gm.press("6", "w", "enter")
    file = tmp_path / "coterie-rules.toml"
    text = file.read_text()

    file.write_text(text.replace('"new + 1"', '"neww + 1"'))
    assert "kinds.skill.price" in gm.press("f", file.name, "enter")
    file.write_text(text.replace('"new + 1"', '"new + 2"'))
    gm.press("enter", "enter")

    assert "Costs 3 XP" in gm.press("2")


def test_undo_shows_its_dependants_and_cascades_when_asked(sit, campaign):
    campaign.award(5)
    campaign.buy("Sid", "Driving 1")
    gm = sit(campaign)

    assert "In the way: action 5: Sid buys Driving 1" in gm.press("4", "up", "x", "enter")
    assert "Also undone, action 5" in gm.press(" ")
    gm.press("enter")
    assert campaign.earned("Sid") == 0
    gm.press("U", "enter")
    assert campaign.balance("Sid") == 2


def test_one_row_of_an_award_is_amended(sit, campaign):
    campaign.award(5)
    gm = sit(campaign)

    assert "rows of action 4" in gm.press("4", "enter")
    assert "(amended) Awarded 3 XP to Mara" in gm.press("down", "e", "3", "enter")
    assert "rows of action" not in gm.press("escape")
    assert (campaign.balance("Sid"), campaign.balance("Mara")) == (5, 3)


def test_a_long_ledger_scrolls_searches_and_narrows(sit, campaign):
    for number in range(150):
        campaign.award(1, "Mara" if number % 50 == 7 else "Sid", note=f"deed {number}")
    gm = sit(campaign)

    assert "Action 153" in gm.press("4")
    assert "Action 13 " in gm.press(*["up"] * 140)
    assert "Action 1 " in gm.press("home")
    assert "Action 141" in gm.press(*["down"] * 140)
    assert "Action 153" in gm.press("end")
    assert gm.press("/deed 99", "enter").count("· deed") == 1
    assert gm.press("escape", "f", "Mara", "enter").count("· deed") == 3
    assert "The past, as at action 61" in gm.press("up", "v")
