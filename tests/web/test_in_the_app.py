"""The live table, from the terminal app."""

import httpx
import pytest

from tests.tui.gm import GM
from tracker.web.qr import qr_lines


@pytest.fixture
def gm(campaign):
    """With the table started on a free port, and Sid's link in sight."""
    campaign.award(10)
    seated = GM(campaign.path, (80, 24))
    seated.press("L")
    seated.reads("Only this computer can connect")
    seated.fill("Port", "0")
    seated.confirm()
    yield seated
    seated.leave()


def test_it_shows_each_link_with_its_whole_code_and_who_is_connected(gm, campaign, phone):
    url = campaign.link("Sid").url
    assert gm.app.server.host == "127.0.0.1"
    gm.reads(url)
    assert all(line in gm.screen for line in qr_lines(url))

    with phone(campaign, "Mara").client.stream("GET", "events"):
        gm.wait_for("● Mara connected")
    gm.wait_for("connected", there=False)

    gm.press("down")
    gm.reads(campaign.link("Mara").url)


def test_a_link_is_renewed_or_revoked_only_when_the_gm_is_sure(gm, campaign, phone):
    first = phone(campaign, "Sid")
    gm.press("r", "enter")
    assert first.get().status_code == 200

    gm.press("r", "tab", "enter")
    second = phone(campaign, "Sid")
    gm.reads(second.url)
    assert (first.get().status_code, second.get().status_code) == (404, 200)

    gm.click("Revoke")
    gm.press("tab", "enter")
    gm.reads("There is no link")
    assert second.get().status_code == 404


def test_requests_arrive_and_are_answered_in_a_row(gm, campaign, phone):
    gm.cancel()
    gm.sees("live", "coterie")
    sid = phone(campaign, "Sid")
    sid.do("ask", "driving=1")
    sid.do("ask", "climbing=1")
    phone(campaign, "Mara").do("ask", "swimming=1")

    gm.wait_for("3 requests waiting")
    gm.is_told("asks for")
    gm.go_to("Driving 1")
    gm.press("y", "enter")
    gm.press("d")
    gm.fill("Reply", "Not yet")
    gm.confirm()
    gm.press("y", "enter")

    verdicts = [request.status for request in campaign.requests(answered=True)]
    assert verdicts == ["approved", "denied", "approved"]
    assert "Not yet" in sid.get("requests").text


@pytest.mark.parametrize("keys", [("s",), ("escape", "o")])
def test_it_stops_when_asked_and_with_its_campaign(gm, campaign, phone, keys):
    sid = phone(campaign, "Sid")

    gm.press(*keys)

    gm.is_told("has stopped")
    with pytest.raises(httpx.ConnectError):
        sid.get()


def test_a_port_in_use_is_said_in_the_form(gm, campaign, serve):
    gm.press("s", "L")
    gm.fill("Port", str(serve(campaign).port))
    gm.confirm()

    gm.reads("is in use")
    assert gm.app.server is None
