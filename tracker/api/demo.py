"""The sample campaigns. Each is a script in tracker/samples, played through the API."""

import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tracker.api.campaign import Campaign
from tracker.campaign.amend import Correction, amend
from tracker.campaign.campaign import create
from tracker.campaign.pending import ActionMeta
from tracker.model import amounts
from tracker.model.text import pick
from tracker.rules.layers import DEFAULT, bundled_games
from tracker.store import backups, locations

SCRIPTS = Path(__file__).parent.parent / "samples"


def sample_games() -> list[str]:
    return [game for game in bundled_games() if (SCRIPTS / f"{game}.toml").exists()]


def sample(game: str = DEFAULT) -> Campaign:
    """The sample campaign of a game, made now if it is missing."""
    game = pick(game, sample_games(), lambda game: [game], "sample")
    name = locations.SAMPLE if game == DEFAULT else f"{locations.SAMPLE}-of-{game}"
    path = locations.path_for(name)
    if not path.exists():
        script = tomllib.loads((SCRIPTS / f"{game}.toml").read_text(encoding="utf-8"))
        with TemporaryDirectory() as folder:
            draft = Path(folder) / path.name
            meta = ActionMeta(by=script["gm"], date=script["begun"])
            create(draft, game, script["title"], meta, sample=True)
            campaign = Campaign(draft, mirrored=False)
            _play(campaign, script)
            backups.take_to(campaign.save, path)
    return Campaign(path)


def _play(campaign: Campaign, script: dict[str, Any]) -> None:
    """Each line names a method to `do`, the arguments to do it `with`, and its keywords."""
    day = script["begun"]
    for line in script["play"]:
        method = line.pop("do")
        arguments = line.pop("with", [])
        day = line.pop("date", day)
        line.setdefault("by", script["gm"])
        if method == "amend":
            _amend_latest(campaign, arguments[0], ActionMeta(by=line["by"], date=day))
        else:
            getattr(campaign, method)(*arguments, date=day, **line)


def _amend_latest(campaign: Campaign, amount: int, meta: ActionMeta) -> None:
    """The API's own amendment is always dated today."""
    latest = str(campaign.snapshot().head.number)
    correction = Correction(amount=amounts.of(amount))
    campaign.record(lambda pending: amend(pending, latest, correction), meta)
