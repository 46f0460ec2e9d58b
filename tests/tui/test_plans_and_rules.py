import zlib

from tracker.exchange import line


def test_goals_are_added_reordered_and_bought_in_order(sit, campaign):
    campaign.start_arc("Cold Start")
    campaign.close_arc(4)
    gm = sit(campaign)
    gm.open_tab("Plan")

    gm.press("g", "Driving 2; Climbing 1", "enter")
    gm.reads("9 XP in all: 5 short, about 2 arcs to go")
    gm.go_to("Climbing 1")
    gm.press("+")
    assert gm.chosen_row.startswith("1. Climbing 1")
    assert campaign.balance("Sid") == 4
    gm.press("B", "enter")
    assert campaign.levels("Sid").items() >= {"climbing": 1, "driving": 0}.items()
    gm.press("home", "x", "enter")
    gm.reads("No goals yet")


def test_advice_becomes_goals_with_one_key_and_the_cursor_goes_to_them(sit, campaign):
    campaign.award(6)
    gm = sit(campaign)

    gm.press("5", "down", "i", "Driving@5", "enter")
    gm.reads("Buy Driving 2 for 6 XP")
    gm.confirm()

    assert [goal.want for goal in campaign.plan("Sid").goals] == ["Driving 2"]
    assert campaign.balance("Sid") == 6
    assert gm.chosen_row.startswith("1. Driving 2")


def test_requests_are_approved_denied_and_withdrawn(sit, campaign):
    campaign.award(6)
    gm = sit(campaign)
    for want in ("Driving", "Climbing", "Gambling"):
        gm.press("k", want, "tab", "Please", "enter")

    gm.reads("3 requests waiting")
    gm.press("home", "y")
    assert "Driving" in gm.chosen_row
    gm.press("enter", "enter")
    gm.is_told("is approved")
    gm.press("d", "No cliffs here", "enter")
    gm.is_told("is denied")
    gm.press("w", "enter")
    gm.is_told("is withdrawn")
    assert campaign.balance("Sid") == 5


def test_a_line_pasted_anywhere_opens_its_preview(sit, campaign):
    gm = sit(campaign)
    snapshot = campaign.snapshot()
    code = line.campaign_code(snapshot)
    said = f"no.{snapshot.hero('Sid').id}asgoals,driving=1,total3inxp,code{code}"

    gm.paste(f"Plan for Sid {said}-{zlib.crc32(said.encode()):08x}")
    gm.reads("Sid aims for Driving 1")
    gm.confirm()

    assert [goal.want for goal in campaign.plan("Sid").goals] == ["Driving 1"]


def test_a_price_changes_in_place_after_a_preview(sit, campaign):
    gm = sit(campaign)
    gm.open_tab("Rules")
    gm.filter("skills price new")
    head = campaign.snapshot().head

    gm.press("enter", "new * 4", "enter")
    gm.reads("Sid: next, Awareness 1 at 4 XP (was 2 XP)")
    assert campaign.snapshot().head == head
    gm.confirm()
    gm.reads("1 house rule")
    gm.open_tab("Hero")
    gm.reads("Costs 4 XP")
    gm.press("6", "x", "enter")
    gm.does_not_read("1 house rule")


def test_rules_go_to_a_file_and_come_back_changed(sit, campaign, tmp_path):
    gm = sit(campaign)
    gm.press("6", "w", "enter")
    file = tmp_path / "coterie-rules.toml"
    text = file.read_text(encoding="utf-8")

    file.write_text(text.replace('"new + 1"', '"neww + 1"'), encoding="utf-8")
    gm.press("f", file.name, "enter")
    gm.reads("kinds.skill.price")
    file.write_text(text.replace('"new + 1"', '"new + 2"'), encoding="utf-8")
    gm.press("enter", "enter")

    gm.open_tab("Hero")
    gm.reads("Costs 3 XP")


def test_undo_shows_its_dependants_and_cascades_when_asked(sit, campaign):
    campaign.award(5)
    campaign.buy("Sid", "Driving 1")
    gm = sit(campaign)

    gm.press("4", "up", "x", "enter")
    gm.reads("In the way: action 5: Sid buys Driving 1")
    assert gm.field == "Cascade"
    gm.press("space")
    gm.reads("Also undone, action 5")
    gm.confirm()
    assert campaign.earned("Sid") == 0
    gm.press("U", "enter")
    assert campaign.balance("Sid") == 2


def test_one_row_of_an_award_is_amended(sit, campaign):
    campaign.award(5)
    gm = sit(campaign)

    gm.press("4", "enter")
    gm.reads("rows of action 4")
    gm.press("down", "e", "3", "enter")
    gm.reads("(amended) Awarded 3 XP to Mara")
    gm.cancel()
    gm.does_not_read("rows of action")
    assert (campaign.balance("Sid"), campaign.balance("Mara")) == (5, 3)


def test_a_long_ledger_scrolls_searches_and_narrows(sit, campaign):
    for number in range(150):
        campaign.award(1, "Mara" if number % 50 == 7 else "Sid", note=f"deed {number}")
    gm = sit(campaign)

    gm.open_tab("Ledger")
    gm.sees("Action 153")
    gm.turn_wheel_up(over="deed 145", notches=40)
    gm.sees("deed 60")
    gm.press(*["up"] * 140)
    gm.sees("Action 13")
    gm.press("home")
    gm.sees("Action 1")
    gm.press(*["down"] * 70)
    gm.sees("Action 71")
    gm.press("end")
    gm.sees("Action 153")
    assert gm.filter("deed 99").count("· deed") == 1
    assert gm.press("escape", "f", "Mara", "enter").count("· deed") == 3
    gm.press("up", "v")
    gm.reads("The past, as at action 61")


def test_a_goals_price_is_not_offered_for_what_is_left_of_it(sit, campaign):
    campaign.award(30)
    campaign.add_goals("Sid", "Dexterity d12", price=12)
    campaign.buy("Sid", "Dexterity d10", price=8)
    gm = sit(campaign)
    gm.open_tab("Plan")
    gm.go_to("Dexterity")
    gm.press("enter", "enter")
    gm.reads("names its price")
    assert campaign.balance("Sid") == 22
