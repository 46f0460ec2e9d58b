import re
from contextlib import ExitStack

import httpx
import pytest

from tracker.web.server import TableServer


class Phone:
    """A player with scripts off."""

    def __init__(self, url):
        self.url = url
        self.client = httpx.Client(base_url=url, follow_redirects=True, trust_env=False, timeout=20)

    def get(self, page="", **query):
        return self.client.get(page, params=query)

    def form(self, do, basket="", **fields):
        """As the plan page would fill it in now."""
        page = self.get("plan", basket=basket, pay=fields.get("pay", "")).text
        shown = re.search(r'name="shown" value="(.*?)"', page)
        seal = re.search(r'data-seal="(.*?)"', page)[1]
        return {"do": do, "basket": basket, "seal": seal, "shown": shown and shown[1], **fields}

    def post(self, form):
        return self.client.post("plan", data=form)

    def do(self, do, basket="", **fields):
        return self.post(self.form(do, basket, **fields))


@pytest.fixture
def closing():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(closing):
    """Starts a real server, on a free port of 127.0.0.1."""

    def start(campaign, port=0, **options):
        return closing.enter_context(TableServer(campaign.path, port=port, **options))

    return start


@pytest.fixture
def phone(closing):
    def pick_up(campaign, hero):
        made = Phone(campaign.link(hero).url)
        closing.callback(made.client.close)
        return made

    return pick_up


@pytest.fixture
def sid(campaign, serve, phone):
    """Sid's player, with 10 XP, at a table with self-service."""
    campaign.edit_hero("Sid", player="Ben")
    campaign.award(10)
    serve(campaign, self_service=True)
    return phone(campaign, "Sid")
