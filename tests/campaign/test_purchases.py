import pytest

from tests.table import refused
from tracker.campaign import building
from tracker.campaign.building import Draft, Move
from tracker.rules import limits
from tracker.rules.wants import Naming

RANKS = "skills=5,edges=4,race=3,psi=2,traits=1"


def test_a_refusal_says_what_why_and_what_to_do(campaign):
    campaign.award(13, "Sid")
    campaign.buy("Sid", "Driving 3")
    with refused(
        campaign, "Sid cannot raise Driving to 4: it costs 5 XP and Sid has 3 (2 short).", "goal"
    ):
        campaign.buy("Sid", "Driving 4")


@pytest.mark.parametrize(
    ("want", "words"),
    [
        ("Drivng", "Did you mean Driving?"),
        ("Shooting: Rifles", "needs a first specialization"),
        ("Shooting: Handguns (lazers)", "Did you mean lasers"),
        ("Driving (cars)", "has no specializations"),
        ("Driving 999999999", "levels stop at"),
        ("Driving 900", "200 steps"),
        ("Dexterity d8", "names the price of Dexterity d8"),
    ],
)
def test_an_invalid_spend_writes_nothing(campaign, want, words):
    campaign.award(50)
    campaign.buy("Sid", "Shooting: Handguns (lasers)")
    with refused(campaign, words):
        campaign.buy("Sid", "Climbing", want)


@pytest.mark.parametrize("want", ["Awareness 0", "Shooting: Handguns (lasers)"])
def test_buying_only_what_is_held_is_refused(campaign, want):
    campaign.award(50)
    campaign.buy("Sid", "Shooting: Handguns (lasers)")
    with refused(campaign, f"already has {want}"):
        campaign.buy("Sid", want)


FUTURE = [
    ("Driving 2", {}, 6),
    ("Awareness 2", {}, 5),
    ("Shooting: Handguns 1 (blasters, lasers)", {}, 4),
    ("Academia (history)", {}, 1),
    ("Hacking 1", {"new": True, "trait": "Knowledge"}, 3),
    ("Dexterity d10", {"price": 9}, 9),
    ("Dexterity training 3", {"price": 7}, 7),
    ("Huge", {"kind": "edge", "price": 4, "effect": "+1 Size"}, 4),
    ("Clumsy", {"kind": "rough-edge", "price": 2}, -2),
    ("Fremen", {"kind": "race", "price": 3}, 3),
    ("Laser Mk 2", {"kind": "gear", "price": 600}, 0),
    ("Climbing 2", {"price": 1, "override": "A good teacher"}, 1),
]
CHAOS = [
    ("Strength 8", {}, 18),
    ("Beauty 3", {}, -10),
    ("Archery 7", {}, 18),
    ("Archery 2 (Longbow*)", {}, 14),
    ("Acrobatics 4 (+1 Agility)", {}, 18),
    ("Way of the Reed 3", {"kind": "ability"}, 40),
    ("Keen Eyes", {"kind": "virtue"}, 20),
    ("Hunted", {"kind": "burden"}, -20),
    ("Shy", {"kind": "half-burden"}, -10),
]


@pytest.mark.parametrize(
    ("game", "want", "options", "cost"),
    [("campaign", *row) for row in FUTURE] + [("chaos", *row) for row in CHAOS],
)
def test_every_kind_of_purchase_is_made_undone_redone_and_refunded(
    request, game, want, options, cost
):
    table = request.getfixturevalue(game)
    hero = next(iter(table.snapshot().heroes.values())).name
    table.award(50)

    def state():
        sheet = table.rules_sheet(hero)
        return table.levels(hero), sheet.pools(), sheet.derived(), table.earned(hero)

    before = state()
    bought = table.buy(hero, want, **options).action
    after = state()
    assert before[1]["xp"] - after[1]["xp"] == cost * 100
    assert after != before

    undone = table.undo().action
    assert state() == before
    assert [(line.action, line.undone) for line in table.log(audit=True)[-2:]] == [
        (bought, True),
        (undone, False),
    ]

    table.redo()
    assert state() == after

    changed = next(key for key, level in after[0].items() if before[0].get(key) != level)
    table.refund(hero, table.rules_sheet(hero).item(changed).name, everything=True)
    assert state() == before
    assert not table.problems()


def test_a_grant_moves_no_points_and_its_undo_returns_none(campaign):
    campaign.award(4)
    campaign.grant("Sid", "Driving 3")
    assert (campaign.balance("Sid"), campaign.earned("Sid"), campaign.levels("Sid")["driving"]) == (
        4,
        4,
        3,
    )
    campaign.undo()
    assert (campaign.balance("Sid"), campaign.earned("Sid")) == (4, 4)


def test_refunds_are_not_earnings(campaign):
    campaign.award(10)
    campaign.buy("Sid", "Driving 2")
    campaign.refund("Sid", "Driving", everything=True)
    assert (campaign.balance("Sid"), campaign.earned("Sid")) == (10, 10)


def test_a_special_price_needs_a_reason_is_spread_and_is_marked(campaign):
    campaign.award(10)
    with refused(campaign, "own price", "override"):
        campaign.buy("Sid", "Driving 2", price=3)
    campaign.buy("Sid", "Driving 2", price=3, override="A good teacher")
    assert campaign.log()[-1].marks == ["special price: A good teacher"]
    campaign.refund("Sid", "Driving")
    assert campaign.balance("Sid") == 8


def test_giving_up_the_included_specialization_returns_what_the_paid_one_cost_and_only_once(
    campaign,
):
    campaign.award(10)
    campaign.buy("Sid", "Shooting: Handguns (blasters)")
    second = campaign.buy("Sid", "Shooting: Handguns (lasers)").action
    campaign.refund("Sid", "Shooting: Handguns (blasters)")
    assert campaign.balance("Sid") == 9
    with refused(campaign, "In the way"):
        campaign.undo(second)
    with refused(campaign, "needs a first specialization"):
        campaign.refund("Sid", "Shooting: Handguns (lasers)")
    campaign.refund("Sid", "Shooting: Handguns")
    assert campaign.balance("Sid") == 10
    assert not campaign.problems()


def test_renames_break_no_level_goal_request_or_undo(campaign):
    campaign.start_arc("One")
    campaign.award(20)
    bought = campaign.buy("Sid", "Driving 1").action
    campaign.add_goals("Sid", "Driving 3")
    campaign.request("Sid", "Driving 2")
    campaign.rename_hero("Sid", "Scorpio")
    campaign.rename_arc("One", "Cold Start")
    campaign.rename_item("Driving", "Riding")

    assert [(goal.want, goal.running) for goal in campaign.plan("Scorpio").goals] == [
        ("Riding 3", "7 XP")
    ]
    assert "Request 1: Scorpio asks for Riding 2" in [
        line.summary for line in campaign.log(arc="Cold Start")
    ]
    campaign.undo(bought)
    assert campaign.balance("Scorpio") == 20
    campaign.buy("Scorpio", "Driving", new=True, trait="Dexterity")
    assert "driving" not in campaign.levels("Scorpio")


def test_a_skill_that_the_campaign_added_is_there_for_everyone_and_outlives_a_rule_change(campaign):
    campaign.award(10)
    added = campaign.buy("Sid", "Hacking", new=True, trait="knowledge").action
    campaign.set_rule("kinds.skill.price", "new * 3")
    campaign.buy("Mara", "hacking 1")
    assert campaign.balance("Mara") == 6
    with refused(campaign, "in use"):
        campaign.undo(added)


def test_creation_spends_its_own_points_and_loses_what_is_left(campaign):
    campaign.add_hero("Nova", ranks=RANKS, start_xp=5)
    campaign.buy("Nova", "Shooting: Handguns 3 (blasters, lasers)")
    assert (
        campaign.last.result.cost,
        campaign.balance("Nova", "skill-points"),
        campaign.balance("Nova"),
    ) == (
        5,
        38,
        5,
    )
    with refused(campaign, "stops at 4 in creation"):
        campaign.buy("Nova", "Driving 5")
    with refused(campaign, "4 trait points"):
        campaign.buy("Nova", "Dexterity d12")

    finished = campaign.finish_hero("Nova").action
    assert "38 skill points" in campaign.last.notices[0]
    with refused(campaign, "dates from creation"):
        campaign.refund("Nova", "Shooting: Handguns")
    campaign.refund("Nova", "Shooting: Handguns", override="Retrained")
    campaign.buy("Nova", "Driving")
    assert campaign.balance("Nova") == 4
    with refused(campaign, "belongs to play"):
        campaign.undo(finished)
    assert not campaign.problems()


def test_a_draft_is_saved_as_one_action_and_never_over_budget(campaign):
    campaign.add_hero("Nova", ranks=RANKS)
    moves = (
        Move("Dexterity d12"),
        Move("Driving 2"),
        Move("Driving", down=True),
        Move("Tough", price=300, naming=Naming(kind="edge")),
    )
    with refused(campaign, "over budget by 1 trait point."):
        campaign.record(lambda pending: building.build(pending, "Nova", Draft(moves=moves)))

    campaign.record(
        lambda pending: building.build(
            pending, "Nova", Draft("skills=1,edges=4,race=3,psi=5,traits=2", moves=moves)
        )
    )

    assert (campaign.levels("Nova")["dexterity"], campaign.balance("Nova", "skill-points")) == (
        12,
        15,
    )
    assert campaign.rules_sheet("Nova").hero.fields["psi"] == "Adept"
    campaign.undo()
    assert (campaign.levels("Nova")["dexterity"], campaign.balance("Nova", "skill-points")) == (
        6,
        43,
    )
    assert not campaign.problems()


def test_free_talents_are_spent_only_when_asked(chaos):
    raised = chaos.buy("Ilsa", "Intelligence 8", "Archery 1").action
    chaos.buy("Ilsa", "Archery (Longbow)")
    assert "1 free talent unused" in chaos.last.notices[0]
    chaos.buy("Ilsa", "Archery (Longbow*)", pay="free-talents")
    assert (chaos.balance("Ilsa"), chaos.balance("Ilsa", "free-talents")) == (325, 0)
    with refused(chaos, "free talents"):
        chaos.refund("Ilsa", "Intelligence")
    with refused(chaos, "In the way"):
        chaos.undo(f"{raised}.3")
    assert not chaos.problems()


def test_when_intelligence_falls_what_is_held_stays_and_the_sheet_says_so(chaos):
    raised = chaos.buy("Ilsa", "Intelligence 6").action
    chaos.buy("Ilsa", "Archery (Aim, Bow, Crossbow, Draw, Elevation, Fletching)")
    chaos.undo(raised)
    assert "allows 5" in limits.flags(chaos.rules_sheet("Ilsa"))[0]
    with refused(chaos, "allows 5"):
        chaos.buy("Ilsa", "Archery (Goshawk)")


def test_a_broken_limit_cannot_be_taken_from_under_the_levels_past_it(chaos):
    chaos.buy("Ilsa", "Archery 10")
    with refused(chaos, "stops at 10"):
        chaos.buy("Ilsa", "Archery 11")
    broken = chaos.grant("Ilsa", "Archery (limit break)").action
    past = chaos.buy("Ilsa", "Archery 12").action
    with refused(chaos, f"action {past}"):
        chaos.undo(broken)


def test_points_gained_in_creation_are_repaid_after_it(chaos):
    chaos.add_hero("Odo", creating=True)
    chaos.buy("Odo", "Strength 1")
    chaos.buy("Odo", "Ugly", kind="burden")
    chaos.finish_hero("Odo")
    assert chaos.balance("Odo") == 390

    chaos.buy("Odo", "Strength 5")
    chaos.refund("Odo", "Ugly")

    assert chaos.balance("Odo") == 350
    assert not chaos.problems()


def test_a_paid_step_back_to_the_starting_value_can_be_refunded(chaos):
    chaos.grant("Ilsa", "Strength 3")
    chaos.buy("Ilsa", "Strength 5")
    chaos.refund("Ilsa", "Strength", to=3)
    assert (chaos.balance("Ilsa"), chaos.levels("Ilsa")["strength"]) == (350, 3)


def test_a_refund_takes_no_level_but_the_one_held(campaign):
    campaign.grant("Sid", "Driving 4")
    with refused(campaign, "Name Driving alone"):
        campaign.refund("Sid", "Driving 2")
    campaign.refund("Sid", "Driving 4")
    assert campaign.levels("Sid")["driving"] == 3


def test_another_language_is_another_skill(campaign):
    campaign.grant("Sid", "Language (German)", new=True, trait="Knowledge")
    assert campaign.last.lines == ["Sid is granted Language (German) 0."]


def test_ranks_cannot_be_moved_from_under_what_they_allowed(campaign):
    campaign.add_hero("Nova", ranks="skills=1,edges=4,race=3,psi=5,traits=2")
    campaign.buy("Nova", "Psi 2")
    with refused(campaign, "only for a Latent"):
        campaign.edit_hero("Nova", ranks=RANKS)
