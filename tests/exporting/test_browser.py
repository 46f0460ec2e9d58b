"""The players' page in a real browser."""

import json
import random

import pytest

from tests.browsers import axe_faults, chromium, fits_its_width, needs_chromium
from tests.table import Table
from tracker.api import demo
from tracker.exchange.exporting import export_to
from tracker.model.results import to_json

pytestmark = needs_chromium
browser = pytest.fixture(scope="module")(chromium)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a campaign's page on a phone. It may ask for nothing but itself, and raise no error."""
    file = tmp_path / "p.html"
    contexts = []
    requested = set()
    errors = []

    def open_page(campaign, hero=None, width=360, **settings):
        export_to(file, campaign.snapshot(), "html", hero)
        contexts.append(browser.new_context(viewport={"width": width, "height": 740}, **settings))
        page = contexts[-1].new_page()
        page.on("request", lambda request: requested.add(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.goto(file.as_uri())
        open_groups(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert (requested, errors) == ({file.as_uri()}, [])


def open_groups(page):
    for closed in page.locator(".tracks details:not([open]) summary:visible").element_handles():
        closed.click()


def choose(page, hero):
    page.get_by_role("link", name=hero).click()
    page.locator("h2:visible", has_text=hero).wait_for()
    open_groups(page)


def ticks(page):
    boxes = page.locator(".hero:visible .chip :checked")
    return [box.get_attribute("aria-label") for box in boxes.all()]


def box(page, label):
    return page.locator(".hero:visible").get_by_label(label, exact=True)


def tally(page):
    return " ".join(page.locator(".tally p:visible").inner_text().split())


def send(page, campaign):
    campaign.paste(page.locator(".line:visible").input_value())
    assert not campaign.last.result.price_changed
    return json.loads(to_json(campaign.last.result))


def test_ticked_steps_become_a_request_quoted_at_the_pages_total(visit, campaign):
    campaign.start_arc("One")
    campaign.close_arc(4)
    page = visit(campaign)
    choose(page, "Mara")

    box(page, "Driving 2").check()
    assert box(page, "Driving 0").is_checked()
    assert tally(page) == "6 XP 2 short, about 1 arc to go"
    assert page.locator(".chance:has(b)").inner_text().endswith("→ 42.1%")

    box(page, "Shooting: Handguns 1").check()
    assert box(page, "Shooting: Handguns (blasters) take").is_checked()
    box(page, "Shooting: Handguns (lasers) take").check()
    assert tally(page).startswith("10 XP")
    box(page, "Shooting: Handguns (blasters) take").uncheck()
    assert tally(page) == "9 XP 5 short, about 2 arcs to go"

    sent = send(page, campaign)
    assert (sent["hero"], sent["cost"], sent["wants"]) == (
        "Mara",
        9,
        ["Driving 2", "Shooting: Handguns 1 (lasers)"],
    )


def test_a_bonus_ticks_the_levels_that_it_needs_and_a_talent_takes_a_name(visit, chaos):
    chaos.buy("Ilsa", "Acrobatics 3")
    page = visit(chaos, "Ilsa")

    box(page, "Acrobatics (+1 Agility) take").check()
    assert tally(page) == "12 XP 332 left"
    box(page, "Acrobatics (+1 Dodge) take").check()
    assert box(page, "Acrobatics 8").is_checked()
    assert box(page, "Acrobatics (+1 Gambit) take").is_disabled()
    box(page, "Acrobatics 8").uncheck()
    assert not box(page, "Acrobatics (+1 Dodge) take").is_checked()

    box(page, "Acrobatics (new talent) extended").check()
    assert page.locator(".line").input_value() == ""
    box(page, "Acrobatics (new talent) name").fill("Corde raide_é")
    page.get_by_label("Goals, to save towards").check()
    page.get_by_role("button", name="Copy the line").click()

    assert page.locator(".copy").inner_text() == "Copied"
    assert send(page, chaos)["wants"] == ["Acrobatics 7 (+1 Agility, Corde raide_é*)"]
    assert tally(page).startswith(f"{chaos.plan('Ilsa').cost} XP")


@pytest.mark.parametrize("game", demo.sample_games())
def test_whatever_is_ticked_the_page_and_the_quote_agree(visit, game):
    campaign = Table(demo.sample(game).path)
    dice = random.Random(5)
    ranks = "skills=5,edges=4,race=3,psi=2,traits=1" if game == "future-imperfect" else ""
    campaign.add_hero("Newcomer", ranks=ranks)
    for hero in list(campaign.snapshot().heroes.values())[-2:]:
        page = visit(campaign, hero.name)
        boxes = page.locator(".chip input:visible:enabled")
        # A whole career in 5e has only a few improvements.
        for _ in range(2 if game == "5e" else 12):
            boxes.nth(dice.randrange(boxes.count())).dispatch_event("click")
        for place, blank in enumerate(page.locator(".row:has(:checked) input.name").all()):
            blank.fill(f"Lore {place}x")

        page.get_by_label("Goals, to save towards").check()
        assert send(page, campaign)["wants"]


def test_names_and_notes_stay_text_and_the_page_fits_a_phone_and_prints(visit, campaign):
    typed = "</script><img src=x onerror=alert(1)><!-- =SUM(A1) @everyone | * {{7*7}} " + "W" * 40
    campaign.rename_hero("Sid", typed)
    campaign.start_arc(typed)
    campaign.award(5, note=typed)
    campaign.grant(typed, "<script>", new=True, trait="Acuity")
    page = visit(campaign)

    assert (
        page.locator("h2:visible").inner_text()
        == page.locator(".moment i:visible").last.inner_text()
        == typed
    )
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    box(page, "<script> 1").check()
    assert send(page, campaign)["wants"] == ["<script> 1"]

    page.emulate_media(media="print")
    assert page.locator(".sheet:visible").count() == 1
    assert page.locator(".planner:visible").count() == 0
    assert (
        campaign.snapshot().action(campaign.last.action - 1).seal
        in page.locator(".printed").first.inner_text()
    )


def test_the_plan_and_the_hero_outlive_a_reload_and_a_new_tab(visit, campaign):
    page = visit(campaign)
    address = page.url
    choose(page, "Mara")
    box(page, "Driving 1").check()

    page.reload()
    assert ticks(page) == ["Driving 0", "Driving 1"]

    again = page.context.new_page()
    again.goto(address)
    assert again.locator("h2:visible").inner_text() == "Mara"
    assert tally(again) == "3 XP 3 short"


def test_back_gives_each_hero_their_own_ticks(visit, campaign):
    page = visit(campaign)
    box(page, "Driving 1").check()
    choose(page, "Mara")
    box(page, "Climbing 0").check()

    page.goto("about:blank")
    page.go_back()

    assert ticks(page) == ["Climbing 0"]
    assert tally(page) == "1 XP 1 short"


def test_a_denied_request_shows_its_verdict_and_reply(visit, campaign):
    campaign.request("Sid", "Driving 1")
    campaign.deny(1, reply="After the race", note="He is a spy")

    shown = visit(campaign).locator(".requests:visible").inner_text()

    assert "denied" in shown
    assert "After the race" in shown
    assert "spy" not in shown


def test_goals_and_waiting_requests_are_marked_and_counted(visit, campaign):
    campaign.award(10)
    campaign.add_goals("Sid", "Driving 2")
    campaign.request("Sid", "Climbing 1")
    page = visit(campaign, "Sid")

    box(page, "Swimming 1").check()
    box(page, "Driving 1").check()

    assert tally(page) == "6 XP 2 short, with your goals and waiting requests"
    assert page.locator(".mark").all_inner_texts() == ["asked"] * 2 + ["goal"] * 3


@pytest.mark.parametrize("purpose", ["A request", "Goals"])
def test_free_talents_can_pay(visit, chaos, purpose):
    chaos.buy("Ilsa", "Intelligence 8", "Crime 1")
    before = chaos.balance("Ilsa")
    page = visit(chaos, "Ilsa")

    box(page, "Crime (new talent) name").fill("Locks")
    box(page, "Driving 1").check()
    page.get_by_label("Pay with free talents").check()
    page.get_by_label(purpose).check()

    assert tally(page).startswith("1 free talent and 2 XP")
    send(page, chaos)
    chaos.approve(1) if purpose == "A request" else chaos.buy_goals("Ilsa")
    assert chaos.balance("Ilsa") == before - 2
    assert chaos.balance("Ilsa", "free-talents") == 0


def test_too_many_talents_are_told_before_sending(visit, chaos):
    chaos.buy("Ilsa", "Crime 1 (Locks, Safes, Bribes)")
    page = visit(chaos, "Ilsa")

    box(page, "Crime (new talent) name").fill("Fences, Alibis, Forgery")
    assert "1 too many. Intelligence" in tally(page)
    assert page.locator(".line").input_value() == ""

    box(page, "Intelligence 6").check()
    assert send(page, chaos)["cost"] == 20


def test_a_new_ability_virtue_or_burden_can_be_planned(visit, chaos):
    page = visit(chaos, "Ilsa")

    box(page, "new ability name").fill("Flight")
    box(page, "new ability 2").check()
    box(page, "new virtue name").fill("Brave")
    box(page, "new burden name").fill("Debts")

    assert tally(page) == "20 XP 330 left"
    assert send(page, chaos)["wants"] == ["Flight 2", "Brave", "Debts"]


def test_a_comma_parts_two_specializations(visit, campaign):
    page = visit(campaign, "Sid")

    box(page, "Arts 0").check()
    box(page, "Arts (new specialization) name").fill("painting, sculpture")

    assert tally(page).startswith("2 XP")
    assert send(page, campaign)["wants"] == ["Arts (painting, sculpture)"]


def test_with_scripts_off_a_tap_leads_to_that_hero(visit, campaign):
    campaign.add_hero("Tobin")
    page = visit(campaign, java_script_enabled=False)

    page.get_by_role("link", name="Mara").click()

    assert 0 <= page.get_by_role("heading", name="Mara").bounding_box()["y"] < 100


def test_printing_gives_the_hero_in_sight_with_what_the_party_shares(visit, campaign):
    campaign.edit(fields={"crew-impetus": "Pay off the ship"})
    page = visit(campaign)
    choose(page, "Mara")

    page.emulate_media(media="print")

    printed = page.locator("body").inner_text()
    assert "Pay off the ship" in printed
    assert "Mara" in printed
    assert "Sid" not in printed


def test_one_of_a_pool_is_singular(visit, campaign):
    campaign.add_hero("Nova", ranks="skills=1,edges=2,race=3,psi=4,traits=5")

    prices = visit(campaign, "Nova").locator(".chip small").all_inner_texts()

    assert "1 training" in prices
    assert "1 trainings" not in prices


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_the_narrowest_phone_and_passes_axe(visit, scheme):
    page = visit(demo.sample(), width=320, color_scheme=scheme)
    page.locator(".chip input:visible").first.check()

    assert fits_its_width(page)
    assert axe_faults(page) == []


def test_free_stunts_run_out_and_refresh_has_its_floor(visit, saves):
    fate = Table.new(saves / "fate.campaign", "fate", heroes=["Zird"])
    page = visit(fate)

    box(page, "new stunt name").fill("Alpha, Bravo, Charlie")
    assert tally(page) == "0 refresh 3 left"
    box(page, "new stunt name").fill("Alpha, Bravo, Charlie, Delta, Echo, Foxtrot")
    assert tally(page) == "3 refresh 1 short"
    assert send(page, fate)["costs"] == {"refresh": 3}
