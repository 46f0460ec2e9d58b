from tests.table import refused
from tracker.campaign import requests


def play_arcs(campaign, *awards):
    for amount in awards:
        campaign.start_arc(f"Arc of {campaign.snapshot().head.number}")
        campaign.close_arc(amount)


def test_a_goal_says_how_short_and_how_many_arcs_and_spends_nothing(campaign):
    play_arcs(campaign, 4, 4, 4)
    campaign.add_goals("Sid", "Driving 4", "Climbing 4")
    plan = campaign.plan("Sid")
    assert (plan.cost, plan.short, plan.arcs_to_go) == (30, 18, 5)
    assert (campaign.balance("Sid"), plan.after.level("climbing")) == (12, 4)


def test_pace_is_of_the_last_three_closed_arcs_that_the_hero_was_in_without_starting_xp(campaign):
    campaign.add_goals("Sid", "Driving 4")
    assert campaign.plan("Sid").arcs_to_go is None
    play_arcs(campaign, 30, 1, 2)
    campaign.start_arc("Last")
    campaign.add_hero("Late", start_xp=50)
    campaign.close_arc(6)
    campaign.start_arc("Open")
    campaign.award(40)
    assert (campaign.plan("Sid").pace, campaign.plan("Late").pace) == (3, 6)


def test_a_shared_step_is_counted_once_and_goals_follow_purchases_and_undos(campaign):
    campaign.award(10)
    campaign.add_goals("Sid", "Driving 1", "Driving 3")
    assert [goal.running for goal in campaign.plan("Sid").goals] == ["3 XP", "10 XP"]
    campaign.buy("Sid", "Driving 1")
    assert [(goal.want, goal.running) for goal in campaign.plan("Sid").goals] == [
        ("Driving 3", "7 XP")
    ]
    campaign.undo()
    assert len(campaign.plan("Sid").goals) == 2


def test_goals_are_reordered_dropped_and_bought_in_order_as_far_as_the_points_go(campaign):
    campaign.award(6)
    campaign.add_goals("Sid", "Gambling", "Shooting: Handguns 3 (lasers)", "Climbing", "Swimming")
    campaign.move_goal("Sid", 3, 1)
    campaign.drop_goal("Sid", 2)

    campaign.buy_goals("Sid")

    held = campaign.levels("Sid")
    assert (
        held["climbing"],
        held["handguns"],
        held["handguns/lasers"],
        campaign.balance("Sid"),
    ) == (0, 1, 1, 2)
    assert not {"gambling", "swimming"} & held.keys()
    with refused(campaign, "short"):
        campaign.buy_goals("Sid")


def test_a_goal_that_the_rules_made_impossible_says_why(campaign):
    campaign.add_goals("Sid", "Driving 5", "Climbing")
    campaign.set_rule("kinds.skill.max", 4)
    plan = campaign.plan("Sid")
    assert (plan.goals[0].impossible, plan.cost) == ("Driving stops at 4", 1)


def test_approval_quotes_afresh_and_records_both_people(campaign):
    number = campaign.request("Sid", "Driving 1", by="Ben", note="For the chase").result.request
    with refused(campaign, "3 short"):
        campaign.approve(number)
    campaign.award(10)
    campaign.set_rule("kinds.skill.price", 5)

    campaign.approve(number, by="Noor")

    assert "it was 3 XP, and is now 6 XP" in campaign.last.notices[0]
    assert (
        campaign.log()[-1].summary
        == "Sid buys Driving 1 for 6 XP; Request 1 from Ben is approved by Noor"
    )
    with refused(campaign, "already approved"):
        campaign.withdraw(number)


def test_a_denial_needs_a_reason(campaign):
    number = campaign.request("Sid", "Driving").result.request
    with refused(campaign, "note"):
        campaign.deny(number)
    campaign.deny(number, note="No cars here")
    assert not requests.waiting(campaign.snapshot())


def test_a_requests_price_is_not_charged_for_what_is_left_of_it(campaign):
    campaign.award(20)
    campaign.request("Sid", "Brave", "Lucky", kind="edge", price=10)
    campaign.grant("Sid", "Brave", kind="edge")

    with refused(campaign, "names its price"):
        campaign.approve(1)
    campaign.approve(1, price=5)
    assert campaign.balance("Sid") == 15


def test_a_goals_price_is_not_charged_for_what_is_left_of_it(campaign):
    campaign.award(30)
    campaign.add_goals("Sid", "Dexterity d12", price=12)
    campaign.buy("Sid", "Dexterity d10", price=8)

    assert "names its price" in campaign.plan("Sid").goals[0].impossible


def test_an_arc_added_from_before_the_books_does_not_slow_the_pace(campaign):
    campaign.start_arc("One")
    campaign.close_arc(6)
    campaign.add_arc("Zero", before="One")

    assert campaign.pace().heroes[0].per_arc == 6
