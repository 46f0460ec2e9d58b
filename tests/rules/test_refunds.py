from tests.rules.table import CHAOS, FUTURE, buy, finished, give_up, house_ruled, left, refusal
from tests.sheets import sheet_of


def bought(*wants, game=FUTURE, xp=50):
    return buy(sheet_of(game, xp=xp), *wants)


def test_a_refund_is_one_step_or_down_to_a_level_or_everything():
    sid = bought("Driving 4")
    refunded = (
        give_up(sid, "Driving"),
        give_up(sid, "Driving", to=1),
        give_up(sid, "Driving", everything=True),
    )
    assert [(after.level("driving"), left(after)) for after in refunded] == [
        (3, 40),
        (1, 47),
        (None, 50),
    ]


def test_a_refund_returns_what_was_paid_after_prices_change():
    sid = house_ruled(bought("Driving 2"), FUTURE, "kinds.skill.price", "new * 10")
    assert left(give_up(sid, "Driving", everything=True)) == 50


def test_free_levels_refund_nothing():
    sid = give_up(bought("Awareness 2"), "Awareness", everything=True)
    assert (sid.level("awareness"), left(sid)) == (0, 50)
    assert refusal(give_up, sid, "Awareness").code == "free-level"
    assert left(give_up(sheet_of(FUTURE, "Driving 3"), "Driving")) == 0


def test_what_was_never_held_cannot_be_given_up():
    assert refusal(give_up, bought("Driving 1"), "Climbing").code == "not-held"
    assert refusal(give_up, bought("Driving 1"), "Driving", to=3).code == "bad-level"


def test_giving_up_the_included_specialization_returns_the_price_of_the_paid_one():
    sid = give_up(bought("Shooting: Handguns (blasters, lasers)"), "Shooting: Handguns (blasters)")
    assert left(sid) == 49
    assert refusal(give_up, sid, "Shooting: Handguns (lasers)").code == "leaves"
    assert left(give_up(sid, "Shooting: Handguns")) == 50


def test_a_skill_takes_its_talents_with_it_only_when_asked():
    sid = bought("Archery 1 (Longbow*)", game=CHAOS)
    assert refusal(give_up, sid, "Archery").code == "has-children"
    assert left(give_up(sid, "Archery", everything=True)) == 50


def test_a_level_that_holds_up_a_bonus_stays():
    sid = bought("Acrobatics 4 (+1 Agility)", game=CHAOS)
    assert refusal(give_up, sid, "Acrobatics").code == "leaves"
    assert give_up(sid, "Acrobatics (+1 Agility)").total("agility") == 5


def test_each_step_goes_back_to_its_own_pool():
    sid = buy(
        sheet_of(CHAOS, "Intelligence 8", "Archery 1", xp=5),
        "Archery (Longbow)",
        pay="free-talents",
    )
    sid = give_up(buy(sid, "Archery (Longbow*)"), "Archery (Longbow)", everything=True)
    assert (left(sid), left(sid, "free-talents")) == (5, 1)


def test_a_burden_that_is_already_spent_cannot_be_bought_off():
    sid = buy(buy(sheet_of(CHAOS), "Greedy", kind="burden"), "Archery 5")
    assert refusal(give_up, sid, "Greedy").code == "too-little"


def test_creation_steps_move_freely_until_creation_ends_and_then_return_no_xp():
    sid = buy(sheet_of(FUTURE, status="creating", ranks={"skills": 1}), "Driving 2")
    assert left(give_up(sid, "Driving"), "skill-points") == 15
    assert refusal(give_up, finished(sid), "Driving").code == "creation"
    assert left(give_up(finished(sid), "Driving", override="a slip")) == 0


def test_another_sum_needs_an_override():
    sid = bought("Driving 3")
    assert refusal(give_up, sid, "Driving", price=2).code == "own-price"
    assert left(give_up(sid, "Driving", price=2, override="half back")) == 42
