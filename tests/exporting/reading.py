"""Reading exports back, as their readers would."""

import csv
import io
import json
import re
import zlib

from tracker.exchange.exporting import export
from tracker.exchange.line import campaign_code


def text(campaign, format, **only):
    return "".join(export(campaign.snapshot(), format, **only))


def rows(campaign, **only):
    return list(
        csv.DictReader(
            io.StringIO(text(campaign, "csv", **only).removeprefix("\ufeff"), newline="")
        )
    )


def tracks(campaign, hero):
    """What the hero's planner offers, by name."""
    data = re.search(
        r'<script type="application/json">(.*?)</script>', text(campaign, "html", hero=hero)
    )
    return {track["name"]: track for track in json.loads(data[1])["tracks"]}


def line_for(campaign, hero, steps, total, purpose="request"):
    snapshot = campaign.snapshot()
    checked = f"no.{snapshot.hero(hero).id} as {purpose}, {steps}, "
    checked += f"total {total} in xp, code {campaign_code(snapshot)}"
    return f"Plan for {hero} {checked}-{zlib.crc32(checked.replace(' ', '').encode()):08x}"
