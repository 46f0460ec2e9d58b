"""Whatever is typed gives an answer or a refusal, and never a traceback."""

from contextlib import suppress
from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.table import CHAOS, FUTURE
from tests.sheets import sheet_of
from tracker.model import amounts, dates
from tracker.model.errors import TrackerError
from tracker.model.heroes import Hero
from tracker.model.holdings import Holdings, Step
from tracker.rules import limits, notation
from tracker.rules.check import checked
from tracker.rules.differences import differences
from tracker.rules.formulas import formula
from tracker.rules.house import exported, with_change
from tracker.rules.layers import Layer, dotted, merged, read_layers, rulebook
from tracker.rules.quote import Terms, next_want, quote
from tracker.rules.refunds import refund
from tracker.rules.ruleset import Ruleset
from tracker.rules.schema import Kind, Listing, Pool
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming, read_wants

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
BASES = {game: read_layers(game) for game in (FUTURE, CHAOS)}


def babble(pieces):
    return st.lists(st.sampled_from(pieces.split("|")) | st.text(max_size=2), max_size=9).map(
        "".join
    )


def keys_in(table, path=()):
    for key, value in table.items():
        yield (*path, key)
        if isinstance(value, dict) and len(path) < 3:
            yield from keys_in(value, (*path, key))


def keys_of(game):
    spelt = list(keys_in(merged(BASES[game])))
    parts = {("kinds", 2): Kind, ("items", 3): Listing, ("pools", 2): Pool}
    return spelt + [
        (*path, key)
        for path in spelt[:150]
        if (part := parts.get((path[0], len(path))))
        for key in part.model_fields
    ]


WANTS = babble(
    "Driving|Strength|Acrobatics|Arts|Language (own)| | |(|)|,|*|"
    "+1 Agility|limit break|2|0|-|d|10|x2|/"
)
NAMINGS = st.builds(
    Naming, st.booleans(), st.sampled_from(["", "", "skill", "edge", "bonus", "ability"])
)
VALUES = (
    "0|1|-1|2.5|1000|99999999999|nan|true|false|ask|new|parent|strength|psi|skill|trait|stat|"
    "xp|cash|''|' '|[]|{}|[1]|"
    "[[]]|[{}]|['skill']|['']|{1 = 2}|{a = 1}|{skill = ['a']}|"
    "{strength = 1}|{to = 'xp', rate = 2}|1 / strength|"
    "2020-01-01|[{name = 'a', max = 'b'}]|under('skill')|{x = {}}"
)


@seeded
@given(st.sampled_from([FUTURE, CHAOS]), st.lists(WANTS, min_size=1, max_size=2), NAMINGS)
def test_any_want_is_priced_or_refused(game, texts, naming):
    sid = sheet_of(game, xp=100)
    with suppress(TrackerError):
        priced = quote(sid, read_wants(sid, texts, naming).wants).accepted()
        assert priced.after.balance() == sid.balance() - priced.costs.get("xp", 0) >= 0


@seeded
@given(babble("1|25|000|0|.|,| |-|+|e9|²|٣"))
def test_any_amount_is_read_exactly_or_refused(text):
    try:
        amount = amounts.parse(text)
    except TrackerError:
        return
    assert amounts.parse(amounts.plain(amount)) == amount


@seeded
@given(babble("2024|02|30|7|-|/| |March|th|T10:00|²|0000"))
def test_any_date_is_a_day_or_refused(text):
    with suppress(TrackerError):
        assert date.fromisoformat(dates.parse(text))


@seeded
@given(
    babble(
        "new|0|2|9|.5|1e999|+|-|*|/|%|^|(|)|,| if | else | and |not |<|min(|round(|has('a')|'|[|1j"
    )
)
def test_any_formula_is_a_number_or_refused(source):
    with suppress(TrackerError):
        rule = formula(source)
        assert abs(rule.result((3,) * len(rule.inputs))) <= amounts.MOST


@seeded
@given(babble("[|]|pools|kinds|items|dice|.xp|.a|=|\n|{|}|1|'x'|false|price|extends"))
def test_any_text_is_a_ruleset_or_refused(text):
    with suppress(TrackerError):
        assert checked((Layer("any.toml", text),)).pools


@seeded
@given(
    st.one_of(st.tuples(st.just(game), st.sampled_from(keys_of(game))) for game in BASES),
    st.sampled_from(VALUES.split("|")),
)
def test_house_rules_that_pass_can_be_shown_exported_and_played(place, value):
    base = BASES[place[0]]
    try:
        layers = with_change(base, dotted(place[1]), value)
        rules = Ruleset(checked(layers))
    except TrackerError:
        return
    assert rulebook((Layer("all.toml", exported(layers)),)) == rules.book
    # Taking out a price of "ask" leaves it to the GM, as it was.
    assert differences(base, layers) or rules.book == checked(base) or value == "false"
    for status in ("active", "creating"):
        kit = Holdings(Step(item, None, level, "kit") for item, level in rules.kit)
        sid = Sheet(Hero(1, "Sid", status=status), rules, kit)
        for item in rules.items.values():
            sid = quote(sid, [next_want(sid, item)], Terms(override="to try it")).after
        assert all(limits.flags(sid))
        assert all(sid.derived())
        for item in sid.held:
            assert notation.in_full(rules, item, sid.level(item.id), sid)
        refund(sid, next(iter(sid.held)), Terms(), everything=True)
