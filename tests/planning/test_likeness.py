"""A page shares tracks between heroes. Each hero must still get just what they would get alone."""

import random
from dataclasses import replace

import pytest

from tests.rules.table import GAMES, buy
from tests.sheets import sheet_of
from tracker.model.kinds import Status
from tracker.rules.layers import BUNDLED
from tracker.rules.quote import Terms, next_want, quote
from tracker.views import offers
from tracker.views.promised import Promised
from tracker.views.tracks import TrackMaker

TANGLED = """
[pools.xp]
[pools.focus]
allowance = "min(3, riding + crime)"
[fields.school]
choices = ["Salt", "Ash"]
[derived.poise]
value = "max(dancing, nerve - 2) + luck"
[kinds.stat]
start = 2
first = 0
price = "new * 2"
lower = "-new"
[kinds.skill]
price = "new + (1 if chose('school', 'Ash') else 0)"
[kinds.knack]
parents = ["skill"]
choices = ["quick", "sure"]
price = "1 + parent + count('stunt')"
slots = "wits - 1"
max = 1
[kinds.stunt]
free = 2
price = 3
max = 1
slots = 3
[limits.knacks]
kinds = ["knack"]
most = "crime"
when = "lore > 1"
[modifiers.rich]
price = "price + 1"
when = "earned('xp') > 10"
[dice]
mechanic = "roll-under"
skill = "skill"
speciality = "knack"
die = 20
target = "stat + level + talent + has('bold')"
[items.stat]
wits = {}
grace = {}
nerve = {}
luck = { max = 3 }
[items.skill]
lore = { trait = "wits" }
riding = { trait = "grace", price = "holds('focus')" }
dancing = { trait = "grace", price = "poise" }
crime = { trait = "wits", max = "2 + bought('lore')", requires = "riding > 0" }
[items.stunt]
bold = {}
sly = {}
calm = {}
graceful = { effects = { dancing = 1, luck = 1 } }
"""
EVERY_GAME = [*sorted(BUNDLED.glob("*.toml")), *sorted(GAMES.glob("*.toml"))]


def grown(sheet, dice, steps):
    """With a few steps among the first few offers, so that heroes are often nearly alike."""
    for _ in range(steps):
        lines = [line for group in offers.offer_lines(sheet).values() for line in group]
        tops = [line.item for line in lines if line.item]
        items = [*tops, *(child for item in tops for child in sheet.rules.choices(item))]
        if items:
            want = next_want(sheet, dice.choice(items))
            if dice.random() < 0.1 and sheet.held.start(want[0].item.id):
                want = (want[0]._replace(level=sheet.level(want[0].item.id) - 1),)
            sheet = quote(sheet, [want], Terms(free=dice.random() < 0.5, override="test")).after
    return sheet


def someone(blank, dice):
    fields = blank.rules.book.fields
    hero = blank.hero._replace(
        status=dice.choice([Status.ACTIVE, Status.ACTIVE, Status.CREATING]),
        fields={key: dice.choice(["", *field.choices[:2]]) for key, field in fields.items()},
    )
    earned = {blank.rules.level_pool: dice.choice([0, 2_000, 300_000])}
    now = grown(replace(blank.copy(), hero=hero, earned=earned), dice, dice.randrange(8))
    asked = grown(now, dice, dice.choice([0, 0, 1]))
    return Promised(now=now, asked=asked, after=grown(asked, dice, dice.choice([0, 0, 1])))


def check_sharing(game, heroes):
    dice = random.Random(2027)
    blank = sheet_of(game)
    check_party(someone(blank, dice) for _ in range(heroes))


def check_alike(sheets):
    check_party(Promised(sheet, sheet, sheet) for sheet in sheets)


def check_party(party):
    shared = TrackMaker(3)
    for promised in party:
        assert shared.tracks_of(promised) == TrackMaker(3).tracks_of(promised)


@pytest.mark.parametrize("game", EVERY_GAME, ids=lambda path: path.stem)
def test_sharing_changes_no_heros_tracks(game):
    check_sharing(game, 20)


@pytest.fixture
def tangled(tmp_path):
    (tmp_path / "tangled.toml").write_text(TANGLED)
    return tmp_path / "tangled.toml"


def test_nor_under_rules_in_which_everything_bears_on_something_else(tangled):
    check_sharing(tangled, 200)


def test_nor_where_heroes_are_alike_only_until_the_next_step(tangled):
    blank = sheet_of(tangled)
    sheets = [
        sheet_of(tangled, "Nerve 3"),
        sheet_of(tangled, "Luck 3"),
        sheet_of(tangled, "Nerve 1"),
        buy(blank, "Nerve 1"),
    ]
    check_alike([sheet.under_rules(blank.rules) for sheet in sheets])


KNACKS = """
sections = ["Body"]
[pools.xp]
[fields.career]
[kinds.skill]
price = "new + holds"
[kinds.knack]
parents = ["skill"]
open = true
max = 1
price = "1 if listed('career') else 5"
[items.skill]
holds = { section = "Body" }
"""


def knacks(folder, riding=""):
    path = folder / f"{len(riding)}.toml"
    path.write_text(KNACKS + (riding and f"riding = {riding}"))
    return path


def test_nor_for_an_item_that_the_rules_have_dropped(tmp_path):
    then = knacks(tmp_path, '{ section = "Body" }')
    today = sheet_of(knacks(tmp_path)).rules

    riders = (sheet_of(then, "Riding 1", fields={"career": it}) for it in ("Riding", "Body"))

    check_alike([sheet.under_rules(today) for sheet in riders])


def test_nor_for_an_item_whose_effect_the_rules_have_dropped(tmp_path):
    newcomer = sheet_of(knacks(tmp_path, "{}"), "Riding 2", "Holds 2")
    veteran = sheet_of(knacks(tmp_path, "{ effects = { holds = 1 } }"), "Riding 1")
    veteran = veteran.under_rules(newcomer.rules)

    check_alike([quote(veteran, [next_want(veteran, veteran.item("riding"))]).after, newcomer])


def test_heroes_share_what_they_have_in_common():
    sid = sheet_of("future-imperfect", "Driving 2")
    mara = quote(sid, [next_want(sid, sid.item("driving"))]).after
    maker = TrackMaker(3)

    his, hers = (maker.tracks_of(Promised(it, it, it)).tracks for it in (sid, mara))

    listed = [(one, other) for one, other in zip(his, hers, strict=True) if not one.blank]
    assert [one.id for one, other in listed if one is not other] == ["driving"]
