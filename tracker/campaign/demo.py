"""The sample campaigns. Each is a script in tracker/samples, played through the ordinary operations."""

import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tracker.campaign import amend, awards, heroes, plans, purchases, requests, story, undo
from tracker.campaign.campaign import create
from tracker.campaign.pending import ActionMeta, PendingAction
from tracker.model.amounts import POINT
from tracker.model.text import pick
from tracker.rules.layers import DEFAULT
from tracker.rules.quote import Terms
from tracker.rules.wants import Naming
from tracker.store import backups, locations

SCRIPTS = Path(__file__).parent.parent / "samples"


def sample_games() -> list[str]:
    return sorted((path.stem for path in SCRIPTS.glob("*.toml")), key=lambda game: game != DEFAULT)


def sample(game: str = DEFAULT) -> Path:
    """The sample campaign of a game, made now if it is missing."""
    game = pick(game, sample_games(), lambda game: [game], "sample")
    path = locations.path_for(
        locations.SAMPLE if game == DEFAULT else f"{locations.SAMPLE}-of-{game}"
    )
    if path.exists():
        return path
    script = tomllib.loads((SCRIPTS / f"{game}.toml").read_text(encoding="utf-8"))
    meta = ActionMeta(script["gm"], date=script["begun"])
    with TemporaryDirectory() as folder:
        campaign = create(Path(folder) / path.name, game, script["title"], meta, sample=True)
        for line in script["play"]:
            said = {key: line.pop(key) for key in ActionMeta._fields if key in line}
            meta = ActionMeta(script["gm"], date=meta.date)._replace(**said)
            campaign.record(partial(_OPERATIONS[line.pop("do")], **line), meta)
        backups.take_to(campaign.save, path)
    return path


def _points(points: int | None) -> int | None:
    return None if points is None else points * POINT


def _shares(
    points: int, to: tuple[str, ...] = (), own: dict[str, int] | None = None, pool: str = ""
) -> awards.Shares:
    return awards.Shares(
        points * POINT, to, {name: share * POINT for name, share in (own or {}).items()}, pool=pool
    )


def _buy(
    pending: PendingAction,
    name: str,
    wants: list[str],
    price: int | None = None,
    pay: str = "",
    **naming: Any,
) -> None:
    purchases.buy(pending, name, wants, Terms(_points(price), pay=pay), Naming(**naming))


_OPERATIONS: dict[str, Callable[..., object]] = {
    "edit": story.edit_campaign,
    "hero": lambda pending, match="", **hero: heroes.add_hero(
        pending, start=heroes.Start(match=match), **hero
    ),
    "describe": heroes.edit_hero,
    "finish": heroes.finish_hero,
    "arc": story.start_arc,
    "session": story.add_session,
    "close": lambda pending, **shares: story.close_arc(pending, _shares(**shares)),
    "award": lambda pending, **shares: awards.award(pending, _shares(**shares)),
    "spend": lambda pending, name, points: awards.spend(pending, name, points * POINT),
    "buy": _buy,
    "grant": purchases.grant,
    "undo": undo.undo,
    "amend": lambda pending, points: amend.amend(
        pending, str(pending.snapshot.head.number), amend.Correction(amount=points * POINT)
    ),
    "aim": plans.add_goals,
    "request": requests.add_request,
}
