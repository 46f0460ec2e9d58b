"""The GM's questions, and real tables' habits, in the app."""

from tests.table import Table


def test_the_statement_says_why_a_hero_has_what_they_have(sit, campaign):
    campaign.start_arc("Gold")
    campaign.add_session(absent="Sid")
    campaign.add_session()
    campaign.award(10, note="The vault")
    campaign.buy("Sid", "Driving 1")
    gm = sit(campaign)
    gm.press("t")
    gm.reads("Why Sid has 7 XP")
    gm.sees(1, "Absent", 0)
    gm.sees(2, "The vault", "+10", 10)
    gm.sees("Driving 1", "-3", 7)
    gm.press("p", "p")
    gm.reads("Why Sid has 2,500 cash")


def test_the_skills_tab_marks_the_best_and_lists_what_is_lacking(sit, campaign):
    campaign.grant("Sid", "Pilot: FTL 1")
    campaign.grant("Mara", "Pilot: FTL 3")
    gm = sit(campaign)
    gm.open_tab("Skills")
    gm.filter("pilot")
    gm.sees("Pilot: FTL", 1, "★3")
    gm.reads("No one has Pilot: Spacecraft")


def test_a_large_party_is_compared_a_few_at_a_time(sit, campaign):
    for number in range(12):
        campaign.add_hero(f"Extra{number}")
    gm = sit(campaign)
    gm.open_tab("Skills")
    gm.reads("heroes 1 to 5 of 14")
    gm.press("right", "right")
    gm.reads("heroes 10 to 14 of 14")


def test_the_skill_list_is_edited_without_buying(sit, campaign):
    gm = sit(campaign)
    gm.press("7", "n", "Sailing")
    gm.fill("Trait", "Dex", "enter")
    gm.filter("sailing")
    gm.press("e")
    gm.fill("Also called", "Boats; Ships", "enter")
    rules = campaign.snapshot().rules
    assert (rules.by_name["ships"].name, rules.items["sailing"].trait) == ("Sailing", "dexterity")
    gm.press("x", "enter")
    assert "sailing" not in campaign.snapshot().rules.items


def test_the_pace_tab_says_who_is_behind_and_looks_ahead(sit, campaign):
    campaign.start_arc("Gold")
    campaign.add_session(absent="Mara")
    campaign.add_session()
    campaign.close_arc(8, by_attendance=True)
    campaign.plan_arc("Ice", award=20)
    gm = sit(campaign, (120, 30))
    gm.open_tab("Pace")
    gm.sees("Sid", 8, 60)
    gm.go_to("Mara")
    gm.reads("4 behind: absent from 1")
    gm.press("+")
    gm.sees("Sid", 8, 68)


def test_the_ledger_keeps_its_dates_at_eighty_columns(sit, campaign):
    campaign.award(5, date="2026-03-07")
    gm = sit(campaign)
    gm.open_tab("Ledger")
    gm.sees("2026-03-07", "Awarded 5 XP")


def test_a_story_chip_takes_two_keys(sit, campaign):
    gm = sit(campaign)
    gm.press("down", "+")
    assert campaign.balance("Mara", "story-chips") == 1
    gm.sees("Chips")
    gm.press("-", "-")
    gm.is_told("cannot spend")
    assert campaign.balance("Mara", "story-chips") == 0


def test_a_sheet_is_made_to_match_the_paper_one(sit, campaign):
    campaign.award(20)
    campaign.buy("Sid", "Driving 3", "Gambling 0")
    balance = campaign.balance("Sid")
    gm = sit(campaign)
    gm.press("m")
    gm.press("/", "Driving", "enter", "left", "left")
    gm.press("/", "Gambling", "enter", "left")
    gm.press("/", "Strength", "enter", "right")
    gm.press("b", "Arts 2 (song)", "enter")
    gm.reads("Driving 1 (was 3)")
    gm.press("escape")
    gm.reads("not saved")
    gm.cancel()
    gm.press("s", "enter")

    levels = campaign.levels("Sid")
    assert [levels.get(key) for key in ("driving", "gambling", "strength")] == [1, None, 8]
    assert (levels["arts"], levels["arts/song"]) == (2, 1)
    assert campaign.balance("Sid") == balance
    assert campaign.problems() == []


def test_a_purchase_is_filed_under_the_arc_in_which_it_happened(sit, campaign):
    campaign.start_arc("Gold")
    campaign.close_arc(8)
    campaign.start_arc("Ice")
    gm = sit(campaign)
    gm.press("b", "Driving 1")
    gm.fill("Arc", "1", "enter")
    assert campaign.statement("Sid").rows[-1].arc == "Gold"


def test_a_purchase_asks_for_the_price_of_its_one_unpriced_part(sit, campaign):
    campaign.award(20)
    gm = sit(campaign)
    gm.buy("Driving 1; Dexterity d8")
    assert gm.field == "Part's price"
    gm.press("5", "enter")
    assert campaign.balance("Sid") == 12
    assert campaign.problems() == []


def test_a_trait_takes_one_line_and_offers_both_its_steps(sit, campaign):
    campaign.award(20)
    gm = sit(campaign)
    gm.open_tab("Hero")
    gm.go_to("Strength")
    gm.press("down")
    assert gm.chosen_row.startswith("Dexterity")
    gm.press("d")
    gm.press("4", "enter")
    assert campaign.levels("Sid")["dexterity-training"] == 2


def test_the_builder_swaps_clashing_ranks_and_asks_for_the_slot_figure(sit, campaign):
    campaign.add_hero("Nova", creating=True)
    gm = sit(campaign)
    gm.go_to("Nova")
    gm.press("2", "c")
    gm.fill("Traits", "5", "enter")
    gm.press("b", "Ambidextrous")
    gm.fill("Kind", "sharp")
    gm.fill("Price", "2", "enter")
    gm.reads("How many edge slots")
    gm.press("3", "enter")
    gm.press("s")

    ranks = campaign.sheet("Nova").ranks
    assert (ranks["traits"], ranks["skills"]) == (5, 1)
    assert campaign.snapshot().rules.book.settings["edge_slots"] == "3"
    assert "ambidextrous" in campaign.levels("Nova")


def test_a_game_with_levels_is_chosen_from_a_list_and_leads_to_each_choice(sit):
    gm = sit()
    gm.press("n")
    gm.reads("XP gives levels 1 to 20")
    gm.choose("fifth")
    gm.press("Keep", "enter")
    gm.add_hero("Aria")
    gm.award(2800)
    gm.is_told("Aria reaches level 4, and has 1 improvement to choose.")
    gm.sees("Aria", 4, "2,800", "3,700")

    gm.open_tab("Hero")
    gm.does_not_read("Roll")
    assert gm.chosen_row.startswith("Strength")
    gm.press("enter", "enter")
    gm.buy("Strength 12")
    gm.does_not_read("to choose")
    gm.buy("Strength 13")
    gm.reads("Gain a level")
    assert Table(gm.app.state.path).levels("Aria")["strength"] == 12
