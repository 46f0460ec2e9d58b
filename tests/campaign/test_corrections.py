from tests.table import refused
from tracker.campaign import requests
from tracker.views.log import Log, Query


def test_undo_returns_the_price_paid_after_a_rule_change(campaign):
    campaign.award(10, "Sid")
    bought = campaign.buy("Sid", "Driving 1").action
    campaign.set_rule("kinds.skill.price", "2 * (new + 1)")

    campaign.undo(bought)

    assert campaign.balance("Sid") == 10


def test_undo_does_not_pull_the_floor_from_under_a_later_purchase(campaign):
    awarded = campaign.award(10, "Sid").action
    first = campaign.buy("Sid", "Driving 1").action
    second = campaign.buy("Sid", "Driving 2").action
    with refused(campaign, f"action {second}: Sid buys Driving 2"):
        campaign.undo(first)
    with refused(campaign, f"action {first}", f"action {second}", "cascade"):
        campaign.undo(awarded)


def test_a_cascade_takes_the_newest_spends_until_the_hero_is_solvent_as_one_action(campaign):
    campaign.award(3, "Sid")
    extra = campaign.award(4, "Sid").action
    campaign.buy("Sid", "Driving 1")
    campaign.buy("Sid", "Climbing 1")
    campaign.spend("Sid", 1)

    cascade = campaign.undo(extra, cascade=True).action
    assert (campaign.balance("Sid"), campaign.levels("Sid")["driving"]) == (0, 1)
    assert "climbing" not in campaign.levels("Sid")

    campaign.undo(cascade)
    assert (campaign.earned("Sid"), campaign.levels("Sid")["climbing"]) == (7, 1)
    assert not campaign.problems()


def test_plain_undo_walks_back_and_redo_walks_forward(campaign):
    for amount in (1, 2, 4):
        campaign.award(amount)
    seen = []
    for step in (campaign.undo, campaign.undo, campaign.redo, campaign.redo, campaign.undo):
        step()
        seen.append(campaign.balance("Sid"))
    assert seen == [3, 1, 3, 7, 3]


def test_nothing_is_undone_twice_and_the_campaign_itself_stays(campaign):
    awarded = campaign.award(1).action
    campaign.undo()
    with refused(campaign, "already undone"):
        campaign.undo(awarded)
    with refused(campaign, "cannot be undone"):
        campaign.undo(1)
    with refused(campaign, "no action 99"):
        campaign.undo(99)


def test_a_redo_neither_overspends_nor_doubles_a_level(campaign):
    campaign.award(3, "Sid")
    campaign.buy("Sid", "Driving 1")
    undone = campaign.undo().action
    campaign.spend("Sid", 1)
    with refused(campaign, "-1 XP"):
        campaign.undo(undone, cascade=True, override="please")
    campaign.award(10, "Sid")
    campaign.buy("Sid", "Driving")
    with refused(campaign, "twice"):
        campaign.undo(undone)


def test_one_row_of_an_award_is_undone_alone(campaign):
    awarded = campaign.award(5).action
    campaign.undo(f"{awarded}.2")
    assert (campaign.balance("Sid"), campaign.balance("Mara")) == (5, 0)
    assert (campaign.log()[-1].summary, campaign.log()[-1].marks) == (
        "Awarded 5 XP to Sid",
        ["partly undone"],
    )


def test_an_undo_leaves_no_two_heroes_of_one_name_and_no_two_open_arcs(campaign):
    renamed = campaign.rename_hero("Sid", "Scorpio").action
    campaign.add_hero("sid")
    with refused(campaign, "two heroes called"):
        campaign.undo(renamed)

    campaign.start_arc("One")
    closed = campaign.close_arc().action
    campaign.start_arc("Two")
    with refused(campaign, "One would still be open"):
        campaign.undo(closed)


def test_undoing_a_hero_takes_only_their_share_of_a_party_award(campaign):
    joined = campaign.add_hero("Tobin").action
    campaign.award(5)
    campaign.buy("Tobin", "Driving")
    campaign.undo(joined, cascade=True)
    assert [hero.name for hero in campaign.snapshot().heroes.values()] == ["Sid", "Mara"]
    assert campaign.balance("Sid") == 5
    assert not campaign.problems()


def test_an_amendment_checks_only_the_net_change_and_is_undone_with_its_target(campaign):
    awarded = campaign.award(10, "Sid", note="Typo").action
    bought = campaign.buy("Sid", "Driving 2").action
    with refused(campaign, "1 short"):
        campaign.amend(awarded, 5)

    campaign.amend(awarded, 7, note="The real one", date="2026-03-04")

    line = campaign.log(search="real")[0]
    assert (line.summary, line.note, line.date) == (
        "Awarded 7 XP to Sid",
        "The real one",
        "2026-03-04",
    )
    assert campaign.log(audit=True)[-3].summary == "Awarded 10 XP to Sid"
    campaign.undo(bought)
    campaign.undo(awarded)
    assert campaign.earned("Sid") == 0
    campaign.redo()
    assert campaign.earned("Sid") == 7
    assert not campaign.problems()


def test_an_award_is_moved_to_the_hero_that_it_was_meant_for(campaign):
    awarded = campaign.award(4, "Sid").action
    first = campaign.amend(awarded, hero="Mara").action
    second = campaign.amend(awarded, 6).action
    assert (campaign.earned("Sid"), campaign.earned("Mara")) == (0, 6)
    assert campaign.log(hero="Mara")[-1].summary == "Awarded 6 XP to Mara"
    assert awarded not in [line.action for line in campaign.log(hero="Sid")]
    with refused(campaign, f"action {second}"):
        campaign.undo(first)


def test_a_refund_returns_the_amended_price(campaign):
    campaign.award(10)
    bought = campaign.buy("Sid", "Dexterity d8", price=4).action
    amended = campaign.amend(bought, 6, override="Misheard").action
    campaign.refund("Sid", "Dexterity")
    assert campaign.balance("Sid") == 10
    with refused(campaign, "In the way"):
        campaign.undo(amended)
    assert not campaign.problems()


def test_corrections_do_not_drown_the_history(campaign):
    for _ in range(15):
        campaign.award(1)
        campaign.undo()
    assert (len(campaign.log()), len(campaign.log(audit=True))) == (3, 33)


def test_the_log_pages_both_ways(campaign):
    for amount in range(1, 8):
        campaign.award(amount)
    log = Log(campaign.snapshot(), Query(hero="Sid"))
    last = log.before(limit=3)
    earlier = log.before(last[0], 3)
    assert [line.ref for line in earlier + last] == ["5", "6", "7", "8", "9", "10"]
    assert log.after(earlier[-1], 3) == last


def test_an_approval_is_undone_with_its_purchase(campaign):
    campaign.award(5)
    number = campaign.request("Sid", "Driving 1", by="Ben").result.request
    campaign.approve(number)
    campaign.undo()
    assert campaign.balance("Sid") == 5
    assert [request.number for request in requests.waiting(campaign.snapshot())] == [number]


def test_undoing_a_refund_brings_back_a_level_that_was_waived(chaos):
    chaos.buy("Ilsa", "Archery 11", override="Champion")
    chaos.refund("Ilsa", "Archery")
    chaos.undo()
    assert chaos.levels("Ilsa")["archery"] == 11


def test_a_redo_needs_what_the_purchase_needed(chaos):
    broken = chaos.grant("Ilsa", "Strength (limit break)").action
    chaos.grant("Ilsa", "Strength 16")
    undone = chaos.undo().action
    chaos.undo(broken)
    with refused(chaos, "cannot be taken back", "stops at 15"):
        chaos.undo(undone)


def test_an_amendment_does_not_guess_which_amount_is_meant(campaign):
    for award in (campaign.award(10, split=True), campaign.award(5, own={"Sid": 8})):
        action = award.action
        with refused(campaign, f"{action}.1 (Sid) or {action}.2 (Mara)"):
            campaign.amend(action, 12)
    with refused(campaign, "no one amount"):
        campaign.amend(2, 20)
    campaign.amend(action, 6, hero="Mara")
    assert campaign.last.lines[1] == "It now reads: Awarded 6 XP to Mara."


def test_the_amended_date_of_a_game_session_is_its_date(campaign):
    campaign.amend(campaign.add_session(), date="2020-01-01")
    assert campaign.snapshot().session(1).date == "2020-01-01"


def test_nothing_is_filed_from_before_a_hero_joined(campaign):
    campaign.start_arc("One")
    awarded = campaign.award(1, "Sid").action
    campaign.close_arc()
    campaign.start_arc("Two")
    campaign.add_hero("Late")
    with refused(campaign, "had not joined"):
        campaign.award(4, "Late", arc="One")
    with refused(campaign, "had not joined"):
        campaign.amend(awarded, hero="Late")


def test_an_award_to_a_hero_in_debt_can_be_undone_but_no_new_debt_made(campaign):
    first = campaign.award(3, "Sid").action
    campaign.spend("Sid", 3)
    campaign.adjust("Sid", -2, override="Awarded twice")
    campaign.award(1, "Sid")

    campaign.undo()

    assert campaign.balance("Sid") == -2 and not campaign.problems()
    with refused(campaign, "-5 XP"):
        campaign.undo(first)


def test_a_discount_is_judged_by_its_net_change(campaign):
    campaign.award(21, "Sid")
    bought = campaign.buy("Sid", "Driving 5")

    campaign.amend(bought, amount=18, override="a discount")

    assert campaign.balance("Sid") == 3


def test_a_rough_edge_amended_through_nothing_still_gives_points(campaign):
    bought = campaign.buy("Sid", "Greedy", kind="rough-edge", price=3)

    for amount in (0, 3):
        campaign.amend(bought, amount=amount, override="second thoughts")

    assert campaign.balance("Sid") == 3


def test_an_amendment_that_turns_a_sign_says_so(campaign):
    campaign.award(5)
    adjusted = campaign.adjust("Sid", 2)

    assert "amount +2 → -2" in campaign.amend(adjusted, amount=-2).summary


def test_only_the_hero_who_owes_is_marked_with_a_debt(campaign):
    awarded = campaign.award(3)
    campaign.spend("Sid", 2)

    undone = campaign.undo(awarded, override="a mistake")

    waived = {campaign.snapshot().hero_name(it.hero): it.waived for it in undone.entries}
    assert waived == {"Sid": "debt", "Mara": ""}
    assert campaign.problems() == []


def test_the_log_is_searched_by_the_verbs_that_it_shows(campaign):
    awarded = campaign.award(10).action
    bought = campaign.buy("Sid", "Driving 2").action

    assert [line.action for line in campaign.log(search="Awarded")] == [awarded]
    assert [line.action for line in campaign.log(search="buys")] == [bought]
