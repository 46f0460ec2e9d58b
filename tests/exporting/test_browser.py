"""The players' page in a real browser."""

import json
import random
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.table import Table
from tracker.api import demo
from tracker.exchange.exporting import export_to
from tracker.model.results import to_json

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="the players' page is tested in Chromium, which is not installed"
)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a campaign's page on a phone. It may ask for nothing but itself, and raise no error."""
    page, file, requested, errors = (
        browser.new_page(viewport={"width": 360, "height": 740}),
        tmp_path / "p.html",
        [],
        [],
    )
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))

    def open_page(campaign, hero=None):
        export_to(file, campaign.snapshot(), "html", hero)
        page.goto(file.as_uri())
        for closed in page.locator(".tracks details:not([open]) summary").element_handles():
            closed.click()
        return page

    yield open_page
    page.close()
    assert (set(requested), errors) == ({file.as_uri()}, [])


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
    page.get_by_role("link", name="Mara").click()
    page.get_by_role("article").filter(has_text="Mara").get_by_text("New skills").click()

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
    campaign, dice = Table(demo.sample(game).path), random.Random(5)
    campaign.add_hero(
        "Newcomer", ranks="skills=5,edges=4,race=3,psi=2,traits=1" if game != "chaos" else ""
    )
    for hero in list(campaign.snapshot().heroes.values())[-2:]:
        page = visit(campaign, hero.name)
        boxes = page.locator(".chip input:visible:enabled")
        for _ in range(12):
            boxes.nth(dice.randrange(boxes.count())).dispatch_event("click")
        for place, blank in enumerate(page.locator(".row:has(:checked) input.name").all()):
            blank.fill(f"Lore {place}x")

        assert send(page, campaign)["cost"] > 0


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
    assert (page.locator(".sheet:visible").count(), page.locator(".planner:visible").count()) == (
        2,
        0,
    )
    assert (
        campaign.snapshot().action(campaign.last.action - 1).seal
        in page.locator(".printed").first.inner_text()
    )
