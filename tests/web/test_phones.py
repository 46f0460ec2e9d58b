"""The live table in a real browser, at a phone's width."""

import pytest
from playwright.sync_api import expect

from tests.browsers import axe_faults, chromium, fits_its_width, needs_chromium
from tracker.api import demo

pytestmark = needs_chromium
browser = pytest.fixture(scope="module")(chromium)
expect.set_options(timeout=15_000)


class Player:
    def __init__(self, page):
        self.page = page

    def go(self, tab):
        self.page.get_by_role("navigation").get_by_role("link", name=tab).click()
        self.is_on(tab)

    def is_on(self, tab):
        expect(self.page.locator("[aria-current]")).to_have_text(tab)

    def find(self, text):
        self.page.get_by_role("searchbox").fill(text)
        self.page.get_by_role("searchbox").press("Enter")
        expect(self.page.locator("[id^=found]").first).to_be_visible()

    def add(self, want):
        for closed in self.page.locator("#group-Not_yet_learned:not([open]) > summary").all():
            closed.click()
        self.page.get_by_role("link", name=f"Add {want},").click()

    def press(self, button):
        self.page.get_by_role("button", name=button).click()

    def sees(self, part, text):
        expect(self.page.locator(f"#{part}")).to_contain_text(text)


@pytest.fixture
def player(browser, closing):
    """Opens a hero's link. The page may raise no error, and ask nothing of any other address."""
    errors = []

    def join(campaign, hero, width=360, **settings):
        url = campaign.link(hero).url
        context = browser.new_context(viewport={"width": width, "height": 740}, **settings)
        closing.callback(context.close)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda asked: asked.url.startswith(url) or errors.append(asked.url))
        page.goto(url)
        return Player(page)

    yield join
    assert errors == []


def test_two_players_and_the_gm_at_once(campaign, serve, player):
    serve(campaign, self_service=True)
    sid = player(campaign, "Sid")
    mara = player(campaign, "Mara")
    sid.go("Plan")
    mara.go("Plan")

    campaign.award(8)
    sid.sees("balance", "8 XP")
    sid.add("Driving 0")
    sid.add("Driving 1")
    mara.add("Climbing 0")
    sid.sees("tally", "5 XP left")
    sid.page.get_by_label("A note for the Master").fill("For the race")
    campaign.award(1)
    sid.sees("tally", "6 XP left")
    sid.page.get_by_role("button", name="Ask the Master").dblclick()
    mara.press("Buy for 1 XP")

    sid.sees("waiting", "Driving 1")
    mara.sees("page", "Bought")
    assert [(it.wants, it.note) for it in campaign.requests()] == [("Driving 1", "For the race")]
    campaign.approve(1)
    sid.sees("answered", "approved")
    sid.sees("balance", "6 XP")
    mara.sees("balance", "8 XP")


def test_the_basket_outlives_a_reload_other_pages_and_back(campaign, serve, player):
    serve(campaign)
    sid = player(campaign, "Sid")
    sid.go("Plan")
    sid.add("Driving 0")
    sid.sees("basket", "Driving 0")

    sid.page.reload()
    sid.sees("basket", "Driving 0")
    sid.go("Story")
    sid.page.go_back()
    sid.sees("basket", "Driving 0")
    sid.go("Sheet")
    sid.go("Plan")
    sid.page.get_by_role("link", name="Review").click()
    sid.press("Ask the Master")
    sid.is_on("Requests")
    sid.page.go_back()
    sid.is_on("Plan")
    assert len(campaign.requests()) == 1


def test_quick_taps_all_reach_the_basket(campaign, serve, player):
    serve(campaign)
    sid = player(campaign, "Sid")
    sid.go("Plan")

    sid.page.evaluate(
        """() => ["driving", "climbing", "swimming"].forEach(
            (skill) => document.querySelector(`#at-${skill} .chip`).click())"""
    )

    sid.sees("sum", "3 XP")


def test_a_page_says_that_the_server_stopped_and_catches_up(campaign, serve, player):
    first = serve(campaign)
    sid = player(campaign, "Sid")
    sid.go("Plan")
    sid.add("Driving 0")
    sid.sees("tally", "1 XP short")

    first.stop()
    sid.sees("trouble", "cannot be reached")
    campaign.award(5)
    serve(campaign, port=first.port)

    sid.sees("tally", "4 XP left")
    expect(sid.page.locator("#trouble")).to_be_hidden()


def test_an_open_page_is_emptied_when_its_link_is_revoked(campaign, serve, player):
    serve(campaign)
    sid = player(campaign, "Sid")

    campaign.revoke_link("Sid")

    sid.sees("notice", "This link does not work")


@pytest.mark.parametrize("scripts", [True, False])
def test_searching_naming_goals_and_requests(campaign, serve, player, scripts):
    serve(campaign)
    sid = player(campaign, "Sid", java_script_enabled=scripts)
    sid.go("Plan")

    sid.find("arts")
    sid.page.get_by_label("New specialization of Arts").fill("painting, sculpture")
    sid.page.get_by_label("New specialization of Arts").press("Enter")
    sid.sees("basket", "Arts (painting, sculpture)")
    sid.press("Keep as goals")
    sid.sees("goals", "Arts (painting, sculpture)")
    sid.page.get_by_role("link", name="Pick Arts").click()
    sid.press("Ask the Master")
    sid.press("Withdraw")

    sid.sees("answered", "withdrawn")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_fits_the_narrowest_phone_and_passes_axe(serve, player, scheme):
    campaign = demo.sample()
    campaign.deny(campaign.request("Sid Scorpio", "Climbing 2").result.request, reply="Later")
    campaign.request("Sid Scorpio", "Swimming 1")
    serve(campaign, self_service=True)
    page = player(campaign, "Sid Scorpio", width=320, color_scheme=scheme).page
    url = page.url

    for place in ("", "plan?basket=driving=4", "requests", "story", "nothing"):
        page.goto(url + place)
        page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
        assert fits_its_width(page), place
        assert axe_faults(page) == [], place


def test_the_sheet_prints_as_one_page(serve, player):
    campaign = demo.sample()
    serve(campaign)

    printed = player(campaign, "Sid Scorpio").page.pdf(format="Letter")

    assert b"/Count 1\n" in printed
