"""What a player can do through their link."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.table import Table, refused
from tracker.api import demo


@pytest.mark.parametrize("game", demo.sample_games())
def test_every_page_of_every_sample_hero_opens(serve, phone, game):
    campaign = demo.sample(game)
    serve(campaign)
    head = campaign.snapshot().head
    for hero in campaign.snapshot().heroes.values():
        player = phone(campaign, hero.name)
        for page in ("", "plan", "requests", "story"):
            assert player.get(page).status_code == 200
    assert campaign.snapshot().head == head


def test_a_request_is_the_players_and_shows_its_verdict_and_reply(campaign, sid):
    assert "waiting for the Master" in sid.do("ask", "driving=2", note="For the race").text

    [request] = campaign.requests()
    assert (request.wants, request.by, request.note) == ("Driving 2", "Ben", "For the race")
    assert campaign.snapshot().head.by == "Ben"
    campaign.deny(1, reply="Not yet")
    assert "Not yet" in sid.get("requests").text


def test_the_story_opens_at_the_latest_arc_that_is_written_up(campaign, sid):
    campaign.start_arc("Gold")
    campaign.close_arc(summary="They sold it.")
    campaign.start_arc("Snow")

    assert re.findall(r" open>\s*<summary>(.*?)<", sid.get("story").text) == ["Arc 1: Gold"]


def test_a_request_can_be_withdrawn_and_made_again(campaign, sid):
    sid.do("ask", "driving=1")
    sid.do("withdraw", request=1)
    sid.do("ask", "driving=1")

    assert [it.status for it in campaign.requests(answered=True)] == ["withdrawn", "waiting"]


def test_goals_are_added_moved_and_dropped(campaign, sid):
    sid.do("aim", "driving=2,climbing=1,swimming=1")
    driving, _, swimming = (goal.stored.id for goal in campaign.plan("Sid").goals)
    sid.do("move", goal=swimming, to=1)
    sid.do("drop", goal=driving)

    assert [goal.want for goal in campaign.plan("Sid").goals] == ["Swimming 1", "Climbing 1"]


def test_the_basket_counts_goals_and_waiting_requests(campaign, sid):
    campaign.add_goals("Sid", "Driving 2")
    campaign.request("Sid", "Climbing 1")

    page = sid.get("plan", basket="swimming=1,driving=1").text

    assert "6 XP: 4 XP left." in page
    assert "2 XP short, with your goals and waiting requests" in page


def test_typed_names_are_parted_at_commas(campaign, sid):
    page = sid.get("plan", parent="arts", kind="specialization", name="painting, sculpture")
    sid.do("buy", page.url.params["basket"])

    assert {"arts/painting", "arts/sculpture"} <= campaign.levels("Sid").keys()
    assert campaign.balance("Sid") == 8


def test_free_talents_can_pay(chaos, serve, phone):
    chaos.buy("Ilsa", "Intelligence 8", "Crime 1")
    before = chaos.balance("Ilsa")
    serve(chaos)
    ilsa = phone(chaos, "Ilsa")

    assert "Pay from your 1 free talent" in ilsa.get("plan", basket="crime/talent:Locks=1").text
    ilsa.do("ask", "crime/talent:Locks=1", pay="free-talents")
    chaos.approve(1)

    assert (chaos.balance("Ilsa"), chaos.balance("Ilsa", "free-talents")) == (before, 0)


def test_buying_needs_self_service(campaign, serve, phone):
    campaign.award(10)
    serve(campaign)

    assert phone(campaign, "Sid").do("buy", "driving=1").status_code == 409
    assert campaign.balance("Sid") == 10


@pytest.mark.parametrize("basket", ["driving=4", "edge:Lucky=1", "acuity=8", "no-such=1", ""])
def test_self_service_buys_nothing_that_needs_the_gm(campaign, sid, basket):
    head = campaign.snapshot().head

    answer = sid.do("buy", basket, price=0, override="Please", free=1, new=1)

    assert answer.status_code in (400, 409)
    assert campaign.snapshot().head == head


@pytest.mark.parametrize("basket", ["burden:Debts=1", "agility/limit-break=1", "skill:Luck=1"])
def test_a_player_makes_up_no_points_gifts_or_skills(chaos, serve, phone, basket):
    serve(chaos, self_service=True)

    assert phone(chaos, "Ilsa").do("buy", basket).status_code == 409
    assert chaos.balance("Ilsa") == 350


def test_no_field_sets_the_price_the_hero_or_who_is_acting(campaign, sid):
    sid.do("buy", "driving=2", price=1, hero="Mara", by="GM", private=1, date="2001-01-01")

    assert (campaign.balance("Sid"), campaign.balance("Mara")) == (4, 10)
    assert campaign.snapshot().head.by == "Ben"
    assert campaign.problems() == []


def test_another_heros_goals_and_requests_are_out_of_reach(campaign, sid):
    campaign.add_goals("Mara", "Driving 1")
    campaign.request("Mara", "Climbing 1")
    head = campaign.snapshot().head

    assert sid.do("withdraw", request=1).status_code == 409
    assert sid.do("drop", goal=campaign.plan("Mara").goals[0].stored.id).status_code == 409
    assert campaign.snapshot().head == head


@pytest.mark.parametrize("do", ["ask", "buy", "aim"])
def test_a_double_tap_acts_once(campaign, sid, do):
    before = campaign.snapshot().head.number
    form = sid.form(do, "driving=1")

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(sid.post, [form] * 4))

    assert [answer.status_code for answer in answers] == [200] * 4
    assert campaign.snapshot().head.number == before + 1


def test_a_form_resent_after_a_denial_and_a_restart_asks_nothing(campaign, serve, phone):
    first = serve(campaign)
    player = phone(campaign, "Sid")
    form = player.form("ask", "driving=1")
    player.post(form)
    campaign.deny(1, reply="No")
    first.stop()
    serve(campaign)

    assert phone(campaign, "Sid").post(form).status_code == 200
    assert campaign.requests() == []


@pytest.mark.parametrize("do", ["ask", "buy"])
def test_a_changed_price_is_shown_again_and_not_charged(campaign, sid, do):
    form = sid.form(do, "driving=1")
    campaign.set_rule("kinds.skill.price", "7")

    answer = sid.post(form)

    assert answer.status_code == 409
    assert "is now 8 XP" in answer.text
    assert 'name="shown" value="8 XP"' in answer.text
    assert (campaign.balance("Sid"), campaign.requests()) == (10, [])


def test_a_bare_undo_passes_over_what_players_did(campaign, sid):
    campaign.award(2)
    sid.do("buy", "driving=1")
    sid.do("ask", "climbing=1")

    campaign.undo()

    assert campaign.balance("Sid") == 7
    assert len(campaign.requests()) == 1
    with refused(campaign, "cannot be undone"):
        campaign.undo()


def test_a_typed_name_is_never_another_heros_secret_item(chaos, serve, phone):
    chaos.add_hero("Odo")
    chaos.buy("Odo", "Necromancy 1", new=True, section="Mystical", private=True)
    serve(chaos, self_service=True)

    phone(chaos, "Ilsa").do("buy", "virtue:Necromancy=1")

    assert "necromancy" not in chaos.levels("Ilsa")
    assert chaos.balance("Ilsa") == 330


def test_a_game_with_levels_shows_the_level_and_takes_a_choice(saves, serve, phone):
    campaign = Table.new(saves / "road.campaign", "5e", heroes=["Wren"])
    serve(campaign, self_service=True)
    wren = phone(campaign, "Wren")
    assert "from level 4" in wren.get("plan").text
    assert wren.do("buy", "feat:Alert=1").status_code == 409

    campaign.award(2700)

    sheet = wren.get().text
    assert "Level 4 · 2,700 XP" in sheet
    assert "Still to choose: 1 improvement" in sheet
    assert "to spend" not in sheet
    assert wren.do("buy", "feat:Alert=1").status_code == 200
    assert "alert" in campaign.levels("Wren")


@pytest.mark.parametrize("rules", ["5e-milestone", "fate", "freeform"])
def test_every_page_opens_in_the_games_without_a_sample(saves, serve, phone, rules):
    campaign = Table.new(saves / "other.campaign", rules, heroes=["Zird"])
    serve(campaign)
    zird = phone(campaign, "Zird")

    assert [zird.get(it).status_code for it in ("", "plan", "requests", "story")] == [200] * 4
